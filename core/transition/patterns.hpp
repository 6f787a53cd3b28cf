// The data as a pass reads it. Subjects who are alike in every answer and predictor are one pattern.
#pragma once

#include <vector>

#include "core/numeric/lanes.hpp"
#include "core/panel/panel.hpp"
#include "core/transition/spec.hpp"

namespace trajlab::transition {

// Patterns in packs of kLanes. Those that only fill up the last pack weigh nothing, and have no answers.
struct Packs {
  Packs() = default;
  Packs(int patterns, int waves, int trees, int normals, int terms);

  int count() const { return static_cast<int>(weights.size()); }
  int slot(int pack, int wave) const { return pack * waves + wave; }
  const int* leavesAt(int slot) const { return leaves.data() + slot * trees * kLanes; }
  const Lanes* valuesAt(int slot) const { return values.data() + slot * normals; }
  const Lanes* seenAt(int slot) const { return seen.data() + slot * normals; }
  const Lanes* predictorsOf(int pack) const { return predictors.data() + pack * terms; }

  // These patterns, which may repeat, with other weights.
  Packs select(const Indices& patterns, const Vector& newWeights) const;

  int waves = 0, trees = 0, normals = 0, terms = 0;
  std::vector<Lanes> weights;
  std::vector<int> leaves;     // by slot, tree and lane
  std::vector<Lanes> values;   // by slot and normal indicator: standardised, and 0 where `seen` is
  std::vector<Lanes> seen;     // 1 or 0
  std::vector<char> complete;  // by slot: whether all of its normal indicators were seen in all lanes
  std::vector<Lanes> predictors;
};

// Categorical answers are the nodes of trees, each its parent's answers and one more, so that those that begin alike
// share the product of those probabilities. Each tree has a few of the indicators. Node 0 is no answer, and their root.
struct Node {
  int parent = 0, cell = 0;
};

struct Patterns {
  Patterns(const Panel& panel, const Spec& spec, const std::vector<int>& waveOf);

  int count = 0;
  double reach = 0;  // the largest size of a standardised value
  Vector squares;    // the weighted sum of their squares, by normal indicator
  Indices ofSubject;
  std::vector<Node> nodes{Node{}};
  Packs packs;
};

}  // namespace trajlab::transition
