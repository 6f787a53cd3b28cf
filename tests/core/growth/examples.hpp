// A small, awkward panel, and a model of every kind to fit to it.
#pragma once

#include <algorithm>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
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
  int regulars = 0;  // the first subjects, who come to every wave at its time
};

inline double drawOutcome(const OutcomeSpec& spec, double level, Random& random) {
  const double noisy = level + random.normal();
  switch (spec.family) {
    case FamilyName::bernoulli:
      return noisy > 0 ? 1 : 0;
    case FamilyName::ordinal:
      return 10 * std::clamp(std::round(noisy), -2.0, 2.0);
    case FamilyName::poisson:
    case FamilyName::zip:
    case FamilyName::negbin:
    case FamilyName::zinb:
      return std::floor(std::exp(noisy / 2));
    case FamilyName::normal:
    case FamilyName::t:
    case FamilyName::censored:
      return std::clamp(50 + 4 * noisy, spec.lower.value_or(-kInfinity), spec.upper.value_or(kInfinity));
  }
  std::unreachable();
}

// Ages on waves with gaps, a covariate that varies over time, and some outcomes missing.
inline Panel panelFor(const Example& example, int subjects = 45) {
  Random random{7};
  const GrowthSpec& spec = example.spec;
  std::vector<double> times;
  Panel panel{.first = Indices::Zero(subjects + 1)};
  for (int i = 0; i < subjects; ++i) {
    for (int wave = 0; wave < 6; ++wave)
      if (i < example.regulars)
        times.push_back(65 + 2 * wave);
      else if (wave == i % 6 || random.uniform() < 0.75)
        times.push_back(65 + 2 * wave + (spec.residualByTime() || spec.basis == BasisName::scores ? 0 : i % 3 / 4.0));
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

// Every family under both links, with none, one and two random effects. A new family is here by being in the list.
inline void addFamilies(std::vector<Example>& all) {
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<FamilyName>>([&](auto family) {
    const bool linked = family.value == FamilyName::bernoulli || family.value == FamilyName::ordinal;
    OutcomeSpec outcome{.family = family.value};
    if (family.value == FamilyName::censored) outcome.lower = 45, outcome.upper = 57;
    for (int link = 0; link <= linked; ++link)
      for (int terms = 0; terms <= 2; ++terms) {
        outcome.link = static_cast<Link>(link);
        all.push_back({family.name + std::string(link ? "Probit" : "") + "With" + std::to_string(terms),
                       {.degree = 1,
                        .leastDegree = 1,
                        .randomTerms = terms,
                        .covariance = terms == 1 ? Covariance::proportional : Covariance::shared,
                        .residual = terms == 2 ? Residual::shared : Residual::byClass,
                        .outcomes = {outcome},
                        .covariates = {{}}}});
      }
  });
}

// Each transform, autocorrelation and basis alone, and all together under each structure of the variances.
inline void addNoises(std::vector<Example>& all) {
  const auto add = [&](const std::string& name, const auto& change) {
    GrowthSpec spec{.degree = 1, .leastDegree = 1, .randomTerms = 2, .outcomes = {{}}, .covariates = {{.degree = 1}}};
    change(spec, spec.outcomes[0]);
    all.push_back({name, spec});
  };
  add("log", [](auto&, auto& outcome) { outcome.transform = TransformName::log; });
  add("boxCox", [](auto&, auto& outcome) { outcome.transform = TransformName::boxCox; });
  add("monotone", [](auto&, auto& outcome) { outcome.transform = TransformName::spline; });
  add("serial", [](auto& spec, auto&) { spec.autocorrelation = true; });
  add("manyCovariates", [](auto& spec, auto&) { spec.covariates = {{.byClass = true}, {.degree = 1}, {}, {}, {}}; });
  add("manyCovariatesByTime", [](auto& spec, auto&) {
    spec.covariates = {{.degree = 1}, {}, {}, {}}, spec.residual = Residual::byClassAndTime;
  });
  add("scores", [](auto& spec, auto&) { spec.basis = BasisName::scores; });
  add("spline", [](auto& spec, auto&) { spec.basis = BasisName::spline, spec.degree = 3; });
  add("splineWithRandomSquare", [](auto& spec, auto&) {
    spec.basis = BasisName::spline, spec.knots = {68, 72}, spec.randomTerms = 3, spec.covariates[0].degree = 2;
  });
  for (int residual = 0; residual < 4; ++residual)
    add("everything" + std::to_string(residual), [&](auto& spec, auto& outcome) {
      spec.basis = BasisName::scores, spec.autocorrelation = true, spec.residual = static_cast<Residual>(residual);
      spec.covariance = static_cast<Covariance>(residual % 3), spec.randomTerms = residual == 1 ? 0 : 2;
      outcome = {.family = FamilyName::t, .transform = residual % 2 ? TransformName::boxCox : TransformName::spline};
    });
  add("severalWithGaps", [](auto& spec, auto&) {
    spec.randomTerms = 0, spec.autocorrelation = true;
    spec.outcomes = {{FamilyName::ordinal}, {.family = FamilyName::t, .transform = TransformName::log}};
  });
  add("censoredByTimeWithEffects", [](auto& spec, auto& outcome) {
    spec.residual = Residual::byClassAndTime, spec.randomTerms = 1, spec.covariance = Covariance::byClass;
    outcome = {.family = FamilyName::censored, .upper = 55};
  });
}

// Parallel processes, under each structure of the variances and by each route to a Gram matrix.
inline void addParallels(std::vector<Example>& all) {
  const auto add = [&](const std::string& name, const auto& change) {
    GrowthSpec spec{
        .degree = 1, .leastDegree = 1, .randomTerms = 2, .outcomes = {{}, {}}, .covariates = {{.degree = 1}}};
    change(spec);
    all.push_back({"parallel" + name, spec});
  };
  add("Plain", [](auto&) {});
  add("Diagonal", [](auto& spec) { spec.diagonal = true, spec.covariance = Covariance::byClass; });
  add("Levels", [](auto& spec) { spec.randomTerms = 1, spec.residual = Residual::byClass, spec.outcomes.resize(3); });
  add("ByTime", [](auto& spec) { spec.residual = Residual::byTime, spec.covariance = Covariance::proportional; });
  add("Knots", [](auto& spec) { spec.basis = BasisName::piecewise, spec.knots = {70}, spec.randomTerms = 3; });
  add("Transforms", [](auto& spec) {
    spec.outcomes = {{.transform = TransformName::log}, {.transform = TransformName::spline}, {}};
  });
  add("Tails", [](auto& spec) { spec.outcomes = {{FamilyName::t}, {FamilyName::t}}; });
  add("Everything", [](auto& spec) {
    spec.basis = BasisName::scores, spec.autocorrelation = true, spec.residual = Residual::byClassAndTime;
    spec.outcomes = {{.family = FamilyName::t, .transform = TransformName::boxCox}, {FamilyName::t}};
  });
}

inline std::vector<Example> examples() {
  const std::vector<OutcomeSpec> normal = {{}};
  const OutcomeSpec censored{.family = FamilyName::censored, .lower = 45, .upper = 57};
  const std::vector<CovariateSpec> covariates = {{.degree = 1}, {.byClass = true}};
  std::vector<Example> all = {
      {"knots",
       {.basis = BasisName::piecewise,
        .knots = {68, 72},
        .randomTerms = 4,
        .outcomes = normal,
        .covariates = covariates}},
      {"diagonal", {.degree = 2, .leastDegree = 2, .randomTerms = 2, .diagonal = true, .outcomes = normal}},
      {"threeEffects", {.degree = 2, .leastDegree = 2, .randomTerms = 3, .outcomes = normal}, {}, 2},
      {"degrees", {.degree = 3, .outcomes = normal, .covariates = covariates}, {0, 3, 1}},
      {"poisson",
       {.degree = 2, .leastDegree = 2, .outcomes = {{FamilyName::poisson}}, .covariates = covariates},
       {},
       1},
      {"zip", {.degree = 1, .leastDegree = 1, .zeroDegree = 1, .outcomes = {{FamilyName::zip}}}},
      {"bernoulli", {.degree = 1, .leastDegree = 1, .outcomes = {{FamilyName::bernoulli}}}},
      {"several",
       {.degree = 2, .residual = Residual::byClass, .outcomes = {{}, censored, {FamilyName::zip}}},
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
    for (const int terms : {2, 3}) {
      all.push_back({.name = "oneSchedule" + suffix + std::to_string(terms), .spec = plain, .regulars = 34});
      all.back().spec.randomTerms = terms;
    }
  }
  addFamilies(all);
  addNoises(all);
  addParallels(all);
  return all;
}

}  // namespace trajlab
