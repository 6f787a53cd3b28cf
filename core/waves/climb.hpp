#pragma once

#include "core/waves/likelihood.hpp"

namespace trajlab::waves {

struct Candidate {
  Waves waves;
  double deviance = kInfinity;
  bool converged = false;
};

struct Effort {
  int emSteps = 0;
  Information information = Information::observed;
  int steps = 0;
  double tolerance = 0;  // ends once a step promises less than this part of the deviance
};

// EM steps, then damped scoring or Newton steps on all parameters within their bounds. Waves return in time order.
Candidate climb(Likelihood& likelihood, const Waves& start, const Effort& effort);

}  // namespace trajlab::waves
