#include "core/numeric/linear.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace trajlab {

std::optional<Matrix> cholesky(const Matrix& symmetric) {
  const Eigen::LLT<Matrix> factor(symmetric);
  if (factor.info() != Eigen::Success || !symmetric.allFinite()) return std::nullopt;
  return Matrix(factor.matrixL());
}

std::optional<Matrix> solvePositive(const Matrix& symmetric, const Matrix& right) {
  const Eigen::LLT<Matrix> factor(symmetric);
  if (factor.info() != Eigen::Success || !symmetric.allFinite()) return std::nullopt;
  return Matrix(factor.solve(right));
}

std::optional<Matrix> inverse(const Matrix& square) {
  const Eigen::FullPivLU<Matrix> factor(square);
  if (!factor.isInvertible()) return std::nullopt;
  return Matrix(factor.inverse());
}

Spectrum spectrum(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  return {.values = solver.eigenvalues(), .vectors = solver.eigenvectors()};
}

}  // namespace trajlab
