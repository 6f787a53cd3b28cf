// The E step, a pack at a time. A subject's likelihood is a sum over components, each a chain: one for each node of the
// random intercept and, within that, for movers and for stayers.
#pragma once

#include "core/transition/chain.hpp"
#include "core/transition/layout.hpp"
#include "core/transition/problem.hpp"
#include "core/transition/tilt.hpp"

namespace trajlab::transition {

class Expectation {
 public:
  Expectation(const TransitionProblem& problem, int k);

  // A pass begins with these two. With `apart`, each lane keeps its own tallies, for one pack's scores.
  void prepare(const Vector& theta);
  void clear(bool apart);

  // Returns each lane's likelihood, unweighted.
  Scaled add(const Packs& packs, int pack);

  // The same for all of the problem's packs. Returns the log-likelihood.
  double addAll();

  // A pass ends with one of these two.
  const std::vector<Lanes>& gradient();
  Counts counts();

  // After a pass.
  CountMetric metric() const;

  // Of the last pack, times its weights: each component's posterior, and each state's, wave after wave.
  const std::vector<Lanes>& components() const { return shares_; }
  const std::vector<Lanes>& posteriors() const { return shares_.size() > 1 ? everyone_ : trellises_[0].posteriors; }

  // Of the last pack too: what a component's chain was given, and the log of the factor that it was divided by.
  Lanes densitiesOf(const Packs& packs, int pack, int component, Lanes* densities);
  const Chain& chainOf(int component) const { return chains_[component % regimes_]; }

  const Layout layout;

 private:
  void placeNodes();

  // Stayers have a first state too.
  Lanes tallyOf(int cell) const {
    return chains_[0].tallies[cell] + (regimes_ == 2 && cell < layout.k ? chains_[1].tallies[cell] : Lanes{});
  }

  const TransitionProblem& problem_;
  const int regimes_;
  Vector theta_;
  Dynamics dynamics_;
  Tilt tilt_;
  std::vector<Chain> chains_;  // by regime
  Vector nodes_;
  std::vector<double> logPriors_;  // these three by component
  std::vector<Trellis> trellises_;
  std::vector<Lanes> shares_;
  std::vector<Lanes> everyone_, movers_;  // posteriors, summed over components
  std::array<Lanes, 2> regimeCounts_{};
  std::vector<Lanes> gradient_, column_;
};

// `moves` are the expected counts, laid out as the chain.
CountMetric metricOf(const TransitionProblem& problem, const Layout& layout, const Vector& theta, const Matrix& moves);

}  // namespace trajlab::transition
