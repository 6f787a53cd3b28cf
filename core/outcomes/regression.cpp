#include "core/outcomes/regression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/numeric/lanes.hpp"
#include "core/numeric/linear.hpp"
#include "core/outcomes/totals.hpp"

namespace trajlab::outcomes {
namespace {

// The inverse, with each eigenvalue made positive and at least `floor` of the largest.
Matrix covarianceOf(const Matrix& information, double floor) {
  const auto [values, vectors] = spectrum(information);
  const Vector held = values.cwiseAbs().cwiseMax(floor * std::max(1.0, values.maxCoeff()));
  return vectors * held.cwiseInverse().asDiagonal() * vectors.transpose();
}

template <class Function>
Vector inLanes(Vector values, Function function) {
  const Eigen::Index whole = values.size() / kLanes * kLanes, rest = values.size() - whole;
  for (Eigen::Index at = 0; at < whole; at += kLanes) store(&values[at], function(load(&values[at])));
  Vector last = Vector::Ones(kLanes);
  last.head(rest) = values.tail(rest);
  store(last.data(), function(load(last.data())));
  values.tail(rest) = last.head(rest);
  return values;
}

}  // namespace

Vector exponentials(Vector values) {
  return inLanes(std::move(values), [](Lanes x) { return exp(x); });
}

Vector logarithms(Vector values) {
  return inLanes(std::move(values), [](Lanes x) { return x > 1e-307 && x < kInfinity ? log(x) : broadcast(kNaN); });
}

Matrix scatter(const Eigen::Ref<const Matrix>& rows, const Vector& weights) {
  constexpr Eigen::Index kBlock = 32 * kLanes;
  const Eigen::Index whole = rows.rows() / kLanes * kLanes, rest = rows.rows() - whole;
  Matrix upper = Matrix::Zero(rows.cols(), rows.cols());
  for (Eigen::Index row = whole; row < whole + rest; ++row)
    for (int j = 0; j < rows.cols(); ++j) upper.col(j) += weights[row] * rows(row, j) * rows.row(row).transpose();
  std::array<Lanes, kBlock / kLanes> weighted{};
  for (Eigen::Index first = 0; first < whole; first += kBlock) {
    const Eigen::Index count = std::min(kBlock, whole - first) / kLanes;
    const auto column = [&](int j) { return rows.col(j).data() + first; };
    for (int j = 0; j < rows.cols(); ++j) {
      for (int at = 0; at < count; ++at)
        weighted[at] = load(column(j) + at * kLanes) * load(weights.data() + first + at * kLanes);
      // Two columns share each load; an odd one out is done twice.
      for (int l = 0; l <= j; l += 2) {
        const double *one = column(l), *other = column(std::min(l + 1, j));
        Lanes ofOne{}, ofOther{};
        for (int at = 0; at < count; ++at) {
          ofOne += weighted[at] * load(one + at * kLanes);
          ofOther += weighted[at] * load(other + at * kLanes);
        }
        upper(l, j) += sum(ofOne);
        if (l < j) upper(l + 1, j) += sum(ofOther);
      }
    }
  }
  return upper.selfadjointView<Eigen::Upper>();
}

Ratio Regression::ratio(const Term& term, int offset) const {
  if (!term.column) return {.problem = term.problem};
  const int j = offset + *term.column;
  if (problems[j]) return {.problem = problems[j]};
  const double slope = coefficients[j] / term.spread, se = std::sqrt(covariance(j, j)) / term.spread;
  return residualDf ? differenceOf(slope, se, *residualDf) : ratioOf(slope, se, term.spread, freedom);
}

bool Regression::sound() const {
  return std::ranges::none_of(problems, [](const auto& problem) { return problem.has_value(); });
}

bool Regression::converged() const { return !std::ranges::contains(problems, std::optional(Problem::unconverged)); }

void Regression::sandwich(const Matrix& scores, std::span<const int> subjects, const Survey* survey) {
  if (!converged()) return;
  std::vector<int> places(subjects.size());
  for (std::size_t row = 1; row < subjects.size(); ++row)
    places[row] = places[row - 1] + (subjects[row] != subjects[row - 1]);
  Matrix sums = Matrix::Zero(places.empty() ? 0 : places.back() + 1, scores.cols());
  for (int j = 0; j < scores.cols(); ++j)
    for (int row = 0; row < scores.rows(); ++row) sums(places[row], j) += scores(row, j);
  if (!survey) return sandwich(scatter(sums, Vector::Ones(sums.rows())), kInfinity);
  std::vector<int> distinct(sums.rows());
  for (std::size_t row = 0; row < subjects.size(); ++row) distinct[places[row]] = subjects[row];
  const Totals totals = totalsOf(*survey, distinct, sums);
  sandwich(totals.covariance, totals.freedom);
}

void Regression::sandwich(const Matrix& middle, double designFreedom) {
  if (!converged() || coefficients.size() == 0) return;
  // Where the likelihood is flat on the way to infinity, the scores vanish too, and a sandwich would look precise.
  for (int j = 0; j < coefficients.size(); ++j)
    if (!residualDf && !problems[j] && covariance(j, j) > 1e4) problems[j] = Problem::separation;
  covariance = covariance * middle * covariance;
  freedom = designFreedom;
  if (residualDf && std::isfinite(freedom)) residualDf = freedom;
}

Regression leastSquares(const Matrix& gram, const Vector& products) {
  const Eigen::Index size = gram.rows();
  const auto inverted = inversePositive(gram);
  if (!inverted) return {.coefficients = Vector::Zero(size), .problems = Problems(size, Problem::unconverged)};
  return {.coefficients = *inverted * products, .covariance = *inverted, .problems = Problems(size)};
}

Regression maximise(const Vector& start, const std::function<Derivatives(const Vector&)>& derivativesAt) {
  const Eigen::Index size = start.size();
  Regression fit{.coefficients = start, .problems = Problems(size, Problem::unconverged)};
  Derivatives here = derivativesAt(fit.coefficients);
  fit.logLik = here.logLik;
  if (size == 0 || !std::isfinite(here.logLik)) return fit;

  const auto climb = [&](Vector step) {
    step /= std::max(1.0, step.cwiseAbs().maxCoeff() / (2 + fit.coefficients.cwiseAbs().maxCoeff()));
    for (int halving = 0; halving < 30; ++halving, step /= 2) {
      Derivatives there = derivativesAt(fit.coefficients + step);
      if (!(there.logLik >= here.logLik - 1e-12 * (1 + std::abs(here.logLik))) || !there.information.allFinite())
        continue;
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
    // Only negative weights can lift a log-likelihood above zero, and then it has no bound.
    if (here.logLik > 1) break;
    if (!last) continue;
    fit.logLik = here.logLik;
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
