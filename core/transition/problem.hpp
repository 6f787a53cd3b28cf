#pragma once

#include "core/likelihood/model.hpp"
#include "core/transition/patterns.hpp"
#include "core/transition/profiles.hpp"

namespace trajlab::transition {

// Gives normal indicators and predictors the panel's mean and SD as their centre and scale. Refuses a predictor that
// the ones before it determine.
Spec standardised(const Panel& panel, Spec spec);

// Whether one wave says little beside a subject's past, and each step has its own matrix. The states then serve as the
// chain's memory, and optima differ in which state carries which subjects over a stretch of waves.
bool isRugged(const Spec& spec);

class TransitionProblem final : public Problem {
 public:
  TransitionProblem(Panel visits, Spec settings, std::vector<Solution> invariantOptima = {}, bool standsIn = false);

  int subjects() const override { return panel.subjects(); }
  int distinctSubjects() const override { return patterns.count; }
  const Survey* survey() const override { return panel.survey ? &*panel.survey : nullptr; }
  int predictors() const override { return spec.terms(); }
  bool costly() const override { return spec.randomIntercept && !coarse; }
  std::unique_ptr<Model> model(const Structure& structure) const override;
  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override;

  const Panel panel;
  const Spec spec;
  const std::vector<Solution>
      invariant;                  // where the indicators are measured by wave: the optima without, to start from
  const bool coarse;              // whether the random intercept's grid need only be fine enough for racing
  const std::vector<int> waveOf;  // by visit; -1 for a time that is no wave
  const Patterns patterns;
  const Profiles profiles;
  const Vector average;             // the statistics of the average answer
  const Matrix predictorPrecision;  // N (X'WX)⁻¹ of the standardised predictors

 private:
  std::unique_ptr<Problem> drawSample(int size, Random& random) const override;
};

}  // namespace trajlab::transition
