// With r an answer's residuals in a class, U = Σ w P r_a ⊗ r_b is the score for an association that all classes share.
// It is held against Σ n Cov(r_a) ⊗ Cov(r_b), its variance if the classes were known. For one class that is Pearson's
// χ² or n r². With more, the fit has absorbed some of U, so the test errs towards finding nothing.
#include "core/transition/dependence.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/distributions.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab::transition {
namespace {

// An answer's residuals: its categories but the first less their probabilities, or its z-score.
struct Residuals {
  Item item;
  bool categorical;
  int first, size;  // among all indicators' residuals

  // Of a block of subjects: each one's answer as its categories but the first, or standardised; and whether it is
  // given.
  void read(const Indicator& indicator, const double* y, Matrix& answers, Matrix& given) const {
    for (int i = 0; i < answers.rows(); ++i) {
      if (std::isnan(y[i])) continue;
      given(i, item.indicator) = 1;
      if (!categorical) answers(i, first) = (y[i] - indicator.centre) / indicator.scale;
      if (categorical && y[i] > 0) answers(i, first + static_cast<int>(y[i]) - 1) = 1;
    }
  }

  // Each subject's residuals in one class, times their factor.
  void set(const double* cells, const Matrix& answers, const auto& factors, Matrix& residuals) const {
    const double* own = cells + item.first + 1;
    const double scale = categorical ? 1 : 1 / std::sqrt(own[1] - own[0] * own[0]);
    for (int j = 0; j < size; ++j)
      residuals.col(first + j) = scale * (answers.col(first + j).array() - own[j]) * factors.array();
  }

  double covariance(const double* cells, int a, int b) const {
    const double* own = cells + item.first + 1;
    return categorical ? own[a] * ((a == b) - own[b]) : 1;
  }
};

std::vector<Residuals> residualsOf(const Spec& spec) {
  std::vector<Residuals> all;
  for (int first = 0; const Item& item : spec.items()) {
    const bool categorical = spec.indicators[item.indicator].categories > 0;
    all.push_back({.item = item, .categorical = categorical, .first = first, .size = categorical ? item.size - 1 : 1});
    first += all.back().size;
  }
  return all;
}

// Lower triangles.
struct Products {
  Matrix residuals;
  std::vector<Matrix> answered;  // by class: the weight of those who gave both answers
};

Products productsOf(const Panel& panel, const Spec& spec, const std::vector<Residuals>& items, const Matrix& cells,
                    const Matrix& posteriors) {
  constexpr int kBlock = 512;
  const int width = items.back().first + items.back().size, count = spec.indicatorCount();
  Products products{.residuals = Matrix::Zero(width, width),
                    .answered = std::vector<Matrix>(cells.cols(), Matrix::Zero(count, count))};
  const Vector weights = panel.weights();
  for (int first = 0; first < panel.subjects(); first += kBlock) {
    const int rows = std::min(kBlock, panel.subjects() - first);
    Matrix answers = Matrix::Zero(rows, width), given = Matrix::Zero(rows, count), residuals(rows, width);
    for (int j = 0; j < count; ++j) {
      const Vector y = panel.outcomes[j](panel.first.segment(first, rows));
      items[j].read(spec.indicators[j], y.data(), answers, given);
    }
    for (int c = 0; c < cells.cols(); ++c) {
      const Vector roots =
          weights.segment(first, rows).cwiseProduct(posteriors.col(c).segment(first, rows)).cwiseSqrt();
      const Matrix answered = roots.asDiagonal() * given;
      for (int j = 0; j < count; ++j) items[j].set(&cells(0, c), answers, answered.col(j), residuals);
      addProducts(residuals, products.residuals);
      addProducts(answered, products.answered[c]);
    }
  }
  return products;
}

Dependence testPair(const Residuals& a, const Residuals& b, const Products& products, const Matrix& cells,
                    double designEffect) {
  const int size = a.size * b.size;
  const Vector score = products.residuals.block(b.first, a.first, b.size, a.size).reshaped();
  Matrix variance = Matrix::Zero(size, size);
  for (int c = 0; c < cells.cols(); ++c)
    for (int i = 0; i < size; ++i)
      for (int j = 0; j < size; ++j)
        variance(i, j) += products.answered[c](b.item.indicator, a.item.indicator) *
                          a.covariance(&cells(0, c), i / b.size, j / b.size) *
                          b.covariance(&cells(0, c), i % b.size, j % b.size);
  // A contrast that rests on less than about one expected answer is left out: a single subject could make it huge.
  constexpr double kLeastVariance = 0.5;
  const auto [values, vectors] = spectrum(variance);
  Dependence pair{.indicators = {a.item.indicator, b.item.indicator}};
  double statistic = 0;
  for (int j = size - 1; j >= 0 && values[j] >= kLeastVariance * designEffect; --j, ++pair.df)
    statistic += std::pow(vectors.col(j).dot(score), 2) / (values[j] * designEffect);
  if (pair.df > 0) pair.residual = statistic / pair.df, pair.p = chiSquareTail(statistic, pair.df);
  return pair;
}

}  // namespace

std::vector<Dependence> dependenceOf(const Panel& panel, const Spec& spec, const Statistics& expected,
                                     const Matrix& posteriors) {
  const std::vector<Residuals> items = residualsOf(spec);
  const Products products = productsOf(panel, spec, items, expected.cells, posteriors);
  const double designEffect = panel.survey ? designEffectOf(*panel.survey) : 1;
  std::vector<Dependence> pairs;
  for (auto a = items.begin(); a != items.end(); ++a)
    for (auto b = a + 1; b != items.end(); ++b)
      pairs.push_back(testPair(*a, *b, products, expected.cells, designEffect));
  std::erase_if(pairs, [](const Dependence& pair) { return pair.df == 0; });
  std::ranges::stable_sort(pairs, {}, &Dependence::p);
  for (auto left = std::ssize(pairs); Dependence& pair : pairs) {
    if (pair.p * static_cast<double>(left--) >= 0.05) break;
    pair.dependent = true;
  }
  std::ranges::stable_sort(pairs, {}, [](const Dependence& pair) { return -pair.residual; });
  return pairs;
}

}  // namespace trajlab::transition
