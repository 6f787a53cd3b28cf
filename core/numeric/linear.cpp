#include "core/numeric/linear.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>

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

// (L L')⁻¹ = L⁻¹' L⁻¹, in bands of rows that leave out the zeros above the diagonal.
std::optional<Matrix> inversePositive(const Matrix& symmetric) {
  constexpr Eigen::Index kBand = 48;
  const auto lower = cholesky(symmetric);
  if (!lower) return std::nullopt;
  const Matrix root = inverseLower(*lower);
  Matrix products = Matrix::Zero(root.rows(), root.cols());
  for (Eigen::Index end = root.rows(); end > 0; end -= kBand)
    addProducts(root.topLeftCorner(end, end).bottomRows(std::min(kBand, end)), products.topLeftCorner(end, end));
  return Matrix(products.selfadjointView<Eigen::Lower>());
}

Matrix inverseLower(const Matrix& lower) {
  Matrix inverted = Matrix::Identity(lower.rows(), lower.cols());
  for (Eigen::Index size = lower.rows(); size > 0; --size)
    lower.bottomRightCorner(size, size)
        .triangularView<Eigen::Lower>()
        .solveInPlace(inverted.col(lower.rows() - size).tail(size));
  return inverted;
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

// Four rows by two columns of the products at a time, whose sums stay in registers.
void addProducts(const Eigen::Ref<const Matrix>& scores, Eigen::Ref<Matrix> products) {
  const auto rows = scores.rows(), width = scores.cols(), paired = rows - rows % 2;
  const auto column = [&](Eigen::Index j) { return scores.data() + std::min(j, width - 1) * scores.outerStride(); };
  for (Eigen::Index a = 0; a < width; a += 4)
    for (Eigen::Index b = 0; b < std::min(a + 4, width); b += 2) {
      const double *left[] = {column(a), column(a + 1), column(a + 2), column(a + 3)},
                   *right[] = {column(b), column(b + 1)};
      using Two = Eigen::Array2d;
      Eigen::Array<double, 2, 8> sums = decltype(sums)::Zero();
      for (Eigen::Index i = 0; i < paired; i += 2)
        for (int j = 0; j < 8; ++j) sums.col(j) += Two::Map(left[j / 2] + i) * Two::Map(right[j % 2] + i);
      for (int j = 0; j < 8; ++j)
        if (a + j / 2 < width && b + j % 2 < width)
          products(a + j / 2, b + j % 2) +=
              sums.col(j).sum() + (paired < rows ? left[j / 2][paired] * right[j % 2][paired] : 0);
    }
}

}  // namespace trajlab
