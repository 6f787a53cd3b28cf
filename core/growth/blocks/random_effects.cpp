#include "core/growth/blocks/random_effects.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/numeric/linear.hpp"
#include "core/parameters/linear_terms.hpp"

namespace trajlab {

RandomEffects::RandomEffects(Parameters& parameters, const Design& design, Families families)
    : termsOfEach(design.spec.randomTerms),
      terms(design.spec.randomEffects()),
      design_(design),
      families_(std::move(families)),
      covariance_(design.spec.covariance),
      elements_(elements()),
      subjects_(parameters.takeInformation(1)),
      factors_(byClass() ? parameters.k : 1) {
  rows = parameters.takeRows(static_cast<int>(elements_.size()), covariance_ == Covariance::byClass);
  multiples_ = parameters.takeRowsAgainstFirst(covariance_ == Covariance::proportional ? 1 : 0);
}

std::vector<RandomEffects::Element> RandomEffects::elements() const {
  std::vector<Element> all;
  if (!design_.spec.diagonal) {
    for (int column = 0; column < terms; ++column)
      for (int row = column; row < terms; ++row) all.push_back({row, column, Vector::Ones(1)});
    return all;
  }
  // Effects that are uncorrelated in the user's terms lie along these directions in ours.
  const Matrix userTerms = design_.toUser.topLeftCorner(termsOfEach, termsOfEach)
                               .triangularView<Eigen::Upper>()
                               .solve(Matrix::Identity(termsOfEach, termsOfEach));
  for (int column = 0; column < terms; ++column)
    all.push_back({column - column % termsOfEach, column, userTerms.col(column % termsOfEach).normalized()});
  return all;
}

Matrix RandomEffects::toUser() const {
  Matrix map = Matrix::Zero(terms, terms);
  for (int first = 0; first < terms; first += termsOfEach)
    map.block(first, first, termsOfEach, termsOfEach) =
        familyOf(first).units().scale * design_.toUser.topLeftCorner(termsOfEach, termsOfEach);
  return map;
}

Matrix RandomEffects::combined(const Eigen::Ref<const Vector>& coefficients) const {
  Matrix sum = Matrix::Zero(terms, terms);
  for (int j = 0; j < rows.count; ++j) elements_[j].of(sum) = coefficients[j] * elements_[j].direction;
  return sum;
}

void RandomEffects::write(const Matrix& factor, int c, Matrix& values) const {
  for (int j = 0; j < rows.count; ++j) values(rows.first + j, c) = elements_[j].of(factor).dot(elements_[j].direction);
}

// With b = Lu, the covariance of u becomes I - vv' / 2, where v is L'w at unit length.
void RandomEffects::narrow(const Vector& w, Matrix& values) const {
  const Vector v = (factor(0).transpose() * w).normalized();
  if (const auto root = cholesky(Matrix::Identity(terms, terms) - v * v.transpose() / 2))
    write(factor(0).lazyProduct(*root), 0, values);
}

void RandomEffects::prepare(const Matrix& values) {
  values_ = values;
  for (int c = 0; c < std::ssize(factors_); ++c) factors_[c] = multiple(c) * combined(rows.of(values).col(c));
}

void RandomEffects::addGradient(int c, const Lanes* byFactor, Lanes* gradient) const {
  for (int j = 0; j < rows.count; ++j) {
    const auto& [firstRow, column, direction] = elements_[j];
    const Lanes along =
        linearPredictor(byFactor + column * terms + firstRow, static_cast<int>(direction.size()), direction.data());
    gradient[rows.first + j] += multiple(c) * along;
    if (multiples_.count > 0) gradient[multiples_.first] += values_(rows.first + j, c) * along;
  }
}

Lanes RandomEffects::addSpread(int c, const Lanes* spread, Lanes* gradient) const {
  const Matrix& own = factor(c);
  Lanes byFactor[kMostRandomEffects * kMostRandomEffects], byScale{};
  for (int j = 0; j < terms; ++j)
    for (int i = 0; i < terms; ++i) {
      Lanes slope = spread[triangular(i, 0)] * own(0, j);
      for (int a = 1; a < terms; ++a) slope += spread[triangular(i, a)] * own(a, j);
      byFactor[j * terms + i] = slope;
      byScale += own(i, j) / 2 * slope;
    }
  addGradient(c, byFactor, gradient);
  return byScale;
}

void RandomEffects::report(Report& report) const {
  // Each column of L brings one direction of variation; a vanishing one makes D singular.
  const Matrix& inner = factor(report.c);
  const Matrix own = toUser().lazyProduct(inner);
  const Vector negligible = Vector::NullaryExpr(
      terms, [&](Eigen::Index i) { return 1e-3 * familyOf(static_cast<int>(i)).noiseLevel(values_, report.c); });
  const bool singular = (inner.diagonal().array().abs() < negligible.array()).any(), diagonal = design_.spec.diagonal;
  for (int i = 0; i < terms; ++i)
    for (int j = diagonal ? i : 0; j <= i; ++j)
      report.add({.kind = EstimateKind::randomCovariance,
                  .term = i,
                  .variable = j,
                  .boundary = diagonal ? inner.col(i).norm() < negligible[i] : singular},
                 byClass(), own.row(i).dot(own.row(j)), i == j ? Interval::positive : Interval::plain);
}

void RandomEffects::seed(Matrix& values) const {
  for (int j = 0; j < rows.count; ++j) values(rows.first + j, 0) = elements_[j].onDiagonal() ? 0.3 : 0;
}

void RandomEffects::vary(int c, Random& random, Matrix& values) const {
  if (covariance_ == Covariance::byClass) rows.of(values).col(c) *= std::exp(0.4 * random.normal());
  if (multiples_.count > 0)
    values(multiples_.first, c) = (1 + values(multiples_.first, c)) * std::exp(0.4 * random.normal()) - 1;
}

void RandomEffects::lift(Matrix& values) const {
  for (int j = 0; j < rows.count; ++j) {
    if (!elements_[j].onDiagonal()) continue;
    const Family& family = familyOf(elements_[j].column);
    double noise = 0;
    for (int c = 0; c < values.cols(); ++c) noise += family.noiseLevel(values, c) / static_cast<double>(values.cols());
    liftTo(0.1 * noise, values.row(rows.first + j));
  }
}

void RandomEffects::normalise(Matrix& values) const {
  if (multiples_.count == 0) return;
  const double reference = std::max(0.01, std::abs(1 + values(multiples_.first, 0)));
  rows.of(values) *= reference;
  multiples_.of(values) = (multiples_.of(values).array() + 1) / reference - 1;
}

// With b = Lu, EM's next covariance of u is M = I + L' ∂l/∂L / ΣP, and so L becomes L chol(M).
bool RandomEffects::maximise(const Moments& moments, Matrix& values) const {
  const int k = static_cast<int>(values.cols());
  const Vector sizes = moments.information.row(subjects_.first).array() + 1e-9;
  std::vector<Matrix> seconds;
  Matrix pooled = Matrix::Zero(terms, terms);
  for (int c = 0; c < k; ++c) {
    // The gradient holds only the entries of ∂l/∂L that L has, and they give the same entries of M.
    const Matrix lower =
        combined(rows.of(values_).col(c)).transpose().lazyProduct(combined(rows.of(moments.gradient).col(c))) /
        sizes[c];
    Matrix& second = seconds.emplace_back(lower.diagonal().asDiagonal());
    if (!design_.spec.diagonal) second = lower.selfadjointView<Eigen::Lower>();
    second.diagonal().array() += 1;
    pooled += sizes[c] / sizes.sum() * second;
  }

  for (int c = 0; c < k; ++c) {
    if (c > 0 && covariance_ != Covariance::byClass) {
      rows.of(values).col(c) = rows.of(values).col(0);
    } else if (const auto root = cholesky(covariance_ == Covariance::byClass ? seconds[c] : pooled)) {
      write(combined(rows.of(values_).col(c)).lazyProduct(*root), c, values);
    }
    if (multiples_.count == 0) continue;
    if (const auto relative = solvePositive(pooled, seconds[c]))
      values(multiples_.first, c) = multiple(c) * std::sqrt(std::max(1e-4, relative->trace() / terms)) - 1;
  }
  return true;
}

}  // namespace trajlab
