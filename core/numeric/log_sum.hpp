// Likelihoods whose logarithms are put off, since many of them can share one.
#pragma once

#include "core/numeric/lanes.hpp"

namespace trajlab {

// mantissa × exp(logScale), with a mantissa between 1e-300 and 1e300.
struct Scaled {
  Lanes mantissa, logScale;

  Lanes logarithm() const { return logScale + log(mantissa); }
};

// Σ w ln x over packs. While the weights stay the same, the x are multiplied, and their powers of two added up apart.
class LogSum {
 public:
  void add(const Lanes& weights, const Scaled& x) {
    if (__builtin_reduce_or(std::bit_cast<LaneBits>(weights) ^ std::bit_cast<LaneBits>(weights_)) != 0) {
      settled_ += run();
      weights_ = weights;
      product_ = x;
      exponents_ = LaneWords{};
      count_ = 0;
      return;
    }
    const auto bits = std::bit_cast<LaneWords>(product_.mantissa);
    exponents_ += bits >> 52;
    product_.mantissa = std::bit_cast<Lanes>((bits & kMantissaBits) | kOneBits) * x.mantissa;
    product_.logScale += x.logScale;
    ++count_;
  }

  double total() const { return sum(settled_ + run()); }

 private:
  Lanes run() const { return weights_ * (product_.logarithm() + logOfPowers(exponents_, count_)); }

  Lanes settled_{}, weights_{};
  Scaled product_{.mantissa = broadcast(1), .logScale = {}};
  LaneWords exponents_{};
  int count_ = 0;
};

}  // namespace trajlab
