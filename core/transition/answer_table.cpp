#include "core/transition/answer_table.hpp"

#include <algorithm>
#include <boost/mp11/algorithm.hpp>

namespace trajlab::transition {
namespace {

// Calls `work` with the number of pairs, as a constant if they are few.
void withPairs(int pairs, auto work) {
  constexpr int kMost = 4;
  if (pairs > kMost) return work(pairs);
  boost::mp11::mp_with_index<kMost>(pairs - 1, [&](auto more) { work(boost::mp11::mp_int<1 + more>()); });
}

}  // namespace

AnswerTable::AnswerTable(std::span<const Node> nodes, int cells, int k)
    : pairs((k + 1) / 2),
      products(nodes.size() * pairs, LanePair{1, 1}),
      weights(products.size()),
      nodes_(nodes),
      cells_(cells),
      k_(k),
      ofCell_(cells * pairs) {}

void AnswerTable::fill(const double* probabilities) {
  for (int c = 0; c < k_; c += 2, probabilities += 2 * cells_)
    for (int j = 0; j < cells_; ++j)
      ofCell_[j * pairs + c / 2] = LanePair{probabilities[j], c + 1 < k_ ? probabilities[cells_ + j] : 0};
  withPairs(pairs, [&](auto count) {
    LanePair* const all = products.data();
    const LanePair* const ofCell = ofCell_.data();
    for (LanePair* own = all; const auto [parent, cell] : nodes_.subspan(1)) {
      own += count;
      for (int p = 0; p < count; ++p) own[p] = all[parent * count + p] * ofCell[cell * count + p];
    }
  });
}

void AnswerTable::clear() { std::ranges::fill(weights, LanePair{}); }

// Children come after their parents, so going backwards hands each node's whole weight on.
void AnswerTable::collect(double* counts) {
  std::ranges::fill(ofCell_, LanePair{});
  withPairs(pairs, [&](auto count) {
    LanePair *const all = weights.data(), *const ofCell = ofCell_.data();
    const Node* const nodes = nodes_.data();
    for (auto n = std::ssize(nodes_) - 1; n > 0; --n) {
      const auto [parent, cell] = nodes[n];
      for (int p = 0; p < count; ++p) {
        const LanePair weight = all[n * count + p];
        ofCell[cell * count + p] += weight;
        all[parent * count + p] += weight;
      }
    }
  });
  for (int c = 0; c < k_; ++c)
    for (int j = 0; j < cells_; ++j) *counts++ = ofCell_[j * pairs + c / 2][c % 2];
}

}  // namespace trajlab::transition
