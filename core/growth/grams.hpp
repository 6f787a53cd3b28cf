#pragma once

#include "core/growth/part.hpp"

namespace trajlab {

// The place of (a, b) in a symmetric matrix of which only the lower triangle is kept.
constexpr int triangular(int a, int b) { return a >= b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a; }

// A normal outcome enters the likelihood only through each subject's Gram matrix of [X y], one for each stratum.
// X's first column is 1, so the first entry counts the visits. Visits censored at a bound are left out.
class Grams {
 public:
  // Refuses what would not fit in memory: "too-large" (megabytes).
  Grams(const Panel& panel, const Design& design, int outcome);

  const Lanes* of(int pack, int stratum = 0) const {
    return &entries_[(static_cast<std::size_t>(pack) * strata + stratum) * size];
  }

  int width;  // of [X y]
  int size;   // entries of one matrix
  int strata;

 private:
  LaneVector entries_;
};

}  // namespace trajlab
