#include "core/growth/families.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace trajlab {

TEST(TailDensity, IsTheNormalTailOnEitherSide) {
  for (int step = -360; step <= 360; ++step) {
    const double z = step / 10.0;
    const double tail = std::erfc(-z / std::numbers::sqrt2) / 2;
    Density density{};
    tailDensity(broadcast(1 - 2 * z), broadcast(4), broadcast(1), broadcast(-1), density);
    EXPECT_NEAR(density.log[2], std::log(tail), 1e-12 * (1 + z * z)) << z;
    const double hazard = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi) / tail;
    EXPECT_NEAR(density.slope[2], -hazard / 2, 1e-11 * hazard) << z;
  }
}

TEST(TailDensity, StaysFiniteWhereTheTailUnderflows) {
  Density density{};
  tailDensity(broadcast(-1000), broadcast(1), broadcast(0), broadcast(1), density);
  EXPECT_NEAR(density.log[0], -500'000 - std::log(1000 * std::sqrt(2 * std::numbers::pi)) - 1e-6, 1e-8);
  EXPECT_NEAR(density.slope[0], 1000.001, 1e-6);
}

}  // namespace trajlab
