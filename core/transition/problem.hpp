#pragma once

#include "core/likelihood/model.hpp"
#include "core/transition/measurement.hpp"
#include "core/transition/sequences.hpp"

namespace trajlab::transition {

// Gives normal indicators the panel's mean and SD as their centre and scale.
Spec standardised(const Panel& panel, Spec spec);

class TransitionProblem final : public Problem {
 public:
  TransitionProblem(Panel visits, Spec settings);

  int subjects() const override { return panel.subjects(); }
  std::unique_ptr<Model> model(const Structure& structure) const override;
  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override;

  const Panel panel;
  const Spec spec;
  const std::unique_ptr<const Measurement> measurement;
  const std::vector<int> waveOf;  // by visit; -1 for a time that is no wave
  const Sequences bySubject;
  const Sequences merged;

 private:
  std::unique_ptr<Problem> drawSample(int size, Random& random) const override;
};

}  // namespace trajlab::transition
