#include "core/likelihood/shared_climb.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/likelihood/optimiser.hpp"

namespace trajlab {
namespace {

// Its coroutines refer to it and to their ascent, so each is awaited at once.
struct Climber {
  SearchCrew& crew;
  Structure structure;
  int shares;
  double priority;

  Future<Slope> slopeAt(const Vector& theta) const {
    return summedSlope(crew, solutionOf(structure, theta), shares, priority);
  }

  // As Ascent::climb, but also true where the likelihood is not finite.
  Future<bool> climb(Ascent* ascent, int steps, double tolerance = 0) const {
    for (int step = 0; step < steps; ++step) {
      std::optional<LineSearch> line = std::isfinite(ascent->logLik()) ? ascent->aim(tolerance) : std::nullopt;
      while (line && line->open()) line->tell(co_await slopeAt(ascent->theta() + line->trial()));
      if (!line || !ascent->take(*line)) co_return true;
    }
    co_return false;
  }

  // A fresh guess at the curvature knows a ridge's sides and not its length, so this goes straight up to the crest.
  Future<Ascent> crestNear(Vector theta, double tolerance) const {
    constexpr int kMostSteps = 12;
    const Future<Matrix> inverse = crew.run<&guessedInverse>(priority, {solutionOf(structure, theta)});
    const Slope slope = co_await slopeAt(theta);
    Ascent ascent(theta, slope, co_await inverse);
    co_await climb(&ascent, kMostSteps, tolerance);
    co_return ascent;
  }

  // A pattern search: leaps on in the direction of the last gain, twice as far, and turns back after a loss.
  Future<Ascent> alongRidge(Ascent ascent, Vector leap) const {
    constexpr int kMostLeaps = 30;
    constexpr double kLongest = 1, kTurn = -0.4, kLeastChange = 1e-4;
    double change = 0.01;
    for (int leaps = 0, idle = 0; leaps < kMostLeaps && idle < 2; ++leaps) {
      leap /= std::max(1.0, leap.norm() / kLongest);
      Ascent landed = co_await crestNear(ascent.theta() + leap, std::min(0.01, std::abs(change)) / 100);
      change = landed.logLik() - ascent.logLik();
      idle = std::abs(change) < kLeastChange ? idle + 1 : 0;
      leap = change > 0 ? Vector(2 * (landed.theta() - ascent.theta())) : Vector(kTurn * leap);
      if (change > 0) ascent = std::move(landed);
    }
    co_return ascent;
  }
};

}  // namespace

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

// Where two classes share a true one, the likelihood has a narrow, curved ridge, along which straight steps crawl.
Future<Candidate> approachInShares(SearchCrew& crew, Candidate candidate, int shares, int steps, double priority) {
  constexpr int kUsualSteps = 18, kSightingSteps = 7;
  const Structure structure = candidate.solution.structure();
  const Climber climber{.crew = crew, .structure = structure, .shares = shares, .priority = priority};
  const Foothold foothold = co_await crew.run<&footholdAt>(priority, {candidate});
  Ascent ascent(foothold.theta, co_await climber.slopeAt(foothold.theta), foothold.inverseInformation);
  const bool arrived = co_await climber.climb(&ascent, kUsualSteps);
  const Vector sighted = ascent.theta();
  if (!arrived && !co_await climber.climb(&ascent, kSightingSteps)) {
    ascent = co_await climber.alongRidge(ascent, 8 * (ascent.theta() - sighted));
    co_await climber.climb(&ascent, steps);
  }
  co_return Candidate{.solution = solutionOf(structure, ascent.theta()),
                      .logLik = ascent.logLik(),
                      .ending = Ending::unfinished,
                      .starts = candidate.starts,
                      .subjects = foothold.subjects,
                      .spurious = candidate.spurious};
}

}  // namespace trajlab
