#include "core/growth/fitted.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/growth/curves.hpp"

namespace trajlab {
namespace {

// Each class's posterior-weighted mean of the first outcome, over all visits.
Vector observedLevels(const Panel& panel, const Matrix& posteriors) {
  Vector totals = Vector::Zero(panel.subjects()), counts = totals;
  for (int i = 0; i < panel.subjects(); ++i)
    for (const double y : panel.outcomes[0].segment(panel.first[i], panel.visitsOf(i)))
      if (!std::isnan(y)) {
        totals[i] += panel.weightOf(i) * y;
        counts[i] += panel.weightOf(i);
      }
  return Vector::NullaryExpr(posteriors.cols(), [&](Eigen::Index c) {
    const double count = posteriors.col(c).dot(counts);
    return count > 0 ? posteriors.col(c).dot(totals) / count : kInfinity;
  });
}

std::vector<int> rising(const Vector& levels) {
  std::vector<int> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int c) { return levels[c]; });
  return order;
}

}  // namespace

Fitted::Fitted(const GrowthProblem& problem, const Solution& solution)
    : model(problem, solution.structure()), theta(solution.vector()), subjects(model.describeSubjects(theta)) {
  number(rising(observedLevels(problem.panel, subjects.posteriors)));
}

Fitted::Fitted(const GrowthProblem& problem, const Solution& solution, const std::optional<std::vector<int>>& numbered)
    : model(problem, solution.structure()), theta(solution.vector()), subjects(model.describeSubjects(theta)) {
  number(numbered ? *numbered : rising(curveLevels(model.layout, theta)));
}

Point Fitted::posteriorPoint(const Outcome& outcome, int i, double time, const Vector& row) const {
  Point point = ownPoint(outcome, i, time, row);
  double variance = 0;
  for (int a = 0; triangular(a, 0) < subjects.covariances.cols(); ++a)
    for (int b = 0; b <= a; ++b)
      variance += (a == b ? 1 : 2) * row[a] * row[b] * subjects.covariances(i, triangular(a, b));
  point.spread = std::sqrt(std::max(0.0, variance));
  return point;
}

void Fitted::number(std::vector<int> classes) {
  order = std::move(classes);
  subjects.posteriors = subjects.posteriors(Eigen::placeholders::all, order).eval();
}

}  // namespace trajlab
