// Assignment rules. `costs` has a row for each class and a column for each series; classes count from 0.
#pragma once

#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab::cluster {

Indices assignNearest(const Matrix& costs);

// The cheapest assignment with class sizes ⌊N/k⌋ or ⌈N/k⌉, exactly.
Indices assignBalanced(const Matrix& costs);

inline Indices assign(const Matrix& costs, bool balanced) {
  return balanced ? assignBalanced(costs) : assignNearest(costs);
}

// What to add to each class's costs so that the nearest class is the one that a balanced assignment gave.
Vector balancingOffsets(const Matrix& costs, const Indices& assignment);

// Each series' cost in its own class.
Vector assignedCosts(const Matrix& costs, const Indices& assignment);

Indices classSizes(const Indices& assignment, int k);

std::vector<Indices> membersByClass(const Indices& assignment, int k);

}  // namespace trajlab::cluster
