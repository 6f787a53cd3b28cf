#include "core/transition/subjects.hpp"

#include <algorithm>
#include <cmath>

#include "core/transition/expectation.hpp"

namespace trajlab::transition {
namespace {

// Viterbi's recursion for one lane, scaled at each wave.
class Viterbi {
 public:
  Viterbi(const Spec& spec, int k) : spec_(spec), cameFrom_(k, spec.waveCount()), best_(k), before_(k) {}

  void find(const Matrix& chain, const std::vector<Lanes>& densities, int lane, int* path) {
    const int k = static_cast<int>(best_.size()), waves = spec_.waveCount();
    for (int c = 0; c < k; ++c) best_[c] = chain(c, 0) * densities[c][lane];
    for (int wave = 1; wave < waves; ++wave) {
      before_ = best_ / best_.maxCoeff();
      const auto step = chain.middleCols(1 + spec_.matrixOf(wave - 1) * k, k);
      for (int c = 0; c < k; ++c)
        best_[c] =
            step.row(c).cwiseProduct(before_.transpose()).maxCoeff(&cameFrom_(c, wave)) * densities[wave * k + c][lane];
    }
    best_.maxCoeff(&path[waves - 1]);
    for (int wave = waves - 1; wave > 0; --wave) path[wave - 1] = cameFrom_(path[wave], wave);
  }

 private:
  const Spec& spec_;
  Eigen::MatrixXi cameFrom_;
  Vector best_, before_;
};

// With a row or a column for each pattern.
Subjects describePatterns(const TransitionProblem& problem, const Solution& solution) {
  const Packs& packs = problem.patterns.packs;
  const int k = solution.k, count = problem.patterns.count;
  Expectation expectation(problem, k);
  expectation.prepare(solution.vector());
  expectation.clear(false);
  Subjects all{.logLik = Vector(count),
               .posteriors = std::vector(packs.waves, Matrix(count, k)),
               .paths = Eigen::MatrixXi(packs.waves, count)};
  const std::vector<Lanes>& components = expectation.components();
  std::vector<Lanes> densities(packs.waves * k);
  Viterbi viterbi(problem.spec, k);
  // The log-likelihood less the expected log-likelihood of the complete data.
  Lanes uncertainty{};
  for (int pack = 0; pack < packs.count(); ++pack) {
    const Lanes logLik = expectation.add(packs, pack).logarithm(), weights = packs.weights[pack];
    const std::vector<Lanes>& posteriors = expectation.posteriors();
    Lanes logFactor{};
    for (int lane = 0, held = -1, i = pack * kLanes; lane < kLanes && i < count; ++lane, ++i) {
      all.logLik[i] = logLik[lane];
      for (int j = 0; j < packs.waves * k; ++j)
        all.posteriors[j / k](i, j % k) = std::min(1.0, posteriors[j][lane] / weights[lane]);
      const auto likeliest =
          static_cast<int>(std::ranges::max_element(components, {}, [&](const Lanes& share) { return share[lane]; }) -
                           components.begin());
      if (likeliest != held) logFactor = expectation.densitiesOf(packs, pack, held = likeliest, densities.data());
      viterbi.find(expectation.chainOf(held).probabilities, densities, lane, &all.paths(0, i));
    }
    uncertainty += weights * (logLik - logFactor);
    for (int j = 0; j < packs.waves * k; ++j) uncertainty -= posteriors[j] * log(densities[j]);
  }
  const Chain& chain = expectation.chainOf(0);
  for (int j = 0; const double p : chain.probabilities.reshaped()) uncertainty -= p * std::log(p) * chain.tallies[j++];
  if (components.size() == 1) all.uncertainty = std::max(0.0, sum(uncertainty));
  return all;
}

}  // namespace

Subjects describeSubjects(const TransitionProblem& problem, const Solution& solution) {
  using Eigen::placeholders::all;
  const Indices& patterns = problem.patterns.ofSubject;
  Subjects subjects = describePatterns(problem, solution);
  subjects.logLik = subjects.logLik(patterns).eval();
  for (Matrix& posteriors : subjects.posteriors) posteriors = posteriors(patterns, all).eval();
  subjects.paths = subjects.paths(all, patterns).eval();
  return subjects;
}

}  // namespace trajlab::transition
