// Maximises a regression's likelihood, and finds the coefficients whose maximum lies at infinity.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/outcomes/design.hpp"

namespace trajlab::outcomes {

struct Derivatives {
  double logLik = 0;
  Vector score;
  Matrix information;
};

struct Regression {
  Vector coefficients;
  Matrix covariance;
  std::vector<std::optional<Problem>> problems;  // by coefficient

  // The ratio for one unit of the term, whose coefficient stands at `offset` plus its column.
  Ratio ratio(const Term& term, int offset = 0) const;
  bool sound() const;
};

// Newton's method from zero. Where some coefficients run off to infinity, the others reach their limits.
Regression maximise(int size, const std::function<Derivatives(const Vector&)>& derivativesAt);

}  // namespace trajlab::outcomes
