#pragma once

#include <vector>

#include "core/growth/layout.hpp"
#include "core/numeric/lanes.hpp"

namespace trajlab {

using LaneVector = std::vector<Lanes>;

// One factor of the joint density of a subject and a class: the membership model, or one outcome.
// Subjects come in packs of kLanes, in order. `table` has a Lanes for each cell of the layout, row by row.
class Part {
 public:
  virtual ~Part() = default;

  // Takes new parameters.
  virtual void prepare(const Matrix& values) = 0;

  // Empties the sums that `accumulate` adds to.
  virtual void clear() = 0;

  // Adds each class's log-density.
  virtual void addDensity(int pack, Lanes* logDensities) = 0;

  // Follows addDensity for the same pack. The posteriors are multiplied by the subjects' weights.
  virtual void accumulate(int pack, const Lanes* posteriors) = 0;

  // Writes this part's rows, in lanes that add up to the gradient of all that was accumulated.
  virtual void gradient(Lanes* table) = 0;

  // In place of `accumulate`: writes this part's rows, with each subject's own gradient in their lane.
  virtual void scores(int pack, const Lanes* posteriors, Lanes* table) {
    clear();
    accumulate(pack, posteriors);
    gradient(table);
  }

  // The M step on what was accumulated.
  virtual void maximise(Matrix& values) = 0;
};

// Turns log-weights into probabilities, and returns the log of the weights' sum.
inline Lanes softmax(Lanes* values, int count) {
  Lanes top = values[0];
  for (int c = 1; c < count; ++c) top = max(top, values[c]);
  Lanes total{};
  for (int c = 0; c < count; ++c) {
    // An exact zero, so that an absurd class's huge derivatives stay out of the sums.
    const Lanes below = max(values[c] - top, broadcast(-100));
    values[c] = below > -100 ? exp(below) : Lanes{};
    total += values[c];
  }
  const Lanes reciprocal = 1 / total;
  for (int c = 0; c < count; ++c) values[c] *= reciprocal;
  return top + log(total);
}

// The EM step of the residual variances, from each class's ∂l/∂ln σ² and its visits, with a row for each stratum.
void updateResiduals(const GrowthSpec& spec, const Rows& rows, Matrix slopes, Matrix visits, Matrix& values);

}  // namespace trajlab
