#include "core/growth/observed.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "core/family/noise.hpp"
#include "core/growth/row_reader.hpp"

namespace trajlab {
namespace {

constexpr int kMostWaves = 60;
constexpr double kLeastJudged = 5;    // visits in a bin, for a curve to be held to them
constexpr double kStrayShare = 0.25;  // of the range of the classes' means, or of the outcome's SD if that is more
constexpr double kStrayErrors = 4;    // standard errors

// Where each bin begins.
std::vector<double> binStarts(const Panel& panel) {
  std::vector<double> waves = distinctValues(panel.time, kMostWaves);
  if (!waves.empty() && panel.visits() >= std::ssize(waves) * std::max(3, panel.subjects() / 10)) return waves;
  const int bins = std::clamp(panel.visits() / 100, 4, 12);
  const std::vector<double> middles = timeQuantiles(panel, 2 * bins);
  std::vector<double> starts = {panel.time.minCoeff()};
  for (int bin = 1; bin < bins; ++bin) starts.push_back((middles[2 * bin - 1] + middles[2 * bin]) / 2);
  return starts;
}

// Weighted sums, with a row for each class and a column for each bin.
struct BinSums {
  BinSums(int k, int bins) : weights(Matrix::Zero(k, bins)), totals(weights), squares(weights) {}

  void add(int c, int bin, double weight, double value) {
    weights(c, bin) += weight;
    totals(c, bin) += weight * value;
    squares(c, bin) += weight * value * value;
  }

  double mean(int c, int bin) const { return totals(c, bin) / weights(c, bin); }

  // Of each cell, around its own mean.
  Matrix scatter() const { return squares.array() - totals.array().square() / weights.array().max(1e-300); }

  Matrix weights, totals, squares;
};

// One class's normal equations for y = a(subject) + b(bin), with the subjects' levels eliminated.
class WithinSubjects {
 public:
  explicit WithinSubjects(int bins) : normal_(Matrix::Zero(bins, bins)), right_(Vector::Zero(bins)) {}

  // A subject's count and total in each bin.
  void add(double weight, const Vector& counts, const Vector& totals) {
    const double visits = counts.sum();
    normal_.diagonal() += weight * counts;
    for (int bin = 0; bin < counts.size(); ++bin)
      if (counts[bin] > 0) normal_.col(bin) -= (weight * counts[bin] / visits) * counts;
    right_ += weight * (totals - (totals.sum() / visits) * counts);
  }

  // A faint pull to the plain means settles what the subjects leave open, the overall level included.
  Vector solve(const Vector& weights, const Vector& totals) const {
    constexpr double kPull = 1e-3;
    Matrix pulled = normal_;
    pulled.diagonal() += kPull * weights.cwiseMax(1e-9);
    return pulled.ldlt().solve(right_ + kPull * totals);
  }

 private:
  Matrix normal_;
  Vector right_;
};

double varianceOf(double weight, double total, double squares) {
  return squares / weight - std::pow(total / weight, 2);
}

Figure shareExplained(const BinSums& values) {
  double around = 0;
  for (int bin = 0; bin < values.weights.cols(); ++bin)
    if (const double weight = values.weights.col(bin).sum(); weight > 0)
      around += weight * varianceOf(weight, values.totals.col(bin).sum(), values.squares.col(bin).sum());
  return 1 - values.scatter().sum() / around;
}

// A smaller gap hardly shows in the figure, however certain it is.
double leastStray(const BinSums& values) {
  const auto judged = values.weights.array() >= kLeastJudged;
  const auto means = values.totals.array() / values.weights.array();
  const double range = judged.select(means, -kInfinity).maxCoeff() - judged.select(means, kInfinity).minCoeff();
  const double variance = varianceOf(values.weights.sum(), values.totals.sum(), values.squares.sum());
  return kStrayShare * std::max(range, std::sqrt(variance));
}

// The bin with the class's largest mean residual, if that is both large and certain. A bin's own residuals may agree
// by chance, so their variance is taken to be at least the class's.
std::optional<int> strayingBin(const BinSums& residuals, int c, double least) {
  const Vector scatter = residuals.scatter().row(c);
  const double pooled = scatter.sum() / residuals.weights.row(c).sum();
  std::optional<int> worst;
  for (int bin = 0; bin < scatter.size(); ++bin) {
    const double weight = residuals.weights(c, bin), gap = std::abs(residuals.mean(c, bin));
    const double error = std::sqrt(std::max(pooled, scatter[bin] / weight) / weight);
    if (weight >= kLeastJudged && gap > least && gap > kStrayErrors * error) {
      least = gap;
      worst = bin;
    }
  }
  return worst;
}

}  // namespace

ObservedClasses observedClasses(const Panel& panel, const Fitted& fit, const Outcome& outcome) {
  const Layout& layout = fit.model.layout;
  const Noise* noise = outcome.family->noise();
  const Transform* transform = noise && !noise->transform.linear() ? &noise->transform : nullptr;
  const auto expected = [&](const Point& point) { return transform ? point.eta : outcome.family->typical(point); };
  const std::vector<double> starts = binStarts(panel);
  const int k = layout.k, bins = static_cast<int>(starts.size());
  // Times are summed from the start of their bin, so that a wave's mean time is the wave's own, exactly.
  BinSums values(k, bins);
  Matrix offsets = values.weights;
  // The rest cost more, so in a large study an even spread of subjects stands for all, each in their likely classes.
  const int thinning = 1 + panel.subjects() / 20'000;
  constexpr double kLikely = 0.01;
  BinSums fitted = values, residuals = values;
  std::vector<WithinSubjects> within(k, WithinSubjects(bins));
  RowReader rowAt(layout.design, panel);
  Vector row(layout.design.width()), weights(k), counts(bins), totals(bins);
  for (int i = 0; i < panel.subjects(); ++i) {
    weights = panel.weightOf(i) * fit.subjects.posteriors.row(i);
    const auto likely = [&](int c) { return fit.subjects.posteriors(i, c) > kLikely; };
    counts.setZero();
    totals.setZero();
    for (int visit = panel.first[i], bin = 0; visit < panel.first[i + 1]; ++visit) {
      const double given = panel.outcomes[outcome.place][visit], time = panel.time[visit];
      if (std::isnan(given)) continue;
      const double y = transform ? transform->apply(given) : given;
      while (bin + 1 < bins && time >= starts[bin + 1]) ++bin;
      for (int c = 0; c < k; ++c) {
        values.add(c, bin, weights[c], y);
        offsets(c, bin) += weights[c] * (time - starts[bin]);
      }
      if (i % thinning > 0) continue;
      ++counts[bin];
      totals[bin] += y;
      std::copy_n(rowAt(visit, outcome.clocked(time)), row.size(), row.data());
      const double own = outcome.random ? expected(fit.posteriorPoint(outcome, i, time, row)) : kNaN;
      for (int c = 0; c < k; ++c) {
        if (outcome.random) fitted.add(c, bin, weights[c], own);
        if (likely(c))
          residuals.add(c, bin, weights[c],
                        y - (outcome.random ? own : expected(outcome.pointAt(fit.order[c], time, row))));
      }
    }
    for (int c = 0; c < k && counts.sum() > 1; ++c)
      if (likely(c)) within[c].add(weights[c], counts, totals);
  }

  const auto restored = [&](double mean) { return transform && !std::isnan(mean) ? transform->inverse(mean) : mean; };
  const double least = leastStray(values);
  ObservedClasses observed{.classes = std::vector<ObservedMeans>(k), .explained = shareExplained(values)};
  for (int c = 0; ObservedMeans& means : observed.classes) {
    const auto timeOf = [&](int bin) { return starts[bin] + offsets(c, bin) / values.weights(c, bin); };
    const Vector held = within[c].solve(values.weights.row(c) / thinning, values.totals.row(c) / thinning);
    for (int bin = 0; bin < bins; ++bin) {
      if (values.weights(c, bin) < 0.5) continue;
      means.time.push_back(timeOf(bin));
      means.mean.push_back(restored(values.mean(c, bin)));
      means.weight.push_back(values.weights(c, bin));
      means.within.emplace_back(restored(held[bin]));
      if (outcome.random) means.fitted.emplace_back(restored(fitted.mean(c, bin)));
    }
    if (const std::optional<int> bin = strayingBin(residuals, c, least))
      means.stray = {.time = timeOf(*bin),
                     .observed = restored(values.mean(c, *bin)),
                     .expected = restored(values.mean(c, *bin) - residuals.mean(c, *bin))};
    ++c;
  }
  return observed;
}

}  // namespace trajlab
