// How far the observations lie from their classes' curves, in a panel of one outcome.
#pragma once

#include "core/panel/panel.hpp"
#include "core/validation/spread.hpp"

namespace trajlab::validation {

struct WeightedErrors {
  Figure absolute;  // Σ P |y - curve| over classes and observations, divided by the number of observations
  Figure squared;
};

// `curves` has each class's values by visit, or a single one that holds at every visit. `weights` has each class's
// posterior by visit if `byVisit`, or else by subject; without any, the one curve is each subject's own class's.
WeightedErrors weightedErrors(const Panel& panel, const std::vector<Vector>& curves, const std::vector<Vector>& weights,
                              bool byVisit);

// One class over time. Visits at irregular times are put into bins, each at the mean of its times.
struct Course {
  std::vector<double> times;
  std::vector<Spread> values;
};

// Of the outcome less `fitted`, or of the outcome itself if that is empty. Labels count from 1, and are by visit if
// `byVisit`, or else by subject.
std::vector<Course> coursesOf(const Panel& panel, const Vector& fitted, const Indices& labels, int k, bool byVisit);

}  // namespace trajlab::validation
