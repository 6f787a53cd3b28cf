#include "core/growth/part.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab {

void updateResiduals(const GrowthSpec& spec, const Rows& rows, Matrix slopes, Matrix visits, Matrix& values) {
  if (!spec.residualByClass()) {
    slopes = slopes.rowwise().sum().replicate(1, values.cols()).eval();
    visits = visits.rowwise().sum().replicate(1, values.cols()).eval();
  }
  for (int stratum = 0; stratum < rows.count; ++stratum)
    for (int c = 0; c < values.cols(); ++c) {
      double& value = values(rows.first + stratum, c);
      const double variance = varianceOf(value) * (1 + 2 * slopes(stratum, c) / (visits(stratum, c) + 1e-9));
      // Not quite zero, where the gradient would vanish for good.
      value = std::sqrt(std::max(variance - kVarianceFloor, kVarianceFloor / 100));
    }
}

}  // namespace trajlab
