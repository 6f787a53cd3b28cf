// Whether a panel's times form waves.
#pragma once

#include "core/panel/panel.hpp"

namespace trajlab::transition {

struct Schedule {
  std::vector<double> times;   // distinct and rising
  std::vector<int> subjects;   // seen at each time
  std::vector<int> continued;  // seen at each time and at the next one too
};

// For a panel with one visit per subject and time.
Schedule scheduleOf(const Panel& panel);

}  // namespace trajlab::transition
