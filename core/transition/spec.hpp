#pragma once

#include <vector>

namespace trajlab::transition {

struct Indicator {
  int categories = 0;  // 0 for a normal indicator
  double centre = 0;   // a normal indicator is fitted as (y - centre) / scale
  double scale = 1;
};

struct Spec {
  std::vector<double> waves;  // rising; a visit at any other time is passed over
  std::vector<Indicator> indicators;
  bool sharedTransitions = false;
  bool varianceByState = false;

  int waveCount() const { return static_cast<int>(waves.size()); }
  int indicatorCount() const { return static_cast<int>(indicators.size()); }
  int matrices() const { return sharedTransitions ? 1 : waveCount() - 1; }
  int matrixOf(int step) const { return sharedTransitions ? 0 : step; }
  bool categorical() const { return indicators.front().categories > 0; }
};

}  // namespace trajlab::transition
