#include "core/transition/patterns.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <string_view>

namespace trajlab::transition {
namespace {

struct Distinct {
  // A column for each pattern: its indicators wave after wave, infinite if missing; then its predictors.
  Matrix records;
  Vector weights;
};

Distinct distinctRecords(const Panel& panel, const Spec& spec, const std::vector<int>& waveOf, Indices& ofSubject) {
  const int indicators = spec.indicatorCount(), answers = spec.waveCount() * indicators;
  Matrix records(answers + spec.terms(), panel.subjects());
  boost::unordered_flat_map<std::string_view, int> numbers(panel.subjects());
  for (int i = 0; i < panel.subjects(); ++i) {
    const int next = static_cast<int>(numbers.size());
    double* record = &records(0, next);
    std::fill_n(record, answers, kInfinity);
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit)
      for (int j = 0; j < indicators && waveOf[visit] >= 0; ++j)
        if (const double y = panel.outcomes[j][visit]; !std::isnan(y)) record[waveOf[visit] * indicators + j] = y;
    for (int j = 0; j < spec.terms(); ++j) record[answers + j] = spec.predictors[j](panel.predictors[j][i]);
    const std::string_view bytes(reinterpret_cast<const char*>(record), records.rows() * sizeof(double));
    ofSubject[i] = numbers.try_emplace(bytes, next).first->second;
  }
  // Equal weights side by side share a logarithm; see LogSum.
  const int count = static_cast<int>(numbers.size());
  Vector weights = Vector::Zero(count);
  for (int i = 0; i < panel.subjects(); ++i) weights[ofSubject[i]] += panel.weightOf(i);
  Indices order = Indices::LinSpaced(count, 0, count - 1), places(count);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return weights[a] < weights[b]; });
  places(order) = Indices::LinSpaced(count, 0, count - 1);
  ofSubject = places(ofSubject).eval();
  return {.records = records(Eigen::placeholders::all, order), .weights = weights(order)};
}

// Each tree's leaf at each wave (row) of each pattern. A node costs a pass about as much as a look-up in one more tree,
// so a tree ends while it is still far smaller than the data.
std::vector<Eigen::MatrixXi> growTrees(const Matrix& records, const Spec& spec, std::vector<Node>& nodes) {
  const int waves = spec.waveCount(), patterns = static_cast<int>(records.cols());
  const int widest = std::clamp(patterns * waves / (4 * spec.occasions()), 16, 512);
  std::vector<Eigen::MatrixXi> trees;
  int width = 0;
  for (const Item& item : spec.itemsThatAre(true)) {
    if (trees.empty() || width * item.size > widest) trees.emplace_back(Eigen::MatrixXi::Zero(waves, patterns));
    const int before = static_cast<int>(nodes.size());
    std::vector<int> children(before * item.size);
    for (int pattern = 0; pattern < patterns; ++pattern)
      for (int wave = 0; wave < waves; ++wave) {
        const double answer = records(wave * spec.indicatorCount() + item.indicator, pattern);
        if (std::isinf(answer)) continue;
        int& node = trees.back()(wave, pattern);
        int& child = children[node * item.size + static_cast<int>(answer)];
        if (child == 0) {
          child = static_cast<int>(nodes.size());
          nodes.push_back({.parent = node, .cell = item.first + static_cast<int>(answer)});
        }
        node = child;
      }
    width = static_cast<int>(nodes.size()) - before;
  }
  return trees;
}

void markComplete(Packs& packs) {
  for (int slot = 0; slot < std::ssize(packs.complete); ++slot)
    packs.complete[slot] =
        std::all_of(packs.seenAt(slot), packs.seenAt(slot + 1), [](const Lanes& seen) { return sum(seen) == kLanes; });
}

}  // namespace

Packs::Packs(int patterns, int waves, int trees, int normals, int terms)
    : waves(waves),
      trees(trees),
      normals(normals),
      terms(terms),
      weights(packsFor(patterns)),
      leaves(count() * waves * trees * kLanes),
      values(count() * waves * normals),
      seen(values.size()),
      complete(count() * waves),
      predictors(count() * terms) {}

Packs Packs::select(const Indices& patterns, const Vector& newWeights) const {
  Packs chosen(static_cast<int>(patterns.size()), waves, trees, normals, terms);
  for (int i = 0; i < patterns.size(); ++i) {
    const int pack = i / kLanes, lane = i % kLanes, from = patterns[i] / kLanes, fromLane = patterns[i] % kLanes;
    const auto copy = [&](std::vector<Lanes>& to, const std::vector<Lanes>& all, int each) {
      for (int j = 0; j < each; ++j) to[pack * each + j][lane] = all[from * each + j][fromLane];
    };
    chosen.weights[pack][lane] = newWeights[i];
    for (int j = 0, each = waves * trees; j < each; ++j)
      chosen.leaves[(pack * each + j) * kLanes + lane] = leaves[(from * each + j) * kLanes + fromLane];
    copy(chosen.values, values, waves * normals);
    copy(chosen.seen, seen, waves * normals);
    copy(chosen.predictors, predictors, terms);
  }
  markComplete(chosen);
  return chosen;
}

Patterns::Patterns(const Panel& panel, const Spec& spec, const std::vector<int>& waveOf) : ofSubject(panel.subjects()) {
  const auto [records, weights] = distinctRecords(panel, spec, waveOf, ofSubject);
  const std::vector<Eigen::MatrixXi> trees = growTrees(records, spec, nodes);
  const std::vector<Item> normals = spec.itemsThatAre(false);
  count = static_cast<int>(records.cols());
  packs =
      Packs(count, spec.waveCount(), static_cast<int>(trees.size()), static_cast<int>(normals.size()), spec.terms());
  squares = Vector::Zero(packs.normals);
  for (int pattern = 0; pattern < count; ++pattern) {
    const int pack = pattern / kLanes, lane = pattern % kLanes;
    const double* record = &records(0, pattern);
    packs.weights[pack][lane] = weights[pattern];
    for (int wave = 0; wave < packs.waves; ++wave, record += spec.indicatorCount()) {
      const int slot = packs.slot(pack, wave);
      for (int tree = 0; tree < packs.trees; ++tree)
        packs.leaves[(slot * packs.trees + tree) * kLanes + lane] = trees[tree](wave, pattern);
      for (int j = 0; j < packs.normals; ++j)
        if (const double y = record[normals[j].indicator]; !std::isinf(y)) {
          const Indicator& indicator = spec.indicators[normals[j].indicator];
          const double value = (y - indicator.centre) / indicator.scale;
          reach = std::max(reach, std::abs(value));
          squares[j] += weights[pattern] * value * value;
          packs.values[slot * packs.normals + j][lane] = value;
          packs.seen[slot * packs.normals + j][lane] = 1;
        }
    }
    for (int j = 0; j < packs.terms; ++j) packs.predictors[pack * packs.terms + j][lane] = record[j];
  }
  markComplete(packs);
}

}  // namespace trajlab::transition
