// Responses are the nodes of a tree, each its parent's answers and one more. Equal responses are one node, and those
// that begin alike share the product of those probabilities.
#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>

#include "core/transition/measurement.hpp"

namespace trajlab::transition {
namespace {

// Keeps the product over many indicators clear of underflow.
constexpr double kLeastDensity = 1e-250;

class Categorical final : public Measurement {
 public:
  Categorical(const Panel& panel, const Spec& spec) {
    for (const Indicator& indicator : spec.indicators) {
      items_.push_back({.first = cells, .size = indicator.categories});
      cells += indicator.categories;
    }
    responseOf.assign(panel.visits(), 0);
    boost::unordered_flat_map<std::int64_t, int> children;
    for (int j = 0; const Item& item : items_) {
      children.clear();
      for (int visit = 0; const double answer : panel.outcomes[j++]) {
        int& node = responseOf[visit++];
        if (std::isnan(answer)) continue;
        const int cell = item.first + static_cast<int>(answer);
        const auto [child, added] = children.try_emplace(std::int64_t{node} * cells + cell, responses);
        if (added) nodes_.push_back({.parent = node, .cell = cell});
        responses += added;
        node = child->second;
      }
    }
  }

  int parameters(int k) const override { return k * (cells - static_cast<int>(items_.size())); }

  void densities(const double* theta, Matrix& table, Vector& /*logFactors*/) const override {
    const Matrix probabilities = profiles(theta, static_cast<int>(table.cols()));
    for (int c = 0; c < table.cols(); ++c) {
      const double* of = &probabilities(0, c);
      double* density = &table(0, c);
      density[0] = 1;
      for (int n = 1; n < responses; ++n) density[n] = density[nodes_[n].parent] * of[nodes_[n].cell] + kLeastDensity;
    }
  }

  void tally(Matrix& weights, Columns statistics) const override {
    statistics.setZero();
    for (int n = responses - 1; n > 0; --n) {
      const auto [parent, cell] = nodes_[n];
      for (int c = 0; c < weights.cols(); ++c) {
        const double weight = weights(n, c);
        statistics(cell, c) += weight;
        weights(parent, c) += weight;
      }
    }
  }

  void add(int response, const Vector& weights, Columns statistics, int row) const override {
    for (int n = response; n > 0; n = nodes_[n].parent)
      for (int c = 0; c < weights.size(); ++c) statistics(row, c * cells + nodes_[n].cell) += weights[c];
  }

  void gradient(const double* theta, const ConstColumns& statistics, Columns gradient) const override {
    eachSimplex(static_cast<int>(statistics.cols()) / cells, [&](int c, const Item& item, int at) {
      simplexGradient(theta + at, statistics.middleCols(c * cells + item.first, item.size),
                      gradient.middleCols(at, item.size - 1));
    });
  }

  void maximise(const ConstColumns& statistics, double* theta) const override {
    eachSimplex(static_cast<int>(statistics.cols()), [&](int c, const Item& item, int at) {
      fitSimplex(statistics.col(c).data() + item.first, item.size, theta + at);
    });
  }

  Matrix expected(const double* theta, int k) const override { return profiles(theta, k); }

  Matrix profiles(const double* theta, int k) const override {
    Matrix probabilities(cells, k);
    eachSimplex(k, [&](int c, const Item& item, int at) {
      probabilitiesOf(theta + at, item.size, &probabilities(item.first, c));
    });
    return probabilities;
  }

  double mean(const double* profile, int indicator) const override {
    double total = 0;
    for (int j = 1; j < items_[indicator].size; ++j) total += j * profile[items_[indicator].first + j];
    return total;
  }

  double draw(const double* profile, int indicator, Random& random) const override {
    return random.weighted(Eigen::Map<const Vector>(profile + items_[indicator].first, items_[indicator].size));
  }

 private:
  struct Item {
    int first, size;  // of its cells
  };
  struct Node {
    int parent, cell;
  };

  // Visits each state's items, with the place of their parameters.
  void eachSimplex(int k, auto visit) const {
    for (int c = 0, at = 0; c < k; ++c)
      for (const Item& item : items_) {
        visit(c, item, at);
        at += item.size - 1;
      }
  }

  std::vector<Item> items_;
  std::vector<Node> nodes_{Node{}};
};

}  // namespace

std::unique_ptr<Measurement> categoricalMeasurement(const Panel& panel, const Spec& spec) {
  return std::make_unique<Categorical>(panel, spec);
}

}  // namespace trajlab::transition
