#include "core/transition/schedule.hpp"

#include <algorithm>

namespace trajlab::transition {

Schedule scheduleOf(const Panel& panel) {
  const Vector times = distinctTimes(panel);
  Schedule schedule{.times = {times.begin(), times.end()},
                    .subjects = std::vector<int>(times.size()),
                    .continued = std::vector<int>(times.size() - 1)};
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      const auto wave = std::ranges::lower_bound(schedule.times, panel.time[visit]) - schedule.times.begin();
      ++schedule.subjects[wave];
      if (visit + 1 < panel.first[i + 1] && panel.time[visit + 1] == times[wave + 1]) ++schedule.continued[wave];
    }
  return schedule;
}

}  // namespace trajlab::transition
