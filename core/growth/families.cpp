#include "core/growth/families.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trajlab {
namespace {

constexpr double kLogRootTwoPi = 0.9189385332046728;

struct Logistic {
  Lanes probability;  // 1 / (1 + e⁻ˣ)
  Lanes variance;     // p (1 - p)
  Lanes softplus;     // ln(1 + eˣ)
};

Logistic logistic(Lanes x) {
  const Lanes small = exp(min(x, -x));
  const Lanes large = 1 / (1 + small);
  return {.probability = x > 0 ? large : small * large,
          .variance = small * large * large,
          .softplus = max(x, Lanes{}) + log(1 + small)};
}

double normalCdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
double normalPdf(double z) { return std::exp(-z * z / 2 - kLogRootTwoPi); }

// Far out, where Φ underflows, by its asymptotic series.
double logNormalCdf(double z) {
  if (z > -30) return std::log(normalCdf(z));
  const double r = 1 / (z * z);
  return -z * z / 2 - kLogRootTwoPi - std::log(-z) + std::log1p(r * (-1 + r * (3 + r * (-15 + r * 105))));
}

// E (Z - z)+
double expectedExcess(double z) { return normalPdf(z) - z * normalCdf(-z); }

}  // namespace

Density poissonDensity(Lanes eta, Lanes y, Lanes minusLogFactorial) {
  eta = min(eta, broadcast(100));
  const Lanes mean = exp(eta);
  return {.log = y * eta - mean + minusLogFactorial, .slope = y - mean, .curvature = mean};
}

Density bernoulliDensity(Lanes eta, Lanes y) {
  const auto [probability, variance, softplus] = logistic(eta);
  return {.log = y * eta - softplus, .slope = y - probability, .curvature = variance};
}

// P(0) = (e^ζ + e^-λ) / (1 + e^ζ), and a zero is an extra one with probability logistic(ζ + λ).
Density zipDensity(Lanes eta, Lanes zeroLogit, Lanes y, Lanes minusLogFactorial) {
  const Density count = poissonDensity(eta, y, minusLogFactorial);
  const Logistic prior = logistic(zeroLogit);
  const Lanes odds = zeroLogit + count.curvature;
  const Lanes small = exp(min(odds, -odds));
  const Lanes large = 1 / (1 + small);
  const Lanes counted = y > 0 ? broadcast(1) : odds > 0 ? small * large : large;
  return {.log = (y > 0 ? count.log : max(zeroLogit, count.log) + log(1 + small)) - prior.softplus,
          .slope = counted * count.slope,
          .curvature = counted * count.curvature,
          .secondSlope = 1 - counted - prior.probability,
          .secondCurvature = prior.variance};
}

Density censoredDensity(Lanes eta, Lanes variance, Lanes y, Lanes side, double logScale) {
  const Lanes reciprocal = 1 / sqrt(variance);
  const Lanes u = (y - eta) * reciprocal;
  Density density{.log = log(reciprocal) - u * u / 2 - (kLogRootTwoPi + logScale),
                  .slope = u * reciprocal,
                  .curvature = reciprocal * reciprocal,
                  .secondSlope = (u * u - 1) / 2};
  for (int lane = 0; lane < kLanes; ++lane) {
    if (side[lane] == 0) continue;
    const double z = -side[lane] * u[lane];
    const double logTail = logNormalCdf(z);
    const double mills = std::exp(-z * z / 2 - kLogRootTwoPi - logTail);
    density.log[lane] = logTail;
    density.slope[lane] = side[lane] * mills * reciprocal[lane];
    density.curvature[lane] *= std::clamp(mills * (mills + z), 0.0, 1.0);
    density.secondSlope[lane] = -mills * z / 2;
  }
  return density;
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
