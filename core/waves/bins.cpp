#include "core/waves/bins.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace trajlab::waves {
namespace {

Vector differences(const Vector& values) { return values.tail(values.size() - 1) - values.head(values.size() - 1); }

Vector vectorOf(const std::vector<double>& values) {
  return Vector::Map(values.data(), static_cast<int>(values.size()));
}

// The lower quartile of the gaps: neither many missing days nor a stray extra one moves it.
double usualStep(Vector gaps) {
  const auto quartile = gaps.begin() + gaps.size() / 4;
  std::nth_element(gaps.begin(), quartile, gaps.end());
  return *quartile;
}

// Whether nine in ten gaps are whole numbers of steps. The slack lets months differ in length.
bool isRegular(const Vector& gaps, double step) {
  const Eigen::ArrayXd steps = gaps.array() / step;
  return ((steps - steps.round()).abs() <= 0.2).count() >= 0.9 * gaps.size();
}

// The running minimum of the totals from the right, done on their differences: a fall cancels the latest cases.
void takeBackFalls(Vector& counts, Repairs& repairs) {
  double owed = 0;
  for (double& count : counts.reverse()) {
    if (count < 0) {
      ++repairs.corrections;
      owed -= count;
      count = 0;
    }
    const double taken = std::min(owed, count);
    count -= taken;
    owed -= taken;
    repairs.removed += taken;
  }
}

}  // namespace

BinnedSeries binSeries(const Vector& times, const Vector& values, bool cumulative) {
  if (times.size() < 2) return {.bins = {.edges = times}};
  const Vector gaps = differences(times);
  const double step = usualStep(gaps);
  const bool regular = isRegular(gaps, step);
  const auto skipped = [&](double gap) {
    return regular && gap > 1.5 * step ? static_cast<int>(std::min(std::round(gap / step), 1e5)) - 1 : 0;
  };

  Repairs repairs;
  for (const double gap : gaps) repairs.missingSteps += skipped(gap);
  Vector counts = cumulative ? differences(values) : values;
  takeBackFalls(counts, repairs);
  if (cumulative) return {{times, counts, Vector::Ones(counts.size()), step}, repairs};

  std::vector<double> edges{times[0] - (skipped(gaps[0]) > 0 ? step : gaps[0])};
  std::vector<double> binned;
  std::vector<double> seen;
  const auto add = [&](double end, double count, double part) {
    edges.push_back(end);
    binned.push_back(count);
    seen.push_back(part);
  };
  for (int i = 0; i < times.size(); ++i) {
    if (i > 0 && skipped(gaps[i - 1]) > 0) add(times[i] - step, 0, 0);
    add(times[i], counts[i], 1);
  }
  return {{vectorOf(edges), vectorOf(binned), vectorOf(seen), step}, repairs};
}

Bins coarsen(const Bins& bins, int most) {
  if (bins.size() <= most) return bins;
  // A bin closes each time that a mix of the share of bins and the share of cases passes a multiple of 1 / most.
  constexpr double kByCases = 0.4;
  const double total = bins.counts.sum();
  std::vector<double> edges{bins.edges[0]};
  std::vector<double> counts;
  std::vector<double> seen;
  double count = 0;
  double observed = 0;
  double progress = 0;
  for (int i = 0; i < bins.size(); ++i) {
    const double end = bins.edges[i + 1];
    const double before = std::floor(progress);
    progress += (most - 1) * (kByCases * bins.counts[i] / total + (1 - kByCases) / bins.size());
    count += bins.counts[i];
    observed += bins.seen[i] * (end - bins.edges[i]);
    // A long gap keeps its own bin, since the mass in it is far from evenly spread.
    const auto isLongGap = [&](int bin) {
      return bins.seen[bin] == 0 && bins.edges[bin + 1] - bins.edges[bin] > bins.window() / most;
    };
    if (i + 1 < bins.size() && std::floor(progress) == before && !isLongGap(i) && !isLongGap(i + 1)) continue;
    counts.push_back(count);
    seen.push_back(observed / (end - edges.back()));
    edges.push_back(end);
    count = observed = 0;
  }
  return {vectorOf(edges), vectorOf(counts), vectorOf(seen), bins.step};
}

}  // namespace trajlab::waves
