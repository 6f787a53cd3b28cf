// Right-censored times to an event.
#pragma once

#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab::outcomes {

// By subject; NaN where missing.
struct FollowUp {
  Vector time;
  Vector event;  // 1 for the event, 0 for censoring
};

// The subjects who have both a time and a status, earliest first.
std::vector<int> inTimeOrder(const FollowUp& followUp);

// Where each run of tied times starts in `ordered`, and then its size. Times that differ only by rounding are tied.
std::vector<int> tiesOf(const FollowUp& followUp, const std::vector<int>& ordered);

}  // namespace trajlab::outcomes
