#include "core/transition/expectation.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/special.hpp"
#include "core/transition/simplex.hpp"

namespace trajlab::transition {
namespace {

void addTo(std::vector<Lanes>& totals, const std::vector<Lanes>& terms) {
  for (std::size_t j = 0; j < totals.size(); ++j) totals[j] += terms[j];
}

}  // namespace

Expectation::Expectation(const TransitionProblem& problem, int k)
    : layout(problem.spec, k),
      problem_(problem),
      regimes_(regimesOf(problem.spec, k)),
      theta_(Vector::Zero(layout.parameters)),
      dynamics_(dynamicsOf(problem.spec, k, theta_.data())),
      tilt_(problem.spec, dynamics_),
      chains_(regimes_, Chain(problem.spec, k)),
      nodes_(Vector::Zero(1)),
      everyone_(problem.spec.waveCount() * k),
      movers_(everyone_.size()),
      gradient_(layout.parameters),
      column_(k) {
  if (regimes_ == 2)
    chains_[1].probabilities << Vector::Zero(k), Matrix::Identity(k, k).replicate(1, problem.spec.matrices());
}

// An even grid. Where no subject's intercept has a posterior SD under s, a step of h errs by 2 exp(-2π² s² / h²) at
// most: 5e-9 for h = s. Gauss-Hermite nodes do far worse once a loading is large.
void Expectation::placeNodes() {
  constexpr double kReach = 7, kCoarseStep = 1.8, kCoarseReach = 5;
  constexpr int kMostEachWay = 300;
  double information = 0;
  for (const auto& [measurement, first] : layout.families)
    information += measurement->interceptInformation(&theta_[first]);
  const double reach = problem_.coarse ? kCoarseReach : kReach;
  const double wanted = (problem_.coarse ? kCoarseStep : 1) / std::sqrt(1 + information * problem_.spec.waveCount());
  const double step = wanted > reach / kMostEachWay ? std::min(wanted, 1.0) : reach / kMostEachWay;
  const int eachWay = static_cast<int>(std::ceil(reach / step));
  nodes_ = Vector::LinSpaced(2 * eachWay + 1, -eachWay * step, eachWay * step);
}

void Expectation::prepare(const Vector& theta) {
  theta_ = theta;
  dynamics_ = dynamicsOf(problem_.spec, layout.k, theta.data());
  chains_[0].probabilities = dynamics_.chain;
  chains_.back().probabilities.col(0) = dynamics_.chain.col(0);
  if (problem_.spec.randomIntercept) placeNodes();
  for (const auto& [measurement, first] : layout.families)
    measurement->prepare(problem_.patterns, &theta[first], nodes_);

  logPriors_.clear();
  for (const double z : nodes_) {
    const double logWeight = nodes_.size() > 1 ? std::log(nodes_[1] - nodes_[0]) - z * z / 2 - kLogRootTwoPi : 0;
    for (int regime = 0; regime < regimes_; ++regime)
      logPriors_.push_back(logWeight + std::log(dynamics_.regimes[regime]));
  }
  shares_.resize(logPriors_.size());
  while (trellises_.size() < shares_.size()) trellises_.push_back({.densities = everyone_, .posteriors = everyone_});
}

void Expectation::clear(bool apart) {
  for (Chain& chain : chains_) std::ranges::fill(chain.tallies, Lanes{});
  if (problem_.spec.terms() > 0)
    for (auto* tallies : {&tilt_.expected, &tilt_.slopes}) std::ranges::fill(*tallies, Lanes{});
  regimeCounts_ = {};
  for (const auto& family : layout.families) family.measurement->clear(apart);
}

Lanes Expectation::densitiesOf(const Packs& packs, int pack, int component, Lanes* densities) {
  Lanes logFactor = broadcast(logPriors_[component]);
  for (const auto& family : layout.families)
    logFactor += family.measurement->densities(packs, pack, component / regimes_, densities);
  if (packs.terms > 0) tilt_.apply(densities, component % regimes_ == 0);
  return logFactor;
}

Scaled Expectation::add(const Packs& packs, int pack) {
  const int count = static_cast<int>(shares_.size());
  const Lanes& weights = packs.weights[pack];
  if (packs.terms > 0) tilt_.set(packs.predictorsOf(pack));
  Scaled likelihood;
  for (int component = 0; component < count; ++component) {
    Trellis& trellis = trellises_[component];
    const Lanes logFactor = densitiesOf(packs, pack, component, trellis.densities.data());
    likelihood = chainOf(component).forward(trellis);
    likelihood.logScale += logFactor;
    shares_[component] = count > 1 ? likelihood.logarithm() : weights;
  }
  if (count > 1) likelihood = {.mantissa = broadcast(1), .logScale = softmax(shares_.data(), count, weights)};

  if (count > 1)
    for (auto* totals : {&everyone_, &movers_}) std::ranges::fill(*totals, Lanes{});
  for (int node = 0, component = 0; component < count; ++node) {
    std::vector<Lanes>& atNode = trellises_[component].posteriors;
    for (int regime = 0; regime < regimes_; ++regime, ++component) {
      chains_[regime].backward(trellises_[component], shares_[component]);
      regimeCounts_[regime] += shares_[component];
      if (count > 1) addTo(regime == 0 ? movers_ : atNode, trellises_[component].posteriors);
    }
    if (count > 1) addTo(everyone_, atNode);
    for (const auto& family : layout.families) family.measurement->tally(packs, pack, node, atNode.data());
  }
  if (packs.terms > 0) tilt_.tally(weights, posteriors().data(), (count > 1 ? movers_ : posteriors()).data());
  return likelihood;
}

double Expectation::addAll() {
  if (problem_.spec.plainClasses() && layout.families.size() == 1) {
    const std::span<const double> shares(dynamics_.chain.data(), layout.k);
    if (const auto logLik = layout.families[0].measurement->mix(problem_.patterns, shares, chains_[0].tallies.data()))
      return *logLik;
  }
  const Packs& packs = problem_.patterns.packs;
  LogSum logLik;
  for (int pack = 0; pack < packs.count(); ++pack) logLik.add(packs.weights[pack], add(packs, pack));
  return logLik.total();
}

// By Fisher's identity, the gradient is that of the complete data's log-likelihood at the expected counts.
const std::vector<Lanes>& Expectation::gradient() {
  const int k = layout.k, terms = problem_.spec.terms();
  int at = 0;
  for (int cell = 0; cell < dynamics_.chain.size(); at += k - 1) {
    for (int c = 0; c < k; ++c, ++cell) column_[c] = dynamics_.chain(cell) * (tallyOf(cell) - tilt_.expected[cell]);
    simplexGradient(theta_.data() + at, k, column_.data(), gradient_.data() + at);
  }
  if (regimes_ == 2) simplexGradient(&theta_[at], 2, regimeCounts_.data(), &gradient_[at]), ++at;
  for (int first = 0; first < std::ssize(tilt_.slopes); first += k * terms, at += (k - 1) * terms)
    std::copy_n(tilt_.slopes.data() + first + terms, (k - 1) * terms, gradient_.data() + at);
  for (const auto& [measurement, first] : layout.families) measurement->gradient(&theta_[first], &gradient_[first]);
  return gradient_;
}

CountMetric Expectation::metric() const {
  Matrix moves = dynamics_.chain;
  for (int cell = 0; double& count : moves.reshaped()) count *= sum(tallyOf(cell++));
  return metricOf(problem_, layout, theta_, moves);
}

CountMetric metricOf(const TransitionProblem& problem, const Layout& layout, const Vector& theta, const Matrix& moves) {
  const Spec& spec = problem.spec;
  const int k = layout.k;
  CountMetric metric(theta);
  Matrix entering = Matrix::Zero(k, 1 + spec.matrices());
  int at = 0;
  for (int column = 0; column < moves.cols(); ++column, at += k - 1) {
    entering.col((column + k - 1) / k) += moves.col(column);
    metric.addSimplex(at, k, moves.col(column).sum());
  }
  if (regimesOf(spec, k) == 2) metric.addSimplex(at++, 2, problem.subjects());
  for (int block = 0; block < entering.cols() && spec.terms() > 0; ++block, at += (k - 1) * spec.terms())
    metric.addSlopes(at, entering.col(block), problem.predictorPrecision);

  Vector visits = Vector::Zero(k * spec.occasions());
  for (int wave = 0; wave < spec.waveCount(); ++wave) {
    const auto states = entering.col(wave > 0 ? 1 + spec.matrixOf(wave - 1) : 0);
    visits.segment(spec.occasionOf(wave) * k, k) += problem.panel.visits() / (states.sum() * spec.waveCount()) * states;
  }
  for (const auto& [measurement, first] : layout.families) measurement->addTo(metric, &theta[first], first, visits);
  return metric;
}

Counts Expectation::counts() {
  const Spec& spec = problem_.spec;
  const int k = layout.k;
  Counts counts{.dynamics = dynamics_, .statistics = layout.blankStatistics()};
  counts.dynamics.regimes = {sum(regimeCounts_[0]), sum(regimeCounts_[1])};
  for (int cell = 0; double& count : counts.dynamics.chain.reshaped()) {
    const double tally = sum(tallyOf(cell));
    count = spec.terms() > 0 ? scaledCount(count, tally, sum(tilt_.expected[cell])) : count * tally;
    ++cell;
  }
  // Böhning's bound on a multinomial logit's curvature, (I - 11'/k) / 2 ⊗ X'X, gives a step that cannot overshoot.
  for (int first = 0; first < dynamics_.slopes.cols() && spec.terms() > 0; first += k) {
    Matrix slopes(spec.terms(), k - 1);
    for (int j = 0; j < slopes.size(); ++j) slopes(j) = sum(tilt_.slopes[(first + 1) * spec.terms() + j]);
    const Vector totals = slopes.rowwise().sum();
    slopes.colwise() += totals;
    const int steps = first > 0 && spec.sharedTransitions ? spec.waveCount() - 1 : 1;
    counts.dynamics.slopes.middleCols(first + 1, k - 1) +=
        2.0 / steps / problem_.subjects() * problem_.predictorPrecision.lazyProduct(slopes);
  }
  for (const auto& [measurement, first] : layout.families) measurement->count(&theta_[first], counts.statistics);
  return counts;
}

}  // namespace trajlab::transition
