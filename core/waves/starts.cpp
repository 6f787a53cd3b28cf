#include "core/waves/starts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace trajlab::waves {
namespace {

// A logistic density with this rate has a standard deviation of 1.
constexpr double kUnitRate = std::numbers::pi / std::numbers::sqrt3;

Vector runningSums(const Vector& values) {
  Vector sums = Vector::Zero(values.size() + 1);
  std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
  return sums;
}

// The wave with the total, mean and variance of these weights, which belong to the bins from `first` on.
Eigen::Vector3d waveLike(const Bins& bins, int first, const Vector& weights) {
  const auto opening = bins.edges.segment(first, weights.size()).array();
  const auto closing = bins.edges.segment(first + 1, weights.size()).array();
  const Eigen::ArrayXd counts = weights.array().max(0) + 1e-6 * bins.counts.mean();
  const double count = counts.sum();
  const double mean = (counts * (opening + closing)).sum() / (2 * count);
  const double variance =
      (counts * (((opening + closing) / 2 - mean).square() + (closing - opening).square() / 12)).sum() / count;
  return {std::log(count), std::log(kUnitRate) - std::log(variance) / 2, mean};
}

// Cuts the bins where `progress`, which has a value for each edge and rises, passes each 1 / k of its range.
Waves cutEvenly(const Bins& bins, const Vector& progress, int k) {
  Waves waves(3, k);
  int first = 0;
  for (int j = 0; j < k; ++j) {
    const double goal = std::lerp(progress[0], progress[bins.size()], (j + 1.0) / k);
    const int reached = static_cast<int>(std::lower_bound(progress.begin(), progress.end(), goal) - progress.begin());
    const int end = std::clamp(reached, first + 1, bins.size() - (k - 1 - j));
    waves.col(j) = waveLike(bins, first, bins.counts.segment(first, end - first));
    first = end;
  }
  return waves;
}

Waves with(const Waves& fewer, const Eigen::Vector3d& wave) {
  Waves waves(3, fewer.cols() + 1);
  waves << fewer, wave;
  return waves;
}

// One wave becomes two halves, which lie `apart` to either side of it.
Waves split(Waves waves, int wave, double sharper, const Eigen::Vector3d& apart) {
  const Eigen::Vector3d half = waves.col(wave) + Eigen::Vector3d(-std::numbers::ln2, sharper, 0);
  waves.col(wave) = half - apart;
  return with(waves, half + apart);
}

double timeAt(const Bins& bins, double part) { return bins.edges[0] + part * bins.window(); }

// Steeper, and peaking inside the window.
Waves sharpened(const Bins& bins, Waves waves) {
  waves.row(kLogRate) = (waves.row(kLogRate).array() + 0.3).max(std::log(20 / bins.window()));
  waves.row(kMidpoint) = waves.row(kMidpoint).cwiseMax(timeAt(bins, 0.05)).cwiseMin(timeAt(bins, 0.95));
  return waves;
}

struct Stretch {
  int first;
  int end;
  double excess;
};

}  // namespace

std::vector<Waves> pieceStarts(const Bins& bins, int k) {
  if (k == 1) return {cutEvenly(bins, bins.edges, k)};
  return {cutEvenly(bins, runningSums(bins.counts), k), cutEvenly(bins, bins.edges, k)};
}

Waves randomStart(const Bins& bins, int k, Random& random) {
  const Vector weights = bins.counts.cwiseSqrt();
  Waves waves(3, k);
  for (auto wave : waves.colwise()) {
    const int bin = random.weighted(weights);
    wave[kLogCount] = std::log(bins.counts.sum() / k);
    wave[kLogRate] = std::log(8 * k / bins.window()) + 0.7 * random.normal();
    wave[kMidpoint] = std::lerp(bins.edges[bin], bins.edges[bin + 1], random.uniform());
  }
  return waves;
}

std::vector<Waves> splitStarts(const Waves& fewer) {
  std::vector<Waves> starts;
  for (int j = 0; j < fewer.cols(); ++j) {
    starts.push_back(split(fewer, j, 0.5, {0, 0, 1.4 / std::exp(fewer(kLogRate, j))}));
    starts.push_back(split(fewer, j, 0, {0, 0.7, 0}));
  }
  return starts;
}

std::vector<Waves> backgroundStarts(const Bins& bins, const Waves& fewer) {
  const Waves sharper = sharpened(bins, fewer);
  const double logCount = std::log(bins.counts.sum() / 4);
  return {with(sharper, {logCount, std::log(3 / bins.window()), timeAt(bins, 0.2)}),
          with(sharper, {logCount, std::log(7 / bins.window()), timeAt(bins, 0.8)})};
}

std::vector<Waves> excessStarts(const Bins& bins, const Waves& fewer, const Vector& expected, int longest, int most) {
  const Vector counted = runningSums(bins.counts);
  const Vector fitted = runningSums(expected);
  std::vector<Stretch> stretches;
  for (int length = 1; length <= std::min(longest, bins.size()); length *= 2) {
    for (int first = 0; first + length <= bins.size(); first += (length + 1) / 2) {
      const double count = counted[first + length] - counted[first];
      const double mean = std::max(fitted[first + length] - fitted[first], 1e-12 * count);
      // Half the deviance that a perfect fit of the stretch's total would remove.
      if (count > mean) stretches.push_back({first, first + length, count * std::log(count / mean) - (count - mean)});
    }
  }
  std::vector<Waves> starts;
  while (std::ssize(starts) < most && !stretches.empty()) {
    const Stretch best = std::ranges::max(stretches, {}, &Stretch::excess);
    const Vector excess = (bins.counts - expected).segment(best.first, best.end - best.first);
    starts.push_back(with(fewer, waveLike(bins, best.first, excess)));
    std::erase_if(stretches, [&](const Stretch& other) { return other.first < best.end && best.first < other.end; });
  }
  return starts;
}

Waves withTwin(const Waves& fewer) {
  int largest = 0;
  fewer.row(kLogCount).maxCoeff(&largest);
  return split(fewer, largest, 0, Eigen::Vector3d::Zero());
}

}  // namespace trajlab::waves
