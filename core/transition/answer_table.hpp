// The probability, in each state, of every node of the answers' trees; and the way back, from weights on the nodes to
// the counts of single answers. A node's states lie side by side, in pairs.
#pragma once

#include <span>

#include "core/transition/patterns.hpp"

namespace trajlab::transition {

// Added to a product over many indicators, to keep it clear of underflow.
inline constexpr double kLeastDensity = 1e-200;

class AnswerTable {
 public:
  AnswerTable(std::span<const Node> nodes, int cells, int k);

  // Both lists go state after state, with an entry for each cell.
  void fill(const double* probabilities);
  void collect(double* counts);

  void clear();

  int pairs;
  std::vector<LanePair> products, weights;  // by node and pair. The root's products are 1, unless they are set

 private:
  std::span<const Node> nodes_;
  int cells_, k_;
  std::vector<LanePair> ofCell_;
};

}  // namespace trajlab::transition
