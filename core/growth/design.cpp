#include "core/growth/design.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/numeric/refusal.hpp"

namespace trajlab {
namespace {

// The terms of the curve that every class has.
int commonTerms(const GrowthSpec& spec) { return spec.knots.empty() ? spec.leastDegree + 1 : spec.curveTerms(); }

Standardiser standardiserOf(const Vector& values) {
  double count = 0, sum = 0, squares = 0;
  for (const double value : values)
    if (!std::isnan(value)) count += 1, sum += value;
  for (const double value : values)
    if (!std::isnan(value)) squares += (value - sum / count) * (value - sum / count);
  return {.centre = sum / count, .scale = squares > 0 ? std::sqrt(squares / count) : 1};
}

void multiplyByUpper(const Matrix& upper, double* values) {
  for (auto j = upper.cols() - 1; j >= 0; --j) {
    double sum = 0;
    for (int i = 0; i <= j; ++i) sum += values[i] * upper(i, j);
    values[j] = sum;
  }
}

Matrix meanProducts(int rows, int width, const std::function<void(int, double*)>& fill) {
  Matrix products = Matrix::Zero(width, width);
  Vector row(width);
  for (int i = 0; i < rows; ++i) {
    fill(i, row.data());
    for (int b = 0; b < width; ++b)
      for (int a = 0; a <= b; ++a) products(a, b) += row[a] * row[b];
  }
  return Matrix(products.selfadjointView<Eigen::Upper>()) / rows;
}

// Gram-Schmidt under these products. Column j is made orthogonal to those i < j that `against` allows.
Matrix orthonormalise(const Matrix& products, const std::function<bool(int, int)>& against,
                      const std::function<Refusal(int)>& dependent) {
  Matrix basis = Matrix::Identity(products.rows(), products.cols());
  for (int j = 0; j < basis.cols(); ++j) {
    for (int sweep = 0; sweep < 2; ++sweep)
      for (int i = 0; i < j; ++i)
        if (against(i, j)) basis.col(j) -= basis.col(i).dot(products * basis.col(j)) * basis.col(i);
    const double square = basis.col(j).dot(products * basis.col(j));
    if (!(square > 1e-11 * products(j, j))) throw dependent(j);
    basis.col(j) /= std::sqrt(square);
  }
  return basis;
}

// Column j holds the coefficients of 1, t, t², ... in ((t - centre) / scale)^j.
Matrix powersToUser(const Standardiser& time, int terms) {
  Matrix map = Matrix::Zero(terms, terms);
  map(0, 0) = 1;
  for (int j = 1; j < terms; ++j)
    for (int i = 0; i <= j; ++i)
      map(i, j) = ((i > 0 ? map(i - 1, j - 1) : 0) - time.centre * map(i, j - 1)) / time.scale;
  return map;
}

// A constant must centre to exactly zero, or its rounding error would pass for variation.
double meanOf(const Vector& values) { return values[0] + (values.array() - values[0]).mean(); }

}  // namespace

Scaling measureScaling(const Panel& panel, const GrowthSpec& spec) {
  Scaling scaling{.degree = spec.degree, .time = standardiserOf(panel.time), .typicalTimes = timeQuantiles(panel, 40)};
  for (std::size_t o = 0; o < spec.outcomes.size(); ++o)
    scaling.outcomes.push_back(spec.outcomes[o].hasVariance() ? standardiserOf(panel.outcomes[o]) : Standardiser{});
  for (const Vector& column : panel.covariates) scaling.covariateMeans.push_back(meanOf(column));
  for (const Vector& column : panel.predictors) scaling.predictorMeans.push_back(meanOf(column));
  if (spec.residualByTime()) {
    const Vector waves = distinctTimes(panel);
    scaling.waves.assign(waves.begin(), waves.end());
  }

  const Design raw(spec, scaling);
  const auto all = [](int, int) { return true; };
  const auto absorbed = [&](int i, int j) {
    return !raw.columns[j].covariate || raw.columns[i].covariate || i < commonTerms(spec);
  };
  const auto dependentColumn = [&](int j) {
    const auto [term, covariate, byClass] = raw.columns[j];
    return covariate ? Refusal("covariate", {1.0 * *covariate, 1.0 * term}) : Refusal("curve", {1.0 * term});
  };
  const Matrix products =
      meanProducts(panel.visits(), raw.width(), [&](int v, double* row) { raw.row(panel, v, row); });
  orthonormalise(products, all, dependentColumn);
  scaling.whitening = orthonormalise(products, absorbed, dependentColumn);
  scaling.predictorWhitening =
      orthonormalise(meanProducts(panel.subjects(), raw.membershipTerms(),
                                  [&](int i, double* row) { raw.membershipRow(panel, i, row); }),
                     all, [](int j) { return Refusal("predictor", {j - 1.0}); });
  return scaling;
}

Design::Design(GrowthSpec givenSpec, Scaling givenScaling)
    : spec(std::move(givenSpec)), scaling(std::move(givenScaling)) {
  for (int term = 0; term < spec.curveTerms(); ++term) columns.push_back({term, std::nullopt, true});
  for (const bool byClass : {true, false})
    for (int covariate = 0; std::cmp_less(covariate, spec.covariates.size()); ++covariate)
      if (spec.covariates[covariate].byClass == byClass)
        for (int term = 0; term <= spec.covariates[covariate].degree; ++term)
          columns.push_back({term, covariate, byClass});
}

int Design::stratumOf(double time) const {
  if (!spec.residualByTime()) return 0;
  const auto wave = std::ranges::lower_bound(scaling.waves, time);
  if (wave == scaling.waves.end() || *wave != time) throw Refusal("wave", {time});
  return static_cast<int>(wave - scaling.waves.begin());
}

template <class Covariates>
void Design::fillRow(double time, const Covariates& covariate, double* values) const {
  const int terms = spec.curveTerms();
  const double standard = scaling.time(time);
  values[0] = 1;
  for (int j = 1; j < terms; ++j)
    values[j] = j == 1 || spec.knots.empty() ? values[j - 1] * standard
                                             : std::max(0.0, time - spec.knots[j - 2]) / scaling.time.scale;
  for (int j = terms; j < width(); ++j) {
    const int which = *columns[j].covariate;
    const double centre = columns[j].term < commonTerms(spec) ? scaling.covariateMeans[which] : 0;
    values[j] = (covariate(which) - centre) * values[columns[j].term];
  }
  multiplyByUpper(scaling.whitening, values);
}

void Design::row(const Panel& panel, int visit, double* values) const {
  fillRow(panel.time[visit], [&](int which) { return panel.covariates[which][visit]; }, values);
}

Vector Design::rowAtMeans(double time) const {
  Vector values(width());
  fillRow(time, [&](int which) { return scaling.covariateMeans[which]; }, values.data());
  return values;
}

void Design::membershipRow(const Panel& panel, int subject, double* values) const {
  values[0] = 1;
  for (int j = 1; j < membershipTerms(); ++j)
    values[j] = panel.predictors[j - 1][subject] - scaling.predictorMeans[j - 1];
  multiplyByUpper(scaling.predictorWhitening, values);
}

Vector Design::zeroRow(double time) const {
  Vector powers = Vector::Ones(spec.zeroDegree + 1);
  for (int j = 1; j < powers.size(); ++j) powers[j] = powers[j - 1] * scaling.time(time);
  return powers;
}

Matrix Design::toUser() const {
  const int terms = spec.curveTerms();
  Matrix curve = Matrix::Identity(terms, terms) / scaling.time.scale;
  const int powers = spec.knots.empty() ? terms : 2;
  curve.topLeftCorner(powers, powers) = powersToUser(scaling.time, powers);

  Matrix map = Matrix::Zero(width(), width());
  for (int j = 0; j < width(); ++j) {
    const auto [term, covariate, byClass] = columns[j];
    map.block(j - term, j, term + 1, 1) = curve.col(term).head(term + 1);
    if (covariate && term < commonTerms(spec))
      map.col(j).head(terms) = -scaling.covariateMeans[*covariate] * curve.col(term);
  }
  return map * scaling.whitening;
}

Matrix Design::zeroToUser() const { return powersToUser(scaling.time, spec.zeroDegree + 1); }

Matrix Design::membershipToUser() const {
  Matrix map = Matrix::Identity(membershipTerms(), membershipTerms());
  for (int j = 1; j < membershipTerms(); ++j) map(0, j) = -scaling.predictorMeans[j - 1];
  return map * scaling.predictorWhitening;
}

std::vector<Matrix> Design::factorBasis() const {
  const int q = spec.randomTerms;
  // Effects that are uncorrelated in the user's terms lie along these directions in ours.
  const Matrix userTerms = toUser().topLeftCorner(q, q).triangularView<Eigen::Upper>().solve(Matrix::Identity(q, q));
  std::vector<Matrix> basis;
  for (int column = 0; column < q; ++column) {
    for (int row = column; row < (spec.diagonal ? column + 1 : q); ++row) {
      Matrix& element = basis.emplace_back(Matrix::Zero(q, q));
      if (spec.diagonal)
        element.col(column) = userTerms.col(column).normalized();
      else
        element(row, column) = 1;
    }
  }
  return basis;
}

}  // namespace trajlab
