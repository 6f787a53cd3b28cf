// Merged bins follow the same model, so the starts race on a few dozen of them, and only the leaders meet all the data.
#include "core/waves/search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/waves/starts.hpp"

namespace trajlab::waves {
namespace {

constexpr Effort kHeat{.emSteps = 2, .information = Information::expected, .steps = 4, .tolerance = 1e-3};
constexpr Effort kSemifinal{.information = Information::observed, .steps = 20, .tolerance = 1e-4};
constexpr Effort kFinal{.information = Information::observed, .steps = 300, .tolerance = 1e-10};

bool alike(const Waves& a, const Waves& b) {
  for (int j = 0; j < a.cols(); ++j) {
    Eigen::Vector3d apart = a.col(j) - b.col(j);
    apart[kMidpoint] *= std::exp(a(kLogRate, j));
    if (apart.cwiseAbs().maxCoeff() > 0.2) return false;
  }
  return true;
}

// The best few that differ from one another, and whose deviance is within `margin` of the least; best first.
std::vector<Candidate> leaders(std::vector<Candidate> field, int most, double margin) {
  std::ranges::stable_sort(field, {}, &Candidate::deviance);
  std::vector<Candidate> kept;
  for (Candidate& next : field) {
    if (std::ssize(kept) == most || (!kept.empty() && next.deviance > kept[0].deviance + margin)) break;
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

std::vector<Candidate> race(const Bins& coarse, int k, const Candidate& fewer, int randomStarts, int seed) {
  std::vector<Waves> starts = pieceStarts(coarse, k);
  if (k > 1) {
    const Vector expected = expectedCounts(coarse, fewer.waves);
    std::ranges::move(splitStarts(fewer.waves), std::back_inserter(starts));
    std::ranges::move(excessStarts(coarse, fewer.waves, expected, coarse.size() / 4, 3), std::back_inserter(starts));
  }
  for (int start = 0; start < randomStarts; ++start) {
    Random random{seed, k, start};
    starts.push_back(randomStart(coarse, k, random));
  }
  Likelihood likelihood(coarse, k);
  std::vector<Candidate> field;
  field.reserve(starts.size());
  for (const Waves& start : starts) field.push_back(climb(likelihood, start, kHeat));
  field = leaders(std::move(field), static_cast<int>(starts.size() + 1) / 2, kInfinity);
  for (Candidate& runner : field) runner = climb(likelihood, runner.waves, kSemifinal);
  return leaders(std::move(field), 2 + static_cast<int>(starts.size()) / 8, kInfinity);
}

Candidate searchOneMore(const Bins& bins, int k, const Candidate& fewer, int randomStarts, int seed) {
  const Bins coarse = coarsen(bins, 31 + 8 * k);
  std::vector<Candidate> field = race(coarse, k, fewer, randomStarts, seed);
  Likelihood likelihood(bins, k);
  for (Candidate& runner : field) runner.deviance = likelihood.moveTo(runner.waves);
  if (k > 1) {
    // Merged bins hide an outbreak of a few steps.
    const Vector expected = expectedCounts(bins, fewer.waves);
    for (const Waves& start : excessStarts(bins, fewer.waves, expected, 2 * bins.size() / coarse.size(), 1))
      field.push_back(climb(likelihood, start, {.emSteps = 2}));
  }
  const double least = std::ranges::min(field, {}, &Candidate::deviance).deviance;
  field = leaders(std::move(field), 3 + randomStarts / 8, 0.05 * least);
  for (Candidate& runner : field) runner = climb(likelihood, runner.waves, kFinal);
  Candidate best = std::ranges::min(field, {}, &Candidate::deviance);
  if (k > 1 && !(best.deviance <= fewer.deviance)) best = climb(likelihood, withTwin(fewer.waves), kFinal);
  return best;
}

}  // namespace

std::vector<Candidate> searchWaves(const Bins& bins, int most, int randomStarts, int seed) {
  std::vector<Candidate> fits;
  for (int k = 1; k <= most; ++k) {
    Candidate next = searchOneMore(bins, k, k > 1 ? fits.back() : Candidate{}, randomStarts, seed);
    if (!std::isfinite(next.deviance)) break;
    fits.push_back(std::move(next));
  }
  return fits;
}

}  // namespace trajlab::waves
