#include "core/transition/chain.hpp"

#include <boost/mp11/algorithm.hpp>

namespace trajlab::transition {

Chain::Chain(const Spec& spec, int k)
    : probabilities(k, 1 + spec.matrices() * k),
      tallies(probabilities.size()),
      k_(k),
      waves_(spec.waveCount()),
      stride_(spec.sharedTransitions ? 0 : k * k),
      behind_(k) {
  constexpr int kUnrolled = 8;
  boost::mp11::mp_with_index<kUnrolled>(k < kUnrolled ? k : 0, [&](auto states) {
    forward_ = &Chain::forwardWith<states>;
    backward_ = &Chain::backwardWith<states>;
  });
}

// Each wave's densities are divided by the power of two just under the previous forward total. That keeps the totals
// in range without a division or a logarithm.
template <int States>
Scaled Chain::forwardWith(Trellis& trellis) const {
  constexpr std::int64_t kExponent = 0x7ff0000000000000;
  constexpr std::int64_t kInverse = 0x7fe0000000000000;
  const int k = States > 0 ? States : k_;
  const double* __restrict start = probabilities.data();
  Lanes* __restrict forward = trellis.posteriors.data();
  Lanes* __restrict densities = trellis.densities.data();

  Lanes total{};
  for (int c = 0; c < k; ++c) total += forward[c] = start[c] * densities[c];
  LaneWords exponents{};
  for (int wave = 1; wave < waves_; ++wave) {
    const double* step = start + k + (wave - 1) * stride_;
    const Lanes* before = forward + (wave - 1) * k;
    const LaneBits power = std::bit_cast<LaneBits>(total) & kExponent;
    const Lanes scale = std::bit_cast<Lanes>(kInverse - power);
    exponents += std::bit_cast<LaneWords>(power) >> 52;
    total = Lanes{};
    for (int c = 0; c < k; ++c) {
      Lanes arriving = before[0] * step[c];
      for (int from = 1; from < k; ++from) arriving += before[from] * step[from * k + c];
      total += forward[wave * k + c] = arriving * (densities[wave * k + c] *= scale);
    }
  }
  trellis.total = total;
  return {.mantissa = total, .logScale = logOfPowers(exponents, waves_ - 1)};
}

template <int States>
void Chain::backwardWith(Trellis& trellis, const Lanes& weights) {
  const int k = States > 0 ? States : k_;
  const double* __restrict start = probabilities.data();
  Lanes* __restrict forward = trellis.posteriors.data();
  Lanes* __restrict densities = trellis.densities.data();
  Lanes* __restrict backward = behind_.data();
  Lanes* __restrict slopes = tallies.data();

  const Lanes last = weights / trellis.total;
  for (int c = 0; c < k; ++c) backward[c] = last;
  for (int wave = waves_ - 1; wave > 0; --wave) {
    const int offset = k + (wave - 1) * stride_;
    Lanes* ahead = densities + wave * k;
    for (int c = 0; c < k; ++c) {
      forward[wave * k + c] *= backward[c];
      ahead[c] *= backward[c];
    }
    // Two loops, since one would need more registers than there are.
    for (int from = 0; from < k; ++from) {
      const Lanes before = forward[(wave - 1) * k + from];
      for (int c = 0; c < k; ++c) slopes[offset + from * k + c] += before * ahead[c];
    }
    for (int from = 0; from < k; ++from) {
      Lanes leaving = ahead[0] * start[offset + from * k];
      for (int c = 1; c < k; ++c) leaving += ahead[c] * start[offset + from * k + c];
      backward[from] = leaving;
    }
  }
  for (int c = 0; c < k; ++c) {
    forward[c] *= backward[c];
    slopes[c] += densities[c] * backward[c];
  }
}

}  // namespace trajlab::transition
