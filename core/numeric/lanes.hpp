// Eight doubles that move as one. Scalar-looking code on Lanes serves eight subjects, series or bins at once,
// natively and in WebAssembly; four 128-bit registers per value hide each instruction's latency.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace trajlab {

inline constexpr int kLanes = 8;
using Lanes = double __attribute__((vector_size(8 * kLanes)));
using LaneBits = std::int64_t __attribute__((vector_size(8 * kLanes)));
using LaneWords = std::uint64_t __attribute__((vector_size(8 * kLanes)));
using LaneHalf = double __attribute__((vector_size(4 * kLanes)));
using LanePair = double __attribute__((vector_size(16)));  // one register

inline constexpr std::int64_t kOneBits = 0x3ff0000000000000, kMantissaBits = 0x000fffffffffffff;

constexpr int packsFor(int count) { return (count + kLanes - 1) / kLanes; }

inline Lanes broadcast(double value) { return value - Lanes{}; }

inline Lanes load(const double* values) {
  Lanes x;
  std::memcpy(&x, values, sizeof x);
  return x;
}

inline void store(double* values, Lanes x) { std::memcpy(values, &x, sizeof x); }

// Written so that they compile to WebAssembly's fast pmin and pmax.
inline Lanes min(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes max(Lanes a, Lanes b) { return a < b ? b : a; }

inline Lanes sqrt(Lanes x) { return __builtin_elementwise_sqrt(x); }

// For a loop that keeps more values than there are registers for.
inline LaneHalf& half(Lanes& x, int which) { return reinterpret_cast<LaneHalf*>(&x)[which]; }
inline const LaneHalf& half(const Lanes& x, int which) { return reinterpret_cast<const LaneHalf*>(&x)[which]; }

inline LanePair folded(Lanes x) {
  return (LanePair{x[0], x[1]} + LanePair{x[2], x[3]}) + (LanePair{x[4], x[5]} + LanePair{x[6], x[7]});
}
inline double sum(LanePair x) { return x[0] + x[1]; }
inline double sum(Lanes x) { return sum(folded(x)); }

// Added to x, it leaves n + 1023 in the low bits, for the nearest whole n.
inline constexpr double kRounder = 0x1.8p52 + 1023;

// 2ⁿ e^(Unit r), where that power lies within ½ ln 2 of zero. e^r = p(r) / p(-r) for the quintic p that is exact at
// eleven Chebyshev nodes. Here and in `log`, the longest chain of operations sets the time.
template <double Unit>
Lanes scaledExp(Lanes rounded, Lanes r) {
  constexpr double kSquare = Unit * Unit, kFourth = kSquare * kSquare;
  const Lanes r2 = r * r;
  const Lanes even = 1 + r2 * (0.11110779954395081 * kSquare + r2 * (0.0009917323829017651 * kFourth));
  const Lanes odd =
      r * (0.5 * Unit + r2 * (0.013887233105310958 * Unit * kSquare + r2 * (3.304121034917782e-05 * Unit * kFourth)));
  return (even + odd) * std::bit_cast<Lanes>(std::bit_cast<LaneBits>(rounded) << 52) / (even - odd);
}

// e^x to 1e-15 for x within ±700, and nonsense beyond.
inline Lanes expWithin(Lanes x) {
  const Lanes rounded = x * std::numbers::log2e + kRounder, n = rounded - kRounder;
  return scaledExp<1.0>(rounded, (x - n * 0x1.62e42fefa38p-1) - n * 0x1.ef35793c7673p-45);
}

// The same for 2^x within ±1,000, which is quicker.
inline Lanes exp2Within(Lanes x) {
  const Lanes rounded = x + kRounder;
  return scaledExp<std::numbers::ln2>(rounded, x - (rounded - kRounder));
}

inline Lanes exp(Lanes x) { return expWithin(min(max(x, broadcast(-700)), broadcast(700))); }

// The logarithm of a product of `count` powers of two, from the sum of their exponents' bits.
inline Lanes logOfPowers(LaneWords exponents, int count) {
  return (std::bit_cast<Lanes>(exponents | 0x4330000000000000) - (0x1p52 + 1023.0 * count)) * std::numbers::ln2;
}

// ln x to 1e-15, for finite x above 1e-307: x = 2ⁿ m with m in [√½, √2), and ln m = 2 atanh((m - 1) / (m + 1)).
inline Lanes log(Lanes x) {
  constexpr std::int64_t kRootHalf = 0x3fe6a09e667f3bcd;
  const LaneBits shifted = std::bit_cast<LaneBits>(x) + (kOneBits - kRootHalf);
  const Lanes m = std::bit_cast<Lanes>((shifted & kMantissaBits) + kRootHalf);
  const Lanes s = (m - 1.0) / (m + 1.0);
  const Lanes s2 = s * s, s4 = s2 * s2, s8 = s4 * s4;
  const Lanes low = (2.0 + s2 * (2.0 / 3)) + s4 * (2.0 / 5 + s2 * (2.0 / 7));
  const Lanes middle = (2.0 / 9 + s2 * (2.0 / 11)) + s4 * (2.0 / 13 + s2 * (2.0 / 15));
  return logOfPowers(std::bit_cast<LaneWords>(shifted) >> 52, 1) +
         s * (low + s8 * (middle + s8 * (2.0 / 17 + s2 * (2.0 / 19))));
}

}  // namespace trajlab
