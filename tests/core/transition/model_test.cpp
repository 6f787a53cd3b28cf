#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/transition/groups.hpp"
#include "core/transition/intervals.hpp"
#include "core/transition/subjects.hpp"
#include "core/transition/transition_model.hpp"
#include "tests/core/likelihood/checks.hpp"

namespace trajlab::transition {
namespace {

struct Example {
  const char* name;
  int k;
  std::vector<int> categories;  // 0 for a normal indicator
  Spec options;
  int waves = 3, predictors = 0;
  bool weighted = false;
  int complete = kLanes;  // so many of the first subjects miss nothing
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

// Random answers, with missing items and missing waves.
TransitionProblem problemOf(const Example& example, int subjects) {
  Random random{subjects, example.waves};
  Spec spec = example.options;
  for (const int categories : example.categories) spec.indicators.push_back({.categories = categories});
  for (int wave = 0; wave < example.waves; ++wave) spec.waves.push_back(2 * wave);
  std::vector<int> first{0};
  std::vector<double> times;
  std::vector<std::vector<double>> answers(example.categories.size());
  for (int i = 0; i < subjects; ++i) {
    const auto missed = [&] { return i >= example.complete && random.uniform() < 0.2; };
    for (int wave = 0; wave < example.waves; ++wave) {
      if (wave != i % example.waves && missed()) continue;
      times.push_back(2 * wave);
      for (int j = 0; const int categories : example.categories) {
        const double answer = categories > 0 ? random.below(categories) : 50 + 10 * random.normal();
        answers[j].push_back(j > 0 && missed() ? kNaN : answer);
        ++j;
      }
    }
    first.push_back(static_cast<int>(times.size()));
  }
  const auto column = [](const std::vector<double>& values) { return Vector::Map(values.data(), std::ssize(values)); };
  Panel panel{.first = Indices::Map(first.data(), subjects + 1), .time = column(times)};
  for (const auto& values : answers) panel.outcomes.emplace_back(column(values));
  const auto drawn = [&](int values) -> Vector {
    return Vector::NullaryExpr(subjects, [&](Eigen::Index) { return 1.0 + random.below(values); });
  };
  for (int j = 0; j < example.predictors; ++j) panel.predictors.push_back(drawn(2 + j));
  if (example.weighted) panel.survey = {.weights = drawn(5) / 3};
  return {panel, standardised(panel, spec)};
}

// The textbook's sum over every path, for movers and stayers, on a fine grid of intercepts.
struct Naive {
  Naive(const TransitionProblem& problem, const Counts& counts, int subject)
      : problem(problem), dynamics(counts.dynamics), statistics(counts.statistics), subject(subject) {}

  double density(int visit, int state, double z) const {
    const int column = problem.spec.occasionOf(problem.waveOf[visit]) * dynamics.states() + state;
    double product = 1;
    for (const Item& item : problem.spec.items()) {
      const auto [categories, centre, scale] = problem.spec.indicators[item.indicator];
      const double* cells = &statistics.cells(item.first, column);
      const double y = problem.panel.outcomes[item.indicator][visit], shift = statistics.loadings[item.indicator] * z;
      if (std::isnan(y)) continue;
      if (categories > 0) {
        product *= cells[static_cast<int>(y)] * std::exp(shift * y) / (1 + cells[1] * std::expm1(shift));
      } else {
        const double variance = scale * scale * (cells[2] - cells[1] * cells[1]);
        product *= std::exp(-std::pow(y - centre - scale * (cells[1] + shift), 2) / (2 * variance)) /
                   std::sqrt(2 * std::numbers::pi * variance);
      }
    }
    return product;
  }

  double entering(int state, int column, int block) const {
    double own = 0, total = 0;
    for (int c = 0, k = dynamics.states(); c < k; ++c) {
      double logit = std::log(dynamics.chain(c, column));
      for (int j = 0; j < problem.spec.terms(); ++j)
        logit += dynamics.slopes(j, block * k + c) * problem.spec.predictors[j](problem.panel.predictors[j][subject]);
      total += std::exp(logit);
      if (c == state) own = std::exp(logit);
    }
    return own / total;
  }

  int stateOf(int path, int wave) const {
    return path / static_cast<int>(std::pow(dynamics.states(), wave)) % dynamics.states();
  }

  double joint(int path) const {
    double moving = dynamics.regimes[0], staying = dynamics.regimes[1];
    for (int wave = 1; wave < problem.spec.waveCount(); ++wave) {
      const int matrix = problem.spec.matrixOf(wave - 1);
      moving *= entering(stateOf(path, wave), dynamics.columnOf(matrix, stateOf(path, wave - 1)), 1 + matrix);
      staying *= stateOf(path, wave) == stateOf(path, 0);
    }
    const int eachWay = problem.spec.randomIntercept ? 40 : 0;
    double integral = 0, weights = 0;
    for (int node = -eachWay; node <= eachWay; ++node) {
      double term = std::exp(-std::pow(node / 5.0, 2) / 2);
      weights += term;
      for (int visit = problem.panel.first[subject]; visit < problem.panel.first[subject + 1]; ++visit)
        term *= density(visit, stateOf(path, problem.waveOf[visit]), node / 5.0);
      integral += term;
    }
    return entering(stateOf(path, 0), 0, 0) * (moving + staying) * integral / weights;
  }

  const TransitionProblem& problem;
  const Dynamics& dynamics;
  const Statistics& statistics;
  int subject;
};

class TransitionModels : public testing::TestWithParam<Example> {
 protected:
  // Off the start, whose slopes are zero and whose waves are alike.
  Vector someTheta(Model& model) {
    return model.start(random, 1).unaryExpr([&](double x) { return x + 0.1 * random.uniform(); });
  }

  const int k = GetParam().k;
  const TransitionProblem problem = problemOf(GetParam(), 27);
  TransitionModel model{problem, k};
  Random random{k};
  const Vector theta = someTheta(model);
  const Solution solution = solutionOf({.k = k}, theta);
};

// The likelihood, posteriors, likeliest paths and entropy.
TEST_P(TransitionModels, MatchSumsOverPaths) {
  const int waves = problem.spec.waveCount();
  const double tolerance = problem.spec.randomIntercept ? 1e-6 : 1e-10;
  const Counts counts = model.layout().expected(theta);
  const Subjects described = describeSubjects(problem, solution);
  const bool oneChain = !problem.spec.randomIntercept && !problem.spec.moverStayer;
  double logLik = 0, uncertainty = 0;
  for (int i = 0; i < problem.subjects(); ++i) {
    const Naive naive(problem, counts, i);
    Vector joint(static_cast<int>(std::pow(k, waves)));
    Matrix posteriors = Matrix::Zero(waves, k);
    for (int path = 0; path < joint.size(); ++path) {
      joint[path] = naive.joint(path);
      for (int wave = 0; wave < waves; ++wave) posteriors(wave, naive.stateOf(path, wave)) += joint[path];
    }
    const double total = joint.sum(), weight = problem.panel.weightOf(i);
    logLik += weight * std::log(total);
    uncertainty -= weight * (joint.array() / total * (joint.array() / total).log()).sum();
    EXPECT_NEAR(described.logLik[i], std::log(total), tolerance);
    int best = 0;
    joint.maxCoeff(&best);
    for (int wave = 0; wave < waves; ++wave) {
      if (oneChain) EXPECT_EQ(described.paths(wave, i), naive.stateOf(best, wave));
      EXPECT_LT((described.posteriors[wave].row(i) - posteriors.row(wave) / total).norm(), tolerance);
    }
  }
  Vector gradient;
  EXPECT_NEAR(model.logLik(theta, gradient), logLik, 10 * tolerance);
  ASSERT_EQ(described.uncertainty.has_value(), oneChain);
  if (oneChain) EXPECT_NEAR(*described.uncertainty, uncertainty, 1e-8);
}

TEST_P(TransitionModels, HaveConsistentDerivatives) { expectConsistentDerivatives(model, theta); }
TEST_P(TransitionModels, ClimbByEm) { expectEmClimbs(model, theta); }

TEST_P(TransitionModels, KeepTheirLikelihoodWhenAStateIsHalved) {
  TransitionModel larger(problem, k + 1);
  Vector gradient;
  EXPECT_NEAR(larger.logLik(larger.duplicate(solution), gradient), model.logLik(theta, gradient), 1e-6);
}

// At the true parameters, each score has a mean of zero.
TEST_P(TransitionModels, SimulateTheirOwnData) {
  constexpr int kSubjects = 1000;
  const TransitionProblem large = problemOf(GetParam(), kSubjects);
  const auto drawn = large.simulate(solution, random);
  const auto& panel = static_cast<const TransitionProblem&>(*drawn).panel;
  EXPECT_TRUE((panel.outcomes[1].array().isNaN() == large.panel.outcomes[1].array().isNaN()).all());
  const Matrix scores = drawn->model({.k = k})->scores(theta, 0, kSubjects);
  for (const auto score : scores.colwise()) EXPECT_LT(std::abs(score.sum()) / score.norm(), 4);
}

INSTANTIATE_TEST_SUITE_P(
    Transition, TransitionModels,
    testing::Values(
        Example{"one state", 1, {3, 2}, {}}, Example{"categories", 2, {3, 2}, {}},
        Example{"several trees", 5, {4, 2, 3, 3, 2}, {.sharedTransitions = true}},
        Example{"normal", 2, {0, 0}, {.sharedTransitions = true}},
        Example{"variances by state", 3, {0, 0}, {.varianceByState = true}},
        Example{"mixed, with predictors", 3, {0, 3, 0}, {}, 3, 2, true},
        Example{"mixed, by wave", 2, {2, 0}, {.varianceByState = true, .measuredByWave = true}},
        Example{"stayers", 3, {2, 2}, {.sharedTransitions = true, .moverStayer = true}, 3, 1},
        Example{"random intercept", 2, {2, 0, 2}, {.randomIntercept = true}, 3, 0, true},
        Example{"everything", 2, {0, 2}, {.moverStayer = true, .randomIntercept = true, .measuredByWave = true}, 3, 1},
        Example{"weighted classes", 3, {2, 2, 2}, {}, 1, 0, true},
        Example{"classes in several trees", 5, {4, 2, 3, 3, 2}, {}, 1},
        Example{"the most classes that need no chain", 12, {3, 4, 3}, {}, 1}, Example{"profiles", 3, {0, 0, 0}, {}, 1},
        Example{"weighted profiles with own variances", 2, {0, 0}, {.varianceByState = true}, 1, 0, true},
        Example{"shared steps, with predictors", 3, {2, 3}, {.sharedTransitions = true}, 4, 2},
        Example{"many profiles", 8, {0, 3, 0}, {.varianceByState = false}, 1, 2}));

// The scores go through the chain. The first block of packs is complete, and tight classes lie far apart.
TEST(Transition, ProfilesInBlocksMatchTheirSubjectsOneByOne) {
  constexpr int kSubjects = 300, k = 3;
  for (const bool curved : {false, true})
    for (const double tightness : {1.0, 0.05}) {
      const TransitionProblem problem =
          problemOf({"blocks", k, {0, 0}, {.varianceByState = curved}, 1, 0, false, 140}, kSubjects);
      TransitionModel model(problem, k);
      Random random{k};
      Vector theta = model.start(random, 1), gradient;
      theta.tail(curved ? 2 * k : 2) *= tightness;
      const double logLik = model.logLik(theta, gradient);
      EXPECT_NEAR(logLik / describeSubjects(problem, solutionOf({.k = k}, theta)).logLik.sum(), 1, 1e-12);
      const Vector summed = model.scores(theta, 0, kSubjects).colwise().sum();
      EXPECT_LT((gradient - summed).norm(), 1e-10 * summed.norm());
    }
}

TEST(Transition, GroupsGiveEachStateAProfileAndAWayIn) {
  const TransitionProblem problem = problemOf({"rugged", 4, {3, 0}, {}, 5}, 5);
  ASSERT_TRUE(isRugged(problem.spec));
  for (const int groups : {4, 6}) {
    Random random{groups};
    const auto [cells, chain] = routesOfGroups(problem, 4, groups, random);
    EXPECT_TRUE(cells.allFinite());
    EXPECT_GT(cells.topRows(3).minCoeff(), 0);
    EXPECT_LT((chain.colwise().sum().array() - 1).abs().maxCoeff(), 1e-12);
    EXPECT_GT(chain.col(0).minCoeff(), 0);
  }
}

// Of 1,000 answers; a count may be a fraction, as in a class that is not observed.
TEST(Transition, ARareAnswerHasAnIntervalNearTheProfileLikelihoods) {
  constexpr double kAnswers = 1000, kCritical = 1.959964;
  for (const double count : {0.5, 1.0, 2.0, 4.0, 20.0}) {
    const double p = count / kAnswers;
    const auto logLik = [&](double q) { return count * std::log(q) + (kAnswers - count) * std::log1p(-q); };
    double limit = p;
    while (2 * (logLik(p) - logLik(limit)) < kCritical * kCritical) limit += 1e-6;
    Reader read{.errors = Vector::Constant(2, std::sqrt(p * (1 - p) / kAnswers)), .critical = kCritical};
    const Interval rare = read(p), common = read(1 - p);
    EXPECT_NEAR(*rare.upper / limit, 1, 0.2) << count;
    EXPECT_NEAR(*common.lower, 1 - *rare.upper, 1e-9);
    EXPECT_GT(*rare.lower, 0);
  }
}

TEST(Transition, LongChainsDoNotUnderflow) {
  const TransitionProblem problem = problemOf({"long", 1, {4, 2}, {.sharedTransitions = true}, 2000}, 3);
  TransitionModel one(problem, 1), two(problem, 2);
  Random random{1};
  const Vector theta = one.start(random, 0);
  const Counts counts = one.layout().expected(theta);
  double expected = 0;
  for (int visit = 0; visit < problem.panel.visits(); ++visit)
    expected += std::log(Naive(problem, counts, 0).density(visit, 0, 0));
  Vector gradient;
  EXPECT_NEAR(two.logLik(two.duplicate(solutionOf({.k = 1}, theta)), gradient), expected, 1e-4);
}

}  // namespace
}  // namespace trajlab::transition
