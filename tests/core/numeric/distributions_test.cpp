#include "core/numeric/distributions.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/numeric/types.hpp"

namespace trajlab {

TEST(Distributions, MeetTheirClosedForms) {
  EXPECT_NEAR(chiSquareTail(3, 2), std::exp(-1.5), 1e-14);
  EXPECT_NEAR(fTail(3, 2, 10), std::pow(1.6, -5), 1e-14);
  EXPECT_NEAR(studentTwoSided(-1, 1), 0.5, 1e-14);
  EXPECT_NEAR(student975(1), std::tan(0.475 * std::numbers::pi), 1e-11);
  EXPECT_NEAR(student975(1e7), kNormal975, 1e-6);
  EXPECT_NEAR(studentTwoSided(student975(kInfinity), kInfinity), 0.05, 1e-14);
}

TEST(Distributions, TakeUndefinedAndInfiniteArguments) {
  EXPECT_TRUE(std::isnan(fTail(kNaN, 1, 1)));
  EXPECT_TRUE(std::isnan(student975(0)));
  EXPECT_EQ(fTail(kInfinity, 1, 1), 0);
}

}  // namespace trajlab
