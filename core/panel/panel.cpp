#include "core/panel/panel.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace trajlab {

Panel selectSubjects(const Panel& panel, const Indices& subjects) {
  Panel selected;
  selected.first = Indices::Zero(subjects.size() + 1);
  std::vector<int> visits;
  for (int i = 0; i < subjects.size(); ++i) {
    for (int visit = panel.first[subjects[i]]; visit < panel.first[subjects[i] + 1]; ++visit) visits.push_back(visit);
    selected.first[i + 1] = static_cast<int>(visits.size());
  }
  selected.time = panel.time(visits);
  for (const Vector& column : panel.outcomes) selected.outcomes.emplace_back(column(visits));
  for (const Vector& column : panel.covariates) selected.covariates.emplace_back(column(visits));
  for (const Vector& column : panel.predictors) selected.predictors.emplace_back(column(subjects));
  return selected;
}

Vector distinctTimes(const Panel& panel) {
  const boost::unordered_flat_set<double> distinct(panel.time.begin(), panel.time.end());
  Vector times(distinct.size());
  std::ranges::copy(distinct, times.data());
  std::sort(times.data(), times.data() + times.size());
  return times;
}

}  // namespace trajlab
