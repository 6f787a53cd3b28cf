// Categorical indicators. A pass fills a table for each occasion and node of the random intercept, and a subject
// then costs one look-up in each tree. The random intercept shifts the logit of a binary answer.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/transition/answer_table.hpp"
#include "core/transition/measurement.hpp"
#include "core/transition/simplex.hpp"

namespace trajlab::transition {
namespace {

class Categorical final : public Measurement {
 public:
  Categorical(const Spec& spec, int k)
      : spec_(spec),
        items_(spec.itemsThatAre(true)),
        k_(k),
        cells_(spec.cells()),
        columns_(k * spec.occasions()),
        loadings_(spec.randomIntercept ? static_cast<int>(items_.size()) : 0) {
    for (const Item& item : items_) simplices_ += columns_ * (item.size - 1);
  }

  int parameters() const override { return simplices_ + loadings_; }

  void maximise(const Statistics& statistics, double* theta) const override {
    eachSimplex([&](int cell, int size, int at) { fitSimplex(statistics.cells.data() + cell, size, theta + at); });
    for (int j = 0; j < loadings_; ++j) theta[simplices_ + j] = statistics.loadings[items_[j].indicator];
  }

  void expected(const double* theta, Statistics& statistics) const override {
    eachSimplex([&](int cell, int size, int at) { probabilitiesOf(theta + at, size, statistics.cells.data() + cell); });
    for (int j = 0; j < loadings_; ++j) statistics.loadings[items_[j].indicator] = theta[simplices_ + j];
  }

  double interceptInformation(const double* theta) const override {
    return Vector::Map(theta + simplices_, loadings_).squaredNorm() / 4;
  }

  void addTo(CountMetric& metric, const double* /*theta*/, int first, const Vector& counts) const override {
    eachSimplex([&](int cell, int size, int at) { metric.addSimplex(first + at, size, counts[cell / cells_]); });
    for (int j = 0; j < loadings_; ++j) metric.setVariance(first + simplices_ + j, 6 / counts.sum());
  }

  void prepare(const Patterns& patterns, const double* theta, const Vector& nodes) override {
    tree_ = patterns.nodes;
    nodes_ = nodes;
    central_.resize(cells_ * columns_);
    eachSimplex([&](int cell, int size, int at) { probabilitiesOf(theta + at, size, &central_[cell]); });
    probabilities_.resize(nodes.size() * central_.size());
    for (int node = 0; node < nodes.size(); ++node) {
      double* shifted = &probabilities_[node * central_.size()];
      std::ranges::copy(central_, shifted);
      for (int j = 0; j < loadings_; ++j) {
        const double odds = std::exp(std::clamp(theta[simplices_ + j] * nodes[node], -200.0, 200.0));
        for (int cell = items_[j].first; cell < std::ssize(central_); cell += cells_) {
          const double total = shifted[cell] + (shifted[cell + 1] *= odds);
          shifted[cell] /= total;
          shifted[cell + 1] /= total;
        }
      }
    }
    blocks_ = static_cast<int>(nodes.size()) * spec_.occasions();
    while (std::ssize(tables_) < blocks_) tables_.emplace_back(tree_, cells_, k_);
    for (int block = 0; block < blocks_; ++block) tables_[block].fill(&probabilities_[block * k_ * cells_]);
  }

  void clear(bool apart) override {
    apart_ = apart;
    counts_.assign(probabilities_.size(), Lanes{});
    for (int block = 0; block < blocks_ && !apart; ++block) tables_[block].clear();
  }

  Lanes densities(const Packs& packs, int pack, int node, Lanes* densities) override {
    eachPair(packs, pack, node, [&](const AnswerTable& table, int pair, const int* leaves, int at) {
      const LanePair* products = &table.products[pair];
      const int pairs = table.pairs;
      std::array<LanePair, kLanes> p;
      for (int lane = 0; lane < kLanes; ++lane) p[lane] = products[leaves[lane] * pairs];
      for (int tree = 1; tree < packs.trees; ++tree)
        for (int lane = 0; lane < kLanes; ++lane) p[lane] *= products[leaves[tree * kLanes + lane] * pairs];
      const auto ofState = [&](int c) {
        return Lanes{p[0][c], p[1][c], p[2][c], p[3][c], p[4][c], p[5][c], p[6][c], p[7][c]} + kLeastDensity;
      };
      densities[at] = ofState(0);
      if (2 * pair + 1 < k_) densities[at + 1] = ofState(1);
    });
    return Lanes{};
  }

  void tally(const Packs& packs, int pack, int node, const Lanes* posteriors) override {
    if (apart_) return tallyApart(packs, pack, node, posteriors);
    eachPair(packs, pack, node, [&](AnswerTable& table, int pair, const int* leaves, int at) {
      LanePair* sums = &table.weights[pair];
      const int pairs = table.pairs;
      const Lanes first = posteriors[at], second = posteriors[at + (2 * pair + 1 < k_)];
      std::array<LanePair, kLanes> p;
      for (int lane = 0; lane < kLanes; ++lane) p[lane] = LanePair{first[lane], second[lane]};
      for (int tree = 0, trees = packs.trees; tree < trees; ++tree)
        for (int lane = 0; lane < kLanes; ++lane) sums[leaves[tree * kLanes + lane] * pairs] += p[lane];
    });
  }

  void gradient(const double* theta, Lanes* gradient) override {
    finish(gradient + simplices_);
    for (int cell = 0; cell < std::ssize(expected_); ++cell) counts_[cell] -= expected_[cell];
    eachSimplex([&](int cell, int size, int at) { simplexGradient(theta + at, size, &counts_[cell], gradient + at); });
  }

  void count(const double* theta, Statistics& statistics) override {
    std::vector<Lanes> slopes(loadings_);
    finish(slopes.data());
    eachSimplex([&](int first, int size, int /*at*/) {
      for (int cell = first; cell < first + size; ++cell)
        statistics.cells(cell) =
            loadings_ > 0 ? scaledCount(central_[cell], counts_[cell][0], expected_[cell][0]) : counts_[cell][0];
    });
    for (int j = 0; j < loadings_; ++j)
      statistics.loadings[items_[j].indicator] = theta[simplices_ + j] + slopes[j][0] / (bounds_[j][0] + 1e-9);
  }

 private:
  // Visits each column's items: the place of their cells, and of their parameters.
  void eachSimplex(auto visit) const {
    for (int column = 0, at = 0; column < columns_; ++column)
      for (const Item& item : items_) {
        visit(column * cells_ + item.first, item.size, at);
        at += item.size - 1;
      }
  }

  int blockOf(int node, int wave) const { return node * spec_.occasions() + spec_.occasionOf(wave); }

  // Visits a pack's waves, two states at a time. `at` is the first one's place in a trellis.
  void eachPair(const Packs& packs, int pack, int node, auto visit) {
    const int k = k_, waves = packs.waves, pairs = tables_[0].pairs;
    for (int wave = 0; wave < waves; ++wave) {
      const int* leaves = packs.leavesAt(packs.slot(pack, wave));
      AnswerTable& table = tables_[blockOf(node, wave)];
      for (int pair = 0; pair < pairs; ++pair) visit(table, pair, leaves, wave * k + 2 * pair);
    }
  }

  void tallyApart(const Packs& packs, int pack, int node, const Lanes* posteriors) {
    for (int wave = 0; wave < packs.waves; ++wave) {
      const int* leaves = packs.leavesAt(packs.slot(pack, wave));
      auto* counts = reinterpret_cast<double*>(&counts_[blockOf(node, wave) * k_ * cells_]);
      const auto* weights = reinterpret_cast<const double*>(posteriors + wave * k_);
      for (int leaf = 0; leaf < packs.trees * kLanes; ++leaf)
        for (int n = leaves[leaf], lane = leaf % kLanes; n > 0; n = tree_[n].parent)
          for (int c = 0; c < k_; ++c)
            counts[(c * cells_ + tree_[n].cell) * kLanes + lane] += weights[c * kLanes + lane];
    }
  }

  // Leaves the counts over all nodes at the start of `counts_`, and sets ∂l/∂λ.
  void finish(Lanes* slopes) {
    collected_.resize(k_ * cells_);
    for (int block = 0, cell = 0; block < blocks_ && !apart_; ++block) {
      tables_[block].collect(collected_.data());
      for (const double count : collected_) counts_[cell++][0] = count;
    }
    if (loadings_ == 0) return;
    expected_.assign(central_.size(), Lanes{});
    bounds_.assign(loadings_, Lanes{});
    std::fill_n(slopes, loadings_, Lanes{});
    for (int node = 0, first = 0; node < nodes_.size(); ++node, first += cells_ * columns_)
      for (int j = 0; j < loadings_; ++j)
        for (int cell = items_[j].first; cell < std::ssize(central_); cell += cells_) {
          const double z = nodes_[node];
          const Lanes no = counts_[first + cell], yes = counts_[first + cell + 1], all = no + yes;
          expected_[cell] += probabilities_[first + cell] * all;
          expected_[cell + 1] += probabilities_[first + cell + 1] * all;
          slopes[j] += z * (yes - probabilities_[first + cell + 1] * all);
          bounds_[j] += z * z / 4 * all;
          if (node > 0) counts_[cell] += no, counts_[cell + 1] += yes;
        }
  }

  const Spec& spec_;
  const std::vector<Item> items_;
  const int k_, cells_, columns_, loadings_;
  int simplices_ = 0;  // their parameters

  std::span<const Node> tree_;
  Vector nodes_;
  std::vector<double> central_;        // the probabilities where the intercept is zero, as Statistics::cells
  std::vector<double> probabilities_;  // the same, node after node
  int blocks_ = 0;                     // in use, by node and then by occasion
  std::vector<AnswerTable> tables_;
  std::vector<double> collected_;
  bool apart_ = false;
  std::vector<Lanes> counts_;    // as `probabilities_`; in the first lane, unless they are kept apart
  std::vector<Lanes> expected_;  // as `central_`
  std::vector<Lanes> bounds_;    // on -∂²l/∂λ²
};

}  // namespace

std::unique_ptr<Measurement> categoricalMeasurement(const Spec& spec, int k) {
  return std::make_unique<Categorical>(spec, k);
}

}  // namespace trajlab::transition
