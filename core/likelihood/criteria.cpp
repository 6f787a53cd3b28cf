#include "core/likelihood/criteria.hpp"

#include <cmath>

namespace trajlab {

Criteria criteriaOf(double logLik, int parameters, int subjects, int observations, double uncertainty) {
  const double bic = -2 * logLik + parameters * std::log(subjects);
  return {.logLik = logLik,
          .parameters = parameters,
          .aic = -2 * logLik + 2 * parameters,
          .bic = bic,
          .abic = -2 * logLik + parameters * std::log((subjects + 2) / 24.0),
          .caic = bic + parameters,
          .icl = bic + 2 * uncertainty,
          .naginBic = -bic / 2,
          .naginBicObservations = logLik - parameters / 2.0 * std::log(observations)};
}

}  // namespace trajlab
