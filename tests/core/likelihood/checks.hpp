// Checks that every likelihood must pass.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "core/likelihood/model.hpp"

namespace trajlab {

// The gradient is the derivative of the log-likelihood, and the subjects' scores add up to it.
inline void expectConsistentDerivatives(Model& model, const Vector& theta) {
  constexpr double kStep = 1e-5;
  Vector gradient, ignored;
  ASSERT_TRUE(std::isfinite(model.logLik(theta, gradient)));
  const Vector summed = model.scores(theta, 0, model.subjects()).colwise().sum();
  for (int j = 0; j < theta.size(); ++j) {
    const Vector step = kStep * Vector::Unit(theta.size(), j);
    const double numeric = (model.logLik(theta + step, ignored) - model.logLik(theta - step, ignored)) / (2 * kStep);
    EXPECT_NEAR(gradient[j], numeric, 1e-5 * (1 + std::abs(numeric))) << "parameter " << j;
    EXPECT_NEAR(summed[j], gradient[j], 1e-8 * (1 + std::abs(numeric))) << "parameter " << j;
  }
}

// EM reports the log-likelihood that it leaves, and climbs.
inline void expectEmClimbs(Model& model, Vector theta) {
  Vector gradient;
  const double first = model.logLik(theta, gradient);
  EXPECT_NEAR(model.improve(theta), first, 1e-9 * std::abs(first));
  double previous = first;
  for (int round = 0; round < 4; ++round) {
    for (int step = 0; step < 5; ++step) model.improve(theta);
    const double reached = model.logLik(theta, gradient);
    EXPECT_GE(reached, previous - 1e-9 * std::abs(first)) << "round " << round;
    previous = reached;
  }
  EXPECT_GT(previous, first);
}

}  // namespace trajlab
