#include "core/growth/layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/numeric/linear.hpp"

namespace trajlab {

Layout::Layout(const Design& design, const Structure& structure)
    : k(structure.k), factorBasis(design.factorBasis()), randomTerms_(design.spec.randomTerms) {
  enum class Cell { zero, own, shared };
  const auto add = [&](int count, const std::function<Cell(int, int)>& cellAt) {
    const Rows added{.first = rows(), .count = count};
    for (int row = 0; row < count; ++row)
      for (int c = 0; c < k; ++c) {
        const Cell cell = cellAt(row, c);
        slots_.push_back(cell == Cell::zero ? -1 : cell == Cell::own || c == 0 ? parameters_++ : parameters_ - 1);
      }
    return added;
  };
  const auto ownIf = [](bool own) { return [own](int, int) { return own ? Cell::own : Cell::shared; }; };
  const auto againstFirst = [](int, int c) { return c == 0 ? Cell::zero : Cell::own; };

  const GrowthSpec& spec = design.spec;
  membership = add(design.membershipTerms(), againstFirst);
  for (const OutcomeSpec& outcome : spec.outcomes) {
    const std::size_t degrees = outcomes.size() * k;
    const auto meanCell = [&](int row, int c) {
      const Design::Column& column = design.columns[row];
      if (!column.covariate && !structure.degrees.empty() && row > structure.degrees[degrees + c]) return Cell::zero;
      return column.byClass ? Cell::own : Cell::shared;
    };
    outcomes.push_back(
        {.mean = add(design.width(), meanCell),
         .zero = add(outcome.family == Family::zip ? spec.zeroDegree + 1 : 0, ownIf(true)),
         .factor = add(static_cast<int>(factorBasis.size()), ownIf(spec.covariance == Covariance::byClass)),
         .scale = add(spec.covariance == Covariance::proportional ? 1 : 0, againstFirst),
         .residual = add(outcome.hasVariance() ? design.strata() : 0, ownIf(spec.residualByClass()))});
  }
}

Matrix Layout::unpack(const Vector& theta) const {
  Matrix values(rows(), k);
  for (int row = 0; row < rows(); ++row)
    for (int c = 0; c < k; ++c) values(row, c) = slot(row, c) < 0 ? 0 : theta[slot(row, c)];
  return values;
}

Vector Layout::pack(Matrix values) const {
  membership.of(values).colwise() -= membership.of(values).col(0).eval();
  for (const OutcomeRows& outcome : outcomes) {
    if (outcome.scale.count == 0) continue;
    const double reference = std::max(0.01, std::abs(1 + values(outcome.scale.first, 0)));
    outcome.factor.of(values) *= reference;
    outcome.scale.of(values) = (outcome.scale.of(values).array() + 1) / reference - 1;
  }
  Vector sums = Vector::Zero(parameters_);
  Vector counts = Vector::Zero(parameters_);
  for (int row = 0; row < rows(); ++row)
    for (int c = 0; c < k; ++c)
      if (slot(row, c) >= 0) {
        sums[slot(row, c)] += values(row, c);
        ++counts[slot(row, c)];
      }
  return sums.cwiseQuotient(counts);
}

Matrix Layout::factorOf(const Matrix& values, int outcome, int c) const {
  const OutcomeRows& own = outcomes[outcome];
  const double scale = own.scale.count > 0 ? 1 + values(own.scale.first, c) : 1;
  Matrix factor = Matrix::Zero(randomTerms_, randomTerms_);
  for (int j = 0; j < own.factor.count; ++j) factor += scale * values(own.factor.first + j, c) * factorBasis[j];
  return factor;
}

Matrix Layout::newtonStep(const Rows& block, const Matrix& gradients, const std::vector<Matrix>& informations) const {
  // A block's parameters are consecutive, and its first row is never zero.
  const int offset = slot(block.first, 0);
  const auto cells = slots_.begin() + block.first * k;
  const int size = *std::max_element(cells, cells + block.count * k) + 1 - offset;
  Matrix information = 1e-6 * Matrix::Identity(size, size);
  Matrix gradient = Matrix::Zero(size, 1);
  for (int c = 0; c < k; ++c)
    for (int a = 0; a < block.count; ++a) {
      const int i = slot(block.first + a, c) - offset;
      if (i < 0) continue;
      gradient(i) += gradients(a, c);
      for (int b = 0; b < block.count; ++b)
        if (const int j = slot(block.first + b, c) - offset; j >= 0)
          information(i, j) += informations[c](std::max(a, b), std::min(a, b));
    }
  information.diagonal() *= 1 + 1e-9;

  Matrix steps = Matrix::Zero(block.count, k);
  if (const auto solved = solvePositive(information, gradient))
    for (int c = 0; c < k; ++c)
      for (int a = 0; a < block.count; ++a)
        if (const int i = slot(block.first + a, c) - offset; i >= 0) steps(a, c) = (*solved)(i);
  return steps;
}

}  // namespace trajlab
