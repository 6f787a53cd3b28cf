// Barycentre averaging moves a centre's points up and down but never along it, so it stalls with too many points in
// one place and too few in another. The warping paths show what dropping or adding a point would do to the inertia.
#pragma once

#include <span>

#include "core/cluster/space.hpp"

namespace trajlab::cluster {

// For each point of a centre: dropping it, doubling it, and adding one halfway to the next.
inline constexpr int kEditKinds = 3;

// Adds one series' share of each edit's cost. Its path is in time order.
void addEditCosts(Values x, std::span<const Meeting> path, const Vector& centre, double weight, Vector& costs);

// The centre after each pair of a drop and an addition that pays.
Vector edited(const Vector& centre, const Vector& costs);

}  // namespace trajlab::cluster
