#pragma once

#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab::validation {

// A set of values in brief. Percentiles are interpolated, as by R's default.
struct Spread {
  int count = 0;
  Figure mean, sd;
  Figure p5, p25, median, p75, p95;
};

// Values that are not finite are passed over.
Spread spreadOf(std::vector<double> values);

}  // namespace trajlab::validation
