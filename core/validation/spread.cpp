#include "core/validation/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/panel/grid.hpp"

namespace trajlab::validation {

Spread spreadOf(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {};
  const int count = static_cast<int>(values.size());
  // Eigen's sum of a bare array starts at an aligned address, so its rounding would depend on the allocation.
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  const double sd = std::sqrt((vectorOf(values).array() - mean).square().sum() / (count - 1));
  // Asked in rising order, so that each needs only the values above the one before.
  auto rest = values.begin();
  const auto percentile = [&](double share) {
    const double place = share * (count - 1);
    const auto below = values.begin() + static_cast<int>(place);
    std::nth_element(rest, below, values.end());
    rest = below;
    const double above = below + 1 < values.end() ? *std::min_element(below + 1, values.end()) : *below;
    return std::lerp(*below, above, place - std::floor(place));
  };
  return {count, mean, sd, percentile(0.05), percentile(0.25), percentile(0.5), percentile(0.75), percentile(0.95)};
}

}  // namespace trajlab::validation
