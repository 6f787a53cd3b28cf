#pragma once

#include <Eigen/Core>
#include <limits>
#include <optional>

namespace trajlab {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using Indices = Eigen::VectorXi;

// A reported figure. JavaScript sees null when it is absent or not finite.
using Figure = std::optional<double>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

}  // namespace trajlab
