#include <gtest/gtest.h>

#include "tests/core/waves/simulate.hpp"

namespace trajlab::waves {
namespace {

TEST(WavesSeries, RecoversFiveWavesWithoutNoise) {
  const std::vector<Wave> truth{{800, 0.5, 15}, {3000, 0.25, 45}, {500, 0.6, 70}, {2000, 0.3, 95}, {6000, 0.2, 140}};
  const SeriesWaves series = fitDaily(expectedCases(truth, 140), {5});
  for (int j = 0; j < 5; ++j) {
    const WaveEstimate& wave = series.fits[0]->waves[j];
    EXPECT_NEAR(wave.size / truth[j].size, 1, 1e-4);
    EXPECT_NEAR(wave.rate / truth[j].rate, 1, 1e-4);
    EXPECT_NEAR(wave.midpoint, truth[j].midpoint, 1e-3);
  }
}

// With the whole wave in view, its size is a Poisson total, and the midpoint has the information size · rate² / 3.
TEST(WavesSeries, IntervalsOfAWholeWaveHaveTheTextbookWidths) {
  const WaveEstimate wave = fitDaily(expectedCases({{1e5, 0.1, 150}}, 300).array().round(), {1}).fits[0]->waves[0];
  EXPECT_NEAR(std::log(wave.sizeInterval->upper / wave.size), 1.96 / std::sqrt(1e5), 2e-5);
  EXPECT_NEAR(wave.midpointInterval->upper - wave.midpoint, 1.96 / std::sqrt(1e5 * 0.01 / 3), 3e-4);
  EXPECT_FALSE(wave.doubt);
}

TEST(WavesSeries, DispersionIsUnbiased) {
  Random random{2};
  const Vector expected = expectedCases({{5000, 0.3, 25}}, 50);
  double total = 0;
  for (int run = 0; run < 100; ++run) total += fitDaily(drawCases(expected, 6, random), {1}).fits[0]->dispersion;
  EXPECT_NEAR(total / 100, 6, 0.6);
}

TEST(WavesSeries, FlagsWhatTheWindowHides) {
  EXPECT_EQ(fitDaily(expectedCases({{1e5, 0.1, 80}}, 50), {1}).fits[0]->waves[0].doubt, Doubt::peaksAfter);
  EXPECT_EQ(fitDaily(expectedCases({{1e5, 0.1, -10}}, 50), {1}).fits[0]->waves[0].doubt, Doubt::peaksBefore);
  const Vector nearlyHalf = expectedCases({{600, 0.1, 48}}, 50).array().round();
  EXPECT_EQ(fitDaily(nearlyHalf, {1}).fits[0]->waves[0].doubt, Doubt::peakUnsure);
  EXPECT_EQ(fitDaily(40 * Vector::Unit(50, 20), {1}).fits[0]->waves[0].doubt, Doubt::atBound);
}

TEST(WavesDerived, TransmissibilityIsTheGapInLogGrowth) {
  const Wave early{1000, 0.2, 20};
  const Wave late{3000, 0.3, 45};
  const auto logDensity = [](const Wave& wave, double time) {
    return std::log(cumulative({wave}, time + 1e-2) - cumulative({wave}, time - 1e-2));
  };
  const auto logRatio = [&](double time) { return logDensity(late, time) - logDensity(early, time); };
  const std::vector<Curve> curves{{{early, late}, {10, 30, 50}, 1}};
  const Panel derived = deriveSeries(curves, {Derived::transmissibility, 0, 1, 5.5});
  for (int i = 0; i < 3; ++i)
    EXPECT_NEAR(derived.outcomes[0][i],
                5.5 * (logRatio(derived.time[i] + 0.01) - logRatio(derived.time[i] - 0.01)) / 0.02, 1e-4);
}

TEST(WavesDerived, SharesAndTheFittedCurveAreThoseOfTheStepEndingAtEachTime) {
  const std::vector<Wave> waves{{1000, 0.2, 20}, {3000, 0.3, 45}};
  const std::vector<Curve> curves{{waves, {28, 42, 1e5}, 7}, {waves, {21, 28, 35, 42}, 7}};
  const Panel fitted = deriveSeries(curves, {.series = Derived::fitted});
  const Panel shares = deriveSeries(curves, {.series = Derived::share});
  const double cases = cumulative(waves, 35) - cumulative(waves, 28);
  EXPECT_EQ(fitted.time, (Vector{{28, 35, 42, 1e5, 21, 28, 35, 42}}));
  EXPECT_NEAR(fitted.outcomes[0][1], cases, 1e-9);
  EXPECT_NEAR(shares.outcomes[1][1], (cumulative({waves[1]}, 35) - cumulative({waves[1]}, 28)) / cases, 1e-12);
  EXPECT_EQ(shares.outcomes[0][3], 1);
}

}  // namespace
}  // namespace trajlab::waves
