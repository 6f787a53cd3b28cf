#include "core/transition/simplex.hpp"

#include <cmath>
#include <numeric>

namespace trajlab::transition {
namespace {

// Added to each u², so that no answer of a new subject is impossible.
constexpr double kLeastWeight = 1e-12;

double lastRoot(const double* theta, int size) { return 1 - std::accumulate(theta, theta + size - 1, 0.0); }
double weightOf(double root) { return root * root + kLeastWeight; }

}  // namespace

void probabilitiesOf(const double* theta, int size, double* probabilities) {
  double total = probabilities[size - 1] = weightOf(lastRoot(theta, size));
  for (int j = 0; j + 1 < size; ++j) total += probabilities[j] = weightOf(theta[j]);
  for (int j = 0; j < size; ++j) probabilities[j] /= total;
}

// ∂/∂uⱼ = 2uⱼ (nⱼ / wⱼ - Σn / Σw), and each θⱼ moves the last u the other way.
void simplexGradient(const double* theta, const ConstColumns& counts, Columns gradient) {
  const int free = static_cast<int>(counts.cols()) - 1;
  if (free == 0) return;
  const double last = lastRoot(theta, free + 1);
  double total = weightOf(last);
  for (int j = 0; j < free; ++j) total += weightOf(theta[j]);
  // The first column holds Σn until its own turn, which comes last.
  gradient.col(0) = counts.col(0);
  for (int j = 1; j <= free; ++j) gradient.col(0) += counts.col(j);
  for (int j = free - 1; j >= 0; --j)
    gradient.col(j) = 2 * theta[j] / weightOf(theta[j]) * counts.col(j) - 2 * last / weightOf(last) * counts.col(free) -
                      2 * (theta[j] - last) / total * gradient.col(0);
}

void fitSimplex(const double* counts, int size, double* theta) {
  // Not quite zero, where the gradient would vanish for good.
  const double least = 1e-10 * std::accumulate(counts, counts + size, 1e-200);
  double total = std::sqrt(counts[size - 1] + least);
  for (int j = 0; j + 1 < size; ++j) total += theta[j] = std::sqrt(counts[j] + least);
  for (int j = 0; j + 1 < size; ++j) theta[j] /= total;
}

}  // namespace trajlab::transition
