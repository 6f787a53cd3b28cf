#pragma once

#include "core/growth/parts/membership.hpp"
#include "core/growth/seating.hpp"
#include "core/growth/starts.hpp"

namespace trajlab {

class EventData;

// A panel, made ready for growth models of any number of classes.
class GrowthProblem final : public Problem {
 public:
  // Without a scaling, the panel's own is measured. `inOrder` seats the subjects as the panel has them.
  GrowthProblem(Panel panel, const GrowthSpec& spec, const std::optional<Scaling>& scaling, bool inOrder = false);

  int subjects() const override { return panel.subjects(); }
  Indices seating() const override { return seated.subjects; }
  const Survey* survey() const override { return panel.survey ? &*panel.survey : nullptr; }
  int predictors() const override { return design.membershipTerms() - 1; }
  bool costly() const override { return integrates_ && !standIn_; }
  int shares() const override;
  std::unique_ptr<Model> model(const Structure& structure) const override;
  std::unique_ptr<Model> modelOfShare(const Structure& structure, Share share) const override;
  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override;

  // The values of a rough one-class fit, which cost far less than all the seeds.
  const Matrix& pooled() const;
  const Seeds& seeds() const;

  // Under delayed entry they are given that a subject entered, and so depend on the hazards too.
  Vector meanPriors(const Layout& layout) const;
  bool delaysEntry() const;

  Panel panel;
  Design design;
  Seating seated;
  LaneVector weights;  // of the places, by pack; zero in the lanes that fill up the last one
  Vector placeShares;  // where places are shared, how much of its place's weight each row of scores has
  std::vector<std::unique_ptr<PartData>> parts;

 private:
  class Rough;

  std::unique_ptr<Problem> drawSample(int size, Random& random) const override;
  std::unique_ptr<GrowthProblem> subsetOf(const std::vector<std::pair<int, double>>& weighted) const;
  const Accuracy& racing() const;
  void weigh(const Vector& bySubject);

  const MembershipData* membership_;
  const EventData* events_ = nullptr;
  bool integrates_ = false;
  bool standIn_ = false;
  mutable std::optional<Matrix> pooled_;
  mutable Matrix linking_;  // the values under which outcomes are linked, for the subjects' own curves
  mutable std::optional<Seeds> seeds_;
  mutable std::optional<Accuracy> racing_;
};

}  // namespace trajlab
