#include "core/growth/part.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab {
namespace {

Moments::Curve emptyCurve(const Rows& rows, int k) {
  return {.gradients = Matrix::Zero(rows.count, k),
          .informations = std::vector<Matrix>(k, Matrix::Zero(rows.count, rows.count))};
}

}  // namespace

Moments::Moments(const OutcomeRows& rows, int k)
    : mean(emptyCurve(rows.mean, k)),
      zero(emptyCurve(rows.zero, k)),
      slopes(Matrix::Zero(rows.residual.count, k)),
      visits(slopes) {}

void maximiseOutcome(const Design& design, const Layout& layout, int outcome, Moments moments, Matrix& values) {
  const OutcomeRows& rows = layout.outcomes[outcome];
  // Only for a normal outcome does the information hold far from where it was taken.
  const double longest = design.spec.outcomes[outcome].family == Family::normal ? kInfinity : 1;
  const auto move = [&](const Rows& block, const Moments::Curve& curve) {
    const Matrix steps = layout.newtonStep(block, curve.gradients, curve.informations);
    for (int c = 0; c < layout.k; ++c)
      block.of(values).col(c) += steps.col(c) / std::max(1.0, steps.col(c).norm() / longest);
  };
  move(rows.mean, moments.mean);
  if (rows.zero.count > 0) move(rows.zero, moments.zero);

  if (!design.spec.residualByClass()) {
    moments.slopes = moments.slopes.rowwise().sum().replicate(1, layout.k).eval();
    moments.visits = moments.visits.rowwise().sum().replicate(1, layout.k).eval();
  }
  for (int stratum = 0; stratum < rows.residual.count; ++stratum)
    for (int c = 0; c < layout.k; ++c) {
      double& value = values(rows.residual.first + stratum, c);
      const double variance =
          varianceOf(value) * (1 + 2 * moments.slopes(stratum, c) / (moments.visits(stratum, c) + 1e-9));
      // Not quite zero, where the gradient would vanish for good.
      value = std::sqrt(std::max(variance - kVarianceFloor, kVarianceFloor / 100));
    }
}

}  // namespace trajlab
