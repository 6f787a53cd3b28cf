#include "core/likelihood/bootstrap.hpp"

#include <algorithm>
#include <limits>

#include "core/likelihood/search.hpp"

namespace trajlab {
namespace {

constexpr int kHeatStarts = 24;

std::optional<Candidate> bestOf(const Problem& problem, const std::vector<Heat>& heats, std::vector<Candidate> others) {
  std::vector<Candidate> finalists;
  for (const Heat& heat : heats) std::ranges::move(runHeat(problem, heat), std::back_inserter(finalists));
  finalists = rank(std::move(finalists));
  if (!finalists.empty())
    others.push_back(finalists.front().sampled ? refine(problem, finalists.front()) : finalists.front());
  others = rank(std::move(others));
  if (others.empty() || others.front().ending == Ending::collapsed) return std::nullopt;
  return others.front();
}

}  // namespace

Figure bootstrapStatistic(const Problem& problem, const Solution& smaller, int seed, int replicate) {
  Random random{seed, -smaller.k, replicate, -1};
  const auto drawn = problem.simulate(smaller, random);
  const int own = random.below(std::numeric_limits<int>::max());

  std::vector<Heat> heats;
  if (smaller.k > 1) heats.push_back({.structure = smaller.structure(), .seed = own, .starts = kHeatStarts / 2});
  const auto null = bestOf(*drawn, heats, {refine(*drawn, {.solution = smaller})});
  if (!null) return std::nullopt;

  // Too weak a search here would make p too small.
  heats.clear();
  for (int index = 0; index < 3; ++index)
    heats.push_back({.structure = {.k = smaller.k + 1},
                     .seed = own,
                     .index = index,
                     .starts = kHeatStarts,
                     .known = index > 0 ? std::optional(null->solution) : std::nullopt});
  const auto alternative = bestOf(*drawn, heats, {duplicateClass(*drawn, *null)});
  return alternative ? Figure(2 * (alternative->logLik - null->logLik)) : std::nullopt;
}

}  // namespace trajlab
