// What a growth model is: lgm, lcgm, gmm and gbtm differ only in these settings.
#pragma once

#include <boost/describe/enum.hpp>
#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab {

BOOST_DEFINE_ENUM_CLASS(Family, normal, censored, poisson, zip, bernoulli)
BOOST_DEFINE_ENUM_CLASS(Covariance, shared, proportional, byClass)
BOOST_DEFINE_ENUM_CLASS(Residual, shared, byClass, byTime, byClassAndTime)

struct OutcomeSpec {
  Family family = Family::normal;
  Figure lower, upper;  // of a censored outcome

  bool hasVariance() const { return family == Family::normal || family == Family::censored; }
  bool atBound(double y) const { return (lower && y <= *lower) || (upper && y >= *upper); }
};

struct CovariateSpec {
  int degree = 0;  // it multiplies the first degree + 1 terms of the curve
  bool byClass = false;
};

struct GrowthSpec {
  int degree = 0;       // the highest of any class; ignored when there are knots
  int leastDegree = 0;  // the lowest that any class may be given
  std::vector<double> knots;
  int randomTerms = 0;
  bool diagonal = false;
  Covariance covariance = Covariance::shared;
  Residual residual = Residual::shared;
  int zeroDegree = 0;
  std::vector<OutcomeSpec> outcomes;      // one for each of the panel's
  std::vector<CovariateSpec> covariates;  // one for each of the panel's

  int curveTerms() const { return knots.empty() ? degree + 1 : static_cast<int>(knots.size()) + 2; }
  bool residualByTime() const { return residual == Residual::byTime || residual == Residual::byClassAndTime; }
  bool residualByClass() const { return residual == Residual::byClass || residual == Residual::byClassAndTime; }
};

}  // namespace trajlab
