#include "core/outcomes/membership.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/outcomes/regression.hpp"

namespace trajlab::outcomes {
namespace {

// Coefficients run class by class. The reference is the last class, and has none.
struct Logit {
  Matrix x;      // with the intercept last
  Matrix given;  // D[k][sᵢ], a row for each subject

  // With π = P(k | x) and q = P(k | x, s), the score is (q - π) ⊗ x and the information is
  // ((diag π - ππ') - (diag q - qq')) ⊗ xx'. One product of the two triangles serves a block of subjects.
  Derivatives operator()(const Vector& theta) const {
    constexpr Eigen::Index kBlock = 256;
    const Eigen::Index p = x.cols();
    const Eigen::Index m = given.cols() - 1;
    const Matrix beta = theta.reshaped(p, m);
    double logLik = 0;
    Matrix score = Matrix::Zero(p, m);
    Matrix packed = Matrix::Zero(p * (p + 1) / 2, m * (m + 1) / 2);
    Matrix prior, posterior, products, weights;
    Vector total;
    for (Eigen::Index first = 0; first < x.rows(); first += kBlock) {
      const Eigen::Index rows = std::min(kBlock, x.rows() - first);
      const auto block = x.middleRows(first, rows);
      prior.setZero(rows, m + 1);
      prior.leftCols(m).noalias() = block * beta;
      total = prior.rowwise().maxCoeff();
      prior.colwise() -= total;
      prior = prior.array().exp();
      total = prior.rowwise().sum();
      prior.array().colwise() /= total.array();
      posterior = prior.cwiseProduct(given.middleRows(first, rows));
      total = posterior.rowwise().sum();
      posterior.array().colwise() /= total.array();
      logLik += total.array().log().sum();
      score.noalias() += block.transpose() * (posterior - prior).leftCols(m);

      products.resize(rows, packed.rows());
      weights.resize(rows, packed.cols());
      for (int a = 0, pair = 0; a < p; ++a)
        for (int b = 0; b <= a; ++b) products.col(pair++) = block.col(a).cwiseProduct(block.col(b));
      for (int k = 0, pair = 0; k < m; ++k) {
        for (int l = 0; l <= k; ++l)
          weights.col(pair++) =
              posterior.col(k).cwiseProduct(posterior.col(l)) - prior.col(k).cwiseProduct(prior.col(l));
        weights.col(pair - 1) += prior.col(k) - posterior.col(k);
      }
      packed.noalias() += products.transpose() * weights;
    }
    const auto pairOf = [](Eigen::Index a, Eigen::Index b) {
      return std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b);
    };
    Matrix information(p * m, p * m);
    for (int i = 0; i < p * m; ++i)
      for (int j = 0; j < p * m; ++j) information(i, j) = packed(pairOf(i % p, j % p), pairOf(i / p, j / p));
    return {.logLik = logLik, .score = score.reshaped(), .information = information};
  }
};

}  // namespace

Membership fitMembership(const Classes& classes, const std::optional<Matrix>& errors,
                         const std::vector<Variable>& predictors, int reference) {
  std::vector<int> everyone(classes.assigned.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  const Design design = designOf(predictors, everyone);
  const Indices assigned = classes.assigned(design.subjects);
  const auto occurs = [&](int k) { return (assigned.array() == k).any(); };

  std::vector<int> fitted;
  for (int k = 0; k < classes.count; ++k)
    if (k != reference && occurs(k) && occurs(reference)) fitted.push_back(k);
  fitted.push_back(reference);

  const int size = static_cast<int>(design.columns.cols()) + 1;
  const Matrix d = errors.value_or(Matrix::Identity(classes.count, classes.count));
  Logit logit{.x = Matrix::Ones(assigned.size(), size), .given = d(fitted, assigned).transpose()};
  logit.x.leftCols(size - 1) = design.columns;
  const Regression fit = maximise(size * (static_cast<int>(fitted.size()) - 1), std::cref(logit));

  Membership membership{.subjects = static_cast<int>(assigned.size()), .terms = design.terms};
  for (int k = 0; k < classes.count; ++k) {
    if (k == reference) continue;
    const auto place = std::ranges::find(fitted, k);
    auto& ratios = membership.oddsRatios.emplace_back();
    for (const Term& term : design.terms)
      ratios.push_back(place == fitted.end() ? Ratio{.problem = Problem::emptyClass}
                                             : fit.ratio(term, size * static_cast<int>(place - fitted.begin())));
  }
  return membership;
}

Ratio contrastRatio(const Vector& coefficients, const Matrix& covariance, const Vector& contrast, double spread) {
  return ratioOf(contrast.dot(coefficients), std::sqrt(contrast.dot(covariance * contrast)), spread);
}

}  // namespace trajlab::outcomes
