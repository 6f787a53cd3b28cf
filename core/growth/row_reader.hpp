// The design's rows, for a walk over many visits. Without covariates a row depends on its time alone, and most studies
// have few times, so recent rows are kept.
#pragma once

#include <bit>
#include <cstdint>

#include "core/growth/design.hpp"

namespace trajlab {

class RowReader {
 public:
  RowReader(const Design& design, const Panel& panel)
      : design_(design),
        panel_(panel),
        byTimeAlone_(design.spec.covariates.empty()),
        rows_(design.width(), byTimeAlone_ ? 1 << kPlaceBits : 1),
        times_(Vector::Constant(rows_.cols(), kNaN)) {}

  // As Design::row. Valid until the next call.
  const double* operator()(int visit, double time) {
    constexpr std::uint64_t kScatter = 0x9e3779b97f4a7c15;
    const int place =
        byTimeAlone_ ? static_cast<int>(std::bit_cast<std::uint64_t>(time) * kScatter >> (64 - kPlaceBits)) : 0;
    double* row = &rows_(0, place);
    if (!byTimeAlone_ || times_[place] != time) design_.row(panel_, visit, times_[place] = time, row);
    return row;
  }

 private:
  static constexpr int kPlaceBits = 10;

  const Design& design_;
  const Panel& panel_;
  bool byTimeAlone_;
  Matrix rows_;
  Vector times_;
};

}  // namespace trajlab
