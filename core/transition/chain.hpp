// The forward-backward recursion of a hidden Markov chain, for a pack of subjects at once.
#pragma once

#include "core/numeric/log_sum.hpp"
#include "core/numeric/types.hpp"
#include "core/transition/spec.hpp"

namespace trajlab::transition {

// One pack's way through the recursion. Both lists go wave after wave, with an entry for each state.
struct Trellis {
  std::vector<Lanes> densities;   // given, and spoilt
  std::vector<Lanes> posteriors;  // times the subjects' weights, once the way back is done
  Lanes total;
};

class Chain {
 public:
  Chain(const Spec& spec, int k);

  // Returns each subject's sum over all paths.
  Scaled forward(Trellis& trellis) const { return (this->*forward_)(trellis); }

  // Sets the posteriors, and adds to `tallies`.
  void backward(Trellis& trellis, const Lanes& weights) { (this->*backward_)(trellis, weights); }

  // A column of starting probabilities; then, matrix by matrix, a column for each state that a step leaves.
  Matrix probabilities;

  // ∂l/∂p for each of the probabilities, which times p is its expected count.
  std::vector<Lanes> tallies;

 private:
  // With the number of states known to the compiler, or 0.
  template <int States>
  Scaled forwardWith(Trellis& trellis) const;
  template <int States>
  void backwardWith(Trellis& trellis, const Lanes& weights);

  int k_;
  int waves_;
  int stride_;  // from one step's matrix to the next one's
  std::vector<Lanes> behind_;
  Scaled (Chain::*forward_)(Trellis&) const;
  void (Chain::*backward_)(Trellis&, const Lanes&);
};

}  // namespace trajlab::transition
