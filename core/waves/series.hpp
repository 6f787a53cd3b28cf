// From a panel of case counts to each series' waves.
#pragma once

#include <optional>
#include <vector>

#include "core/panel/panel.hpp"
#include "core/waves/estimates.hpp"

namespace trajlab::waves {

struct Options {
  bool cumulative = false;
  std::vector<int> k;  // rising
  int randomStarts = 0;
  int seed = 0;
};

struct SeriesWaves {
  std::vector<double> edges;
  std::vector<double> counts;  // after repairs; NaN for missing steps
  double step = 0;
  double total = 0;
  Repairs repairs;
  std::vector<std::optional<Estimates>> fits;  // for each k; absent where the series has too little to fit
  std::optional<int> recommended;
};

std::vector<SeriesWaves> fitWaves(const Panel& panel, const Options& options);

}  // namespace trajlab::waves
