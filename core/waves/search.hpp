#pragma once

#include <vector>

#include "core/waves/climb.hpp"

namespace trajlab::waves {

// The best fit found of 1, 2, ... `most` waves. Each is at least as good as the one before, and does not depend on
// `most` or on any other series.
std::vector<Candidate> searchWaves(const Bins& bins, int most, int randomStarts, int seed);

}  // namespace trajlab::waves
