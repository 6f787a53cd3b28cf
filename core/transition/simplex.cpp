#include "core/transition/simplex.hpp"

#include <algorithm>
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
  const double scale = 1 / total;
  for (int j = 0; j < size; ++j) probabilities[j] *= scale;
}

// ∂/∂uⱼ = 2uⱼ (nⱼ / wⱼ - Σn / Σw), and each θⱼ moves the last u the other way.
template <class Count>
void simplexGradient(const double* theta, int size, const Count* counts, Count* gradient) {
  const int free = size - 1;
  const double last = lastRoot(theta, size);
  double total = weightOf(last);
  Count all = counts[free];
  for (int j = 0; j < free; ++j) total += weightOf(theta[j]), all += counts[j];
  all *= 2 / total;
  const Count ofLast = 2 * last / weightOf(last) * counts[free];
  for (int j = 0; j < free; ++j)
    gradient[j] = 2 * theta[j] / weightOf(theta[j]) * counts[j] - ofLast - (theta[j] - last) * all;
}

template void simplexGradient(const double*, int, const double*, double*);
template void simplexGradient(const double*, int, const Lanes*, Lanes*);

void liftRising(const double* probabilities, int size, double* counts) {
  const double total = std::accumulate(counts, counts + size, 0.0), least = std::min(0.5, 2e-3 * total);
  for (int j = 0; j < size; ++j)
    if (counts[j] < least && counts[j] > 1.01 * probabilities[j] * total) counts[j] = least;
}

void fitSimplex(const double* counts, int size, double* theta) {
  // Not quite zero, where the gradient would vanish for good.
  const double least = 1e-10 * std::accumulate(counts, counts + size, 1e-200);
  double total = std::sqrt(counts[size - 1] + least);
  for (int j = 0; j + 1 < size; ++j) total += theta[j] = std::sqrt(counts[j] + least);
  for (int j = 0; j + 1 < size; ++j) theta[j] /= total;
}

}  // namespace trajlab::transition
