#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/transition/transition_model.hpp"
#include "tests/core/likelihood/checks.hpp"

namespace trajlab::transition {
namespace {

// Random answers, with missing items and missing waves. 0 categories make normal indicators.
TransitionProblem problemOf(int subjects, int waves, int categories, bool shared, bool byState) {
  Random random{subjects, waves};
  Spec spec{.indicators = {{.categories = categories}, {.categories = categories > 0 ? 2 : 0}},
            .sharedTransitions = shared,
            .varianceByState = byState};
  for (int wave = 0; wave < waves; ++wave) spec.waves.push_back(2 * wave);
  std::vector<int> first{0};
  std::vector<double> times, a, b;
  for (int i = 0; i < subjects; ++i) {
    for (int wave = 0; wave < waves; ++wave) {
      if (wave != i % waves && random.uniform() < 0.2) continue;
      times.push_back(2 * wave);
      a.push_back(categories > 0 ? random.below(categories) : 50 + 10 * random.normal());
      b.push_back(random.uniform() < 0.2 ? kNaN : categories > 0 ? random.below(2) : random.normal());
    }
    first.push_back(static_cast<int>(times.size()));
  }
  const auto column = [](const std::vector<double>& values) { return Vector::Map(values.data(), std::ssize(values)); };
  const Panel panel{
      .first = Indices::Map(first.data(), subjects + 1), .time = column(times), .outcomes = {column(a), column(b)}};
  return {panel, standardised(panel, spec)};
}

double densityOf(const TransitionProblem& problem, const Vector& profile, int visit) {
  double density = 1;
  for (int j = 0; j < 2; ++j) {
    const double y = problem.panel.outcomes[j][visit];
    if (std::isnan(y)) continue;
    density *= problem.spec.categorical() ? profile[j * problem.spec.indicators[0].categories + static_cast<int>(y)]
                                          : std::exp(-std::pow(y - profile[j], 2) / (2 * profile[2 + j])) /
                                                std::sqrt(2 * std::numbers::pi * profile[2 + j]);
  }
  return density;
}

// The likelihood, posteriors, likeliest paths and entropy, against sums over every path.
void expectSumsOverPaths(TransitionModel& model, const Vector& theta) {
  const TransitionProblem& problem = model.problem;
  const int waves = problem.spec.waveCount(), k = model.k;
  const Matrix chain = model.chainOf(theta), profiles = model.profilesOf(theta);
  const TransitionModel::Subjects described = model.describeSubjects(theta);
  const auto stateOf = [&](int path, int wave) { return path / static_cast<int>(std::pow(k, wave)) % k; };
  double logLik = 0, uncertainty = 0;
  for (int i = 0; i < problem.subjects(); ++i) {
    Vector joint(static_cast<int>(std::pow(k, waves)));
    Matrix posteriors = Matrix::Zero(waves, k);
    for (int path = 0; path < joint.size(); ++path) {
      joint[path] = chain(stateOf(path, 0), 0);
      for (int wave = 1; wave < waves; ++wave)
        joint[path] *= chain(stateOf(path, wave), model.columnOf(wave - 1, stateOf(path, wave - 1)));
      for (int visit = problem.panel.first[i]; visit < problem.panel.first[i + 1]; ++visit)
        joint[path] *= densityOf(problem, profiles.col(stateOf(path, problem.waveOf[visit])), visit);
      for (int wave = 0; wave < waves; ++wave) posteriors(wave, stateOf(path, wave)) += joint[path];
    }
    const double total = joint.sum();
    logLik += std::log(total);
    uncertainty -= (joint.array() / total * (joint.array() / total).log()).sum();
    EXPECT_NEAR(described.logLik[i], std::log(total), 1e-10);
    int best = 0;
    joint.maxCoeff(&best);
    for (int wave = 0; wave < waves; ++wave) {
      EXPECT_EQ(described.paths(wave, i), stateOf(best, wave));
      EXPECT_LT((described.posteriors[wave].row(i) - posteriors.row(wave) / total).norm(), 1e-12);
    }
  }
  Vector gradient;
  EXPECT_NEAR(model.logLik(theta, gradient), logLik, 1e-9);
  EXPECT_NEAR(model.pathUncertainty(theta), uncertainty, 1e-8);
}

// Categories, shared transitions, variances by state, and states.
class TransitionModels : public testing::TestWithParam<std::tuple<int, bool, bool, int>> {
 protected:
  const int k = std::get<3>(GetParam());
  const TransitionProblem problem =
      problemOf(43, 3, std::get<0>(GetParam()), std::get<1>(GetParam()), std::get<2>(GetParam()));
  TransitionModel model{problem, k};
  Random random{k};
  const Vector theta = model.start(random, 1);
};

TEST_P(TransitionModels, MatchSumsOverPaths) { expectSumsOverPaths(model, theta); }
TEST_P(TransitionModels, HaveConsistentDerivatives) { expectConsistentDerivatives(model, theta); }
TEST_P(TransitionModels, ClimbByEm) { expectEmClimbs(model, theta); }

TEST_P(TransitionModels, KeepTheirLikelihoodWhenAStateIsHalved) {
  TransitionModel larger(problem, k + 1);
  Vector gradient;
  EXPECT_NEAR(larger.logLik(larger.duplicate(solutionOf({.k = k}, theta)), gradient), model.logLik(theta, gradient),
              1e-6);
}

INSTANTIATE_TEST_SUITE_P(Transition, TransitionModels,
                         testing::Values(std::tuple(3, false, false, 1), std::tuple(3, false, false, 2),
                                         std::tuple(2, true, false, 3), std::tuple(4, false, false, 5),
                                         std::tuple(0, true, false, 2), std::tuple(0, false, true, 3),
                                         std::tuple(0, true, true, 4)));

TEST(Transition, LongChainsDoNotUnderflow) {
  const TransitionProblem problem = problemOf(3, 2000, 4, true, false);
  TransitionModel one(problem, 1), two(problem, 2);
  Random random{1};
  const Vector theta = one.start(random, 0);
  const Vector profile = one.profilesOf(theta);
  double expected = 0;
  for (int visit = 0; visit < problem.panel.visits(); ++visit) expected += std::log(densityOf(problem, profile, visit));
  Vector gradient;
  EXPECT_NEAR(two.logLik(two.duplicate(solutionOf({.k = 1}, theta)), gradient), expected, 1e-4);
}

TEST(Transition, SimulatedDataFollowsItsModel) {
  const TransitionProblem problem = problemOf(4000, 3, 3, false, false);
  TransitionModel model(problem, 2);
  Random random{5};
  const Vector theta = model.start(random, 2);
  const auto drawn = problem.simulate(solutionOf({.k = 2}, theta), random);
  const auto& panel = static_cast<const TransitionProblem&>(*drawn).panel;
  EXPECT_TRUE((panel.outcomes[1].array().isNaN() == problem.panel.outcomes[1].array().isNaN()).all());
  // At the true parameters, each score has a mean of zero.
  const Matrix scores = drawn->model({.k = 2})->scores(theta, 0, 4000);
  for (const auto score : scores.colwise()) EXPECT_LT(std::abs(score.sum()) / score.norm(), 3.5);
}

}  // namespace
}  // namespace trajlab::transition
