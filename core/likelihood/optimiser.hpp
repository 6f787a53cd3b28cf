#pragma once

#include "core/likelihood/model.hpp"

namespace trajlab {

// Quasi-Newton (BFGS) ascent, which can be paused and taken up again.
class Ascent {
 public:
  // The first guess at the curvature is the outer product of the subjects' scores.
  Ascent(Model& model, Vector start);
  Ascent(Model& model, Vector start, Matrix inverseInformation);

  // Climbs until less than `tolerance` seems left to gain. False if the steps ran out first.
  bool climb(int steps, double tolerance);

  // Searches along a direction. False if nothing is gained.
  bool moveAlong(const Vector& direction);

  const Vector& theta() const { return theta_; }
  const Vector& gradient() const { return gradient_; }
  double logLik() const { return logLik_; }

 private:
  Model* model_;
  Vector theta_;
  Vector gradient_;
  Matrix inverse_;
  double logLik_;
  double lastGain_ = 0;
};

// A gain that is lost in the rounding of a log-likelihood of this size.
double negligibleGain(double logLik);

}  // namespace trajlab
