// Tail areas and quantiles from Boost.Math, instantiated once. An undefined argument gives NaN.
#pragma once

namespace trajlab {

inline constexpr double kNormal975 = 1.959963984540054;

// P(|Z| > |z|)
double normalTwoSided(double z);

// P(χ² > x)
double chiSquareTail(double x, double freedom);

// P(F > x)
double fTail(double x, double numerator, double denominator);

// P(|T| > |t|). Infinite freedom gives the normal.
double studentTwoSided(double t, double freedom);

// The t for which P(|T| > t) = 0.05. Infinite freedom gives the normal.
double student975(double freedom);

}  // namespace trajlab
