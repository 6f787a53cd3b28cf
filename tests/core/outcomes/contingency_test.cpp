#include "core/outcomes/contingency.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <utility>
#include <vector>

namespace trajlab::outcomes {
namespace {

// With the p-values of R 4.2.2's fisher.test.
std::vector<std::pair<Eigen::MatrixXi, double>> knownTables() {
  return {{Eigen::MatrixXi{{3, 1}, {1, 3}}, 0.485714285714},
          {Eigen::MatrixXi{{1, 2, 1, 0}, {3, 3, 6, 1}, {10, 10, 14, 9}, {6, 7, 12, 11}}, 0.782684938966},
          {Eigen::MatrixXi{{2, 0, 5}, {1, 7, 0}, {0, 3, 4}, {6, 1, 1}, {0, 2, 9}}, 3.53876447408e-06},
          {Eigen::MatrixXi{{4, 30000}, {1, 50000}, {6, 20000}}, 0.00337855777225}};
}

TEST(OutcomesFisher, ExactMeetsR) {
  for (const auto& [counts, p] : knownTables()) EXPECT_NEAR(fisherExact(counts).value_or(-1), p, 1e-7 * p);
}

TEST(OutcomesFisher, SimulationMeetsTheExactValue) {
  for (const auto& [counts, p] : knownTables())
    EXPECT_NEAR(fisherSimulated(counts), p, 3 * std::sqrt(p * (1 - p) / 20'000) + 1e-4);
}

TEST(OutcomesFisher, ATableTooLargeToListIsSimulated) {
  Eigen::MatrixXi counts = Eigen::MatrixXi::Constant(4, 4, 300);
  counts.col(0) << 1, 0, 2, 0;
  EXPECT_EQ(independenceTest(counts)->name, TestName::fisherSimulated);
}

TEST(OutcomesFisher, EmptyRowsAndColumnsAreDropped) {
  EXPECT_NEAR(independenceTest(Eigen::MatrixXi{{3, 0, 1}, {0, 0, 0}, {1, 0, 3}})->p, 0.485714285714, 1e-9);
  EXPECT_FALSE(independenceTest(Eigen::MatrixXi{{3, 0}, {5, 0}}));
}

}  // namespace
}  // namespace trajlab::outcomes
