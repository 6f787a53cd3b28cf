#include "core/outcomes/survival.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/distributions.hpp"

namespace trajlab::outcomes {
namespace {

void estimate(SurvivalCurve& curve) {
  double survival = 1, variance = 0, margin = 1;
  for (std::size_t j = 0; j < curve.time.size(); ++j) {
    const double n = curve.atRisk[j], d = curve.events[j];
    survival *= 1 - d / n;
    if (d > 0 && d < n) {
      variance += d / (n * (n - d));
      margin = std::exp(kNormal975 * std::sqrt(variance));
    }
    curve.survival.push_back(survival);
    curve.lower.push_back(survival / margin);
    curve.upper.push_back(std::min(survival * margin, 1.0));
  }
}

// A curve that rests at exactly one half, and falls again later, has its median midway.
Figure halfTime(const std::vector<double>& time, const std::vector<double>& curve, std::size_t size) {
  constexpr double kRounding = 1e-9;
  const auto firstBelow = [&](double level) {
    std::size_t j = 0;
    while (j < size && curve[j] >= level) ++j;
    return j;
  };
  const std::size_t reached = firstBelow(0.5 + kRounding), passed = firstBelow(0.5 - kRounding);
  if (reached == size) return std::nullopt;
  return passed == size ? time[reached] : (time[reached] + time[passed]) / 2;
}

Median medianOf(const SurvivalCurve& curve) {
  const std::size_t size = curve.time.size();
  // A curve at zero has no band.
  const std::size_t banded = size - (size > 0 && curve.survival.back() == 0);
  return {.estimate = halfTime(curve.time, curve.survival, size),
          .lower = halfTime(curve.time, curve.lower, banded),
          .upper = halfTime(curve.time, curve.upper, banded)};
}

}  // namespace

Survival kaplanMeier(const Classes& classes, const FollowUp& followUp) {
  const std::vector<int> ordered = inTimeOrder(followUp);
  const std::vector<int> ties = tiesOf(followUp, ordered);
  Survival survival{.classes = std::vector<ClassSurvival>(classes.count)};
  Vector atRisk = Vector::Zero(classes.count);
  for (const int i : ordered) {
    ClassSurvival& one = survival.classes[classes.assigned[i]];
    atRisk[classes.assigned[i]] = ++one.n;
    one.events += static_cast<int>(followUp.event[i]);
    one.personTime += followUp.time[i];
  }

  Vector expected = Vector::Zero(classes.count);
  Matrix variance = Matrix::Zero(classes.count, classes.count);
  Vector events(classes.count), leaving(classes.count), shares(classes.count);
  for (std::size_t tie = 0; tie + 1 < ties.size(); ++tie) {
    events.setZero();
    leaving.setZero();
    for (int j = ties[tie]; j < ties[tie + 1]; ++j) {
      events[classes.assigned[ordered[j]]] += followUp.event[ordered[j]];
      ++leaving[classes.assigned[ordered[j]]];
    }
    const double n = atRisk.sum(), d = events.sum();
    shares = atRisk / n;
    expected += d * shares;
    const double spread = n > 1 ? d * (n - d) / (n - 1) : 0;
    for (int k = 0; k < classes.count; ++k) {
      for (int l = 0; l < classes.count && spread > 0; ++l)
        variance(l, k) += spread * shares[k] * ((k == l) - shares[l]);
      if (leaving[k] == 0) continue;
      SurvivalCurve& curve = survival.classes[k].curve;
      curve.time.push_back(followUp.time[ordered[ties[tie]]]);
      curve.atRisk.push_back(static_cast<int>(atRisk[k]));
      curve.events.push_back(static_cast<int>(events[k]));
      curve.censored.push_back(static_cast<int>(leaving[k] - events[k]));
    }
    atRisk -= leaving;
  }

  Vector excess(classes.count);
  for (int k = 0; k < classes.count; ++k) {
    ClassSurvival& one = survival.classes[k];
    estimate(one.curve);
    one.median = medianOf(one.curve);
    one.expected = expected[k];
    excess[k] = one.events - expected[k];
  }
  survival.logRank = quadraticTest(TestName::logRank, excess, variance);
  return survival;
}

}  // namespace trajlab::outcomes
