#include "core/numeric/distributions.hpp"

#include <boost/math/special_functions/beta.hpp>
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

double fTail(double x, double numerator, double denominator) {
  if (std::isnan(x) || !(numerator > 0) || !(denominator > 0)) return kNaN;
  return x <= 0 ? 1 : boost::math::ibeta(denominator / 2, numerator / 2, denominator / (denominator + numerator * x));
}

double studentTwoSided(double t, double freedom) {
  return std::isinf(freedom) ? normalTwoSided(t) : fTail(t * t, 1, freedom);
}

double student975(double freedom) {
  if (!(freedom > 0)) return kNaN;
  if (std::isinf(freedom)) return kNormal975;
  double rest = 0;
  const double x = boost::math::ibeta_inv(freedom / 2, 0.5, 0.05, &rest);
  return std::sqrt(freedom * rest / x);
}

}  // namespace trajlab
