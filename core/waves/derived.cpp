#include "core/waves/derived.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace trajlab::waves {
namespace {

double logSigmoid(double u) { return std::min(u, 0.0) - std::log1p(std::exp(-std::abs(u))); }

// ln of size · s(u₁) s(-u₀) (1 - e^(u₀ - u₁)), the wave's cases in the step that ends at `time`.
double logCases(const Wave& wave, double time, double step) {
  const double closing = wave.rate * (time - wave.midpoint);
  const double width = wave.rate * step;
  return std::log(-wave.size * std::expm1(-width)) + logSigmoid(closing) + logSigmoid(width - closing);
}

// The growth rate of the wave's new cases.
double growth(const Wave& wave, double time) { return -wave.rate * std::tanh(wave.rate * (time - wave.midpoint) / 2); }

// Empty if the series have too few times in common.
std::vector<double> calendarOf(const std::vector<Curve>& curves) {
  std::vector<double> calendar;
  std::vector<double> merged;
  std::size_t visits = 0;
  for (const Curve& curve : curves) visits += curve.times.size();
  for (const Curve& curve : curves) {
    merged.clear();
    std::ranges::set_union(calendar, curve.times, std::back_inserter(merged));
    calendar.swap(merged);
    if (calendar.size() * curves.size() > 3 * visits) return {};
  }
  return calendar;
}

}  // namespace

Panel deriveSeries(const std::vector<Curve>& curves, const Derivation& derivation) {
  const std::vector<double> calendar = calendarOf(curves);
  std::vector<double> times;
  Panel panel{.first = Indices::Zero(std::ssize(curves) + 1)};
  for (int i = 0; i < std::ssize(curves); ++i) {
    const std::vector<double>& own = curves[i].times;
    const std::vector<double>& source = calendar.empty() ? own : calendar;
    times.insert(times.end(), std::ranges::lower_bound(source, own.front()),
                 std::ranges::upper_bound(source, own.back()));
    panel.first[i + 1] = static_cast<int>(times.size());
  }
  panel.time = Vector::Map(times.data(), std::ssize(times));

  const int k = curves.empty() ? 0 : static_cast<int>(curves[0].waves.size());
  panel.outcomes.assign(derivation.series == Derived::share ? k : 1, Vector(panel.visits()));
  Eigen::ArrayXd cases(k);
  for (int i = 0; i < panel.subjects(); ++i) {
    const std::vector<Wave>& waves = curves[i].waves;
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      const double time = times[visit];
      if (derivation.series == Derived::transmissibility) {
        const double advantage = growth(waves.at(derivation.later), time) - growth(waves.at(derivation.earlier), time);
        panel.outcomes[0][visit] = derivation.generationTime * advantage;
        continue;
      }
      for (int j = 0; j < k; ++j) cases[j] = logCases(waves.at(j), time, curves[i].step);
      const double largest = cases.maxCoeff();
      cases = (cases - largest).exp();
      if (derivation.series == Derived::fitted)
        panel.outcomes[0][visit] = std::exp(largest) * cases.sum();
      else
        for (int j = 0; j < k; ++j) panel.outcomes[j][visit] = cases[j] / cases.sum();
    }
  }
  return panel;
}

}  // namespace trajlab::waves
