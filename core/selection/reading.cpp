#include "core/selection/reading.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/numeric/standardiser.hpp"

namespace trajlab {
namespace {

constexpr int kFewLevels = 12, kMostLevels = 101, kVisitsPerLevel = 8;
constexpr double kHeapAtEnd = 0.03, kHeapAnywhere = 0.1;  // as shares of the visits
constexpr int kLeastHeap = 5;
constexpr int kMostWaves = 20, kLeastAttendance = 20;

// How often each distinct value occurs, from the least to the greatest.
std::vector<int> runsOf(const std::vector<double>& sorted) {
  std::vector<int> runs;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i] != sorted[i - 1]) runs.push_back(0);
    ++runs.back();
  }
  return runs;
}

// Beyond the middle 98% by more than its width; and so on the log scale too, or they may be a skewed tail. Where there
// is no such scale, by three times its width.
int wildIn(const std::vector<double>& sorted) {
  const double low = quantileOf(sorted, 0.01), high = quantileOf(sorted, 0.99);
  const bool positive = sorted.front() > 0;
  const double reach = (positive ? 1 : 3) * (high - low);
  const double below = positive ? std::min(low - reach, low * low / high) : low - reach;
  const double above = positive ? std::max(high + reach, high * high / low) : high + reach;
  return static_cast<int>(std::ranges::count_if(sorted, [&](double y) { return y < below || y > above; }));
}

OutcomeKind kindOf(const OutcomeReading& outcome, const Declared& declared, double mean) {
  using enum OutcomeKind;
  if (declared.lower || declared.upper) return censored;
  if (outcome.levels == 2) return binary;
  if (declared.words) return ordinal;
  const bool atEnd = outcome.floor || outcome.ceiling;
  // Counts have a long right tail; scores on a scale do not.
  if (outcome.countable && outcome.floor == 0 && (outcome.most > 3 * mean || !outcome.ordered)) return count;
  if (outcome.ordered && outcome.levels <= kFewLevels) return ordinal;
  if (outcome.ordered && (atEnd || outcome.heaped)) return score;
  return atEnd ? censored : measure;
}

}  // namespace

OutcomeReading readOutcome(const Vector& values, const Declared& declared) {
  const std::vector<double> sorted = sortedValues(values);
  if (sorted.empty()) return {};
  const std::vector<int> runs = runsOf(sorted);
  const Eigen::Map<const Eigen::ArrayXd> seen(sorted.data(), std::ssize(sorted));
  const auto visits = static_cast<double>(sorted.size());
  const auto isHeap = [&](int run, double share) { return run >= kLeastHeap && run >= share * visits; };
  const double mean = seen.mean();
  const auto commonest = std::ranges::max_element(runs);

  OutcomeReading outcome{.least = sorted.front(),
                         .most = sorted.back(),
                         .atLeast = runs.front() / visits,
                         .atMost = runs.back() / visits,
                         .floor = declared.lower,
                         .ceiling = declared.upper,
                         .mode = sorted[std::accumulate(runs.begin(), commonest, 0)],
                         .atMode = *commonest / visits,
                         .skewness = (seen - mean).cube().mean() / std::pow((seen - mean).square().mean(), 1.5),
                         .wild = wildIn(sorted),
                         .wideRange = sorted.front() > 0 && quantileOf(sorted, 0.95) > 2 * quantileOf(sorted, 0.05),
                         .levels = static_cast<int>(runs.size()),
                         .heaped = isHeap(*commonest, kHeapAnywhere),
                         .declared = declared.words || declared.lower || declared.upper};
  if (!declared.lower && !declared.upper) {
    if (isHeap(runs.front(), kHeapAtEnd)) outcome.floor = outcome.least;
    if (isHeap(runs.back(), kHeapAtEnd)) outcome.ceiling = outcome.most;
  }
  outcome.ordered = declared.words || (outcome.levels <= kMostLevels && visits >= kVisitsPerLevel * outcome.levels);
  outcome.countable = !declared.words && outcome.least >= 0 && !outcome.ceiling && (seen == seen.round()).all();
  outcome.kind = kindOf(outcome, declared, mean);
  return outcome;
}

TimeReading readTimes(const Panel& panel) {
  const std::vector<int> attendance = runsOf(sortedValues(panel.time));
  const std::size_t times = attendance.size();
  TimeReading reading{.times = static_cast<int>(times), .visits = panel.visits(), .schedule = times <= kMostWaves};
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i] + 1; visit < panel.first[i + 1]; ++visit)
      reading.repeats |= panel.time[visit] == panel.time[visit - 1];
  for (const Vector& values : panel.outcomes) {
    const std::vector<int> waves =
        values.hasNaN() ? runsOf(sortedValues(values.array().isNaN().select(kNaN, panel.time))) : attendance;
    std::vector<int> visits(panel.subjects());
    for (int i = 0; i < panel.subjects(); ++i)
      visits[i] = static_cast<int>(values.segment(panel.first[i], panel.visitsOf(i)).array().isFinite().count());
    std::erase(visits, 0);
    if (visits.empty()) return {};
    const auto fifth = visits.begin() + std::ssize(visits) / 5;
    std::ranges::nth_element(visits, fifth, std::ranges::greater());
    reading.times = std::min(reading.times, static_cast<int>(waves.size()));
    reading.visits = std::min(reading.visits, *fifth);
    reading.schedule = reading.schedule && waves.size() == times && std::ranges::min(waves) >= kLeastAttendance;
  }
  return reading;
}

std::optional<ConstantBaseline> constantBaselineOf(const Panel& panel, int outcome, const Declared& declared) {
  const double time = panel.time.minCoeff();
  const auto values = panel.outcomes[outcome].array();
  const auto first = panel.time.array() == time && values.isFinite();
  const double value = first.select(values, kInfinity).minCoeff();
  const double next = (panel.time.array() == time).select(kInfinity, panel.time).minCoeff();
  if (value != first.select(values, -kInfinity).maxCoeff() || next == kInfinity) return std::nullopt;
  if (first.count() < std::max(kLeastHeap, panel.subjects() / 2)) return std::nullopt;
  const OutcomeReading later = readOutcome(first.select(kNaN, values), declared);
  if (later.floor == value || later.ceiling == value || later.declared) return std::nullopt;
  return ConstantBaseline{.outcome = outcome, .time = time, .value = value, .next = next};
}

}  // namespace trajlab
