// Starts are made as counts, in which a blend of two profiles or two chains is again a profile or a chain.
#include <cmath>

#include "core/transition/transition_model.hpp"

namespace trajlab::transition {
namespace {

// The statistics of the average response.
Vector overall(const Measurement& measurement) {
  Matrix weights = Matrix::Zero(measurement.responses, 1);
  for (const int response : measurement.responseOf) weights(response, 0) += 1;
  Matrix statistics(measurement.cells, 1);
  measurement.tally(weights, statistics);
  Vector theta(measurement.parameters(1));
  measurement.maximise(statistics, theta.data());
  return measurement.expected(theta.data(), 1);
}

// A profile moved towards a few random responses.
Vector pulled(const Measurement& measurement, const Vector& profile, double amount, int draws, Random& random) {
  Matrix statistics = (1 - amount) * profile.transpose();
  const Vector weight = Vector::Constant(1, amount / draws);
  for (int draw = 0; draw < draws; ++draw)
    measurement.add(measurement.responseOf[random.below(static_cast<int>(measurement.responseOf.size()))], weight,
                    statistics, 0);
  return statistics.transpose();
}

// A random chain, in which a state is kept with a probability of at least `staying`.
Matrix randomChain(int k, int columns, double staying, Random& random) {
  Matrix chain(k, columns);
  for (int s = 0; s < columns; ++s) {
    for (double& weight : chain.col(s)) weight = 0.2 + random.uniform();
    chain.col(s) /= chain.col(s).sum();
    if (s == 0) continue;
    chain.col(s) *= 1 - staying;
    chain((s - 1) % k, s) += staying;
  }
  return chain;
}

// One more state, which copies `source` and takes `share` of those who would enter it.
Counts withCopy(const Counts& counts, int source, double share) {
  const int k = static_cast<int>(counts.chain.rows());
  std::vector<int> states, columns{0};
  for (int c = 0; c <= k; ++c) states.push_back(c < k ? c : source);
  for (int first = 1; first < counts.chain.cols(); first += k)
    for (const int state : states) columns.push_back(first + state);
  Counts larger{.chain = counts.chain(states, columns),
                .statistics = counts.statistics(Eigen::placeholders::all, states)};
  larger.chain.row(source) *= 1 - share;
  larger.chain.row(k) *= share;
  return larger;
}

}  // namespace

Counts TransitionModel::expected(const Solution& solution) const {
  const int size = solution.k;
  Matrix chain(size, 1 + problem.spec.matrices() * size);
  const double* theta = solution.theta.data();
  for (int s = 0; s < chain.cols(); ++s, theta += size - 1) probabilitiesOf(theta, size, &chain(0, s));
  return {.chain = chain, .statistics = measurement_.expected(theta, size)};
}

Vector TransitionModel::start(Random& random, int index) {
  if (average_.size() == 0) average_ = overall(measurement_);
  Counts counts{.chain = randomChain(k, static_cast<int>(counts_.chain.cols()), index % 3 * 0.35, random),
                .statistics = Matrix(measurement_.cells, k)};
  for (auto profile : counts.statistics.colwise())
    profile = pulled(measurement_, average_, 0.5 + 0.45 * random.uniform(), 1 + index % 2, random);
  return maximise(counts);
}

// A state is split in two, or a new one is put at random responses; with as many states, it replaces one.
Vector TransitionModel::startFrom(const Solution& known, Random& random, int index) {
  if (average_.size() == 0) average_ = overall(measurement_);
  Counts counts = expected(known);
  const int source = index / 2 % known.k;
  const bool splits = index % 2 == 0;
  int changed = source;
  if (known.k < k) {
    counts = withCopy(counts, source, splits ? 0.5 : 0.2);
    changed = k - 1;
  }
  // Away from zeros, which EM never leaves.
  counts.statistics = (0.97 * counts.statistics).colwise() + 0.03 * average_;
  const double shake = known.k < k ? 0.2 : 0.5;
  counts.chain =
      (1 - shake) * counts.chain + shake * randomChain(k, static_cast<int>(counts.chain.cols()), 0.6, random);
  if (splits) {
    const int other = known.k < k ? source : random.below(k);
    const Vector profile = counts.statistics.col(other);
    for (const int c : {changed, other}) counts.statistics.col(c) = pulled(measurement_, profile, 0.3, 1, random);
  } else {
    counts.statistics.col(changed) = pulled(measurement_, average_, 0.6 + 0.38 * random.uniform(), 1, random);
  }
  return maximise(counts);
}

Vector TransitionModel::duplicate(const Solution& smaller) { return maximise(withCopy(expected(smaller), 0, 0.5)); }

}  // namespace trajlab::transition
