// Where searches for k waves begin.
#pragma once

#include <vector>

#include "core/numeric/random.hpp"
#include "core/waves/likelihood.hpp"

namespace trajlab::waves {

// A wave for each of k pieces of the window: of equal count, and of equal length.
std::vector<Waves> pieceStarts(const Bins& bins, int k);

Waves randomStart(const Bins& bins, int k, Random& random);

// Each of the waves split into an earlier and a later one, and into a sharp and a broad one.
std::vector<Waves> splitStarts(const Waves& fewer);

// The waves made sharper and brought into the window, over a broad one that lies early or late.
std::vector<Waves> backgroundStarts(const Bins& bins, const Waves& fewer);

// The waves with one more, at each of the `most` separate stretches of up to `longest` bins whose counts most
// exceed those expected.
std::vector<Waves> excessStarts(const Bins& bins, const Waves& fewer, const Vector& expected, int longest, int most);

// The same curve with one more wave: the largest is cut into equal halves.
Waves withTwin(const Waves& fewer);

}  // namespace trajlab::waves
