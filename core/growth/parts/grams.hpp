// Normal noise enters the likelihood only through each subject's Gram matrix of [X H(y)], weighted by R⁻¹. With one
// residual variance it is left out of R, so that classes can share the matrix.
#pragma once

#include "core/family/noise.hpp"
#include "core/growth/parts/part.hpp"

namespace trajlab {

// The plain matrices, one for each stratum. X's first column is 1, so the first entry counts the visits.
class Grams {
 public:
  // Of the first `columns` of X.
  Grams(const Panel& panel, const Design& design, const Outcome& outcome, int columns);

  // Lower triangles, stratum after stratum.
  const Lanes* of(int pack) const { return &entries_[static_cast<std::size_t>(pack) * strata * size]; }

  int size;  // entries of one matrix
  int strata;
  LaneVector constants;   // by pack: the terms of the log-density that no parameter changes
  std::vector<int> runs;  // of X'X, in the first stratum

 private:
  LaneVector entries_;
};

// Gives a pack's weighted matrix at the prepared parameters.
class GramSource {
 public:
  // Valid until the next `load`.
  struct Weighted {
    const Lanes* gram;
    const Lanes* visits;
    const Lanes* logTerms;  // of the log-density: the constants, the Jacobian and -½ ln|R|
    int run = -1;           // if not negative, packs of one run have the same X'R⁻¹X
  };

  virtual ~GramSource() = default;
  virtual Weighted load(int pack) = 0;

  // What parameters change of the matrix: nothing, its last row, or more. Unless nothing, `accumulate` follows `load`.
  enum class Moving { nothing, outcome, all };
  virtual Moving moving() const = 0;

  // ∂l/∂G = -errors / 2, a lower triangle, where G moves. `weight` is Σ P over the classes that the source serves.
  virtual void accumulate(int /*pack*/, const Lanes* /*errors*/, Lanes /*weight*/, Sums& /*sums*/) {}
};

// Under class c's residual variances, where only they change the matrix.
std::unique_ptr<GramSource> summedGrams(const Grams& grams, const ResidualVariance& variance, int c);

}  // namespace trajlab
