// A normal outcome with V = R + Z D Z', at no cost per visit. With G the Gram matrix of [X y] weighted by R⁻¹, Z the
// first q columns of X, D = LL', I + L' G[z, z] L = CC' and T = C⁻¹ L' G[z, :], Woodbury's identity gives
//
//     Q = G - T'T = [X y]' V⁻¹ [X y]        r'V⁻¹r = a'Qa, where a = [-β; 1]        ln|V| = ln|R| + 2 ln|C|
//
// With one residual variance, G and Q are kept unweighted and 1 / σ² goes into the coefficients.
#pragma once

#include "core/growth/grams.hpp"

namespace trajlab {

class NormalPart final : public Part {
 public:
  NormalPart(const Grams& grams, const Design& design, const Layout& layout, int outcome);

  void prepare(const Matrix& values) override;
  void clear(Purpose purpose) override;
  void addDensity(int pack, Lanes* logDensities) override;
  void accumulate(int pack, const Lanes* posteriors) override;
  void gradient(Lanes* table) override;
  void maximise(Matrix& values, std::vector<Moments>& moments) override;

  // The expected random effects D Z'V⁻¹r under one class, for the last pack that addDensity saw.
  void randomEffects(int c, Lanes* effects) const;

 private:
  // Classes that have the same V, and so the same Q.
  struct Group {
    int first, last;                                // classes
    Matrix factor;                                  // L, over σ where G is unweighted
    LaneVector weighted, root, projected, reduced;  // G, C⁻¹L', T and Q of the current pack
    const Lanes* q = nullptr;
    LaneVector errors;  // by stratum: Σ of the expected squared residuals
  };

  struct Class {
    Vector contrast;    // a
    Vector quadratic;   // -a'Qa / 2 as coefficients of Q's entries
    Vector variances;   // by stratum
    Vector constants;   // the log-density's terms for each visit, by stratum
    double precision;   // what Q must still be multiplied by
    Matrix factor;      // L
    Lanes weight;       // Σ P
    LaneVector visits;  // Σ P n, by stratum
    LaneVector q;       // Σ P Q
    LaneVector spread;  // Σ P vv', where v = Q[z, :] a
  };

  template <int Terms>
  Lanes reduce(Group& group, const Lanes* gram);
  void accumulateErrors(int pack, Group& group, const Lanes* posteriors);
  const Group& groupOf(int c) const { return groups_[groups_.size() > 1 ? c : 0]; }

  Lanes meanGradient(const Class& own, int column) const;
  void covarianceGradient(const Class& own, Lanes* gradient) const;                // ∂l/∂D, q × q
  Lanes residualSlope(int c, int stratum, const Lanes* covarianceGradient) const;  // ∂l/∂ln σ²
  void maximiseCovariance(Matrix& values) const;

  const Grams& grams_;
  const Design& design_;
  const Layout& layout_;
  int outcome_;
  OutcomeRows rows_;
  int terms_;  // q
  Matrix values_;
  std::vector<int> entryOf_;  // triangular(a, b) at a × width + b
  std::vector<Group> groups_;
  std::vector<Class> classes_;
  LaneVector moments_, contrast_;  // scratch for accumulateErrors
};

// The most random terms that a curve may have.
inline constexpr int kMostRandomTerms = 6;

}  // namespace trajlab
