#pragma once

#include <boost/random/normal_distribution.hpp>
#include <boost/random/splitmix64.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <initializer_list>

#include "core/numeric/types.hpp"

namespace trajlab {

// A stream named by a key such as (seed, k, start), so that no draw depends on how jobs are spread over workers.
class Random {
 public:
  Random(std::initializer_list<int> key) : engine(0) {
    for (const int part : key) engine.seed(engine() ^ static_cast<std::uint32_t>(part));
  }

  double uniform() { return boost::random::uniform_01<double>()(engine); }
  double normal() { return boost::random::normal_distribution<double>()(engine); }
  int below(int count) { return boost::random::uniform_int_distribution<int>(0, count - 1)(engine); }

  // An index drawn in proportion to the weights, or uniformly when they are all zero.
  int weighted(const Eigen::Ref<const Vector>& weights) {
    double rest = uniform() * weights.sum();
    for (int i = 0; i < weights.size(); ++i) {
      rest -= weights[i];
      if (rest < 0) return i;
    }
    return below(static_cast<int>(weights.size()));
  }

  // `count` distinct indices below `total`, in rising order (selection sampling).
  Indices sample(int total, int count) {
    Indices chosen(count);
    for (int i = 0, found = 0; found < count; ++i)
      if (below(total - i) < count - found) chosen[found++] = i;
    return chosen;
  }

  boost::random::splitmix64 engine;
};

}  // namespace trajlab
