// Probabilities that add up to one, from one parameter fewer: u = (θ, 1 - Σθ), and p is u² over its sum.
// A probability of zero is then an ordinary optimum, where a logit would run off to infinity.
#pragma once

#include "core/numeric/types.hpp"

namespace trajlab::transition {

// Expected counts, or gradients, with a row for each subject or a single row for all of them.
using Columns = Eigen::Ref<Matrix>;
using ConstColumns = Eigen::Ref<const Matrix>;

void probabilitiesOf(const double* theta, int size, double* probabilities);

// The gradient of Σ count · ln p.
void simplexGradient(const double* theta, const ConstColumns& counts, Columns gradient);

// The θ whose probabilities are in proportion to the counts.
void fitSimplex(const double* counts, int size, double* theta);

}  // namespace trajlab::transition
