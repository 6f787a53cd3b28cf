#pragma once

#include "core/likelihood/limited_memory.hpp"
#include "core/likelihood/line_search.hpp"

namespace trajlab {

// A first guess at the inverse curvature, from the subjects' scores; see scoreProducts.
Matrix inverseOuterProduct(Model& model, const Vector& theta, int thinning = 1);

// Quasi-Newton (BFGS) ascent, which can be paused and taken up again.
class Ascent {
 public:
  // The first guess at the curvature is the model's metric, with limited memory; or else the outer product of the
  // subjects' scores.
  Ascent(Model& model, Vector start);
  Ascent(Model& model, Vector start, Matrix inverseInformation);

  // Without a model, it moves only by `aim` and `take`.
  Ascent(Vector start, Slope slope, Matrix inverseInformation);

  // Climbs until less than `tolerance` seems left to gain. False if the steps ran out first.
  bool climb(int steps, double tolerance);

  // The two ends of one step: its line, unless so little seems left; and the move, which is false if nothing is gained.
  std::optional<LineSearch> aim(double tolerance) const;
  bool take(const LineSearch& line);

  // Takes a better guess at the curvature, from here on.
  void assume(Matrix inverseInformation);

  // Searches along a direction. False if nothing is gained.
  bool moveAlong(const Vector& direction) { return follow({slope_, direction}); }

  const Vector& theta() const { return theta_; }
  const Vector& gradient() const { return slope_.gradient; }
  double logLik() const { return slope_.logLik; }

 private:
  bool follow(LineSearch line);
  void restart();
  void learn(const Vector& step, const Vector& change);

  Model* model_ = nullptr;
  Vector theta_;
  Slope slope_;
  Matrix inverse_;                       // only its lower triangle is kept up
  std::optional<LimitedMemory> memory_;  // in its place
  double lastGain_ = 0;
  double bound_ = kInfinity;  // on |θ|, past which a limited memory starts afresh
};

}  // namespace trajlab
