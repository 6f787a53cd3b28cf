// Scale inside, report outside: the fit sees a standardised outcome and orthonormal columns, whatever the units.
#pragma once

#include <vector>

#include "core/growth/spec.hpp"
#include "core/panel/panel.hpp"

namespace trajlab {

struct Standardiser {
  double centre = 0;
  double scale = 1;

  double operator()(double value) const { return (value - centre) / scale; }
};

// What the training data fixed. With it, θ can be applied to any other panel.
struct Scaling {
  int degree = 0;  // the highest, which "auto" and "all" take from the data
  Standardiser time;
  std::vector<Standardiser> outcomes;
  std::vector<double> covariateMeans;
  std::vector<double> predictorMeans;
  Matrix whitening;                  // upper triangular: design = raw columns × whitening
  Matrix predictorWhitening;         // the same for 1 and the centred predictors
  std::vector<double> waves;         // the distinct times, if residual variances differ by time
  std::vector<double> typicalTimes;  // quantiles, over which a class's mean level is taken
};

// Refuses columns that others determine: "curve" (term), "covariate" (which, term), "predictor" (which).
Scaling measureScaling(const Panel& panel, const GrowthSpec& spec);

class Design {
 public:
  // The curve's terms, then covariates by class, then shared ones. A column is made orthogonal only to earlier ones
  // that every class can absorb, so whitening never changes the model.
  struct Column {
    int term;
    std::optional<int> covariate;
    bool byClass;
  };

  Design(GrowthSpec spec, Scaling scaling);

  int width() const { return static_cast<int>(columns.size()); }
  int strata() const { return spec.residualByTime() ? static_cast<int>(scaling.waves.size()) : 1; }
  int membershipTerms() const { return static_cast<int>(scaling.predictorMeans.size()) + 1; }

  // Which residual variance holds at this time. Refuses an unknown one: "wave" (time).
  int stratumOf(double time) const;

  // Write width() values, or membershipTerms().
  void row(const Panel& panel, int visit, double* values) const;
  Vector rowAtMeans(double time) const;
  void membershipRow(const Panel& panel, int subject, double* values) const;

  // Powers of the standardised time, for the zero-inflation logit.
  Vector zeroRow(double time) const;

  // Linear maps from inner coefficients to the user's own units and origin, before the outcome's scale.
  Matrix toUser() const;
  Matrix zeroToUser() const;
  Matrix membershipToUser() const;

  // The factor L of the random covariance D = LL' is the sum of its parameters times these matrices.
  std::vector<Matrix> factorBasis() const;

  GrowthSpec spec;
  Scaling scaling;
  std::vector<Column> columns;

 private:
  template <class Covariates>
  void fillRow(double time, const Covariates& covariate, double* values) const;
};

}  // namespace trajlab
