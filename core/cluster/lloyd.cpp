#include "core/cluster/lloyd.hpp"

#include <cmath>

#include "core/cluster/assign.hpp"

namespace trajlab::cluster {

Centres drawCentres(Space& space, int k, Random& random) {
  Centres centres{space.centreAt(random.weighted(space.weights()))};
  Vector nearest = Vector::Constant(space.size(), kInfinity);
  while (std::ssize(centres) < k) {
    nearest = nearest.cwiseMin(space.costs({centres.back()}, space.size()).transpose());
    centres.push_back(space.centreAt(random.weighted(nearest.cwiseProduct(space.weights()))));
  }
  return centres;
}

std::vector<std::pair<int, int>> fillEmptyClasses(const Vector& ownCosts, int k, Indices& assignment) {
  std::vector<std::pair<int, int>> filled;
  Indices sizes = classSizes(assignment, k);
  for (int c = 0; c < k; ++c) {
    if (sizes[c] > 0) continue;
    int farthest = -1;
    for (int i = 0; i < assignment.size(); ++i)
      if (sizes[assignment[i]] > 1 && (farthest < 0 || ownCosts[i] > ownCosts[farthest])) farthest = i;
    --sizes[assignment[farthest]];
    sizes[c] = 1;
    assignment[farthest] = c;
    filled.emplace_back(c, farthest);
  }
  return filled;
}

Run descend(Space& space, Centres centres, bool balanced, const Effort& effort) {
  // k-Shape's centres do not minimise its inertia, which can therefore rise for good, or cycle.
  constexpr int kPatience = 4;
  const int k = static_cast<int>(centres.size());
  Run best{.centres = centres, .inertia = kInfinity, .converged = false};
  double previous = kInfinity;
  int idle = 0;
  bool refined = balanced;
  for (int step = 0;; ++step) {
    const Matrix costs = space.costs(centres, space.size());
    Indices assignment = assign(costs, balanced);
    const Vector own = assignedCosts(costs, assignment).cwiseProduct(space.weights());
    const double inertia = own.sum();
    const auto reseeded = fillEmptyClasses(own, k, assignment);
    idle = inertia < best.inertia ? 0 : idle + 1;
    if (inertia <= best.inertia) best = {.centres = centres, .inertia = inertia, .converged = false};
    best.converged = std::abs(previous - inertia) <= effort.tolerance * inertia || idle >= kPatience;
    previous = inertia;

    if (best.converged) {
      const auto finer = std::exchange(refined, true) ? std::nullopt : space.refined(centres, assignment);
      if (!finer) return best;
      centres = *finer;
      idle = kPatience;
    } else if (step >= effort.steps) {
      return best;
    } else if (!reseeded.empty()) {
      for (const auto& [c, member] : reseeded) centres[c] = space.centreAt(member);
    } else {
      for (int move = 0; move < effort.moves; ++move) centres = space.moved(centres, space.pull(centres, assignment));
    }
  }
}

}  // namespace trajlab::cluster
