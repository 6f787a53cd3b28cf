#pragma once

#include "core/growth/atoms.hpp"
#include "core/growth/grams.hpp"
#include "core/growth/starts.hpp"

namespace trajlab {

// A panel, made ready for growth models of any number of classes.
class GrowthProblem final : public Problem {
 public:
  // A normal outcome has Gram matrices, a count or a binary one has atoms, and a censored one has both.
  struct OutcomeData {
    std::optional<Grams> grams;
    std::vector<AtomBlock> atoms;
  };

  // Without a scaling, the panel's own is measured.
  GrowthProblem(Panel panel, const GrowthSpec& spec, const std::optional<Scaling>& scaling);

  int subjects() const override { return panel.subjects(); }
  std::unique_ptr<Model> model(const Structure& structure) const override;
  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override;

  const Seeds& seeds() const;

  Panel panel;
  Design design;
  LaneVector weights;  // of the subjects, by pack; zero in the lanes that fill up the last one
  LaneVector predictors;
  std::vector<OutcomeData> outcomes;

 private:
  std::unique_ptr<Problem> drawSample(int size, Random& random) const override;

  mutable std::optional<Seeds> seeds_;
};

}  // namespace trajlab
