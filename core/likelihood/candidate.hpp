// What a search finds.
#pragma once

#include <boost/describe/enum.hpp>

#include "core/likelihood/model.hpp"

namespace trajlab {

// How a run ended: at an optimum; still climbing; on a variance's floor; with no finite likelihood.
BOOST_DEFINE_ENUM_CLASS(Ending, converged, unfinished, collapsed, failed)

struct Candidate {
  Solution solution;
  double logLik = -kInfinity;
  Ending ending = Ending::failed;
  int starts = 0;    // that arrived here
  int subjects = 0;  // that the log-likelihood is of
  bool spurious = false;
  bool sampled = false;                // an optimum of a sample of a large or costly problem, until it is refined
  int shares = 1;                      // of that problem
  int predictors = 0;                  // of its classes
  std::optional<Solution> passedOver;  // a spurious solution that the search met, and that had a higher likelihood
};

// What a survey's standard errors need besides the information.
struct Sandwich {
  Matrix products;  // the variance of the total score under the design
  int freedom = 0;
};

struct Optimum {
  Candidate candidate;
  Matrix information;
  Figure robustScaling;    // tr(I⁻¹ S'S) / p, which is about 1 if the model is true
  bool redundant = false;  // the model has more parameters than these data could determine at any optimum
  std::optional<Sandwich> sandwich;
};

}  // namespace trajlab
