#include <gtest/gtest.h>

#include "core/likelihood/bootstrap.hpp"
#include "core/likelihood/shared_climb.hpp"
#include "tests/core/likelihood/points.hpp"
#include "tests/core/plan/workers.hpp"

namespace trajlab {
namespace {

const SearchOptions kSmall{.heatStarts = 4};

Points threeClasses() { return {{-6, 0, 6}, 30, Random{1}}; }

Found within(const Problem& problem, int k, const SearchOptions& options = kSmall) {
  SearchCrew crew(problem);
  return Search(crew, options).optimum(k).get();
}

TEST(Planner, FindsTheSameInsideAJobAsOnWorkersInAnyOrder) {
  const Points problem = threeClasses();
  const Found alone = within(problem, 3);
  std::vector<double> means = alone.optimum.candidate.solution.theta;
  std::ranges::sort(means);
  for (int c = 0; c < 3; ++c) EXPECT_NEAR(means[c], problem.points.reshaped(3, 10).row(c).mean(), 0.02);
  for (int seed = 0; seed < 2; ++seed) {
    SearchCrew crew;
    Search search(crew, kSmall);
    const Future<Found> spread = search.optimum(3);
    EXPECT_GE(workOff(crew, problem, seed), 3);
    EXPECT_EQ(spread.get().optimum.candidate.solution.theta, alone.optimum.candidate.solution.theta);
    EXPECT_EQ(spread.get().starts.run, alone.starts.run);
  }
}

TEST(Planner, SharesTheLastClimbAmongJobs) {
  Points problem = threeClasses();
  problem.divided = 3;
  const Candidate far{.solution = {.k = 3, .theta = {-4, 1, 9}}, .starts = 2};
  const Candidate alone = approach(problem, far, 100);
  SearchCrew crew;
  const Future<Candidate> shared = approachInShares(crew, far, 3, 100, 0);
  EXPECT_GE(workOff(crew, problem, 1), 3);
  EXPECT_NEAR(shared.get().logLik, alone.logLik, 1e-8);
  EXPECT_LT((shared.get().solution.vector() - alone.solution.vector()).norm(), 1e-4);
  const Found found = within(problem, 3);
  EXPECT_EQ(found.optimum.candidate.ending, Ending::converged);
  EXPECT_NEAR(found.optimum.candidate.logLik, alone.logLik, 1e-8);
}

TEST(Planner, RunsExactlyTheStartsAskedFor) {
  EXPECT_EQ(within(threeClasses(), 2, {.starts = 11, .heatStarts = 4}).starts.run, 11);
}

TEST(Planner, GoesOnToLargerKAfterAFault) {
  const Points problem = threeClasses();
  SearchCrew crew;
  Search search(crew, kSmall);
  const Future<Found> three = search.optimum(3);
  workOff(crew, problem, 1, [](const Order& order) { return order.priority == 2; });
  EXPECT_THROW(search.optimum(2).get(), Fault);
  EXPECT_NEAR(three.get().optimum.candidate.logLik, within(problem, 3).optimum.candidate.logLik, 1e-6);
}

TEST(Planner, RacesOnAStandInWhenPassesAreCostly) {
  const Points cheap = threeClasses();
  Points costly = threeClasses();
  costly.dear = true;
  EXPECT_TRUE(runHeat(costly, {.structure = {.k = 3}, .starts = 4}).at(0).sampled);
  EXPECT_EQ(costly.passes, 0);
  const Candidate found = within(costly, 3).optimum.candidate;
  EXPECT_FALSE(found.sampled);
  EXPECT_NEAR(found.logLik, within(cheap, 3).optimum.candidate.logLik, 1e-6);
}

TEST(Planner, WaitsLongerWhereTheBestIsInDoubt) {
  const auto fieldOf = [](const std::vector<std::pair<double, int>>& optima) {
    Field field;
    for (const auto& [logLik, starts] : optima)
      field.finalists.push_back({.solution = {.k = 3}, .logLik = logLik, .starts = starts, .subjects = 500});
    return field;
  };
  EXPECT_EQ(patience(fieldOf({{0, 9}, {-20, 1}}), -100, {}), 0);
  EXPECT_EQ(patience(fieldOf({{0, 5}, {-20, 5}}), -100, {}), 2);
  EXPECT_EQ(patience(fieldOf({{0, 1}, {-20, 9}}), -100, {}), 8);
  EXPECT_EQ(patience(fieldOf({{0, 9}, {-1, 1}, {-2, 1}}), -100, {}), 5);
  EXPECT_EQ(patience(fieldOf({{0, 9}, {-1, 5}, {-2, 5}, {-20, 1}}), -100, {}), 3);
  EXPECT_EQ(patience(fieldOf(std::vector(20, std::pair(0.0, 1))), -100, {}), 12);
  EXPECT_EQ(patience(fieldOf({{0, 10}}), -3, {}), 3);
}

TEST(Planner, WaitsLongestForTheFirstSurplusClass) {
  const Points problem({0}, 30, Random{1});
  SearchCrew crew(problem);
  Search search(crew, {.heatStarts = 4, .mostHeats = 60, .surplusPatience = 30});
  EXPECT_GE(search.field(2).get().heats, 32);
  EXPECT_LT(search.field(3).get().heats, 32);
}

TEST(Planner, WaitsLongerWherePredictorsMaySeparateASmallClass) {
  const auto patienceOf = [](int predictors, int subjects) {
    const Candidate best{
        .solution = {.k = 3}, .logLik = 0, .starts = 9, .subjects = subjects, .predictors = predictors};
    return patience({.finalists = {best}}, -3, {});
  };
  EXPECT_EQ(patienceOf(0, 500), 3);
  EXPECT_EQ(patienceOf(2, 500), 12);
  EXPECT_EQ(patienceOf(2, 5000), 3);
}

TEST(Planner, TrustsNoBriefHeatWithFewSubjectsForEachPredictor) {
  const auto briefWith = [](int predictors) {
    Points problem({-6, 6}, 100, Random{1});
    problem.predicting = predictors;
    SearchCrew crew(problem);
    return Search(crew, kSmall).field(2).get().brief;
  };
  EXPECT_TRUE(briefWith(2));
  EXPECT_FALSE(briefWith(3));
}

TEST(Planner, WaitsInARuggedModelUnlessMostStartsMeet) {
  const auto patienceOf = [](int k, int met, int subjects) {
    const Field field{.finalists = {{.solution = {.k = k}, .logLik = 0, .starts = met, .subjects = subjects}},
                      .starts = 48};
    return patience(field, -100, {.terrain = Terrain::rugged});
  };
  EXPECT_EQ(patienceOf(4, 30, 2000), 0);
  EXPECT_EQ(patienceOf(4, 12, 2000), 5);
  EXPECT_EQ(patienceOf(4, 12, 500), 10);
  EXPECT_EQ(patienceOf(9, 12, 2000), 8);
}

// With a known variance of 1, I = N and S'S is the sum of squares about the mean.
TEST(Planner, GivesTheRobustScalingOfAMean) {
  const Points problem = threeClasses();
  const double variance = (problem.points.array() - problem.points.mean()).square().mean();
  EXPECT_NEAR(*within(problem, 1).optimum.robustScaling, variance, 1e-6);
}

// The test of a statistic of 10, when the replicates come back with these, the latest first.
std::optional<BootstrapTest> testWith(const std::function<Figure(int)>& statisticOf, const Replicates& replicates) {
  SearchCrew crew;
  Search search(crew, {});
  const auto test = bootstrapTest(search, {.logLik = 0}, {.logLik = 5}, replicates, [](const BootstrapTest&) {});
  for (auto orders = crew.handOut(); !orders.empty(); orders = crew.handOut())
    for (; !orders.empty(); orders.pop_back())
      crew.take(orders.back().ticket, packed(statisticOf(orders.back().ticket)));
  return test.get();
}

TEST(Bootstrap, StopsOnceTheVerdictIsSettled) {
  const auto everyThird = [](int replicate) { return Figure(replicate % 3 == 2 ? 10 : 1); };
  for (const int ahead : {1, 7}) {
    const BootstrapTest test = *testWith(everyThird, {.ahead = ahead});
    EXPECT_EQ(test.replicates, 15);
    EXPECT_EQ(test.p, 6.0 / 16);
    EXPECT_TRUE(test.stoppedEarly);
  }
  EXPECT_EQ(testWith(everyThird, {.most = 199})->replicates, 30);
  EXPECT_EQ(testWith(everyThird, {.stopEarly = false})->p, 34.0 / 101);
}

TEST(Bootstrap, ReplacesAFewFailedReplicatesButNotMany) {
  const auto failing = [](int every) { return [=](int i) { return i % every == 0 ? std::nullopt : Figure(1); }; };
  EXPECT_EQ(testWith(failing(10), {})->p, 1.0 / 101);
  EXPECT_FALSE(testWith(failing(3), {}));
}

TEST(Bootstrap, SearchesAReplicateAsItDoesRealData) {
  const Points problem = threeClasses();
  const Solution truth{.k = 1, .theta = {0}};
  Random random{kSmall.seed, -1, 3, -1};
  const auto drawn = problem.simulate(truth, random);
  SearchOptions own = kSmall;
  own.seed = random.below(std::numeric_limits<int>::max());
  const double gain = within(*drawn, 2, own).optimum.candidate.logLik - within(*drawn, 1, own).optimum.candidate.logLik;
  EXPECT_EQ(bootstrapStatistic(problem, truth, 5, 3, kSmall), 2 * gain);
  EXPECT_NEAR(*bootstrapStatistic(problem, truth, 500, 3, kSmall), 2 * gain, 0.01);
}

}  // namespace
}  // namespace trajlab
