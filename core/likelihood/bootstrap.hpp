#pragma once

#include "core/likelihood/model.hpp"

namespace trajlab {

// One replicate of the bootstrap test: 2 (l₁ - l₀) on data drawn from the smaller fit. Absent if a refit fails.
Figure bootstrapStatistic(const Problem& problem, const Solution& smaller, int seed, int replicate);

}  // namespace trajlab
