#pragma once

#include "core/numeric/types.hpp"

namespace trajlab::waves {

// A series as counts in bins that follow one another: bin i runs from edges[i] to edges[i + 1].
struct Bins {
  Vector edges;
  Vector counts;
  Vector seen;  // the part of each bin that was observed: 0 for missing steps, otherwise 1 unless bins were merged
  double step = 0;

  int size() const { return static_cast<int>(counts.size()); }
  int observed() const { return static_cast<int>((seen.array() > 0).count()); }
  double window() const { return edges[size()] - edges[0]; }
};

// What had to be done to a series to make its bins.
struct Repairs {
  int missingSteps = 0;
  int corrections = 0;  // falling totals or negative counts
  double removed = 0;   // cases taken back from earlier bins
};

struct BinnedSeries {
  Bins bins;
  Repairs repairs;
};

// Times rise. Fewer than two give no bins.
BinnedSeries binSeries(const Vector& times, const Vector& values, bool cumulative);

// About `most` bins, narrow where the cases are.
Bins coarsen(const Bins& bins, int most);

}  // namespace trajlab::waves
