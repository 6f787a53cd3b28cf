// The observed information, and the standard errors that follow from it.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "core/likelihood/candidate.hpp"
#include "core/numeric/distributions.hpp"

namespace trajlab {

inline constexpr double kHessianStep = 1e-5;

// A row for each of `count` parameters from `first` on: the gradient with that one moved by `step`.
Matrix gradientRows(Model& model, const Vector& theta, int first, int count, double step);

// Those rows of the Hessian, by central differences of the analytic gradient.
Matrix hessianRows(Model& model, const Vector& theta, int first, int count);

inline Matrix informationOf(const Matrix& hessian) { return -(hessian + hessian.transpose()) / 2; }

// Whether every eigenvalue exceeds `least`, with the information scaled to a unit diagonal.
bool curvedBy(const Matrix& information, double least);

// S'S, where S has a row for each subject and holds the scores of these models side by side. With `thinning`, it is
// estimated from one block of subjects in so many.
Matrix scoreProducts(const std::vector<std::pair<Model*, Vector>>& models, int thinning = 1);

// Its counterpart for a problem that has a survey: the variance of the total score under the design.
Matrix designProducts(const Problem& problem, const std::vector<std::pair<Model*, Vector>>& models);

// An estimate with its Wald interval and test.
struct Estimate {
  Figure estimate, se, lower, upper, p;
};

// An information matrix, split into the directions that the data determine and those that they do not.
class Curvature {
 public:
  explicit Curvature(const Matrix& information);

  // For whatever is reported. Under a design the covariance is the sandwich, and intervals and tests are Student's.
  explicit Curvature(const Optimum& optimum);

  bool positiveDefinite() const { return flat_.cols() == 0; }

  // A direction in which the likelihood curves upwards, if θ is a saddle.
  const std::optional<Vector>& escape() const { return escape_; }

  // Of θ, within the determined directions.
  Matrix covariance() const;

  // Positive definite whatever the information is, for a Newton step.
  Matrix dampedInverse() const { return dampedInverse_ ? *dampedInverse_ : covariance(); }

  // By the delta method, for the functions whose gradients are the rows. NaN where the data do not determine one.
  Vector standardErrors(const Matrix& jacobian) const;

  // How many standard errors a 95% interval reaches to each side.
  double critical() const { return critical_; }

  Estimate wald(double estimate, double se) const;

 private:
  Vector scale_;
  Matrix root_;  // R, with R'R the covariance
  Matrix flat_;
  std::optional<Matrix> dampedInverse_;  // where it is not the covariance
  std::optional<Vector> escape_;
  double freedom_ = kInfinity;
  double critical_ = kNormal975;
};

// The derivatives of a function of θ, by central differences in the first `varied` parameters; the rest are zero.
Matrix jacobianOf(const std::function<Vector(const Vector&)>& function, const Vector& theta, int varied);

}  // namespace trajlab
