#include "core/waves/estimates.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/distributions.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab::waves {
namespace {

constexpr double kNegligibleShare = 1e-6;
constexpr double kWidestSizeRatio = 10;

// The inverse information. Parameters at a bound are held fixed; a slight ridge lets two waves that coincide have
// vast variances, and leaves the others theirs.
std::optional<Matrix> inverseInformation(Matrix information, const Eigen::Array<bool, 3, Eigen::Dynamic>& held) {
  Matrix free = Matrix::Identity(held.size(), held.size());
  information.diagonal() *= 1 + 1e-8;
  for (int p = 0; p < held.size(); ++p) {
    if (!held(p)) continue;
    information.row(p).setZero();
    information.col(p).setZero();
    information(p, p) = 1;
    free(p, p) = 0;
  }
  return solvePositive(information, free);
}

// Σ (y - μ)² / Σ μ (1 - leverage): Pearson's estimate with each bin weighted by its mean, so that neither one stray
// case in a wave's tail nor a long run of zeros sways it. Σ μ leverage = tr(I⁻¹ J'J) for the expected information I.
double dispersionOf(const Bins& bins, const Likelihood& likelihood, const std::optional<Matrix>& inverse) {
  const Vector expected = likelihood.expectedCounts();
  const Matrix jacobian = likelihood.jacobian();
  const double spent = inverse ? inverse->cwiseProduct(jacobian.transpose().lazyProduct(jacobian)).sum() : 0;
  const double room = std::max(expected.sum() - spent, expected.sum() / bins.observed());
  return std::max(leastDispersion(bins), (bins.counts - expected).squaredNorm() / room);
}

// Compares the running sums of the counts and of their expectations.
void compareTotals(const Bins& bins, const Vector& expected, Estimates& into) {
  Eigen::ArrayXd counted(bins.observed());
  Eigen::ArrayXd fitted(bins.observed());
  double count = 0;
  double mean = 0;
  for (int i = 0, row = 0; i < bins.size(); ++i) {
    if (bins.seen[i] == 0) continue;
    counted[row] = count += bins.counts[i];
    fitted[row++] = mean += expected[i];
  }
  into.rmse = std::sqrt((counted - fitted).square().mean());
  counted -= counted.mean();
  fitted -= fitted.mean();
  const double spread = counted.matrix().norm() * fitted.matrix().norm();
  if (spread > 0) into.correlation = std::min(1.0, (counted * fitted).sum() / spread);
}

// Absent if it spans so many orders of magnitude that it says nothing.
std::optional<Interval> aroundLogarithm(double value, double variance) {
  const double reach = kNormal975 * std::sqrt(variance);
  if (!(reach < 10)) return std::nullopt;
  return Interval{value * std::exp(-reach), value * std::exp(reach)};
}

void addIntervals(WaveEstimate& wave, const Eigen::Matrix3d& covariance, const Eigen::Vector3d& logSizeGradient,
                  double window) {
  wave.sizeInterval = aroundLogarithm(wave.size, logSizeGradient.dot(covariance * logSizeGradient));
  wave.rateInterval = aroundLogarithm(wave.rate, covariance(kLogRate, kLogRate));
  const double reach = kNormal975 * std::sqrt(covariance(kMidpoint, kMidpoint));
  if (reach < 2 * window) wave.midpointInterval = {wave.midpoint - reach, wave.midpoint + reach};
}

std::optional<Doubt> doubtAbout(const WaveEstimate& wave, const Bins& bins, bool atBound) {
  if (wave.cases < kNegligibleShare * bins.counts.sum()) return Doubt::negligible;
  if (wave.midpoint < bins.edges[0]) return Doubt::peaksBefore;
  if (wave.midpoint > bins.edges[bins.size()]) return Doubt::peaksAfter;
  if (atBound) return Doubt::atBound;
  const auto& peak = wave.midpointInterval;
  if (peak && (peak->lower < bins.edges[0] || peak->upper > bins.edges[bins.size()])) return Doubt::peakUnsure;
  if (!wave.sizeInterval || wave.sizeInterval->upper > kWidestSizeRatio * wave.sizeInterval->lower)
    return Doubt::imprecise;
  return std::nullopt;
}

}  // namespace

double leastDispersion(const Bins& bins) {
  return (bins.counts.array() == bins.counts.array().floor()).all() ? 1 : 1e-6 * bins.counts.mean();
}

double saturatedLogLik(const Bins& bins) {
  double total = 0;
  for (const double count : bins.counts)
    if (count > 0) total += count * std::log(count) - count - std::lgamma(count + 1);
  return total;
}

Estimates estimate(const Bins& bins, const Candidate& fit, double saturated) {
  const int k = static_cast<int>(fit.waves.cols());
  Likelihood likelihood(bins, k);
  const double deviance = std::max(0.0, likelihood.moveTo(fit.waves));
  Estimates estimates{.converged = fit.converged, .logLik = saturated - deviance / 2, .deviance = deviance};
  compareTotals(bins, likelihood.expectedCounts(), estimates);

  Eigen::Array<bool, 3, Eigen::Dynamic> held(3, k);
  for (int j = 0; j < k; ++j) {
    const auto wave = fit.waves.col(j).array();
    held.col(j) = wave <= likelihood.lower().array() || wave >= likelihood.upper().array();
    if (std::exp(wave[kLogCount]) < kNegligibleShare * likelihood.total()) held.col(j).setConstant(true);
  }
  Derivatives at;
  likelihood.differentiate(Information::expected, at);
  auto expected = inverseInformation(at.information, held);
  estimates.dispersion = dispersionOf(bins, likelihood, expected);
  likelihood.differentiate(Information::observed, at);
  // On a ridge, such as a wave of which only the rise is seen, the observed information need not be positive.
  const auto covariance = inverseInformation(at.information, held).or_else([&] { return expected; });

  for (int j = 0; j < k; ++j) {
    WaveEstimate wave{.size = std::exp(likelihood.logSize(j)),
                      .rate = std::exp(fit.waves(kLogRate, j)),
                      .midpoint = fit.waves(kMidpoint, j),
                      .cases = std::exp(fit.waves(kLogCount, j))};
    const bool atBound = held.col(j).any();
    if (covariance && !atBound)
      addIntervals(wave, estimates.dispersion * covariance->block<3, 3>(3 * j, 3 * j), likelihood.logSizeGradient(j),
                   bins.window());
    wave.doubt = doubtAbout(wave, bins, atBound);
    estimates.waves.push_back(wave);
  }
  return estimates;
}

}  // namespace trajlab::waves
