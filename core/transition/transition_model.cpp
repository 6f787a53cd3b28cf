#include "core/transition/transition_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace trajlab::transition {
namespace {

Eigen::Map<const Matrix> asRow(const Matrix& matrix) { return {matrix.data(), 1, matrix.size()}; }

}  // namespace

TransitionModel::TransitionModel(const TransitionProblem& problem, int k)
    : problem(problem),
      k(k),
      measurement_(*problem.measurement),
      chain_(problem.spec, k),
      table_(measurement_.responses, k),
      weights_(measurement_.responses, k),
      logFactors_(Vector::Zero(measurement_.responses)),
      counts_{.chain = Matrix(k, chain_.probabilities.cols()), .statistics = Matrix(measurement_.cells, k)} {}

Matrix TransitionModel::chainOf(const Vector& theta) const {
  Matrix chain(k, chain_.probabilities.cols());
  for (int s = 0; s < chain.cols(); ++s) probabilitiesOf(theta.data() + s * (k - 1), k, &chain(0, s));
  return chain;
}

void TransitionModel::prepare(const Vector& theta) {
  prepared_ = theta;
  chain_.probabilities = chainOf(theta);
  measurement_.densities(own(theta), table_, logFactors_);
  std::ranges::fill(chain_.tallies, Lanes{});
}

double TransitionModel::sweep(const Vector& theta) {
  prepare(theta);
  weights_.setZero();
  const Sequences& sequences = problem.merged;
  const int waves = problem.spec.waveCount();
  Lanes total{};
  for (int pack = 0; pack < sequences.packs(); ++pack) {
    const int* responses = sequences.pack(pack);
    total += sequences.weights(pack) * chain_.run(responses, sequences.weights(pack), table_);
    for (int wave = 0; wave < waves; ++wave) {
      std::array<int, kLanes> at;
      std::copy_n(responses + wave * kLanes, kLanes, at.begin());
      for (int c = 0; c < k; ++c) {
        const auto* posteriors = reinterpret_cast<const double*>(&chain_.posteriors[wave * k + c]);
        double* weights = &weights_(0, c);
        for (int lane = 0; lane < kLanes; ++lane) weights[at[lane]] += posteriors[lane];
      }
    }
  }
  for (int j = 0; j < counts_.chain.size(); ++j) counts_.chain(j) = chain_.probabilities(j) * sum(chain_.tallies[j]);
  return sum(total);
}

// A response that has a factor is given by one subject, once.
double TransitionModel::expect(const Vector& theta) {
  const double logLik = sweep(theta);
  measurement_.tally(weights_, counts_.statistics);
  return logLik + logFactors_.sum();
}

Vector TransitionModel::maximise(const Counts& counts) const {
  Vector theta(parameters());
  for (int s = 0; s < counts.chain.cols(); ++s) fitSimplex(&counts.chain(0, s), k, theta.data() + s * (k - 1));
  measurement_.maximise(counts.statistics, theta.data() + chainParameters());
  return theta;
}

// By Fisher's identity, the gradient is that of the complete data's log-likelihood at the expected counts.
void TransitionModel::gradientOf(const Vector& theta, const ConstColumns& chain, const ConstColumns& statistics,
                                 Columns out) const {
  for (int s = 0; s * k < chain.cols(); ++s)
    simplexGradient(theta.data() + s * (k - 1), chain.middleCols(s * k, k), out.middleCols(s * (k - 1), k - 1));
  measurement_.gradient(own(theta), statistics, out.rightCols(measurement_.parameters(k)));
}

double TransitionModel::logLik(const Vector& theta, Vector& gradient) {
  const double logLik = expect(theta);
  gradient.resize(parameters());
  gradientOf(theta, asRow(counts_.chain), asRow(counts_.statistics),
             Eigen::Map<Matrix>(gradient.data(), 1, gradient.size()));
  return logLik;
}

double TransitionModel::improve(Vector& theta) {
  const double logLik = expect(theta);
  theta = maximise(counts_);
  return logLik;
}

Matrix TransitionModel::scores(const Vector& theta, int first, int count) {
  if (theta.size() != prepared_.size() || theta != prepared_) prepare(theta);
  const int rows = packsFor(count) * kLanes;
  Matrix chain(rows, counts_.chain.size());
  Matrix statistics = Matrix::Zero(rows, counts_.statistics.size());
  Vector posteriors(k);
  for (int row = 0; row < count; row += kLanes) {
    const int* responses = problem.bySubject.pack((first + row) / kLanes);
    std::ranges::fill(chain_.tallies, Lanes{});
    chain_.run(responses, broadcast(1), table_);
    for (int j = 0; j < chain.cols(); ++j) store(&chain(row, j), chain_.probabilities(j) * chain_.tallies[j]);
    for (int wave = 0; wave < problem.spec.waveCount(); ++wave)
      for (int lane = 0; lane < kLanes; ++lane) {
        for (int c = 0; c < k; ++c) posteriors[c] = chain_.posteriors[wave * k + c][lane];
        measurement_.add(responses[wave * kLanes + lane], posteriors, statistics, row + lane);
      }
  }
  Matrix scores(count, parameters());
  gradientOf(theta, chain.topRows(count), statistics.topRows(count), scores);
  return scores;
}

// The log-likelihood less the expected log-likelihood of the complete data.
double TransitionModel::pathUncertainty(const Vector& theta) {
  const double logLik = sweep(theta);
  return std::max(0.0, logLik - (counts_.chain.array() * chain_.probabilities.array().log()).sum() -
                           (weights_.array() * table_.array().log()).sum());
}

// Viterbi's recursion, scaled at each wave.
void TransitionModel::likeliestPath(int subject, Eigen::Ref<Indices> path) const {
  const int waves = problem.spec.waveCount();
  const Matrix& chain = chain_.probabilities;
  Eigen::MatrixXi cameFrom(k, waves);
  Vector best = chain.col(0).cwiseProduct(table_.row(problem.bySubject.at(subject, 0)).transpose());
  Vector before(k);
  for (int wave = 1; wave < waves; ++wave) {
    before = best / best.maxCoeff();
    for (int c = 0; c < k; ++c)
      best[c] =
          chain.row(c).segment(columnOf(wave - 1, 0), k).cwiseProduct(before.transpose()).maxCoeff(&cameFrom(c, wave)) *
          table_(problem.bySubject.at(subject, wave), c);
  }
  best.maxCoeff(&path[waves - 1]);
  for (int wave = waves - 1; wave > 0; --wave) path[wave - 1] = cameFrom(path[wave], wave);
}

TransitionModel::Subjects TransitionModel::describeSubjects(const Vector& theta) {
  prepare(theta);
  const int waves = problem.spec.waveCount();
  Subjects all{.logLik = Vector(subjects()),
               .posteriors = std::vector(waves, Matrix(subjects(), k)),
               .paths = Eigen::MatrixXi(waves, subjects())};
  Lanes logLik{};
  for (int i = 0; i < subjects(); ++i) {
    const int lane = i % kLanes;
    if (lane == 0) logLik = chain_.run(problem.bySubject.pack(i / kLanes), broadcast(1), table_);
    all.logLik[i] = logLik[lane];
    for (int wave = 0; wave < waves; ++wave) {
      all.logLik[i] += logFactors_[problem.bySubject.at(i, wave)];
      for (int c = 0; c < k; ++c) all.posteriors[wave](i, c) = std::min(1.0, chain_.posteriors[wave * k + c][lane]);
    }
    likeliestPath(i, all.paths.col(i));
  }
  return all;
}

}  // namespace trajlab::transition
