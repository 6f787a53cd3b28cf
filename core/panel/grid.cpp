#include "core/panel/grid.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace trajlab {
namespace {

void addGaps(Values visits, std::vector<double>& gaps) {
  for (std::size_t i = 1; i < visits.size(); ++i) gaps.push_back(visits[i] - visits[i - 1]);
}

// The median, held above half the mean so that bursts of visits cannot make the steps tiny.
double usualGap(std::vector<double> gaps) {
  if (gaps.empty()) return 0;
  const auto middle = gaps.begin() + (std::ssize(gaps) - 1) / 2;
  std::nth_element(gaps.begin(), middle, gaps.end());
  return std::max(*middle, meanOf(gaps) / 2);
}

// Adds the times that cut (from, to] into equal steps.
void addSteps(double from, double to, double step, int most, std::vector<double>& times) {
  const int steps = static_cast<int>(std::clamp<double>(std::round((to - from) / step), 1, most));
  for (int i = 1; i < steps; ++i) times.push_back(from + (to - from) * i / steps);
  times.push_back(to);
}

}  // namespace

Grid commonGrid(const Panel& panel) {
  const Vector distinct = distinctTimes(panel);
  const int longest = (panel.first.tail(panel.subjects()) - panel.first.head(panel.subjects())).maxCoeff();
  std::vector<double> gaps;
  if (distinct.size() == 1 || (distinct.size() <= 2 * longest && panel.visits() >= 1.5 * distinct.size())) {
    addGaps(valuesOf(distinct), gaps);
    return {.times = {distinct.begin(), distinct.end()}, .shared = true, .step = usualGap(std::move(gaps))};
  }
  for (int i = 0; i < panel.subjects(); ++i) addGaps(visitsIn(panel, panel.time, i), gaps);
  if (gaps.empty()) addGaps(valuesOf(distinct), gaps);
  Grid grid{.times = {distinct[0]}, .shared = false, .step = usualGap(std::move(gaps))};
  addSteps(distinct[0], distinct[distinct.size() - 1], grid.step, std::max(2 * longest, 100), grid.times);
  return grid;
}

std::vector<double> readingTimes(Values visits, const Grid& grid, Fill fill, int most) {
  if (fill == Fill::whole) return grid.times;
  std::vector<double> times;
  if (grid.shared) {
    const auto from = std::ranges::lower_bound(grid.times, visits.front());
    const auto to = std::ranges::upper_bound(grid.times, visits.back());
    times.reserve(to - from);
    std::set_union(visits.begin(), visits.end(), from, to, std::back_inserter(times));
    return times;
  }
  times.push_back(visits.front());
  if (visits.size() == 1) return times;
  if (fill == Fill::span) {
    addSteps(visits.front(), visits.back(), grid.step, most, times);
    return times;
  }
  std::vector<double> gaps;
  addGaps(visits, gaps);
  const double step = std::max(grid.step, usualGap(std::move(gaps)));
  for (std::size_t i = 1; i < visits.size() && std::ssize(times) <= most; ++i)
    addSteps(visits[i - 1], visits[i], step, most, times);
  return times;
}

Vector interpolate(Values times, Values values, Values at) {
  Vector read(at.size());
  std::size_t next = 0;
  for (int i = 0; i < read.size(); ++i) {
    while (next + 1 < times.size() && times[next] < at[i]) ++next;
    if (next == 0 || times[next] <= at[i]) {
      read[i] = values[next];
    } else {
      const double part = (at[i] - times[next - 1]) / (times[next] - times[next - 1]);
      read[i] = values[next - 1] + part * (values[next] - values[next - 1]);
    }
  }
  return read;
}

Filled countFilled(Values visits, Values at) {
  const double rounding = 1e-9 * (at.back() - at.front());
  Filled filled{};
  std::size_t next = 0;
  for (const double time : at) {
    while (next + 1 < visits.size() && visits[next] < time - rounding) ++next;
    if (std::abs(visits[next] - time) <= rounding) continue;
    ++(time < visits.front() || time > visits.back() ? filled.extended : filled.interpolated);
  }
  return filled;
}

}  // namespace trajlab
