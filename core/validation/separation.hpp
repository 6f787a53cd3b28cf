// How well any classes are separated, by one distance that favours no method: the Euclidean, on a common grid.
#pragma once

#include "core/panel/panel.hpp"

namespace trajlab::validation {

struct Separation {
  Figure silhouette;
  Figure dunn;       // the least distance between two classes, over the largest within one
  int subjects = 0;  // behind the figures: all who have a label, or a seeded sample of bounded size
};

// One for each classification of the subjects. Labels count from 1; a subject with any 0 is passed over.
// `categories` has the number for each outcome, or 0 for a measurement.
std::vector<Separation> separationOf(const Panel& panel, const std::vector<int>& categories,
                                     const std::vector<Indices>& classifications, int seed);

}  // namespace trajlab::validation
