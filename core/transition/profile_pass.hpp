// The E step of plain latent profiles: one wave, normal indicators and no predictors. A class's log-density is linear
// in each answer's presence, value and square, and its statistics are the sums of those. Each step takes a block of
// packs, whose work overlaps where one pack's would wait for itself.
#pragma once

#include <span>

#include "core/transition/patterns.hpp"

namespace trajlab::transition {

inline constexpr double kWidestGap = 120;  // between two states' log-densities

struct NormalTerms {
  double square, linear, constant;
};

struct ClassTerms {
  std::span<const NormalTerms> gaps;  // by class, then by indicator; past the first class, less that one's
  std::span<const double> shares;
  bool curved;  // whether the squares' terms differ by class
  bool mild;    // whether no answer opens a gap beyond kWidestGap
};

struct ProfileSums {
  double logLik = 0;
  Vector sizes;
  Matrix counts, totals, squares;  // a column for each class. Unless they are curved, the first has all the squares
};

ProfileSums passOverProfiles(const Patterns& patterns, const ClassTerms& terms);

}  // namespace trajlab::transition
