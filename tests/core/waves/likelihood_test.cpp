#include "core/waves/likelihood.hpp"

#include <gtest/gtest.h>

#include "tests/core/waves/simulate.hpp"

namespace trajlab::waves {
namespace {

// Sixty days without days 20 to 22, ending before the second wave does.
Bins gappedBins() {
  Random random{1};
  const Vector counts = drawCases(expectedCases({{900, 0.3, 18}, {2500, 0.2, 55}}, 60), 3, random);
  std::vector<int> kept;
  for (int i = 0; i < 60; ++i)
    if (i < 19 || i > 21) kept.push_back(i);
  return binSeries(days(60)(kept), counts(kept), false).bins;
}

const Waves kGuess{{6.5, 7.2}, {-1.4, -1.9}, {16, 50}};

Vector numericGradient(Likelihood& likelihood, const Waves& at) {
  Vector gradient(at.size());
  for (int p = 0; p < at.size(); ++p) {
    Waves up = at;
    Waves down = at;
    up(p) += 1e-5;
    down(p) -= 1e-5;
    gradient[p] = (likelihood.moveTo(down) - likelihood.moveTo(up)) / 4e-5;
  }
  return gradient;
}

TEST(WavesLikelihood, MatchesAPlainSumOverTheObservedDays) {
  const Bins bins = gappedBins();
  Likelihood likelihood(bins, 2);
  const double deviance = likelihood.moveTo(kGuess);
  const std::vector<Wave> waves{{std::exp(likelihood.logSize(0)), std::exp(-1.4), 16},
                                {std::exp(likelihood.logSize(1)), std::exp(-1.9), 50}};
  double logLik = 0;
  double expected = 0;
  for (int i = 0; i < bins.size(); ++i) {
    if (bins.seen[i] == 0) continue;
    const double mean = cumulative(waves, bins.edges[i + 1]) - cumulative(waves, bins.edges[i]);
    logLik += bins.counts[i] * std::log(mean) - mean - std::lgamma(bins.counts[i] + 1);
    expected += mean;
  }
  EXPECT_NEAR(saturatedLogLik(bins) - deviance / 2, logLik, 1e-8);
  EXPECT_NEAR(expected, std::exp(6.5) + std::exp(7.2), 1e-8);
}

TEST(WavesLikelihood, KeepsItsDigitsFarIntoATail) {
  const Bins bins = binSeries(days(100), Vector::Ones(100), false).bins;
  Likelihood likelihood(bins, 1);
  likelihood.moveTo(Waves{{0}, {0}, {20}});
  EXPECT_NEAR(likelihood.expectedCounts()[99] / (std::exp(-79) - std::exp(-80)), 1, 1e-8);
}

TEST(WavesLikelihood, GradientMatchesDifferences) {
  Likelihood likelihood(gappedBins(), 2);
  const Vector numeric = numericGradient(likelihood, kGuess);
  Derivatives at;
  likelihood.moveTo(kGuess);
  likelihood.differentiate(Information::expected, at);
  EXPECT_LT((at.gradient - numeric).norm(), 1e-6 * numeric.norm());
}

TEST(WavesLikelihood, ObservedInformationMatchesDifferencesAtTheOptimum) {
  Likelihood likelihood(gappedBins(), 2);
  const Waves best = climb(likelihood, kGuess, {.steps = 100}).waves;
  const auto derivativesAt = [&](int p, double shift) {
    Waves moved = best;
    moved(p) += shift;
    Derivatives at;
    likelihood.moveTo(moved);
    likelihood.differentiate(Information::observed, at);
    return at;
  };
  const Matrix information = derivativesAt(0, 0).information;
  for (int p = 0; p < 6; ++p) {
    const Vector numeric = (derivativesAt(p, -1e-5).gradient - derivativesAt(p, 1e-5).gradient) / 2e-5;
    EXPECT_LT((information.col(p) - numeric).norm(), 1e-5 * numeric.norm()) << p;
  }
}

TEST(WavesLikelihood, EmAloneReachesTheOptimumOfAHalfSeenWave) {
  const Bins bins = binSeries(days(50), expectedCases({{4000, 0.2, 50}}, 50), false).bins;
  Likelihood likelihood(bins, 1);
  const Candidate fit = climb(likelihood, Waves{{7}, {-1}, {42}}, {.emSteps = 200});
  EXPECT_NEAR(std::exp(likelihood.logSize(0)), 4000, 0.01);
  EXPECT_NEAR(std::exp(fit.waves(kLogRate, 0)), 0.2, 1e-6);
}

TEST(WavesBins, MergingKeepsTheCasesAndTheObservedTime) {
  const Bins bins = gappedBins();
  const Bins coarse = coarsen(bins, 12);
  const Vector widths = coarse.edges.tail(coarse.size()) - coarse.edges.head(coarse.size());
  EXPECT_LE(coarse.size(), 12);
  EXPECT_EQ(coarse.counts.sum(), bins.counts.sum());
  EXPECT_NEAR(coarse.seen.dot(widths), 57, 1e-12);
}

TEST(WavesBins, AFallingTotalIsTheRunningMinimumFromTheRight) {
  const auto [bins, repairs] = binSeries(days(7), Vector{{2, 5, 9, 12, 7, 10, 9}}, true);
  EXPECT_EQ(bins.counts, (Vector{{3, 2, 0, 0, 2, 0}}));
  EXPECT_EQ(repairs.corrections, 2);
  EXPECT_EQ(repairs.removed, 6);
}

TEST(WavesBins, MonthsAndUnevenReportsHaveNoMissingSteps) {
  for (const Vector& times : {Vector{{0, 31, 59, 90, 120, 151}}, Vector{{0, 3, 7, 10, 14, 21, 25, 28}}}) {
    const auto [bins, repairs] = binSeries(times, Vector::Ones(times.size()), false);
    EXPECT_EQ(repairs.missingSteps, 0);
    EXPECT_EQ(bins.edges[0], -times[1]);
    EXPECT_EQ(bins.edges.tail(times.size()), times);
  }
}

}  // namespace
}  // namespace trajlab::waves
