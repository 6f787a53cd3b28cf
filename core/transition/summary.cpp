#include "core/transition/summary.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab::transition {
namespace {

// A state may be empty at the first wave and common later, so its quality is judged over all the visits.
Classification classificationOf(const Fitted& fit, const std::vector<WaveSummary>& waves) {
  const Panel& panel = fit.problem.panel;
  const Matrix& first = fit.subjects.posteriors.front();
  const Vector weights = panel.weights();
  Vector byVisit(panel.visits());
  for (int i = 0; i < panel.subjects(); ++i) byVisit.segment(panel.first[i], panel.visitsOf(i)).setConstant(weights[i]);
  Classification pooled = classify(fit.visitPosteriors(), byVisit / byVisit.mean());
  const Indices assignment = likeliestClasses(first);
  pooled.assignment.assign(assignment.begin(), assignment.end());
  for (int c = 0; ClassQuality& state : pooled.classes) {
    state.share = first.col(c).dot(weights) / panel.subjects();
    state.posterior = waves.front().posteriors[c];
    state.size = 0;
    for (const WaveSummary& wave : waves) state.size = std::max(state.size, wave.sizes[c]);
    ++c;
  }
  // The waves' own entropies add up to an upper bound.
  const double most = panel.subjects() * std::log(fit.k);
  double bound = 0;
  for (const WaveSummary& wave : waves) bound += most * (1 - wave.entropy.value_or(1));
  pooled.uncertainty = fit.subjects.uncertainty.value_or(bound);
  if (fit.k > 1) pooled.entropy = 1 - pooled.uncertainty / (most * fit.problem.spec.waveCount());
  return pooled;
}

Measured measuredOf(const Fitted& fit, const Precision& precision) {
  const Spec& spec = fit.problem.spec;
  const auto describe = [&](const Vector& point, Reader& read) {
    const auto [cells, loadings] = fit.statisticsAt(point);
    Measured measured{.profiles = std::vector(spec.occasions(), std::vector(fit.k, Intervals(spec.indicatorCount())))};
    for (int column = 0; column < cells.cols(); ++column)
      for (int j = 0; j < spec.indicatorCount(); ++j) {
        auto& own = measured.profiles[column / fit.k][column % fit.k][j];
        const std::vector<double> values = fit.problem.profiles.describe(&cells(0, column), j, loadings[j]);
        own.reserve(values.size());
        for (const double value : values)
          own.push_back(read(value, spec.indicators[j].categories > 0 ? Kind::probability
                                    : own.empty()                     ? Kind::mean
                                                                      : Kind::variance));
      }
    for (int j = 0; j < spec.indicatorCount() && spec.randomIntercept; ++j)
      measured.loadings.push_back(read(loadings[j] * spec.indicators[j].scale, Kind::mean));
    return measured;
  };
  return withIntervals(describe, fit.theta, fit.layout.parameters, precision);
}

Collapse collapseIn(const TransitionProblem& problem, const Solution& solution) {
  const Matrix cells = Layout(problem.spec, solution.k).expected(solution.vector()).statistics.cells;
  Collapse narrowest;
  double least = kInfinity;
  for (int column = 0; column < cells.cols(); ++column)
    for (const Item& item : problem.spec.itemsThatAre(false)) {
      const std::vector<double> moments = problem.profiles.describe(&cells(0, column), item.indicator, 0);
      if (const double spread = std::sqrt(moments[1]) / problem.spec.indicators[item.indicator].scale; spread < least)
        least = spread, narrowest = {.indicator = item.indicator, .value = moments[0]};
    }
  return narrowest;
}

}  // namespace

TransitionSummary summarise(const TransitionProblem& problem, const Optimum& optimum) {
  const Fitted fit(problem, optimum.candidate.solution);
  const Spec& spec = problem.spec;
  const Curvature curvature(optimum);
  const Precision precision = precisionOf(curvature);
  TransitionSummary summary{.identified = curvature.positiveDefinite(),
                            .moves = movesOf(spec, problem.patterns.packs, fit.theta, fit.orders, precision),
                            .measured = measuredOf(fit, precision),
                            .effects = effectsOf(spec, fit.theta, fit.orders, curvature)};
  if (spec.waveCount() > 1) {
    summary.waves = fit.waves();
    summary.classification = classificationOf(fit, summary.waves);
  } else {
    summary.pairs = dependenceOf(problem.panel, spec, fit.statistics, fit.subjects.posteriors.front());
    summary.classification = classify(fit.subjects.posteriors.front(), problem.panel.weights());
  }
  summary.criteria = criteriaOf(optimum.candidate.logLik, fit.layout.parameters, problem.subjects(),
                                observationsOf(problem.panel), summary.classification.uncertainty);
  if (spec.terms() > 0) summary.dynamics = saveDynamics(spec, fit.theta, fit.orders, curvature);
  if (const auto& other = optimum.candidate.passedOver) summary.passedOver = collapseIn(problem, *other);
  return summary;
}

TransitionScores score(const TransitionProblem& problem, const Solution& solution) {
  const Fitted fit(problem, solution);
  const Panel& panel = problem.panel;
  const int k = solution.k;
  const Matrix& first = fit.subjects.posteriors.front();
  const Matrix byVisit = fit.visitPosteriors(), means = meansOf(problem, fit.statistics);
  TransitionScores scores{.assignment = likeliestClasses(first),
                          .logLik = fit.subjects.logLik,
                          .waves = fit.waves(),
                          .visitStates = Indices::Zero(panel.visits())};
  for (int c = 0; c < k; ++c) {
    scores.posteriors.emplace_back(first.col(c));
    scores.visitPosteriors.emplace_back(byVisit.col(c));
  }
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit)
      if (const int wave = problem.waveOf[visit]; wave >= 0)
        scores.visitStates[visit] = fit.subjects.paths(wave, i) + 1;
  for (int j = 0; j < means.rows(); ++j) {
    const auto meansIn = [&](const Indices& states) {
      Vector values(panel.visits());
      for (int visit = 0; const int wave : problem.waveOf) {
        values[visit] = wave >= 0 ? means(j, problem.spec.occasionOf(wave) * k + states[visit] - 1) : kNaN;
        ++visit;
      }
      return values;
    };
    scores.fitted.push_back(meansIn(scores.visitStates));
    auto& byState = scores.classFitted.emplace_back();
    for (int c = 0; c < k; ++c)
      byState.push_back(problem.spec.measuredByWave ? meansIn(Indices::Constant(panel.visits(), c + 1))
                                                    : Vector(Vector::Constant(1, means(j, c))));
  }
  return scores;
}

}  // namespace trajlab::transition
