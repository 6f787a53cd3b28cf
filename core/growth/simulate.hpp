#pragma once

#include "core/growth/layout.hpp"

namespace trajlab {

// The panel with new outcomes drawn from a solution. Times, gaps, covariates and predictors stay.
Panel simulatePanel(Panel panel, const Design& design, const Solution& truth, Random& random);

}  // namespace trajlab
