// The Poisson likelihood of logistic waves on binned counts that the window cuts off.
#pragma once

#include "core/waves/bins.hpp"

namespace trajlab::waves {

// One column a wave. Its count is the number expected in the observed bins, which the data fixes even where the
// size is loose: size = count / (the wave's mass in those bins).
using Waves = Eigen::Matrix3Xd;
enum Parameter { kLogCount, kLogRate, kMidpoint };

enum class Information { expected, observed };

// Of the log-likelihood, with the parameters wave by wave.
struct Derivatives {
  Vector gradient;
  Matrix information;
};

class Likelihood {
 public:
  Likelihood(const Bins& bins, int waves);

  // Moves to these waves, and gives their deviance: infinite if one has no mass in the observed bins.
  double moveTo(const Waves& waves);

  // The rest describe the waves last moved to.
  void differentiate(Information kind, Derivatives& into);
  Waves emStep();
  Vector expectedCounts() const { return mean_.head(bins_); }
  // ln size of a wave, and its gradient in the wave's parameters.
  double logSize(int wave) const;
  Eigen::Vector3d logSizeGradient(int wave) const;
  // ∂μ / ∂parameter, a row for each bin; `differentiate` fills it.
  auto jacobian() const { return jacobian_.topRows(bins_); }

  double total() const { return total_; }
  const Eigen::Vector3d& lower() const { return lower_; }
  const Eigen::Vector3d& upper() const { return upper_; }
  Waves bounded(const Waves& waves) const;

 private:
  void fillJacobian();
  void subtractSecondDerivatives(Matrix& information);

  int bins_;
  int padded_;
  double total_;
  double saturated_;  // Σ y ln y - y
  Eigen::Vector3d lower_;
  Eigen::Vector3d upper_;
  Waves waves_;
  Vector observedMass_;
  Matrix massSlopes_;  // of ln(observed mass), by ln rate and by midpoint
  // By edge or by bin, padded to whole lanes; matrices have a column for each wave or parameter.
  Vector edges_;
  Vector counts_;
  Vector seen_;
  Matrix passed_;  // s(u)
  Matrix toCome_;  // s(-u)
  Matrix mass_;    // in the observed part of each bin
  Matrix jacobian_;
  Vector mean_;
  Vector excess_;  // y / μ - 1
  Vector scratch_;
  Vector weights_;
};

}  // namespace trajlab::waves
