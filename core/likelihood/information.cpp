#include "core/likelihood/information.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/distributions.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {
namespace {

// Of the information scaled to a unit diagonal.
constexpr double kFlatEigenvalue = 1e-6;

using Function = std::function<Vector(const Vector&)>;

// A row for each of `count` parameters from `first` on: the function's values with that one moved by `step`.
Matrix valuesBeside(const Function& function, const Vector& theta, int first, int count, double step) {
  Matrix rows;
  for (int j = 0; j < count; ++j) {
    const Vector values = function(theta + step * Vector::Unit(theta.size(), first + j));
    if (j == 0) rows.resize(count, values.size());
    rows.row(j) = values;
  }
  return rows;
}

Matrix centralDifferences(const Function& function, const Vector& theta, int first, int count, double step) {
  const Matrix above = valuesBeside(function, theta, first, count, step);
  return (above - valuesBeside(function, theta, first, count, -step)) / (2 * step);
}

Function gradientOf(Model& model) {
  return [&model](const Vector& theta) { return model.slopeAt(theta).gradient; };
}

// Hands these models' scores, side by side, to `use(block, first)`.
template <class Use>
void forScoreBlocks(const std::vector<std::pair<Model*, Vector>>& models, int width, Use use, int thinning = 1) {
  const int subjects = models.front().first->subjects();
  constexpr int kBlock = 4 * Model::kScoreBlock;
  for (int first = 0; first < subjects; first += thinning * kBlock) {
    Matrix block(std::min(kBlock, subjects - first), width);
    for (int column = 0; const auto& [model, theta] : models) {
      block.middleCols(column, theta.size()) = model->scores(theta, first, static_cast<int>(block.rows()));
      column += static_cast<int>(theta.size());
    }
    use(block, first);
  }
}

int widthOf(const std::vector<std::pair<Model*, Vector>>& models) {
  int width = 0;
  for (const auto& [model, theta] : models) width += model->parameters();
  return width;
}

}  // namespace

Matrix gradientRows(Model& model, const Vector& theta, int first, int count, double step) {
  return valuesBeside(gradientOf(model), theta, first, count, step);
}

Matrix hessianRows(Model& model, const Vector& theta, int first, int count) {
  return centralDifferences(gradientOf(model), theta, first, count, kHessianStep);
}

bool curvedBy(const Matrix& information, double least) {
  return cholesky(information - Matrix(least * information.diagonal().cwiseMax(1).asDiagonal())).has_value();
}

Matrix jacobianOf(const std::function<Vector(const Vector&)>& function, const Vector& theta, int varied) {
  Matrix jacobian = Matrix::Zero(function(theta).size(), theta.size());
  if (varied > 0) jacobian.leftCols(varied) = centralDifferences(function, theta, 0, varied, 1e-4).transpose();
  return jacobian;
}

Matrix scoreProducts(const std::vector<std::pair<Model*, Vector>>& models, int thinning) {
  const int width = widthOf(models);
  Matrix products = Matrix::Zero(width, width);
  double seen = 0;
  const auto add = [&](const Matrix& block, int) {
    addProducts(block, products);
    seen += static_cast<double>(block.rows());
  };
  forScoreBlocks(models, width, add, thinning);
  products *= models.front().first->subjects() / seen;
  return products.selfadjointView<Eigen::Lower>();
}

Matrix designProducts(const Problem& problem, const std::vector<std::pair<Model*, Vector>>& models) {
  const int width = widthOf(models);
  const Indices seating = problem.seating();
  DesignVariance variance(*problem.survey(), width);
  forScoreBlocks(models, width,
                 [&](const Matrix& block, int first) { variance.add(block, seating.segment(first, block.rows())); });
  return variance.total();
}

Curvature::Curvature(const Matrix& information)
    : scale_(information.diagonal().cwiseMax(1).cwiseSqrt().cwiseInverse()) {
  const int size = static_cast<int>(information.rows());
  Matrix scaled = scale_.asDiagonal() * information * scale_.asDiagonal();
  if (!scaled.allFinite()) {
    scale_.setOnes();
    scaled.setZero();
  }
  // Most optima have no flat direction, which Cholesky's factor shows at a tenth of a spectrum's cost.
  if (curvedBy(scaled, kFlatEigenvalue)) {
    flat_.resize(size, 0);
    root_ = inverseLower(cholesky(scaled).value()) * scale_.asDiagonal();
    return;
  }
  const auto [values, vectors] = spectrum(scaled);
  const int flat = static_cast<int>((values.array() < kFlatEigenvalue).count());
  const Matrix directions = scale_.asDiagonal() * vectors;
  flat_ = vectors.leftCols(flat);
  root_ =
      values.tail(size - flat).cwiseSqrt().cwiseInverse().asDiagonal() * directions.rightCols(size - flat).transpose();
  dampedInverse_ = directions * values.cwiseAbs().cwiseMax(1e-8).cwiseInverse().asDiagonal() * directions.transpose();
  if (values[0] < -kFlatEigenvalue) escape_ = directions.col(0) / std::sqrt(-values[0]);
}

// With R'R = I⁻¹ and Q'Q = R B R', the sandwich I⁻¹ B I⁻¹ has the root Q R.
Curvature::Curvature(const Optimum& optimum) : Curvature(optimum.information) {
  if (!optimum.sandwich) return;
  freedom_ = optimum.sandwich->freedom;
  critical_ = student975(freedom_);
  if (root_.rows() == 0) return;
  const auto [values, vectors] = spectrum(root_ * optimum.sandwich->products * root_.transpose());
  root_ = values.cwiseMax(0).cwiseSqrt().asDiagonal() * vectors.transpose() * root_;
}

Matrix Curvature::covariance() const {
  Matrix products = Matrix::Zero(root_.cols(), root_.cols());
  addProducts(root_, products);
  return products.selfadjointView<Eigen::Lower>();
}

Vector Curvature::standardErrors(const Matrix& jacobian) const {
  // Most functions depend on few of the parameters.
  Matrix whitened = Matrix::Zero(root_.rows(), jacobian.rows());
  for (int j = 0; j < jacobian.cols(); ++j)
    for (int i = 0; i < jacobian.rows(); ++i)
      if (jacobian(i, j) != 0) whitened.col(i) += jacobian(i, j) * root_.col(j);
  Vector errors = whitened.colwise().norm();
  if (positiveDefinite()) return errors;
  const Matrix scaled = jacobian * scale_.asDiagonal();
  const Matrix undetermined = scaled * flat_;
  for (int i = 0; i < errors.size(); ++i)
    if (undetermined.row(i).norm() > 1e-2 * scaled.row(i).norm()) errors[i] = kNaN;
  return errors;
}

Estimate Curvature::wald(double estimate, double se) const {
  return {.estimate = estimate,
          .se = se,
          .lower = estimate - critical_ * se,
          .upper = estimate + critical_ * se,
          .p = studentTwoSided(estimate / se, freedom_)};
}

}  // namespace trajlab
