#include "core/waves/climb.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/numeric/linear.hpp"

namespace trajlab::waves {
namespace {

// Takes a parameter out of the step where the gradient presses it against a bound.
void holdAtBounds(const Likelihood& likelihood, const Waves& waves, Derivatives& at) {
  for (int p = 0; p < waves.size(); ++p) {
    const bool held =
        at.gradient[p] < 0 ? waves(p) <= likelihood.lower()[p % 3] : waves(p) >= likelihood.upper()[p % 3];
    if (!held) continue;
    at.gradient[p] = 0;
    at.information.row(p).setZero();
    at.information.col(p).setZero();
    at.information(p, p) = 1;
  }
}

void sortByMidpoint(Waves& waves) {
  for (int j = 1; j < waves.cols(); ++j)
    for (int i = j; i > 0 && waves(kMidpoint, i) < waves(kMidpoint, i - 1); --i) waves.col(i).swap(waves.col(i - 1));
}

}  // namespace

Candidate climb(Likelihood& likelihood, const Waves& start, const Effort& effort) {
  Candidate best{.waves = likelihood.bounded(start)};
  best.deviance = likelihood.moveTo(best.waves);
  for (int step = 0; step < effort.emSteps && std::isfinite(best.deviance); ++step) {
    best.waves = likelihood.emStep();
    best.deviance = likelihood.moveTo(best.waves);
  }
  if (!std::isfinite(best.deviance)) return {.waves = start};

  Derivatives at;
  Matrix damped;
  Waves trial;
  Waves units = Waves::Ones(3, start.cols());  // a large move of each parameter is about 1 / its unit
  Vector metric(start.size());                 // about the information if each case's wave were known
  double damping = effort.information == Information::observed ? 1e-4 : 1e-2;
  bool moved = true;
  for (int step = 0; step < effort.steps;) {
    if (std::exchange(moved, false)) {
      likelihood.differentiate(effort.information, at);
      holdAtBounds(likelihood, best.waves, at);
      for (int j = 0; j < start.cols(); ++j) {
        units(kMidpoint, j) = std::exp(best.waves(kLogRate, j)) / 2;
        metric.segment<3>(3 * j) = std::exp(best.waves(kLogCount, j)) * units.col(j).cwiseAbs2();
      }
    }
    damped = at.information;
    damped.diagonal() += damping * metric;
    const auto direction = solvePositive(damped, at.gradient);
    if (!direction) {
      damping = std::max(4 * damping, 1e-3);
      if (damping > 1e12) break;
      continue;
    }
    ++step;
    const auto move = Waves::Map(direction->data(), 3, start.cols());
    const double promised = at.gradient.dot(direction->col(0));
    // The second term is the deviance's rounding error.
    best.converged = promised <= effort.tolerance * best.deviance + 1e-13 * likelihood.total();
    if (best.converged) break;
    const double length = move.cwiseProduct(units).cwiseAbs().maxCoeff();
    trial = likelihood.bounded(best.waves + move / std::max(1.0, length));
    const double deviance = likelihood.moveTo(trial);
    const double gained = (best.deviance - deviance) * std::max(1.0, length) / promised;
    moved = gained > 0;
    if (moved) {
      best.waves.swap(trial);
      best.deviance = deviance;
    }
    damping = gained > 0.5 ? std::max(damping / 5, 1e-12) : gained > 0.2 ? damping : std::max(5 * damping, 1e-6);
  }
  sortByMidpoint(best.waves);
  return best;
}

}  // namespace trajlab::waves
