// Tail areas from Boost.Math, instantiated once. An undefined argument gives NaN.
#pragma once

namespace trajlab {

inline constexpr double kNormal975 = 1.959963984540054;

// P(|Z| > |z|)
double normalTwoSided(double z);

// P(χ² > x)
double chiSquareTail(double x, double freedom);

}  // namespace trajlab
