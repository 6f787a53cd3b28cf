#include "core/transition/class_pass.hpp"

#include <array>
#include <boost/mp11/algorithm.hpp>
#include <cmath>

#include "core/transition/expectation.hpp"
#include "core/transition/simplex.hpp"

namespace trajlab::transition {

bool ClassPass::suits(const Spec& spec, int k) {
  return k <= 2 * kMostPairs && spec.plainClasses() && spec.itemsThatAre(false).empty();
}

ClassPass::ClassPass(const TransitionProblem& problem, const Layout& layout)
    : problem_(problem),
      layout_(layout),
      items_(problem.spec.items()),
      cells_(problem.spec.cells()),
      table_(problem.patterns.nodes, cells_, layout.k),
      probabilities_(layout.k * (1 + cells_)),
      counts_(probabilities_.size()),
      totals_(problem.patterns.packs.count()) {}

void ClassPass::eachSimplex(auto visit) const {
  const int k = layout_.k;
  visit(0, k, 0);
  for (int c = 0, at = k - 1; c < k; ++c)
    for (const Item& item : items_) {
      visit(k + c * cells_ + item.first, item.size, at);
      at += item.size - 1;
    }
}

// Two subjects at a time, whose classes stay in registers. Sets `totals_`.
template <int Pairs>
void ClassPass::tally() {
  const Packs& packs = problem_.patterns.packs;
  const int each = packs.trees * kLanes;
  using Classes = std::array<LanePair, Pairs>;
  const auto* __restrict products = reinterpret_cast<const Classes*>(table_.products.data());
  auto* __restrict weights = reinterpret_cast<Classes*>(table_.weights.data());
  const auto* __restrict subjects = reinterpret_cast<const LanePair*>(packs.weights.data());
  auto* __restrict totals = reinterpret_cast<LanePair*>(totals_.data());
  for (const int *pack = packs.leaves.data(), *end = pack + packs.leaves.size(); pack < end; pack += each)
    for (const int* leaves = pack; leaves < pack + kLanes; leaves += 2) {
      Classes a = products[leaves[0]], b = products[leaves[1]];
      for (int at = kLanes; at < each; at += kLanes)
        for (int p = 0; p < Pairs; ++p) a[p] *= products[leaves[at]][p], b[p] *= products[leaves[at + 1]][p];
      LanePair ofA = a[0], ofB = b[0];
      for (int p = 1; p < Pairs; ++p) ofA += a[p], ofB += b[p];
      const LanePair total = LanePair{ofA[0], ofB[0]} + LanePair{ofA[1], ofB[1]} + kLeastDensity,
                     scale = *subjects++ / total;
      *totals++ = total;
      for (int p = 0; p < Pairs; ++p) a[p] *= scale[0], b[p] *= scale[1];
      for (int at = 0; at < each; at += kLanes) {
        Classes &first = weights[leaves[at]], &second = weights[leaves[at + 1]];
        for (int p = 0; p < Pairs; ++p) first[p] += a[p];
        for (int p = 0; p < Pairs; ++p) second[p] += b[p];
      }
    }
}

double ClassPass::run(const Vector& theta) {
  const int k = layout_.k;
  theta_ = theta;
  eachSimplex([&](int cell, int size, int at) { probabilitiesOf(theta.data() + at, size, &probabilities_[cell]); });
  // All trees grow from one root, so each subject meets it once for each tree.
  const Packs& packs = problem_.patterns.packs;
  for (int c = 0; c < k; ++c) table_.products[c / 2][c % 2] = std::pow(probabilities_[c], 1.0 / packs.trees);
  if (k % 2 == 1) table_.products[k / 2][1] = 0;
  table_.fill(&probabilities_[k]);
  table_.clear();
  boost::mp11::mp_with_index<kMostPairs>(table_.pairs - 1, [&](auto more) { tally<1 + more>(); });
  table_.collect(&counts_[k]);
  for (int c = 0; c < k; ++c) counts_[c] = table_.weights[c / 2][c % 2] / packs.trees;
  LogSum logLik;
  for (int pack = 0; pack < packs.count(); ++pack) logLik.add(packs.weights[pack], {.mantissa = totals_[pack]});
  return logLik.total();
}

Vector ClassPass::gradient() const {
  Vector gradient(theta_.size());
  eachSimplex([&](int cell, int size, int at) {
    simplexGradient(theta_.data() + at, size, &counts_[cell], gradient.data() + at);
  });
  return gradient;
}

Counts ClassPass::counts() const {
  const int k = layout_.k;
  return {.dynamics = {.chain = counts_.head(k), .slopes = Matrix(0, k)},
          .statistics = {.cells = Matrix::Map(&counts_[k], cells_, k)}};
}

CountMetric ClassPass::metric() const { return metricOf(problem_, layout_, theta_, counts_.head(layout_.k)); }

}  // namespace trajlab::transition
