#include "core/outcomes/regression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/numeric/linear.hpp"

namespace trajlab::outcomes {
namespace {

// The inverse, with each eigenvalue made positive and at least `floor` of the largest.
Matrix covarianceOf(const Matrix& information, double floor) {
  const auto [values, vectors] = spectrum(information);
  const Vector held = values.cwiseAbs().cwiseMax(floor * std::max(1.0, values.maxCoeff()));
  return vectors * held.cwiseInverse().asDiagonal() * vectors.transpose();
}

}  // namespace

Ratio Regression::ratio(const Term& term, int offset) const {
  if (!term.column) return {.problem = term.problem};
  const int j = offset + *term.column;
  if (problems[j]) return {.problem = problems[j]};
  return ratioOf(coefficients[j] / term.spread, std::sqrt(covariance(j, j)) / term.spread, term.spread);
}

bool Regression::sound() const {
  return std::ranges::none_of(problems, [](const auto& problem) { return problem.has_value(); });
}

Regression maximise(int size, const std::function<Derivatives(const Vector&)>& derivativesAt) {
  Regression fit{.coefficients = Vector::Zero(size)};
  if (size == 0) return fit;
  fit.problems.assign(size, Problem::unconverged);
  Derivatives here = derivativesAt(fit.coefficients);

  const auto climb = [&](Vector step) {
    step /= std::max(1.0, step.cwiseAbs().maxCoeff() / (2 + fit.coefficients.cwiseAbs().maxCoeff()));
    for (int halving = 0; halving < 30; ++halving, step /= 2) {
      Derivatives there = derivativesAt(fit.coefficients + step);
      if (!(there.logLik >= here.logLik - 1e-12 * (1 - here.logLik)) || !there.information.allFinite()) continue;
      fit.coefficients += step;
      here = std::move(there);
      return true;
    }
    return false;
  };

  for (int iteration = 0; iteration < 200; ++iteration) {
    const Matrix before = covarianceOf(here.information, 1e-12);
    const Vector step = before * here.score;
    const bool last = step.dot(here.score) < 1e-7;
    if (!climb(step)) break;
    if (!last) continue;
    // At a maximum, the last step leaves a variance as it was. On the way to infinity each step multiplies it
    // by about e, and where the likelihood is already flat, the lower floor raises it.
    fit.covariance = covarianceOf(here.information, 1e-13);
    for (int j = 0; j < size; ++j)
      fit.problems[j] = fit.covariance(j, j) < 1.2 * before(j, j) ? std::nullopt : std::optional(Problem::separation);
    break;
  }
  return fit;
}

}  // namespace trajlab::outcomes
