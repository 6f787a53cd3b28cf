// The forward-backward recursion of a hidden Markov chain, for a pack of subjects at once.
#pragma once

#include "core/numeric/lanes.hpp"
#include "core/numeric/types.hpp"
#include "core/transition/spec.hpp"

namespace trajlab::transition {

class Chain {
 public:
  Chain(const Spec& spec, int k);

  // Returns each subject's log-likelihood, short of the table's factors. Sets `posteriors`, and adds to `tallies`.
  Lanes run(const int* responses, Lanes weights, const Matrix& table) {
    return (this->*run_)(responses, weights, table);
  }

  // A column of starting probabilities; then, matrix by matrix, a column for each state that a step leaves.
  Matrix probabilities;

  // Wave after wave, each state's posterior times the subject's weight.
  std::vector<Lanes> posteriors;

  // ∂l/∂p for each of the probabilities, which times p is its expected count.
  std::vector<Lanes> tallies;

 private:
  // With the number of states known to the compiler, or 0.
  template <int States>
  Lanes runWith(const int* responses, Lanes weights, const Matrix& table);

  int k_;
  int waves_;
  int stride_;  // from one step's matrix to the next one's
  std::vector<Lanes> densities_;
  std::vector<Lanes> backward_;
  Lanes (Chain::*run_)(const int*, Lanes, const Matrix&);
};

}  // namespace trajlab::transition
