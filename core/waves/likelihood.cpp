#include "core/waves/likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "core/numeric/lanes.hpp"

namespace trajlab::waves {
namespace {

constexpr double kLeastMean = 1e-290;
constexpr double kLeastMass = 1e-100;

double dot(const double* a, const double* b, int size) {
  Lanes total{};
  for (int i = 0; i < size; i += kLanes) total += load(a + i) * load(b + i);
  return sum(total);
}

Vector paddedWith(const Vector& values, int size, double filler) {
  Vector padded = Vector::Constant(size, filler);
  padded.head(values.size()) = values;
  return padded;
}

}  // namespace

Likelihood::Likelihood(const Bins& bins, int waves)
    : bins_(bins.size()),
      padded_(packsFor(bins_ + 1) * kLanes),
      total_(bins.counts.sum()),
      lower_(std::log(1e-9 * total_), -std::log(bins.window()), bins.edges[0] - bins.window() / 2),
      upper_(std::log(2 * total_), std::log(2 / bins.step), bins.edges[bins_] + bins.window() / 2),
      observedMass_(waves),
      massSlopes_(2, waves),
      edges_(paddedWith(bins.edges, padded_ + 1, bins.edges[bins_])),
      counts_(paddedWith(bins.counts, padded_, 0)),
      seen_(paddedWith(bins.seen, padded_, 0)),
      passed_(Matrix::Zero(padded_ + 1, waves)),
      toCome_(Matrix::Zero(padded_ + 1, waves)),
      mass_(padded_, waves),
      jacobian_(padded_, 3 * waves),
      mean_(padded_),
      excess_(padded_),
      scratch_(padded_ + 1),
      weights_(padded_) {
  Lanes entropy{};
  for (int i = 0; i < padded_; i += kLanes) entropy += load(&counts_[i]) * log(load(&counts_[i]) + kLeastMean);
  saturated_ = sum(entropy) - total_;
}

Waves Likelihood::bounded(const Waves& waves) const {
  return waves.cwiseMax(lower_.replicate(1, waves.cols())).cwiseMin(upper_.replicate(1, waves.cols()));
}

double Likelihood::moveTo(const Waves& waves) {
  waves_ = waves;
  mean_.setConstant(kLeastMean);
  const int size = padded_;
  const double* edges = edges_.data();
  const double* seen = seen_.data();
  double* mean = mean_.data();
  double expected = 0;
  for (int j = 0; j < waves.cols(); ++j) {
    const double rate = std::exp(waves(kLogRate, j));
    const double midpoint = waves(kMidpoint, j);
    double* passed = &passed_(0, j);
    double* toCome = &toCome_(0, j);
    double* mass = &mass_(0, j);
    for (int i = 0; i < size; i += kLanes) {
      const Lanes odds = exp((midpoint - load(edges + i)) * rate);
      const Lanes part = 1.0 / (1.0 + odds);
      store(passed + i, part);
      store(toCome + i, odds * part);
    }
    // s(u₁) s(-u₀) - s(u₀) s(-u₁) keeps its digits in both tails, where s(u₁) - s(u₀) would lose them all.
    Lanes masses{};
    for (int i = 0; i < size; i += kLanes) {
      const Lanes inBin = load(passed + i + 1) * load(toCome + i) - load(passed + i) * load(toCome + i + 1);
      const Lanes observed = max(inBin, Lanes{}) * load(seen + i);
      store(mass + i, observed);
      masses += observed;
    }
    observedMass_[j] = sum(masses);
    if (!(observedMass_[j] > kLeastMass)) return kInfinity;
    const double count = std::exp(waves(kLogCount, j));
    const double scale = count / observedMass_[j];
    for (int i = 0; i < size; i += kLanes) store(mean + i, load(mean + i) + scale * load(mass + i));
    expected += count;
  }
  Lanes fit{};
  for (int i = 0; i < size; i += kLanes) fit += load(counts_.data() + i) * log(load(mean + i));
  return 2 * (saturated_ - sum(fit) + expected);
}

// With f = s(u) s(-u) at a bin's edges, its mass has the slopes Δ(u f) in ln rate and -rate Δf in the midpoint.
void Likelihood::fillJacobian() {
  const int size = padded_;
  const double* edges = edges_.data();
  const double* seen = seen_.data();
  for (int i = 0; i < size; i += kLanes) store(&excess_[i], load(&counts_[i]) / load(&mean_[i]) - 1.0);
  for (int j = 0; j < waves_.cols(); ++j) {
    const double rate = std::exp(waves_(kLogRate, j));
    const double midpoint = waves_(kMidpoint, j);
    const double* passed = &passed_(0, j);
    const double* toCome = &toCome_(0, j);
    const double* mass = &mass_(0, j);
    double* byCount = &jacobian_(0, 3 * j + kLogCount);
    double* byRate = &jacobian_(0, 3 * j + kLogRate);
    double* byMidpoint = &jacobian_(0, 3 * j + kMidpoint);
    Lanes rateTotal{};
    Lanes midpointTotal{};
    for (int i = 0; i < size; i += kLanes) {
      const Lanes weight = rate * load(seen + i);
      const Lanes opening = weight * load(passed + i) * load(toCome + i);
      const Lanes closing = weight * load(passed + i + 1) * load(toCome + i + 1);
      const Lanes slope = closing * (load(edges + i + 1) - midpoint) - opening * (load(edges + i) - midpoint);
      store(byRate + i, slope);
      store(byMidpoint + i, opening - closing);
      rateTotal += slope;
      midpointTotal += opening - closing;
    }
    const double rateSlope = massSlopes_(0, j) = sum(rateTotal) / observedMass_[j];
    const double midpointSlope = massSlopes_(1, j) = sum(midpointTotal) / observedMass_[j];
    const double scale = std::exp(waves_(kLogCount, j)) / observedMass_[j];
    for (int i = 0; i < size; i += kLanes) {
      const Lanes mean = scale * load(mass + i);
      store(byCount + i, mean);
      store(byRate + i, scale * load(byRate + i) - rateSlope * mean);
      store(byMidpoint + i, scale * load(byMidpoint + i) - midpointSlope * mean);
    }
  }
}

void Likelihood::differentiate(Information kind, Derivatives& into) {
  fillJacobian();
  const int size = padded_;
  const int parameters = static_cast<int>(jacobian_.cols());
  into.gradient.resize(parameters);
  into.information.resize(parameters, parameters);
  double* weighted = scratch_.data();
  for (int i = 0; i < size; i += kLanes) store(&weights_[i], 1.0 / load(&mean_[i]));
  for (int a = 0; a < parameters; ++a) {
    const double* column = &jacobian_(0, a);
    into.gradient[a] = dot(column, excess_.data(), size);
    // The weights are 1 / μ, or y / μ² in two factors, since μ² may underflow.
    for (int i = 0; i < size; i += kLanes) {
      const Lanes relative = load(column + i) * load(&weights_[i]);
      store(weighted + i, kind == Information::observed ? relative * (load(&excess_[i]) + 1.0) : relative);
    }
    for (int b = 0; b <= a; ++b)
      into.information(a, b) = into.information(b, a) = dot(weighted, &jacobian_(0, b), size);
  }
  if (kind == Information::observed) subtractSecondDerivatives(into.information);
}

// Σ (y / μ - 1) ∂²μ, summed by parts over the edges, without the terms that vanish with the gradient.
void Likelihood::subtractSecondDerivatives(Matrix& information) {
  scratch_[0] = 0;
  scratch_.tail(padded_) = excess_.cwiseProduct(seen_);
  for (int j = 0; j < waves_.cols(); ++j) {
    const double rate = std::exp(waves_(kLogRate, j));
    Lanes rateRate{};
    Lanes mixed{};
    Lanes midpointMidpoint{};
    for (int i = 0; i < padded_; i += kLanes) {
      const Lanes passed = load(&passed_(i, j));
      const Lanes toCome = load(&toCome_(i, j));
      const Lanes u = (load(&edges_[i]) - waves_(kMidpoint, j)) * rate;
      const Lanes density = (load(&scratch_[i]) - load(&scratch_[i + 1])) * passed * toCome;
      const Lanes bend = density * (toCome - passed);
      const Lanes stretch = density + u * bend;
      rateRate += u * stretch;
      mixed += stretch;
      midpointMidpoint += bend;
    }
    const double scale = std::exp(waves_(kLogCount, j)) / observedMass_[j];
    auto block = information.block<2, 2>(3 * j + kLogRate, 3 * j + kLogRate);
    block(0, 0) -= scale * sum(rateRate);
    block(1, 0) = block(0, 1) += scale * rate * sum(mixed);
    block(1, 1) -= scale * rate * rate * sum(midpointMidpoint);
  }
}

// E: z = y μⱼ / μ. M: the count is Σ z, and (ln rate, midpoint) take one damped scoring step on Σ z ln(μⱼ / count).
Waves Likelihood::emStep() {
  fillJacobian();
  Waves next = waves_;
  for (int j = 0; j < waves_.cols(); ++j) {
    const double* mean = &jacobian_(0, 3 * j + kLogCount);
    const double* byRate = &jacobian_(0, 3 * j + kLogRate);
    const double* byMidpoint = &jacobian_(0, 3 * j + kMidpoint);
    const double count = std::exp(waves_(kLogCount, j));
    const double gain = std::max(1 + dot(mean, excess_.data(), padded_) / count, 1e-3);
    for (int i = 0; i < padded_; i += kLanes) {
      const Lanes weight = gain / (load(mean + i) + kLeastMean);
      store(&scratch_[i], weight * load(byRate + i));
      store(&weights_[i], weight * load(byMidpoint + i));
    }
    const double rate = std::exp(waves_(kLogRate, j));
    const double damping = 0.02 * gain * count;
    const double rateRate = dot(scratch_.data(), byRate, padded_) + damping;
    const double mixed = dot(scratch_.data(), byMidpoint, padded_);
    const double midpointMidpoint = dot(weights_.data(), byMidpoint, padded_) + damping * rate * rate;
    const double rateScore = dot(byRate, excess_.data(), padded_);
    const double midpointScore = dot(byMidpoint, excess_.data(), padded_);
    const double determinant = rateRate * midpointMidpoint - mixed * mixed;
    const double rateStep = (midpointMidpoint * rateScore - mixed * midpointScore) / determinant;
    const double midpointStep = (rateRate * midpointScore - mixed * rateScore) / determinant;
    next.col(j) +=
        Eigen::Vector3d(std::log(gain), std::clamp(rateStep, -0.7, 0.7), std::clamp(midpointStep, -3 / rate, 3 / rate));
  }
  return bounded(next);
}

double Likelihood::logSize(int wave) const { return waves_(kLogCount, wave) - std::log(observedMass_[wave]); }

Eigen::Vector3d Likelihood::logSizeGradient(int wave) const {
  return {1, -massSlopes_(0, wave), -massSlopes_(1, wave)};
}

}  // namespace trajlab::waves
