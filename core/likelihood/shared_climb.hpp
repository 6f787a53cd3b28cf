// One climb on a vast study, with each pass shared among jobs. A class too many takes a hundred passes, and the other
// workers would wait for them.
#pragma once

#include "core/likelihood/jobs.hpp"

namespace trajlab {

Future<Slope> summedSlope(SearchCrew& crew, Solution solution, int shares, double priority);

// As `approach`, for a problem that is divisible. The shares depend on the data alone.
Future<Candidate> approachInShares(SearchCrew& crew, Candidate candidate, int shares, int steps, double priority);

}  // namespace trajlab
