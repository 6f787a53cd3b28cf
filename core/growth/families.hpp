// Each family's log-density and its derivatives, for a pack of observations. η is the linear predictor.
#pragma once

#include "core/growth/design.hpp"
#include "core/numeric/lanes.hpp"

namespace trajlab {

struct Density {
  Lanes log;
  Lanes slope, curvature;              // ∂/∂η, and the information on η that the M step uses
  Lanes secondSlope, secondCurvature;  // the same for the zero-inflation logit; for ln σ², the slope alone
};

struct Logistic {
  Lanes probability;  // 1 / (1 + e⁻ˣ)
  Lanes variance;     // p (1 - p)
  Lanes softplus;     // ln(1 + eˣ)
};

inline Logistic logistic(Lanes x) {
  const Lanes small = exp(min(x, -x));
  const Lanes large = 1 / (1 + small);
  return {.probability = x > 0 ? large : small * large,
          .variance = small * large * large,
          .softplus = max(x, Lanes{}) + log(1 + small)};
}

// Each of these fills the fields that its family has.

inline void poissonDensity(Lanes eta, Lanes y, Lanes minusLogFactorial, Density& density) {
  eta = min(eta, broadcast(100));
  density.curvature = exp(eta);
  density.log = y * eta - density.curvature + minusLogFactorial;
  density.slope = y - density.curvature;
}

inline void bernoulliDensity(Lanes eta, Lanes y, Density& density) {
  const auto [probability, variance, softplus] = logistic(eta);
  density.log = y * eta - softplus;
  density.slope = y - probability;
  density.curvature = variance;
}

// Turns a Poisson density into a zero-inflated one, where `extra` is logistic(ζ). P(0) = (e^ζ + e^-λ) / (1 + e^ζ),
// and a zero is an extra one with probability logistic(ζ + λ).
inline void inflateZeros(Lanes zeta, const Logistic& extra, Lanes y, bool anyZeros, Density& density) {
  density.secondSlope = -extra.probability;
  density.secondCurvature = extra.variance;
  if (anyZeros) {
    const Lanes odds = zeta + density.curvature;
    const Lanes small = exp(min(odds, -odds));
    const Lanes large = 1 / (1 + small);
    const Lanes counted = y > 0 ? broadcast(1) : odds > 0 ? small * large : large;
    density.log = y > 0 ? density.log : max(zeta, density.log) + log(1 + small);
    density.slope *= counted;
    density.curvature *= counted;
    density.secondSlope += 1 - counted;
  }
  density.log -= extra.softplus;
}

// The normal's mass at and beyond a bound. `side` is -1 for the lower bound and 1 for the upper.
void tailDensity(Lanes eta, Lanes variance, Lanes bound, Lanes side, Density& density);

// The expected outcome in the user's units. `second` is the zero-inflation logit, or the inner residual variance.
double expectedOutcome(const Design& design, int outcome, double eta, double second);

}  // namespace trajlab
