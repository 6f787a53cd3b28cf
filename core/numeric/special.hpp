// The special functions of the families' densities, eight at a time.
#pragma once

#include <array>

#include "core/numeric/lanes.hpp"

namespace trajlab {

inline constexpr double kLogRootTwoPi = 0.9189385332046728;

inline bool any(LaneBits chosen) { return __builtin_reduce_or(chosen) != 0; }
inline Lanes abs(Lanes x) { return max(x, -x); }

// ln(1 + x), where `reciprocal` is 1 / (1 + x): the second term restores what rounding 1 + x lost.
inline Lanes logOnePlus(Lanes x, Lanes reciprocal) { return log(1 + x) + (x - ((1 + x) - 1)) * reciprocal; }

struct Logistic {
  Lanes probability;  // 1 / (1 + e⁻ˣ)
  Lanes variance;     // p (1 - p)
  Lanes softplus;     // ln(1 + eˣ)
};

inline Logistic logistic(Lanes x) {
  const Lanes small = expWithin(max(min(x, -x), broadcast(-700)));
  const Lanes large = 1 / (1 + small);
  return {.probability = x > 0 ? large : small * large,
          .variance = small * large * large,
          .softplus = max(x, Lanes{}) + log(1 + small)};
}

// Turns log-weights into shares of `whole`, and returns the log of the weights' sum.
inline Lanes softmax(Lanes* values, int count, Lanes whole = broadcast(1)) {
  Lanes top = values[0];
  for (int c = 1; c < count; ++c) top = max(top, values[c]);
  Lanes total{};
  for (int c = 0; c < count; ++c) {
    // An exact zero, so that an absurd class's huge derivatives stay out of the sums.
    const Lanes below = values[c] - top;
    values[c] = below > -100 ? exp2Within(below * std::numbers::log2e) : Lanes{};
    total += values[c];
  }
  const Lanes each = whole / total;
  for (int c = 0; c < count; ++c) values[c] *= each;
  return top + log(total);
}

double normalCdf(double z);
double normalPdf(double z);

// Mills' ratio Φ(-x) / φ(x), for x ≥ 0.
Lanes millsRatio(Lanes x);

struct NormalTail {
  Lanes log;        // ln Φ(z), exact however far out z lies
  Lanes hazard;     // its derivative, φ(z) / Φ(z)
  Lanes curvature;  // minus its second derivative
};
NormalTail normalTail(Lanes z);

// The mean of logistic(x) over a normal x.
double meanLogistic(double mean, double sd);

// Multiplying a rate μ by a gamma variable of mean 1 and variance α = 1 / θ turns exp(-μ) μ^y into
// μ^y R(y) (1 + αμ)^-(y + θ), where R(y) = Γ(y + θ) / (Γ(θ) θ^y). That makes the negative binomial of the Poisson,
// and the t of the normal. Both factors stay exact as α goes to 0.
class GammaMixing {
 public:
  struct Factor {
    Lanes log, byAlpha;
  };

  explicit GammaMixing(double variance = 1);

  Factor rising(Lanes y) const;

  // `shrinkage` is 1 / (1 + αμ).
  Factor decay(Lanes y, Lanes mu, Lanes shrinkage) const {
    const Lanes logarithm = logOnePlus(alpha * mu, shrinkage);
    return {.log = -(y + theta) * logarithm, .byAlpha = theta * theta * logarithm - (y + theta) * mu * shrinkage};
  }

  double alpha, theta;

 private:
  static constexpr int kShift = 8;  // Stirling's series is good to 1e-13 from here on
  std::array<double, kShift> reciprocals_;
  double logShifted_;
};

}  // namespace trajlab
