// The search for the best optimum: starts race in heats, and the finalists climb on.
#pragma once

#include <optional>
#include <vector>

#include "core/likelihood/candidate.hpp"
#include "core/likelihood/options.hpp"
#include "core/likelihood/polish.hpp"

namespace trajlab {

// A brief heat has a small sample and early cuts, which is enough for classes that are clear. A whole one has those
// cuts, but no small sample. A wary one has no cuts, since the starts that lead early are those that are about to
// collapse. A late one, for a rugged model, puts off its cuts, and gives many finalists a short trial on the whole
// data.
enum class Pace { brief, whole, full, wary, late };

// One job of the search. Its starts depend on (seed, k, index) alone.
struct Heat {
  Structure structure;
  int index = 0;
  int starts = 0;
  std::optional<Solution> known;  // to start near; otherwise the starts are fresh
  Pace pace = Pace::full;
  double bar = -kInfinity;  // a finalist that is slow, and far below this, is of no use to the search
};

// The size of a brief heat's sample.
int briefSample(int parameters, const SearchOptions& options);

// Runs many starts for a few steps, drops the worse half, and repeats. Returns the distinct finalists, best first.
std::vector<Candidate> runHeat(const Problem& problem, const Heat& heat, const SearchOptions& options = {});

// Climbs from a candidate to an optimum of the whole data in their rough form, in at most so many steps.
Candidate approach(const Problem& problem, const Candidate& candidate, int steps);

// The same, with the exact log-likelihood there.
Candidate refine(const Problem& problem, const Candidate& candidate, int steps);

// Where such a climb begins.
struct Foothold {
  Vector theta;
  Matrix inverseInformation;
  int subjects = 0;
};
Foothold footholdAt(const Problem& problem, const Candidate& candidate);

// From a sample of a vast study, which is too few to judge a tiny class by.
Matrix guessedInverse(const Problem& problem, const Solution& solution);

Slope slopeOfShare(const Problem& problem, const Solution& solution, Share share);

// The same likelihood as a fit with one class fewer. With it among the candidates, l cannot fall as k grows.
Candidate duplicateClass(const Problem& problem, const Candidate& smaller);

// Best first, proper solutions before spurious ones, and those at the same optimum merged. Ties keep their order.
std::vector<Candidate> rank(std::vector<Candidate> candidates, const SearchOptions& options);

}  // namespace trajlab
