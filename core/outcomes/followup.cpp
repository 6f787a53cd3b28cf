#include "core/outcomes/followup.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab::outcomes {

std::vector<int> inTimeOrder(const FollowUp& followUp) {
  std::vector<int> subjects;
  for (int i = 0; i < followUp.time.size(); ++i)
    if (!std::isnan(followUp.time[i] + followUp.event[i])) subjects.push_back(i);
  std::ranges::stable_sort(subjects, {}, [&](int i) { return followUp.time[i]; });
  return subjects;
}

std::vector<int> tiesOf(const FollowUp& followUp, const std::vector<int>& ordered) {
  std::vector<int> starts;
  for (int i = 0; i < std::ssize(ordered); ++i)
    if (i == 0 || followUp.time[ordered[i]] > followUp.time[ordered[starts.back()]] * (1 + 1e-9)) starts.push_back(i);
  starts.push_back(static_cast<int>(ordered.size()));
  return starts;
}

}  // namespace trajlab::outcomes
