// The gradient and the M step of a normal outcome, from the sums that normal_part.cpp collects.
#include <algorithm>
#include <cmath>

#include "core/growth/normal_part.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {

// ∂l/∂β = Σ P X'V⁻¹r. The last column gives Σ P y'V⁻¹r.
Lanes NormalPart::meanGradient(const Class& own, int column) const {
  Lanes gradient{};
  for (int a = 0; a < grams_.width; ++a) gradient += own.contrast[a] * own.q[entryOf_[column * grams_.width + a]];
  return own.precision * gradient;
}

// ∂l/∂D = ½ Σ P (Z'V⁻¹r r'V⁻¹Z - Z'V⁻¹Z)
void NormalPart::covarianceGradient(const Class& own, Lanes* gradient) const {
  for (int i = 0; i < terms_; ++i)
    for (int j = 0; j < terms_; ++j)
      gradient[i * terms_ + j] =
          own.precision / 2 * (own.precision * own.spread[triangular(i, j)] - own.q[triangular(i, j)]);
}

Lanes NormalPart::residualSlope(int c, int stratum, const Lanes* covarianceGradient) const {
  const Class& own = classes_[c];
  if (grams_.strata > 1) {
    const Group& group = groupOf(c);
    const Lanes errors = c == group.first ? group.errors[stratum] : Lanes{};
    return (errors / own.variances[stratum] - own.visits[stratum]) / 2;
  }
  // Scaling all of V changes l by ½ (r'V⁻¹r - n); what is not D's share of that is σ²'s.
  Lanes slope = -own.visits[0] / 2;
  for (int a = 0; a < grams_.width; ++a) slope += own.contrast[a] / 2 * meanGradient(own, a);
  for (int i = 0; i < terms_; ++i)
    for (int j = 0; j < terms_; ++j)
      slope -= own.factor.row(i).dot(own.factor.row(j)) * covarianceGradient[i * terms_ + j];
  return slope;
}

void NormalPart::gradient(Lanes* table) {
  const int k = layout_.k, q = terms_;
  for (int c = 0; c < k; ++c) {
    const Class& own = classes_[c];
    for (int a = 0; a < rows_.mean.count; ++a) table[(rows_.mean.first + a) * k + c] += meanGradient(own, a);

    Lanes byCovariance[kMostRandomTerms * kMostRandomTerms];
    Lanes byFactor[kMostRandomTerms * kMostRandomTerms];  // ∂l/∂L = 2 ∂l/∂D L, by column
    covarianceGradient(own, byCovariance);
    for (int j = 0; j < q; ++j)
      for (int i = 0; i < q; ++i) {
        byFactor[j * q + i] = Lanes{};
        for (int a = 0; a < q; ++a) byFactor[j * q + i] += 2 * own.factor(a, j) * byCovariance[i * q + a];
      }
    const double scale = rows_.scale.count > 0 ? 1 + values_(rows_.scale.first, c) : 1;
    Lanes byScale{};
    for (int j = 0; j < rows_.factor.count; ++j) {
      Lanes along{};
      for (int entry = 0; entry < q * q; ++entry)
        if (const double element = layout_.factorBasis[j](entry); element != 0) along += element * byFactor[entry];
      table[(rows_.factor.first + j) * k + c] += scale * along;
      byScale += values_(rows_.factor.first + j, c) * along;
    }
    if (rows_.scale.count > 0) table[rows_.scale.first * k + c] += byScale;

    for (int stratum = 0; stratum < rows_.residual.count; ++stratum) {
      const int row = rows_.residual.first + stratum;
      table[row * k + c] += 2 * values_(row, c) / own.variances[stratum] * residualSlope(c, stratum, byCovariance);
    }
  }
}

void NormalPart::maximise(Matrix& values, std::vector<Moments>& moments) {
  Moments& sums = moments[outcome_];
  for (int c = 0; c < layout_.k; ++c) {
    const Class& own = classes_[c];
    for (int a = 0; a < rows_.mean.count; ++a) {
      sums.mean.gradients(a, c) += sum(meanGradient(own, a));
      for (int b = 0; b <= a; ++b) sums.mean.informations[c](a, b) += own.precision * sum(own.q[triangular(a, b)]);
    }
    Lanes byCovariance[kMostRandomTerms * kMostRandomTerms];
    covarianceGradient(own, byCovariance);
    for (int stratum = 0; stratum < grams_.strata; ++stratum) {
      sums.slopes(stratum, c) += sum(residualSlope(c, stratum, byCovariance));
      sums.visits(stratum, c) += sum(own.visits[stratum]);
    }
  }
  if (terms_ > 0) maximiseCovariance(values);
}

// With b = Lu, EM's next covariance of u is M = I + 2 L' ∂l/∂D L / ΣP, and so L becomes L chol(M).
void NormalPart::maximiseCovariance(Matrix& values) const {
  const int k = layout_.k, q = terms_;
  const GrowthSpec& spec = design_.spec;
  std::vector<Matrix> moments;
  Matrix pooled = Matrix::Zero(q, q);
  double total = 0;
  for (const Class& own : classes_) {
    Lanes lanes[kMostRandomTerms * kMostRandomTerms];
    covarianceGradient(own, lanes);
    const Matrix gradient =
        Matrix::NullaryExpr(q, q, [&](Eigen::Index i, Eigen::Index j) { return sum(lanes[i * q + j]); });
    const double weight = sum(own.weight) + 1e-9;
    Matrix moment = Matrix::Identity(q, q) + 2 / weight * own.factor.transpose() * gradient * own.factor;
    if (spec.diagonal) moment = Matrix(moment.diagonal().asDiagonal());
    pooled += weight * moment;
    total += weight;
    moments.push_back(moment);
  }
  pooled /= total;

  for (int c = 0; c < k; ++c) {
    if (c > 0 && spec.covariance != Covariance::byClass) {
      rows_.factor.of(values).col(c) = rows_.factor.of(values).col(0);
    } else if (const auto root = cholesky(spec.covariance == Covariance::byClass ? moments[c] : pooled)) {
      Matrix factor = Matrix::Zero(q, q);
      for (int j = 0; j < rows_.factor.count; ++j) factor += values(rows_.factor.first + j, c) * layout_.factorBasis[j];
      factor *= *root;
      for (int j = 0; j < rows_.factor.count; ++j)
        values(rows_.factor.first + j, c) = factor.cwiseProduct(layout_.factorBasis[j]).sum();
    }
    if (rows_.scale.count == 0) continue;
    if (const auto relative = solvePositive(pooled, moments[c])) {
      double& scale = values(rows_.scale.first, c);
      scale = (1 + scale) * std::sqrt(std::max(1e-4, relative->trace() / q)) - 1;
    }
  }
}

}  // namespace trajlab
