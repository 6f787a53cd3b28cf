// The one Lloyd loop, for any distance and either assignment rule.
#pragma once

#include "core/cluster/space.hpp"
#include "core/numeric/random.hpp"

namespace trajlab::cluster {

struct Run {
  Centres centres;
  double inertia;
  bool converged;
};

struct Effort {
  int steps;
  int moves;         // of the centres, between two assignments
  double tolerance;  // a step that gains less than this share of the inertia ends the run
};

// Centres as k-means++ draws them: each a series, the likelier the farther it is from those before.
Centres drawCentres(Space& space, int k, Random& random);

// Gives each empty class the farthest series that another can spare, and returns the pairs of class and series.
std::vector<std::pair<int, int>> fillEmptyClasses(const Vector& ownCosts, int k, Indices& assignment);

// The best iterate from these centres.
Run descend(Space& space, Centres centres, bool balanced, const Effort& effort);

}  // namespace trajlab::cluster
