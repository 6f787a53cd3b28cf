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

Density poissonDensity(Lanes eta, Lanes y, Lanes minusLogFactorial);
Density bernoulliDensity(Lanes eta, Lanes y);
Density zipDensity(Lanes eta, Lanes zeroLogit, Lanes y, Lanes minusLogFactorial);

// `side` is -1 at the lower bound, 1 at the upper and 0 between. `logScale` turns the density into the user's units.
Density censoredDensity(Lanes eta, Lanes variance, Lanes y, Lanes side, double logScale);

// The expected outcome in the user's units. `second` is the zero-inflation logit, or the inner residual variance.
double expectedOutcome(const Design& design, int outcome, double eta, double second);

}  // namespace trajlab
