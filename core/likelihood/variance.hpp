#pragma once

namespace trajlab {

// Of the outcome's variance. σ² = floor + value², so that a variance at zero is an ordinary optimum.
inline constexpr double kVarianceFloor = 1e-7;

inline double varianceOf(double value) { return kVarianceFloor + value * value; }

}  // namespace trajlab
