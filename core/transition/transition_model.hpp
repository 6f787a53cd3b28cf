// The likelihood of latent transitions. θ holds the chain's simplices, then the measurement's parameters.
#pragma once

#include "core/transition/chain.hpp"
#include "core/transition/problem.hpp"

namespace trajlab::transition {

// Expected counts, or anything in proportion to them: the M step turns them into θ.
struct Counts {
  Matrix chain;       // laid out as Chain::probabilities
  Matrix statistics;  // a column for each state
};

class TransitionModel final : public Model {
 public:
  TransitionModel(const TransitionProblem& problem, int k);

  int subjects() const override { return problem.subjects(); }
  int parameters() const override { return chainParameters() + measurement_.parameters(k); }
  double logLik(const Vector& theta, Vector& gradient) override;
  double improve(Vector& theta) override;
  Matrix scores(const Vector& theta, int first, int count) override;
  bool collapsed(const Vector& theta) override { return measurement_.collapsed(own(theta), k); }

  // In starts.cpp.
  Vector start(Random& random, int index) override;
  Vector startFrom(const Solution& known, Random& random, int index) override;
  Vector duplicate(const Solution& smaller) override;

  Matrix chainOf(const Vector& theta) const;
  Matrix profilesOf(const Vector& theta) const { return measurement_.profiles(own(theta), k); }

  // Of the chain: the column for leaving a state after a wave.
  int columnOf(int wave, int state) const { return 1 + problem.spec.matrixOf(wave) * k + state; }

  struct Subjects {
    Vector logLik;
    std::vector<Matrix> posteriors;  // by wave, with a row for each subject
    Eigen::MatrixXi paths;           // the likeliest: a column of states for each subject
  };
  Subjects describeSubjects(const Vector& theta);

  // -Σ P ln P over the subjects and all their possible paths.
  double pathUncertainty(const Vector& theta);

  const TransitionProblem& problem;
  const int k;

 private:
  int chainParameters() const { return static_cast<int>(chain_.probabilities.cols()) * (k - 1); }
  const double* own(const Vector& theta) const { return theta.data() + chainParameters(); }

  void prepare(const Vector& theta);
  // Sets `counts_.chain` and `weights_`, and returns the log-likelihood short of the table's factors.
  double sweep(const Vector& theta);
  // The E step: sets `counts_`, and returns the log-likelihood.
  double expect(const Vector& theta);
  Vector maximise(const Counts& counts) const;
  Counts expected(const Solution& solution) const;
  void gradientOf(const Vector& theta, const ConstColumns& chain, const ConstColumns& statistics, Columns out) const;
  void likeliestPath(int subject, Eigen::Ref<Indices> path) const;

  const Measurement& measurement_;
  Chain chain_;
  Vector prepared_;  // the θ of the chain and the table
  Matrix table_;     // each response's density in each state
  Matrix weights_;   // each response's expected count in each state
  Vector logFactors_;
  Counts counts_;
  Vector average_;  // the statistics of the average response, once a start has needed them
};

}  // namespace trajlab::transition
