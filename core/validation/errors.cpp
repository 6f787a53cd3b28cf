#include "core/validation/errors.hpp"

#include <algorithm>
#include <cmath>

#include "core/panel/grid.hpp"

namespace trajlab::validation {
namespace {

// The time at which each bin after the first begins: one bin a wave, or bins with equal numbers of visits.
std::vector<double> binStarts(const Panel& panel) {
  constexpr int kMostWaves = 60;
  const Vector distinct = distinctTimes(panel);
  if (distinct.size() <= kMostWaves && commonGrid(panel).shared) return {distinct.begin() + 1, distinct.end()};
  const int bins = std::clamp(panel.visits() / panel.subjects(), 10, kMostWaves);
  const std::vector<double> middles = timeQuantiles(panel, bins);
  std::vector<double> starts;
  for (int bin = 1; bin < bins; ++bin) starts.push_back((middles[bin - 1] + middles[bin]) / 2);
  return starts;
}

}  // namespace

WeightedErrors weightedErrors(const Panel& panel, const std::vector<Vector>& curves, const std::vector<Vector>& weights,
                              bool byVisit) {
  double absolute = 0, squared = 0, total = 0;
  for (std::size_t c = 0; c < curves.size(); ++c)
    for (int i = 0; i < panel.subjects(); ++i)
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
        const double error = panel.outcomes[0][visit] - curves[c][curves[c].size() > 1 ? visit : 0];
        const double weight = weights.empty() ? 1 : weights[c][byVisit ? visit : i];
        if (std::isnan(error) || !(weight > 0)) continue;
        absolute += weight * std::abs(error);
        squared += weight * error * error;
        total += weight;
      }
  return {.absolute = absolute / total, .squared = squared / total};
}

std::vector<Course> coursesOf(const Panel& panel, const Vector& fitted, const Indices& labels, int k, bool byVisit) {
  struct Bin {
    std::vector<double> values;
    double time = 0;
  };
  const std::vector<double> starts = binStarts(panel);
  std::vector bins(k, std::vector<Bin>(starts.size() + 1));
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      const double value = panel.outcomes[0][visit] - (fitted.size() > 0 ? fitted[visit] : 0);
      const int label = labels[byVisit ? visit : i];
      if (std::isnan(value) || label < 1) continue;
      Bin& bin = bins.at(label - 1)[std::ranges::upper_bound(starts, panel.time[visit]) - starts.begin()];
      bin.values.push_back(value);
      // A running mean, which stays exactly on a wave's time.
      bin.time += (panel.time[visit] - bin.time) / static_cast<double>(bin.values.size());
    }
  std::vector<Course> courses(k);
  for (int c = 0; c < k; ++c)
    for (Bin& bin : bins[c]) {
      if (bin.values.empty()) continue;
      courses[c].times.push_back(bin.time);
      courses[c].values.push_back(spreadOf(std::move(bin.values)));
    }
  return courses;
}

}  // namespace trajlab::validation
