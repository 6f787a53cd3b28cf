// The one rule for gaps and uneven times: straight lines between visits, read at the times that a method needs.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/panel/panel.hpp"

namespace trajlab {

using Values = std::span<const double>;

struct Grid {
  std::vector<double> times;
  bool shared;  // the times are the subjects' own schedule, not an even grid laid over irregular visits
  double step;  // the usual time between visits
};

enum class Fill {
  whole,  // every time of the grid
  span,   // from the subject's first visit to the last, in the grid's steps
  gaps,   // the subject's own visits, and the missed ones between them
};

// The grid of a panel with one value per subject and time.
Grid commonGrid(const Panel& panel);

// The times at which a subject with these visits is read. It stops soon after `most` of them.
std::vector<double> readingTimes(Values visits, const Grid& grid, Fill fill, int most);

// The broken line through (times, values), level beyond its ends, at rising times.
Vector interpolate(Values times, Values values, Values at);

struct Filled {
  int interpolated;  // between two visits
  int extended;      // before the first visit or after the last
};
Filled countFilled(Values visits, Values at);

inline Values visitsIn(const Panel& panel, const Vector& column, int subject) {
  return {column.data() + panel.first[subject], static_cast<std::size_t>(panel.visitsOf(subject))};
}

inline Values valuesOf(const Vector& vector) { return {vector.data(), static_cast<std::size_t>(vector.size())}; }

inline Eigen::Map<const Vector> vectorOf(Values values) { return {values.data(), std::ssize(values)}; }

// Eigen's own sum starts at an aligned address, so its rounding would depend on where the values lie in memory.
inline double meanOf(Values values) { return std::accumulate(values.begin(), values.end(), 0.0) / std::ssize(values); }

}  // namespace trajlab
