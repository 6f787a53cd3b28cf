#include "core/growth/summary.hpp"

#include <cmath>
#include <utility>

#include "core/growth/families.hpp"
#include "core/growth/growth_model.hpp"
#include "core/numeric/distributions.hpp"

namespace trajlab {
namespace {

template <class Item>
std::vector<Item> inOrder(std::vector<Item> items, const std::vector<int>& order) {
  std::vector<Item> ordered;
  ordered.reserve(order.size());
  for (const int c : order) ordered.push_back(std::move(items[c]));
  return ordered;
}

// A solution's model, values and class numbers.
struct Fitted {
  Fitted(const GrowthProblem& problem, const Solution& solution)
      : model(problem, solution.structure()),
        theta(solution.vector()),
        values(model.layout.unpack(theta)),
        order(classOrder(problem.design, model.layout, values)) {}

  GrowthModel::Subjects subjects() {
    GrowthModel::Subjects all = model.describeSubjects(theta);
    all.posteriors = all.posteriors(Eigen::placeholders::all, order).eval();
    return all;
  }

  GrowthModel model;
  Vector theta;
  Matrix values;
  std::vector<int> order;
};

}  // namespace

GrowthSummary summarise(const GrowthProblem& problem, const Optimum& optimum, const std::vector<double>& times) {
  Fitted fit(problem, optimum.candidate.solution);
  const Design& design = problem.design;
  const Layout& layout = fit.model.layout;
  const Curvature curvature(optimum.information);
  const GrowthModel::Subjects subjects = fit.subjects();

  GrowthSummary summary{.classification = classify(subjects.posteriors),
                        .identified = curvature.positiveDefinite(),
                        .estimates = estimatesOf(design, layout, fit.order, fit.theta, curvature)};
  summary.criteria = criteriaOf(optimum.candidate.logLik, layout.parameters(), problem.subjects(),
                                observationsOf(problem.panel), summary.classification.uncertainty);
  const auto priorsAt = [&](const Vector& point) { return fit.model.meanPriors(point); };
  const Vector shareErrors =
      curvature.standardErrors(jacobianOf(priorsAt, fit.theta, (layout.k - 1) * layout.membership.count));
  for (const int c : fit.order) summary.shareErrors.emplace_back(shareErrors[c]);
  for (int outcome = 0; std::cmp_less(outcome, layout.outcomes.size()); ++outcome) {
    summary.curves.push_back(inOrder(bandsOf(design, layout, outcome, times, fit.theta, curvature), fit.order));
    summary.observed.push_back(observedMeans(problem.panel, outcome, subjects.posteriors));
  }
  const int q = design.spec.randomTerms;
  const Matrix toUser = design.scaling.outcomes[0].scale * design.toUser().topLeftCorner(q, q);
  for (int term = 0; term < q; ++term) {
    const Vector effects = subjects.randomEffects * toUser.row(term).transpose();
    summary.randomEffects.emplace_back(effects.begin(), effects.end());
  }
  return summary;
}

GrowthOutline outline(const GrowthProblem& problem, const Candidate& candidate) {
  Fitted fit(problem, candidate.solution);
  return {.criteria = criteriaOf(candidate.logLik, fit.model.parameters(), problem.subjects(),
                                 observationsOf(problem.panel), kNaN),
          .order = fit.order,
          .smallestShare = fit.model.meanPriors(fit.theta).minCoeff()};
}

// The top term in our orthonormal basis is a multiple of the user's, so its test is the same.
std::vector<double> topTermPValues(const GrowthProblem& problem, const Optimum& optimum) {
  const Solution& solution = optimum.candidate.solution;
  const Layout layout(problem.design, solution.structure());
  const Vector errors =
      Curvature(optimum.information).standardErrors(Matrix::Identity(layout.parameters(), layout.parameters()));
  std::vector<double> pValues;
  for (const OutcomeRows& rows : layout.outcomes)
    for (int c = 0; c < layout.k; ++c) {
      const int degree = solution.degrees.empty() ? problem.design.spec.degree : solution.degrees[pValues.size()];
      const int slot = layout.slot(rows.mean.first + degree, c);
      pValues.push_back(std::isnan(errors[slot]) ? 1 : normalTwoSided(solution.theta[slot] / errors[slot]));
    }
  return pValues;
}

GrowthScores score(const GrowthProblem& problem, const Solution& solution) {
  Fitted fit(problem, solution);
  const Panel& panel = problem.panel;
  const Design& design = problem.design;
  const GrowthModel::Subjects subjects = fit.subjects();
  GrowthScores scores{.assignment = likeliestClasses(subjects.posteriors), .logLik = subjects.logLik};
  for (const auto column : subjects.posteriors.colwise()) scores.posteriors.emplace_back(column);

  const int q = design.spec.randomTerms;
  Vector row(design.width());
  for (int outcome = 0; const OutcomeRows& rows : fit.model.layout.outcomes) {
    Vector& fitted = scores.fitted.emplace_back(panel.visits());
    std::vector<Vector>& byClass = scores.classFitted.emplace_back(solution.k, Vector(panel.visits()));
    if (q > 0) scores.ownFitted.emplace_back(panel.visits());
    for (int i = 0; i < panel.subjects(); ++i)
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
        design.row(panel, visit, row.data());
        for (int place = 0; const int c : fit.order)
          byClass[place++][visit] = expectedOutcome(design, outcome, row.dot(rows.mean.of(fit.values).col(c)),
                                                    secondParameter(design, rows, fit.values, c, panel.time[visit]));
        fitted[visit] = byClass[scores.assignment[i] - 1][visit];
        if (q > 0)
          scores.ownFitted.back()[visit] =
              fitted[visit] + design.scaling.outcomes[outcome].scale * row.head(q).dot(subjects.randomEffects.row(i));
      }
    ++outcome;
  }
  return scores;
}

}  // namespace trajlab
