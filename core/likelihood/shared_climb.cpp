#include "core/likelihood/shared_climb.hpp"

#include <cmath>

#include "core/likelihood/optimiser.hpp"

namespace trajlab {

Future<Slope> summedSlope(SearchCrew& crew, Solution solution, int shares, double priority) {
  std::vector<Future<Slope>> parts;
  parts.reserve(shares);
  for (int index = 0; index < shares; ++index)
    parts.push_back(crew.run<&slopeOfShare>(priority, {solution, {.index = index, .of = shares}}));
  Slope total{.logLik = 0, .gradient = Vector::Zero(std::ssize(solution.theta))};
  for (const Slope& part : co_await allOf(parts)) {
    total.logLik += part.logLik;
    total.gradient += part.gradient;
  }
  co_return total;
}

Future<Candidate> approachInShares(SearchCrew& crew, Candidate candidate, int shares, int steps, double priority) {
  const Structure structure = candidate.solution.structure();
  const auto slopeAt = [&](const Vector& theta) {
    return summedSlope(crew, solutionOf(structure, theta), shares, priority);
  };
  const Foothold foothold = co_await crew.run<&footholdAt>(priority, {candidate});
  Ascent ascent(foothold.theta, co_await slopeAt(foothold.theta), foothold.inverseInformation);
  for (int step = 0; step < steps && std::isfinite(ascent.logLik()); ++step) {
    std::optional<LineSearch> line = ascent.aim(0);
    while (line && line->open()) line->tell(co_await slopeAt(ascent.theta() + line->trial()));
    if (!line || !ascent.take(*line)) break;
  }
  co_return Candidate{.solution = solutionOf(structure, ascent.theta()),
                      .logLik = ascent.logLik(),
                      .ending = Ending::unfinished,
                      .starts = candidate.starts,
                      .subjects = foothold.subjects,
                      .spurious = candidate.spurious};
}

}  // namespace trajlab
