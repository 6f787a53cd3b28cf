// The observed information, and the standard errors that follow from it.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/likelihood/model.hpp"

namespace trajlab {

// Rows of the Hessian, by central differences of the analytic gradient.
Matrix hessianRows(Model& model, const Vector& theta, int first, int count);

// S'S, where S has a row for each subject and holds the scores of these models side by side.
Matrix scoreProducts(const std::vector<std::pair<Model*, Vector>>& models);

// An information matrix, split into the directions that the data determine and those that they do not.
class Curvature {
 public:
  explicit Curvature(const Matrix& information);

  bool positiveDefinite() const { return flat_.cols() == 0; }

  // A direction in which the likelihood curves upwards, if θ is a saddle.
  const std::optional<Vector>& escape() const { return escape_; }

  // The inverse information within the determined directions.
  Matrix covariance() const { return root_ * root_.transpose(); }

  // Positive definite whatever the information is, for a Newton step.
  const Matrix& dampedInverse() const { return dampedInverse_; }

  // By the delta method, for the functions whose gradients are the rows. NaN where the data do not determine one.
  Vector standardErrors(const Matrix& jacobian) const;

 private:
  Vector scale_;
  Matrix root_;
  Matrix flat_;
  Matrix dampedInverse_;
  std::optional<Vector> escape_;
};

// The derivatives of a function of θ, by central differences in the first `varied` parameters; the rest are zero.
Matrix jacobianOf(const std::function<Vector(const Vector&)>& function, const Vector& theta, int varied);

// An estimate with its Wald interval and test.
struct Estimate {
  Figure estimate, se, lower, upper, p;
};
Estimate waldEstimate(double estimate, double se);

}  // namespace trajlab
