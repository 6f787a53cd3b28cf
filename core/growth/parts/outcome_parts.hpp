// The routes by which an outcome's visits enter the likelihood.
#pragma once

#include "core/growth/parts/part.hpp"

namespace trajlab {

// The visits that are jointly normal or t, through each subject's Gram matrix.
std::unique_ptr<PartData> gramData(const Panel& panel, const Layout& layout, const Outcome& outcome);

// The same, and quicker, for variances by class and wave with at most one visit a wave and nothing else in the rows.
bool suitsSchedule(const Panel& panel, const Design& design, const Outcome& outcome);
std::unique_ptr<PartData> scheduleData(const Panel& panel, const Layout& layout, const Outcome& outcome);

// The other visits, where there are no random effects: each has a density of its own.
std::unique_ptr<PartData> atomData(const Panel& panel, const Layout& layout, const Outcome& outcome);

// All visits, with one or two random effects integrated out. It refers to the weights, which are by pack.
std::unique_ptr<PartData> integralData(const Panel& panel, std::span<const Lanes> weights, const Layout& layout,
                                       const Outcome& outcome);

}  // namespace trajlab
