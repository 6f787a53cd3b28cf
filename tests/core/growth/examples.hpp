// A small, awkward panel, and a model of every kind to fit to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/growth/problem.hpp"

namespace trajlab {

struct Example {
  std::string name;
  GrowthSpec spec;
  std::vector<int> degrees;  // for three classes
  int predictors = 0;
};

inline double drawOutcome(const OutcomeSpec& spec, double level, Random& random) {
  const double noisy = level + random.normal();
  if (spec.family == Family::bernoulli) return noisy > 0 ? 1 : 0;
  if (!spec.hasVariance()) return std::floor(std::exp(noisy / 2));
  return std::clamp(50 + 4 * noisy, spec.lower.value_or(-kInfinity), spec.upper.value_or(kInfinity));
}

// Ages on waves with gaps, a covariate that varies over time, and some outcomes missing.
inline Panel panelFor(const Example& example, int subjects = 45) {
  Random random{7};
  const GrowthSpec& spec = example.spec;
  std::vector<double> times;
  Panel panel{.first = Indices::Zero(subjects + 1)};
  for (int i = 0; i < subjects; ++i) {
    for (int wave = 0; wave < 6; ++wave)
      if (wave == i % 6 || random.uniform() < 0.75)
        times.push_back(65 + 2 * wave + (spec.residualByTime() ? 0 : i % 3 / 4.0));
    panel.first[i + 1] = static_cast<int>(times.size());
  }
  panel.time = Eigen::Map<Vector>(times.data(), std::ssize(times));
  const auto noise = [&](int size) { return Vector(Vector::NullaryExpr(size, [&] { return 10 + random.normal(); })); };
  for (std::size_t j = 0; j < spec.covariates.size(); ++j) panel.covariates.push_back(noise(panel.visits()));
  for (int j = 0; j < example.predictors; ++j) panel.predictors.push_back(noise(subjects));
  for (const OutcomeSpec& outcome : spec.outcomes) {
    Vector& values = panel.outcomes.emplace_back(panel.visits());
    for (int i = 0; i < subjects; ++i) {
      const double own = random.normal();
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit)
        values[visit] = panel.outcomes.size() > 1 && visit % 7 == 0
                            ? kNaN
                            : drawOutcome(outcome, own + (i % 3 - 1) * (panel.time[visit] - 64) / 5, random);
    }
  }
  return panel;
}

inline std::vector<Example> examples() {
  const std::vector<OutcomeSpec> normal = {{}};
  const OutcomeSpec censored{.family = Family::censored, .lower = 45, .upper = 57};
  const std::vector<CovariateSpec> covariates = {{.degree = 1}, {.byClass = true}};
  std::vector<Example> all = {
      {"knots", {.knots = {68, 72}, .randomTerms = 4, .outcomes = normal, .covariates = covariates}},
      {"diagonal", {.degree = 2, .leastDegree = 2, .randomTerms = 2, .diagonal = true, .outcomes = normal}},
      {"threeEffects", {.degree = 2, .leastDegree = 2, .randomTerms = 3, .outcomes = normal}, {}, 2},
      {"degrees", {.degree = 3, .outcomes = normal, .covariates = covariates}, {0, 3, 1}},
      {"poisson", {.degree = 2, .leastDegree = 2, .outcomes = {{Family::poisson}}, .covariates = covariates}, {}, 1},
      {"zip", {.degree = 1, .leastDegree = 1, .zeroDegree = 1, .outcomes = {{Family::zip}}}},
      {"bernoulli", {.degree = 1, .leastDegree = 1, .outcomes = {{Family::bernoulli}}}},
      {"several",
       {.degree = 2, .residual = Residual::byClass, .outcomes = {{}, censored, {Family::zip}}},
       {2, 1, 0, 1, 1, 2, 0, 0, 1}},
  };
  for (const Residual residual : {Residual::shared, Residual::byClass, Residual::byTime, Residual::byClassAndTime}) {
    const std::string suffix = std::to_string(static_cast<int>(residual));
    const GrowthSpec plain{.degree = 2, .leastDegree = 2, .residual = residual, .outcomes = normal};
    all.push_back({"noEffects" + suffix, plain});
    all.push_back({"censored" + suffix, plain});
    all.back().spec.outcomes = {censored};
    for (const Covariance covariance : {Covariance::shared, Covariance::proportional, Covariance::byClass}) {
      all.push_back({"effects" + suffix + std::to_string(static_cast<int>(covariance)), plain});
      all.back().spec.randomTerms = covariance == Covariance::byClass ? 1 : 2;
      all.back().spec.covariance = covariance;
    }
  }
  return all;
}

}  // namespace trajlab
