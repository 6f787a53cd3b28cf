// Matrix decompositions, instantiated once: they are slow to compile and large in the module.
#pragma once

#include <optional>

#include "core/numeric/types.hpp"

namespace trajlab {

// Lower triangular L with L L' = A; absent unless A is positive definite.
std::optional<Matrix> cholesky(const Matrix& symmetric);

// A⁻¹ B; absent unless A is positive definite.
std::optional<Matrix> solvePositive(const Matrix& symmetric, const Matrix& right);

// A⁻¹; absent unless A is positive definite.
std::optional<Matrix> inversePositive(const Matrix& symmetric);

// L⁻¹ of a lower triangle, at a third of the cost of solving for the identity.
Matrix inverseLower(const Matrix& lower);

// A⁻¹; absent if A is singular.
std::optional<Matrix> inverse(const Matrix& square);

struct Spectrum {
  Vector values;   // rising
  Matrix vectors;  // one a column
};
Spectrum spectrum(const Matrix& symmetric);

// Adds S'S to the lower triangle.
void addProducts(const Eigen::Ref<const Matrix>& scores, Eigen::Ref<Matrix> products);

}  // namespace trajlab
