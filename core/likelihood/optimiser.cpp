#include "core/likelihood/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/likelihood/information.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {

// The ridge, of about one subject, stands in for curvature that the scores cannot see: a small class, or a variance at
// zero.
Matrix inverseOuterProduct(Model& model, const Vector& theta, int thinning) {
  Matrix outer = scoreProducts({{&model, theta}}, thinning);
  outer.diagonal() = 1.001 * outer.diagonal().array() + 1 + outer.diagonal().mean() / model.subjects();
  return inversePositive(outer).value_or(Matrix::Identity(theta.size(), theta.size()) / model.subjects());
}

Ascent::Ascent(Model& model, Vector start) : Ascent(model, std::move(start), {}) { restart(); }

void Ascent::restart() {
  if (Model::Metric metric = model_->metric()) {
    memory_.emplace(std::move(metric), model_->parameters());
    bound_ = 2 * std::max(1.0, theta_.cwiseAbs().maxCoeff());
  } else {
    inverse_ = inverseOuterProduct(*model_, theta_);
  }
}

Ascent::Ascent(Model& model, Vector start, Matrix inverseInformation)
    : model_(&model),
      theta_(std::move(start)),
      slope_(model.slopeAt(theta_)),
      inverse_(std::move(inverseInformation)) {}

Ascent::Ascent(Vector start, Slope slope, Matrix inverseInformation)
    : theta_(std::move(start)), slope_(std::move(slope)), inverse_(std::move(inverseInformation)) {}

void Ascent::assume(Matrix inverseInformation) {
  inverse_ = std::move(inverseInformation);
  memory_.reset();
  lastGain_ = 0;
}

bool Ascent::climb(int steps, double tolerance) {
  if (!std::isfinite(logLik())) return false;
  for (int step = 0; step < steps; ++step) {
    std::optional<LineSearch> line = aim(tolerance);
    if (!line || !follow(std::move(*line))) return true;
    // θ may run off towards a point that has a near twin, with other signs, which EM goes straight to.
    if (memory_ && theta_.cwiseAbs().maxCoeff() > bound_) {
      model_->improve(theta_);
      slope_ = model_->slopeAt(theta_);
      restart();
    }
  }
  return false;
}

std::optional<LineSearch> Ascent::aim(double tolerance) const {
  tolerance = std::max(tolerance, negligibleGain(logLik()));
  Vector direction =
      memory_ ? memory_->times(gradient()) : Vector(inverse_.selfadjointView<Eigen::Lower>() * gradient());
  // The last gain guards against a curvature that is overestimated on a plateau.
  if (direction.dot(gradient()) / 2 < tolerance && lastGain_ < 10 * tolerance) return std::nullopt;
  return LineSearch(slope_, std::move(direction));
}

bool Ascent::follow(LineSearch line) {
  while (line.open()) line.tell(model_->slopeAt(theta_ + line.trial()));
  return take(line);
}

bool Ascent::take(const LineSearch& line) {
  if (!line.gained()) return false;
  const Vector step = line.step();
  learn(step, gradient() - line.best().gradient);
  if (memory_ && line.bestWasLast()) memory_->follow(*model_);
  theta_ += step;
  lastGain_ = line.best().logLik - logLik();
  slope_ = line.best();
  return true;
}

void Ascent::learn(const Vector& step, const Vector& change) {
  const double curvature = step.dot(change);
  if (!(curvature > 1e-12 * step.norm() * change.norm())) return;
  if (memory_) return memory_->learn(step, change);
  const Vector mapped = inverse_.selfadjointView<Eigen::Lower>() * change;
  const Vector half = ((1 + change.dot(mapped) / curvature) / 2 * step - mapped) / curvature;
  inverse_.selfadjointView<Eigen::Lower>().rankUpdate(half, step);
}

}  // namespace trajlab
