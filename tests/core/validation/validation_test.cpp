#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/numeric/random.hpp"
#include "core/validation/errors.hpp"
#include "core/validation/resampling.hpp"
#include "core/validation/separation.hpp"

namespace trajlab::validation {
namespace {

TEST(Validation, AgreementMatchesCountingPairsAndTryingEveryPairing) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random{seed};
    const int rows = 2 + random.below(4), columns = 2 + random.below(4), n = 40;
    const Indices a = Indices::NullaryExpr(n, [&] { return 1 + random.below(rows); });
    const Indices b = Indices::NullaryExpr(n, [&] { return 1 + random.below(columns); });
    Eigen::Matrix2d pairs = Eigen::Matrix2d::Zero();
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < i; ++j) ++pairs(a[i] == a[j] ? 1 : 0, b[i] == b[j] ? 1 : 0);
    const double index = 2 * (pairs(0, 0) * pairs(1, 1) - pairs(0, 1) * pairs(1, 0)) /
                         (pairs.row(0).sum() * pairs.col(1).sum() + pairs.col(0).sum() * pairs.row(1).sum());
    std::array partner{1, 2, 3, 4, 5};
    int most = 0;
    do {
      int same = 0;
      for (int i = 0; i < n; ++i) same += partner[a[i] - 1] == b[i] ? 1 : 0;
      most = std::max(most, same);
    } while (std::ranges::next_permutation(partner).found);

    const Agreement agreement = agreementOf(a, b, rows, columns);
    EXPECT_NEAR(*agreement.adjustedRand, index, 1e-12);
    EXPECT_NEAR(*agreement.matched, 1.0 * most / n, 1e-12);
  }
}

TEST(Validation, JaccardPassesOverUnlabelledUnitsAndEmptyRows) {
  const Agreement agreement = agreementOf(Indices{{1, 1, 1, 3, 3, 0, 1}}, Indices{{2, 2, 1, 1, 1, 1, 0}}, 3, 2);
  EXPECT_EQ(agreement.units, 5);
  EXPECT_EQ(agreement.jaccard, (std::vector<Figure>{2.0 / 3, std::nullopt, 2.0 / 3}));
}

TEST(Validation, PercentilesAreInterpolated) {
  const Spread spread = spreadOf({7, 1, kNaN, 4, 2, 11, 16});
  EXPECT_EQ(spread.count, 6);
  EXPECT_DOUBLE_EQ(*spread.p5, 1.25);
  EXPECT_DOUBLE_EQ(*spread.p25, 2.5);
  EXPECT_DOUBLE_EQ(*spread.median, 5.5);
  EXPECT_DOUBLE_EQ(*spread.p75, 10);
  EXPECT_DOUBLE_EQ(*spread.p95, 14.75);
}

TEST(Validation, SamplesAndFoldsAreRandom) {
  const Indices drawn = bootstrapSample(10'000, 1, 0);
  const auto distinct = 1 + (drawn.tail(9999).array() != drawn.head(9999).array()).count();
  EXPECT_NEAR(static_cast<double>(distinct) / 10'000, 1 - std::exp(-1), 0.01);
  EXPECT_NE(drawn, bootstrapSample(10'000, 1, 1));

  const Indices folds = foldsOf(1003, 5, 1);
  for (int fold = 0; fold < 5; ++fold) EXPECT_EQ((folds.array() == fold).count(), fold < 3 ? 201 : 200);
  EXPECT_NEAR(static_cast<double>((folds.array() == foldsOf(1003, 5, 2).array()).count()), 200, 45);
}

TEST(Validation, HeldOutDifferencesArePaired) {
  const auto figures = heldOutOf({Vector{{-10, -20, -33}}, Vector{{-9, -18, -30}}, Vector{{0, kNaN, 0}}});
  EXPECT_DOUBLE_EQ(*figures[0].behind, 2);
  EXPECT_DOUBLE_EQ(*figures[0].behindSe, std::sqrt(1.0 / 3));
  EXPECT_DOUBLE_EQ(*figures[1].total, -57);
  EXPECT_FALSE(figures[2].mean);
}

// Four subjects at one time: 0 and 1 against 5 and 8.
Panel onALine() {
  return {.first = Indices{{0, 1, 2, 3, 4}}, .time = Vector::Zero(4), .outcomes = {Vector{{0, 1, 5, 8}}}};
}

TEST(Validation, SeparationOnALine) {
  const Separation separation = separationOf(onALine(), {0}, {Indices{{1, 1, 2, 2}}}, 1).front();
  EXPECT_NEAR(*separation.dunn, 4.0 / 3, 1e-12);
  EXPECT_NEAR(*separation.silhouette, (5.5 / 6.5 + 4.5 / 5.5 + 1.5 / 4.5 + 4.5 / 7.5) / 4, 1e-12);
}

TEST(Validation, ErrorsAreWeightedByThePosteriors) {
  const Vector first{{1, 0.5, 0, 0}};
  const WeightedErrors errors =
      weightedErrors(onALine(), {Vector{{0.0}}, Vector{{6, 6, 6, 6}}}, {first, 1 - first.array()}, false);
  EXPECT_DOUBLE_EQ(*errors.absolute, (0.5 + 2.5 + 1 + 2) / 4);
  EXPECT_DOUBLE_EQ(*errors.squared, (0.5 + 12.5 + 1 + 4) / 4);
}

}  // namespace
}  // namespace trajlab::validation
