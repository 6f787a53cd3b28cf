#include "core/outcomes/cox.hpp"

#include <algorithm>
#include <cmath>

#include "core/outcomes/regression.hpp"

namespace trajlab::outcomes {
namespace {

struct PartialLikelihood {
  Matrix x;  // a column for each subject, in time order
  Vector event;
  std::vector<int> ties;

  int times() const { return static_cast<int>(ties.size()) - 1; }
  double eventsAt(int tie) const { return event.segment(ties[tie], ties[tie + 1] - ties[tie]).sum(); }

  // Score and information with each time's terms multiplied by `timeWeights`. The information is
  // Σᵢ eᵢ xᵢxᵢ' - Σ x̄x̄', where eᵢ is the subject's expected number of events and x̄ is each event's risk-set mean.
  // Risks are held relative to the largest in the risk set, so that none overflows.
  Derivatives at(const Vector& beta, const Vector& timeWeights) const {
    const Vector eta = x.transpose() * beta;
    const int eventCount = static_cast<int>(event.sum());
    Vector risk(x.cols()), meanWeights(eventCount), rescale = Vector::Ones(times());
    Vector hazard = Vector::Zero(times()), tiedHazard = Vector::Zero(times());
    Matrix means(x.rows(), eventCount);
    Vector sum = Vector::Zero(x.rows()), tiedSum(x.rows());
    double total = 0, top = -kInfinity, logLik = 0;
    for (int tie = times() - 1, next = 0; tie >= 0; --tie) {
      const double largest = eta.segment(ties[tie], ties[tie + 1] - ties[tie]).maxCoeff();
      if (largest > top) {
        rescale[tie] = std::exp(top - largest);
        total *= rescale[tie];
        sum *= rescale[tie];
        top = largest;
      }
      double tiedTotal = 0;
      int d = 0;
      for (int i = ties[tie]; i < ties[tie + 1]; ++i) {
        risk[i] = std::exp(eta[i] - top);
        total += risk[i];
        sum += risk[i] * x.col(i);
        if (event[i] == 0) continue;
        if (d++ == 0) tiedSum.setZero();
        tiedTotal += risk[i];
        tiedSum += risk[i] * x.col(i);
        logLik += eta[i] - top;
      }
      for (int j = 0; j < d; ++j, ++next) {
        const double gone = static_cast<double>(j) / d;
        const double inverse = 1 / (total - gone * tiedTotal);
        logLik += std::log(inverse);
        means.col(next) = (sum - gone * tiedSum) * inverse;
        meanWeights[next] = timeWeights[tie];
        hazard[tie] += inverse;
        tiedHazard[tie] += gone * inverse;
      }
    }
    Vector expected(x.cols()), observed(x.cols());
    double cumulative = 0;
    for (int tie = 0; tie < times(); ++tie) {
      cumulative += timeWeights[tie] * hazard[tie];
      for (int i = ties[tie]; i < ties[tie + 1]; ++i) {
        observed[i] = event[i] * timeWeights[tie];
        expected[i] = risk[i] * (cumulative - observed[i] * tiedHazard[tie]);
      }
      cumulative *= rescale[tie];
    }
    return {.logLik = logLik,
            .score = x * (observed - expected),
            .information = scatter(x, expected) - scatter(means, meanWeights)};
  }

  static Matrix scatter(const Matrix& columns, const Vector& weights) {
    return Matrix(columns * weights.asDiagonal()) * columns.transpose();
  }

  // 1 - S(t-), of all subjects together.
  Vector transformedTimes() const {
    Vector g(times());
    double survival = 1;
    for (int tie = 0; tie < times(); ++tie) {
      g[tie] = 1 - survival;
      survival *= 1 - eventsAt(tie) / static_cast<double>(x.cols() - ties[tie]);
    }
    return g;
  }
};

// The score for terms x g(t), and its variance given the fitted coefficients (Grambsch and Therneau).
void testProportionality(Cox& cox, const PartialLikelihood& likelihood, const Regression& fit, int classColumns) {
  const Vector g = likelihood.transformedTimes();
  const Derivatives mixed = likelihood.at(fit.coefficients, g);
  const Matrix whole = likelihood.at(fit.coefficients, g.cwiseAbs2()).information;
  const Matrix variance = whole - mixed.information * fit.covariance * mixed.information;
  // With a single event time, nothing is left but rounding.
  if ((variance.diagonal().array() <= 1e-9 * whole.diagonal().array()).any()) return;
  cox.allProportional = quadraticTest(TestName::proportionalHazards, mixed.score, variance);
  cox.classesProportional = quadraticTest(TestName::proportionalHazards, mixed.score.head(classColumns),
                                          variance.topLeftCorner(classColumns, classColumns));
}

}  // namespace

Cox fitCox(const Classes& classes, const FollowUp& followUp, const std::vector<Variable>& adjusting, int reference) {
  std::vector<Variable> variables = adjusting;
  variables.insert(variables.begin(),
                   {.values = classes.assigned.cast<double>(), .levels = classes.count, .reference = reference});
  const Design design = designOf(variables, inTimeOrder(followUp));
  const PartialLikelihood likelihood{.x = design.columns.transpose(),
                                     .event = followUp.event(design.subjects),
                                     .ties = tiesOf(followUp, design.subjects)};
  const Vector ones = Vector::Ones(likelihood.times());
  const Regression fit =
      maximise(static_cast<int>(likelihood.x.rows()), [&](const Vector& beta) { return likelihood.at(beta, ones); });

  Indices sizes = Indices::Zero(classes.count), events = sizes;
  for (const int i : design.subjects) {
    ++sizes[classes.assigned[i]];
    events[classes.assigned[i]] += static_cast<int>(followUp.event[i]);
  }
  Cox cox{.subjects = sizes.sum(), .events = events.sum()};
  for (int k = 0; k < classes.count; ++k) {
    if (k == reference) continue;
    if (sizes[k] == 0 || sizes[reference] == 0)
      cox.classRatios.push_back({.problem = Problem::emptyClass});
    else if (events[k] == 0 || events[reference] == 0)
      cox.classRatios.push_back({.problem = Problem::noEvents});
    else
      cox.classRatios.push_back(fit.ratio(*std::ranges::find(design.terms, std::optional(k), &Term::level)));
  }
  int classColumns = 0;
  for (Term term : design.terms) {
    if (term.variable-- == 0) {
      classColumns += term.column.has_value();
      continue;
    }
    cox.terms.push_back(term);
    cox.termRatios.push_back(cox.events == 0 ? Ratio{.problem = Problem::noEvents} : fit.ratio(term));
  }
  if (classColumns > 0 && fit.sound()) testProportionality(cox, likelihood, fit, classColumns);
  return cox;
}

}  // namespace trajlab::outcomes
