#include "core/growth/families.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace trajlab {
namespace {

constexpr double kLogRootTwoPi = 0.9189385332046728;

double normalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
double normalPdf(double z) { return std::exp(-z * z / 2 - kLogRootTwoPi); }

// E (Z - z)+
double expectedExcess(double z) { return normalPdf(z) - z * normalCdf(-z); }

// Mills' ratio R(x) = Φ(-x) / φ(x) for x ≥ 0. (x + 4) R(x) is smooth in t = (x - 4) / (x + 4) on [-1, 1], so its
// Chebyshev interpolant, computed once and kept as powers of t, is good to 1e-13.
constexpr int kMillsTerms = 20;

std::array<double, kMillsTerms> millsPolynomial() {
  const auto exact = [](double x) {
    if (x < 5) return normalCdf(-x) / normalPdf(x);
    double fraction = x;  // Laplace's continued fraction
    for (int n = 100; n > 0; --n) fraction = x + n / fraction;
    return 1 / fraction;
  };
  std::array<double, kMillsTerms> powers{}, chebyshev{1}, previous{0, 1};
  for (int n = 0; n < kMillsTerms; ++n) {
    double coefficient = 0;
    for (int node = 0; node < kMillsTerms; ++node) {
      const double angle = std::numbers::pi * (node + 0.5) / kMillsTerms;
      const double x = 4 * (1 + std::cos(angle)) / (1 - std::cos(angle));
      coefficient += (n == 0 ? 1.0 : 2.0) / kMillsTerms * (x + 4) * exact(x) * std::cos(n * angle);
    }
    for (int j = 0; j < kMillsTerms; ++j) {
      powers[j] += coefficient * chebyshev[j];
      previous[j] = (j > 0 ? 2 * chebyshev[j - 1] : 0) - previous[j];
    }
    std::swap(chebyshev, previous);
  }
  return powers;
}

Lanes millsRatio(Lanes x) {
  static const std::array<double, kMillsTerms> powers = millsPolynomial();
  const Lanes reciprocal = 1 / (x + 4);
  const Lanes t = (x - 4) * reciprocal;
  Lanes value = broadcast(powers.back());
  for (int j = kMillsTerms - 2; j >= 0; --j) value = value * t + powers[j];
  return value * reciprocal;
}

}  // namespace

void tailDensity(Lanes eta, Lanes variance, Lanes bound, Lanes side, Density& density) {
  const Lanes reciprocal = 1 / sqrt(variance);
  const Lanes z = side * (eta - bound) * reciprocal;
  const Lanes logPdf = -z * z / 2 - kLogRootTwoPi;
  // Φ(-|z|) = φ(z) R(|z|), which stays exact on the log scale however far out z lies.
  const Lanes ratio = millsRatio(max(z, -z));
  const Lanes pdf = exp(logPdf);
  const Lanes rest = z < 0 ? ratio : 1 - pdf * ratio;
  const Lanes hazard = (z < 0 ? broadcast(1) : pdf) / rest;  // φ(z) / Φ(z)
  density.log = log(rest) + (z < 0 ? logPdf : Lanes{});
  density.slope = side * hazard * reciprocal;
  density.curvature = reciprocal * reciprocal * min(max(hazard * (hazard + z), Lanes{}), broadcast(1));
  density.secondSlope = -hazard * z / 2;
}

double expectedOutcome(const Design& design, int outcome, double eta, double second) {
  const OutcomeSpec& spec = design.spec.outcomes[outcome];
  if (spec.family == Family::poisson) return std::exp(eta);
  if (spec.family == Family::zip) return std::exp(eta) / (1 + std::exp(second));
  if (spec.family == Family::bernoulli) return 1 / (1 + std::exp(-eta));
  const auto [centre, scale] = design.scaling.outcomes[outcome];
  const double mean = centre + scale * eta;
  if (spec.family == Family::normal) return mean;
  const double sd = scale * std::sqrt(second);
  return std::clamp(mean + (spec.lower ? sd * expectedExcess((mean - *spec.lower) / sd) : 0) -
                        (spec.upper ? sd * expectedExcess((*spec.upper - mean) / sd) : 0),
                    spec.lower.value_or(-kInfinity), spec.upper.value_or(kInfinity));
}

}  // namespace trajlab
