// A count or binary outcome, or the visits of a censored one that lie at a bound. Densities are computed by atom,
// and a subject's is the sum over their atoms.
#pragma once

#include "core/growth/atoms.hpp"
#include "core/growth/families.hpp"

namespace trajlab {

class FamilyPart final : public Part {
 public:
  FamilyPart(const std::vector<AtomBlock>& blocks, const Design& design, const Layout& layout, int outcome);

  void prepare(const Matrix& values) override;
  void clear(Purpose purpose) override;
  void addDensity(int pack, Lanes* logDensities) override;
  void accumulate(int pack, const Lanes* posteriors) override;
  void gradient(Lanes* table) override;
  void scores(int pack, const Lanes* posteriors, Lanes* table) override;
  void maximise(Matrix& values, std::vector<Moments>& moments) override;

 private:
  // Four classes' values for one atom: here the classes share a register, since visits differ by subject.
  using Quad = double __attribute__((vector_size(32)));

  struct Sums {
    LaneVector gradient;     // of the mean's coefficients, then the zero-inflation logit's
    LaneVector information;  // lower triangles, in the same order
    Vector slopes, visits;   // ∂l/∂ln σ² and Σ P, by stratum
  };

  void fillDensities(int c, Density* densities) const;
  void load(const AtomBlock& block);
  void flush();
  const int* visitsOf(int pack) const { return &block_->first[pack * kLanes % AtomBlock::kSubjects]; }
  double residualChain(int stratum, int c) const;

  const std::vector<AtomBlock>& blocks_;
  const Layout& layout_;
  int outcome_;
  Family family_;
  OutcomeRows rows_;
  int width_;
  int quads_;
  Purpose purpose_ = Purpose::gradient;
  Matrix values_;

  const AtomBlock* block_ = nullptr;
  std::vector<Density> densities_;    // by class and then by pack of atoms
  std::vector<Quad> logs_, weights_;  // by quad of classes and then by atom
  bool pending_ = false;              // whether the weights are yet to be added to the sums
  std::vector<Sums> sums_;
};

}  // namespace trajlab
