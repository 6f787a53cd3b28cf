#pragma once

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <vector>

#include "core/numeric/random.hpp"
#include "core/waves/derived.hpp"
#include "core/waves/series.hpp"

namespace trajlab::waves {

inline double cumulative(const std::vector<Wave>& waves, double time) {
  double total = 0;
  for (const Wave& wave : waves) total += wave.size / (1 + std::exp(-wave.rate * (time - wave.midpoint)));
  return total;
}

inline Vector days(int count) { return Vector::LinSpaced(count, 1, count); }

inline Vector expectedCases(const std::vector<Wave>& waves, int count) {
  return days(count).unaryExpr([&](double day) { return cumulative(waves, day) - cumulative(waves, day - 1); });
}

// Counts whose variance is `dispersion` times their mean.
inline Vector drawCases(const Vector& expected, double dispersion, Random& random) {
  Vector counts(expected.size());
  for (int i = 0; i < counts.size(); ++i) {
    double mean = expected[i];
    if (dispersion > 1)
      mean = boost::random::gamma_distribution<double>(mean / (dispersion - 1), dispersion - 1)(random.engine);
    counts[i] = mean > 0 ? boost::random::poisson_distribution<int, double>(mean)(random.engine) : 0;
  }
  return counts;
}

inline SeriesWaves fitDaily(const Vector& counts, std::vector<int> k) {
  const int size = static_cast<int>(counts.size());
  const Panel panel{.first = Indices{{0, size}}, .time = days(size), .outcomes = {counts}};
  return fitWaves(panel, {.k = std::move(k), .randomStarts = 2, .seed = 1})[0];
}

}  // namespace trajlab::waves
