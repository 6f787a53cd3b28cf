#include "core/numeric/lanes.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace trajlab {

TEST(Lanes, ExpMatchesTheStandardLibrary) {
  for (int step = -7000; step <= 7000; ++step) {
    const double x = step * 0.099991;
    EXPECT_NEAR(exp(broadcast(x))[3] / std::exp(x), 1, 1e-15) << x;
  }
}

TEST(Lanes, LogMatchesTheStandardLibrary) {
  for (int step = -7000; step <= 7000; ++step) {
    for (const double x : {std::exp(step * 0.099991), 1 + step * 1e-4})
      EXPECT_NEAR(log(broadcast(x))[5], std::log(x), 1e-15 * std::abs(std::log(x))) << x;
  }
}

}  // namespace trajlab
