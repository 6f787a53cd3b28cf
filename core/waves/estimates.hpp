// What is reported of one fit of one series.
#pragma once

#include <boost/describe/enum.hpp>
#include <optional>
#include <vector>

#include "core/waves/climb.hpp"

namespace trajlab::waves {

// Why the data cannot identify a wave's size.
BOOST_DEFINE_ENUM_CLASS(Doubt, negligible, peaksBefore, peaksAfter, atBound, peakUnsure, imprecise)

// A 95% interval.
struct Interval {
  double lower = 0;
  double upper = 0;
};

struct WaveEstimate {
  double size = 0;
  double rate = 0;
  double midpoint = 0;
  double cases = 0;  // expected in the observed bins
  std::optional<Interval> sizeInterval;
  std::optional<Interval> rateInterval;
  std::optional<Interval> midpointInterval;
  std::optional<Doubt> doubt;
};

struct Estimates {
  bool converged = false;
  double logLik = 0;
  double deviance = 0;
  double dispersion = 0;
  double rmse = 0;
  Figure correlation;
  std::vector<WaveEstimate> waves;
};

// The least variance per case that a series is credited with: 1 for whole counts, next to none for rates.
double leastDispersion(const Bins& bins);

// The log-likelihood of a curve through every count.
double saturatedLogLik(const Bins& bins);

Estimates estimate(const Bins& bins, const Candidate& fit, double saturated);

}  // namespace trajlab::waves
