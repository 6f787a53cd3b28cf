// How far two classifications of the same units agree.
#pragma once

#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab::validation {

struct Agreement {
  int units = 0;                        // that have both labels
  std::vector<std::vector<int>> table;  // the first classification in rows
  Figure adjustedRand;                  // undefined when both put all units together, or both keep all apart
  Figure matched;                       // the share that agree under the best pairing of rows with columns
  std::vector<Figure> jaccard;          // of each row with the column most like it; undefined for an empty row
};

// Labels count from 1; a unit with a 0 is passed over.
Agreement agreementOf(const Indices& first, const Indices& second, int rows, int columns);

}  // namespace trajlab::validation
