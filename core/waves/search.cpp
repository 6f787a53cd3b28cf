// Merged bins follow the same model, so the starts race on a few dozen of them, and only the leaders meet all the data.
#include "core/waves/search.hpp"

#include <algorithm>
#include <cmath>

#include "core/waves/starts.hpp"

namespace trajlab::waves {
namespace {

constexpr Effort kHeat{.emSteps = 2, .information = Information::expected, .steps = 4, .tolerance = 1e-3};
constexpr Effort kSemifinal{.information = Information::observed, .steps = 20, .tolerance = 1e-4};
constexpr Effort kFinal{.information = Information::observed, .steps = 300, .tolerance = 1e-10};
constexpr int kFinalists = 3;

bool alike(const Waves& a, const Waves& b) {
  for (int j = 0; j < a.cols(); ++j) {
    Eigen::Vector3d apart = a.col(j) - b.col(j);
    apart[kMidpoint] *= std::exp(a(kLogRate, j));
    if (apart.cwiseAbs().maxCoeff() > 0.2) return false;
  }
  return true;
}

// The best few that differ from one another, best first.
std::vector<Candidate> leaders(std::vector<Candidate> field, int most) {
  std::ranges::stable_sort(field, {}, &Candidate::deviance);
  std::vector<Candidate> kept;
  for (Candidate& next : field) {
    if (std::ssize(kept) == most || !std::isfinite(next.deviance)) break;
    if (std::ranges::none_of(kept, [&](const Candidate& ahead) { return alike(ahead.waves, next.waves); }))
      kept.push_back(std::move(next));
  }
  return kept;
}

Vector expectedCounts(const Bins& bins, const Waves& waves) {
  Likelihood likelihood(bins, static_cast<int>(waves.cols()));
  likelihood.moveTo(waves);
  return likelihood.expectedCounts();
}

// `fewer` holds the leading fits of k - 1 waves, best first: a runner-up may lack just the wave that it needs to win.
std::vector<Waves> startsFor(const Bins& bins, int k, const std::vector<Candidate>& fewer, int randomStarts, int seed) {
  std::vector<Waves> starts = pieceStarts(bins, k);
  for (int rank = 0; rank < std::ssize(fewer); ++rank) {
    const Waves& base = fewer[rank].waves;
    starts.append_range(excessStarts(bins, base, expectedCounts(bins, base), bins.size() / 4, rank == 0 ? 3 : 1));
    if (rank > 0) continue;
    starts.append_range(splitStarts(base));
    starts.append_range(backgroundStarts(bins, base));
  }
  for (int start = 0; start < (k == 1 ? 0 : randomStarts); ++start) {
    Random random{seed, k, start};
    starts.push_back(randomStart(bins, k, random));
  }
  return starts;
}

// A few steps from every start, and more for the better half.
std::vector<Candidate> race(const Bins& bins, int k, const std::vector<Waves>& starts) {
  Likelihood likelihood(bins, k);
  std::vector<Candidate> field;
  field.reserve(starts.size());
  for (const Waves& start : starts) field.push_back(climb(likelihood, start, kHeat));
  field = leaders(std::move(field), static_cast<int>(starts.size() + 1) / 2);
  for (Candidate& runner : field) runner = climb(likelihood, runner.waves, kSemifinal);
  return leaders(std::move(field), 2 + static_cast<int>(starts.size()) / 8);
}

std::vector<Candidate> searchOneMore(const Bins& bins, int k, const std::vector<Candidate>& fewer, int randomStarts,
                                     int seed) {
  const Bins coarse = coarsen(bins, 31 + 8 * k);
  std::vector<Candidate> field = race(coarse, k, startsFor(coarse, k, fewer, randomStarts, seed));
  Likelihood likelihood(bins, k);
  for (Candidate& runner : field) runner.deviance = likelihood.moveTo(runner.waves);
  // Merged bins hide an outbreak of a few steps.
  for (const Candidate& base : fewer) {
    const Vector expected = expectedCounts(bins, base.waves);
    for (const Waves& start : excessStarts(bins, base.waves, expected, 2 * bins.size() / coarse.size(), 1))
      field.push_back(climb(likelihood, start, {.emSteps = 2}));
  }
  field = leaders(std::move(field), kFinalists + randomStarts / 8);
  if (field.empty()) return field;
  const double withinReach = 1.05 * field[0].deviance;
  for (Candidate& runner : field)
    if (runner.deviance <= withinReach || &runner == field.data()) runner = climb(likelihood, runner.waves, kFinal);
  field = leaders(std::move(field), kFinalists);
  if (k > 1 && field[0].deviance > fewer[0].deviance) field[0] = climb(likelihood, withTwin(fewer[0].waves), kFinal);
  return field;
}

}  // namespace

std::vector<Candidate> searchWaves(const Bins& bins, int most, int randomStarts, int seed) {
  std::vector<Candidate> best;
  std::vector<Candidate> field;
  for (int k = 1; k <= most; ++k) {
    field = searchOneMore(bins, k, field, randomStarts, seed);
    if (field.empty()) break;
    best.push_back(field[0]);
  }
  return best;
}

}  // namespace trajlab::waves
