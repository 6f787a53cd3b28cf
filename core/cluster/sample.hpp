#pragma once

#include "core/cluster/space.hpp"

namespace trajlab::cluster {

// A weighted sample whose inertia estimates the whole set's. Series far from the mean are likelier to be drawn, so a
// rare, distant class is not missed. With `evenly`, all are equally likely and weigh alike.
Members searchSample(const Series& series, int size, int seed, bool evenly);

// A simple random sample, in rising order.
Indices simpleSample(int total, int size, int seed);

}  // namespace trajlab::cluster
