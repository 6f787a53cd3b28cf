// The prior probability of each class: a multinomial logit in the predictors.
#pragma once

#include "core/growth/part.hpp"

namespace trajlab {

// The predictors' whitened rows, by pack and then by term. Empty when there are no predictors.
LaneVector packPredictors(const Panel& panel, const Design& design);

class Membership final : public Part {
 public:
  Membership(const LaneVector& predictors, const Layout& layout);

  void prepare(const Matrix& values) override;
  void clear(Purpose purpose) override;
  void addDensity(int pack, Lanes* logDensities) override;
  void accumulate(int pack, const Lanes* posteriors) override;
  void gradient(Lanes* table) override;
  void maximise(Matrix& values, std::vector<Moments>& moments) override;

  // Of the last pack that addDensity saw.
  const LaneVector& priors() const { return priors_; }

 private:
  void setPriors(const Lanes* predictors);

  const LaneVector& predictors_;
  int k_;
  int terms_;
  Matrix coefficients_;
  LaneVector priors_, logPriors_;
  LaneVector differences_;  // Σ (posterior - prior) × term
  LaneVector expected_;     // Σ prior
};

}  // namespace trajlab
