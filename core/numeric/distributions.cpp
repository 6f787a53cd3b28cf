#include "core/numeric/distributions.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

#include "core/numeric/types.hpp"

namespace trajlab {

double normalTwoSided(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

double chiSquareTail(double x, double freedom) {
  if (std::isnan(x) || !(freedom > 0)) return kNaN;
  if (std::isinf(x)) return x > 0 ? 0 : 1;
  return x <= 0 ? 1 : boost::math::gamma_q(freedom / 2, x / 2);
}

}  // namespace trajlab
