#include "core/numeric/lanes.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/numeric/log_sum.hpp"
#include "core/numeric/random.hpp"

namespace trajlab {

TEST(Lanes, ExpMatchesTheStandardLibrary) {
  for (int step = -7000; step <= 7000; ++step) {
    const double x = step * 0.099991;
    EXPECT_NEAR(exp(broadcast(x))[3] / std::exp(x), 1, 1e-15) << x;
    EXPECT_NEAR(exp2Within(broadcast(x))[3] / std::exp2(x), 1, 1e-15) << x;
  }
}

TEST(Lanes, LogMatchesTheStandardLibrary) {
  for (int step = -7000; step <= 7000; ++step) {
    for (const double x : {std::exp(step * 0.099991), 1 + step * 1e-4})
      EXPECT_NEAR(log(broadcast(x))[5], std::log(x), 1e-15 * std::abs(std::log(x))) << x;
  }
}

TEST(LogSum, MatchesPlainLogarithmsOverLongAndShortRuns) {
  Random random{1};
  LogSum deferred;
  double plain = 0;
  Lanes weights = broadcast(1);
  for (int pack = 0; pack < 3000; ++pack) {
    if (pack > 2000 && random.below(3) == 0) weights[random.below(kLanes)] = random.below(4) / 2.0;
    Scaled x{};
    for (int lane = 0; lane < kLanes; ++lane) {
      x.mantissa[lane] = std::exp(60 - 520 * random.uniform());
      x.logScale[lane] = random.normal();
      plain += weights[lane] * (x.logScale[lane] + std::log(x.mantissa[lane]));
    }
    deferred.add(weights, x);
  }
  EXPECT_NEAR(deferred.total() / plain, 1, 1e-13);
}

}  // namespace trajlab
