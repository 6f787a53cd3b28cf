#include "core/cluster/features.hpp"

#include <algorithm>
#include <cmath>

#include "core/cluster/series.hpp"

namespace trajlab::cluster {
namespace {

using Array = Eigen::ArrayXd;

int visitsNeeded(Feature feature) {
  using enum Feature;
  if (feature == curvature || feature == autocorrelation) return 3;
  return feature == slope || feature == spread || feature == change || feature == area ? 2 : 1;
}

// The least-squares coefficient of a term that is orthogonal to the lower ones. Standardising would blow a
// coefficient of pure rounding error up to unit variance, so that becomes zero.
double coefficient(const Array& term, const Array& y) {
  const double projection = (term * y).sum();
  return std::abs(projection) <= 1e-13 * (term * y).abs().sum() ? 0 : projection / term.square().sum();
}

Array centred(const Array& x) { return x - x.mean(); }

}  // namespace

double featureOf(Feature feature, Values times, Values values) {
  const int n = static_cast<int>(values.size());
  if (n < visitsNeeded(feature)) return kNaN;
  const Array y = vectorOf(values);
  const Array t = vectorOf(times).array() - times[0];
  switch (feature) {
    case Feature::level:
      return coefficient(Array::Ones(n), y);
    case Feature::slope:
      return coefficient(centred(t), y);
    case Feature::curvature: {
      const Array linear = centred(t);
      const Array square = centred(linear.square());
      return coefficient(square - coefficient(linear, square) * linear, y);
    }
    case Feature::spread:
      return scalingOf(values).sd * std::sqrt(n / (n - 1.0));
    case Feature::first:
      return y[0];
    case Feature::last:
      return y[n - 1];
    case Feature::change:
      return y[n - 1] - y[0];
    case Feature::peak:
      return y.maxCoeff();
    case Feature::peakTime:
      return times[std::ranges::max_element(values) - values.begin()];
    case Feature::area:
      return ((t.tail(n - 1) - t.head(n - 1)) * (y.tail(n - 1) + y.head(n - 1))).sum() / 2;
    case Feature::autocorrelation: {
      const Vector z = zNormalised(values);
      return z.head(n - 1).dot(z.tail(n - 1)) / z.squaredNorm();
    }
  }
  return kNaN;
}

}  // namespace trajlab::cluster
