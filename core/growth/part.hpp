#pragma once

#include <vector>

#include "core/growth/layout.hpp"
#include "core/numeric/lanes.hpp"

namespace trajlab {

using LaneVector = std::vector<Lanes>;

enum class Purpose { gradient, emStep };

// What the M step needs of one outcome. Its parts add to it.
struct Moments {
  struct Curve {
    Matrix gradients;                  // a column for each class
    std::vector<Matrix> informations;  // one for each class; only the lower triangle is filled
  };

  Moments(const OutcomeRows& rows, int k);

  Curve mean, zero;
  Matrix slopes, visits;  // ∂l/∂ln σ² and Σ P, with a row for each stratum
};

// A Newton step for the curves, and EM's step for the residual variances.
void maximiseOutcome(const Design& design, const Layout& layout, int outcome, Moments moments, Matrix& values);

// One factor of the joint density of a subject and a class: the membership model, or visits of one outcome.
// Subjects come in packs of kLanes, in order. `table` has a Lanes for each cell of the layout, row by row.
class Part {
 public:
  virtual ~Part() = default;

  // Takes new parameters.
  virtual void prepare(const Matrix& values) = 0;

  // Empties the sums that `accumulate` adds to, and says whether they are for an M step or only for the gradient.
  virtual void clear(Purpose purpose) = 0;

  // Adds each class's log-density.
  virtual void addDensity(int pack, Lanes* logDensities) = 0;

  // Follows addDensity for the same pack. The posteriors are multiplied by the subjects' weights.
  virtual void accumulate(int pack, const Lanes* posteriors) = 0;

  // Adds to the table, in lanes that add up to the gradient of all that was accumulated.
  virtual void gradient(Lanes* table) = 0;

  // In place of `accumulate`: adds each subject's own gradient to their lane of the table.
  virtual void scores(int pack, const Lanes* posteriors, Lanes* table) {
    clear(Purpose::gradient);
    accumulate(pack, posteriors);
    gradient(table);
  }

  // The M step on what was accumulated: moves the values that this part alone decides, and adds to the moments of
  // its outcome.
  virtual void maximise(Matrix& values, std::vector<Moments>& moments) = 0;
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

}  // namespace trajlab
