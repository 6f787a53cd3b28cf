// Normal indicators, whose log-density is a y² + b y + c. The random intercept is taken off y, times its loading.
// With variances that the states share, a y² is the same in all of them, and so is worked out and tallied once.
#include <algorithm>
#include <boost/mp11/algorithm.hpp>
#include <cmath>

#include "core/likelihood/variance.hpp"
#include "core/numeric/special.hpp"
#include "core/transition/measurement.hpp"
#include "core/transition/profile_pass.hpp"

namespace trajlab::transition {
namespace {

class Normal final : public Measurement {
 public:
  Normal(const Spec& spec, int k)
      : spec_(spec),
        items_(spec.itemsThatAre(false)),
        k_(k),
        count_(static_cast<int>(items_.size())),
        columns_(k * spec.occasions()),
        byState_(spec.varianceByState),
        alone_(count_ == spec.indicatorCount()),
        perOccasion_(count_ * (k + (byState_ ? k : 1))),
        firstLoading_(perOccasion_ * spec.occasions()),
        loadingCount_(spec.randomIntercept ? count_ : 0) {}

  int parameters() const override { return firstLoading_ + loadingCount_; }

  void maximise(const Statistics& statistics, double* theta) const override {
    const int sharing = byState_ ? 1 : k_;
    for (int j = 0; j < count_; ++j)
      for (int first = 0; first < columns_; first += sharing) {
        double count = 0, squares = 0;
        for (int column = first; column < first + sharing; ++column) {
          const double* cells = &statistics.cells(items_[j].first, column);
          const double mean = theta[meanAt(j, column)] = cells[1] / (cells[0] + 1e-200);
          count += cells[0] + 1e-200;
          squares += cells[2] - mean * cells[1];
        }
        theta[spreadAt(j, first)] = valueOfVariance(squares / count);
      }
    for (int j = 0; j < loadingCount_; ++j) theta[firstLoading_ + j] = statistics.loadings[items_[j].indicator];
  }

  void expected(const double* theta, Statistics& statistics) const override {
    eachCell(theta, [&](int j, int column, double mean, double variance) {
      statistics.cells.col(column).segment<3>(items_[j].first) << 1, mean, mean * mean + variance;
    });
    for (int j = 0; j < loadingCount_; ++j) statistics.loadings[items_[j].indicator] = theta[firstLoading_ + j];
  }

  double interceptInformation(const double* theta) const override {
    Vector information = Vector::Zero(columns_);
    if (loadingCount_ > 0)
      eachCell(theta, [&](int j, int column, double /*mean*/, double variance) {
        information[column] += theta[firstLoading_ + j] * theta[firstLoading_ + j] / variance;
      });
    return information.maxCoeff();
  }

  void addTo(CountMetric& metric, const double* theta, int first, const Vector& counts) const override {
    Vector ofLoadings = Vector::Zero(count_);
    eachCell(theta, [&](int j, int column, double /*mean*/, double variance) {
      const double sharing = byState_ ? counts[column] : counts.segment(column - column % k_, k_).sum();
      metric.setVariance(first + meanAt(j, column), variance / (counts[column] + 1));
      metric.setVariance(first + spreadAt(j, column), variance / (2 * (sharing + 1)));
      ofLoadings[j] += counts[column] / variance;
    });
    for (int j = 0; j < loadingCount_; ++j) metric.setVariance(first + firstLoading_ + j, 1 / ofLoadings[j]);
  }

  bool collapsed(const double* theta) const override {
    double least = kInfinity;
    eachCell(theta, [&](int, int, double /*mean*/, double variance) { least = std::min(least, variance); });
    return onFloor(least);
  }

  void prepare(const Patterns& patterns, const double* theta, const Vector& nodes) override {
    nodes_ = nodes;
    loadings_ = Vector::Map(theta + firstLoading_, loadingCount_);
    terms_.resize(columns_ * count_);
    eachCell(theta, [&](int j, int column, double mean, double variance) {
      const double scale = spec_.indicators[items_[j].indicator].scale;
      const double constant = -mean * mean / (2 * variance) - std::log(scale * std::sqrt(variance)) - kLogRootTwoPi;
      terms_[column * count_ + j] = {.square = -0.5 / variance, .linear = mean / variance, .constant = constant};
    });
    compareStates(patterns.reach);
    shifted_.resize(count_);
    logs_.resize(k_ * spec_.waveCount());
  }

  void clear(bool /*apart*/) override {
    sums_.assign(terms_.size(), Sums{});
    complete_.assign(columns_, Lanes{});
    slopes_.assign(loadingCount_, Lanes{});
    curvatures_.assign(loadingCount_, Lanes{});
  }

  Lanes densities(const Packs& packs, int pack, int node, Lanes* densities) override {
    const Lanes logFactor = unrolled([&](auto count) { return logDensities<count>(packs, pack, node); });
    // In a loop of their own, exponentials overlap.
    const int k = k_, skipped = mild_;
    const bool alone = alone_;
    for (const Lanes *logs = logs_.data(), *end = logs + logs_.size(); logs < end; logs += k, densities += k) {
      if (skipped && alone) densities[0] = broadcast(1);
      for (int c = skipped; c < k; ++c) densities[c] = alone ? expWithin(logs[c]) : densities[c] * expWithin(logs[c]);
    }
    return logFactor;
  }

  void tally(const Packs& packs, int pack, int node, const Lanes* posteriors) override {
    unrolled([&](auto count) { tallyWith<count>(packs, pack, node, posteriors); });
  }

  std::optional<double> mix(const Patterns& patterns, std::span<const double> shares, Lanes* slopes) override {
    const ProfileSums sums =
        passOverProfiles(patterns, {.gaps = gaps_, .shares = shares, .curved = byState_, .mild = mild_});
    for (int c = 0; c < k_; ++c) slopes[c][0] = sums.sizes[c] / shares[c];
    for (int cell = 0; Sums& own : sums_) {
      own = {.count = {sums.counts(cell)}, .total = {sums.totals(cell)}, .squares = {sums.squares(cell)}};
      ++cell;
    }
    return sums.logLik;
  }

  void gradient(const double* theta, Lanes* gradient) override {
    std::fill_n(gradient, firstLoading_, Lanes{});
    eachCell(theta, [&](int j, int column, double mean, double variance) {
      const auto [count, total, squares] = sumsOf(j, column);
      gradient[meanAt(j, column)] = 1 / variance * (total - mean * count);
      gradient[spreadAt(j, column)] += theta[spreadAt(j, column)] / (variance * variance) *
                                       (squares - 2 * mean * total + (mean * mean - variance) * count);
    });
    std::ranges::copy(slopes_, gradient + firstLoading_);
  }

  void count(const double* theta, Statistics& statistics) override {
    eachCell(theta, [&](int j, int column, double /*mean*/, double /*variance*/) {
      const auto [count, total, squares] = sumsOf(j, column);
      statistics.cells.col(column).segment<3>(items_[j].first) << sum(count), sum(total), sum(squares);
    });
    for (int j = 0; j < loadingCount_; ++j)
      statistics.loadings[items_[j].indicator] = loadings_[j] + sum(slopes_[j]) / (sum(curvatures_[j]) + 1e-9);
  }

 private:
  using Terms = NormalTerms;
  struct Sums {
    Lanes count, total, squares;
  };

  int meanAt(int j, int column) const { return column / k_ * perOccasion_ + column % k_ * count_ + j; }
  int spreadAt(int j, int column) const { return meanAt(j, byState_ ? column : column - column % k_) + k_ * count_; }

  void eachCell(const double* theta, auto visit) const {
    for (int column = 0; column < columns_; ++column)
      for (int j = 0; j < count_; ++j)
        visit(j, column, theta[meanAt(j, column)], varianceOf(theta[spreadAt(j, column)]));
  }

  // Calls `work` with the number of indicators as a constant if they are few, and otherwise with 0.
  template <class Work>
  std::invoke_result_t<Work, boost::mp11::mp_size_t<0>> unrolled(Work work) const {
    constexpr int kMost = 8;
    return boost::mp11::mp_with_index<kMost + 1>(count_ <= kMost ? count_ : 0, work);
  }

  // Sets the gaps, and whether they stay within kWidestGap for any answers up to `reach` from zero.
  void compareStates(double reach) {
    gaps_ = terms_;
    constants_.assign(columns_, 0);
    mild_ = loadingCount_ == 0;
    for (int column = 0; column < columns_; ++column) {
      double widest = 0;
      for (int j = 0; j < count_; ++j) {
        Terms& gap = gaps_[column * count_ + j];
        if (const int c = column % k_; c > 0) {
          const Terms& first = terms_[(column - c) * count_ + j];
          gap = {gap.square - first.square, gap.linear - first.linear, gap.constant - first.constant};
          widest += (std::abs(gap.square) * reach + std::abs(gap.linear)) * reach + std::abs(gap.constant);
        }
        constants_[column] += gap.constant;
      }
      mild_ &= widest < kWidestGap;
    }
  }

  // Sets `logs_`, less the first state's, which then needs no exponential; or, unless that is safe, less the greatest.
  template <int Count>
  Lanes logDensities(const Packs& packs, int pack, int node) {
    const int k = k_, count = Count > 0 ? Count : count_, waves = packs.waves;
    const bool byState = byState_;
    Lanes* __restrict logs = logs_.data();
    Lanes logFactor{};
    for (int wave = 0; wave < waves; ++wave, logs += k) {
      const int slot = packs.slot(pack, wave), first = spec_.occasionOf(wave) * k;
      const Lanes *y = valuesAt(packs, slot, node), *seen = packs.seenAt(slot);
      const bool complete = packs.complete[slot];
      const auto gapOf = [&](int column, bool curved) {
        const Terms* gaps = &gaps_[column * count];
        Lanes total = broadcast(complete ? constants_[column] : 0);
        if (!complete)
          for (int j = 0; j < count; ++j) total += gaps[j].constant * seen[j];
        if (curved)
          for (int j = 0; j < count; ++j) total += (gaps[j].square * y[j] + gaps[j].linear) * y[j];
        else
          for (int j = 0; j < count; ++j) total += gaps[j].linear * y[j];
        return total;
      };
      logFactor += gapOf(first, true);
      for (int c = 1; c < k; ++c) logs[c] = gapOf(first + c, byState);
      if (mild_) continue;
      Lanes top = logs[0] = Lanes{};
      for (int c = 1; c < k; ++c) top = max(top, logs[c]);
      logFactor += top;
      for (int c = 0; c < k; ++c) logs[c] = max(logs[c] - top, broadcast(-kWidestGap));
    }
    return logFactor;
  }

  template <int Count>
  void tallyWith(const Packs& packs, int pack, int node, const Lanes* __restrict posteriors) {
    const int k = k_, count = Count > 0 ? Count : count_, waves = packs.waves;
    const bool byState = byState_;
    for (int wave = 0; wave < waves; ++wave, posteriors += k) {
      const int slot = packs.slot(pack, wave), first = spec_.occasionOf(wave) * k;
      const Lanes *y = valuesAt(packs, slot, node), *seen = packs.seenAt(slot);
      const bool complete = packs.complete[slot];
      Lanes all{};
      for (int c = 0; c < k; ++c) {
        Sums* __restrict sums = &sums_[(first + c) * count];
        const Lanes weight = posteriors[c];
        all += weight;
        if (complete)
          complete_[first + c] += weight;
        else
          for (int j = 0; j < count; ++j) sums[j].count += weight * seen[j];
        for (int j = 0; j < count; ++j) sums[j].total += weight * y[j];
        if (byState)
          for (int j = 0; j < count; ++j) sums[j].squares += weight * y[j] * y[j];
      }
      if (!byState)
        for (int j = 0; j < count; ++j) sums_[first * count + j].squares += all * y[j] * y[j];
      for (int j = 0; j < loadingCount_; ++j) {
        Lanes precision{}, pull{};
        for (int c = 0; c < k; ++c) {
          const Terms& terms = terms_[(first + c) * count + j];
          precision -= 2 * terms.square * posteriors[c];
          pull += terms.linear * posteriors[c];
        }
        slopes_[j] += nodes_[node] * (precision * y[j] - pull * seen[j]);
        curvatures_[j] += nodes_[node] * nodes_[node] * precision * seen[j];
      }
    }
  }

  const Lanes* valuesAt(const Packs& packs, int slot, int node) {
    for (int j = 0; j < loadingCount_; ++j)
      shifted_[j] = packs.valuesAt(slot)[j] - loadings_[j] * nodes_[node] * packs.seenAt(slot)[j];
    return loadingCount_ > 0 ? shifted_.data() : packs.valuesAt(slot);
  }

  Sums sumsOf(int j, int column) const {
    Sums sums = sums_[column * count_ + j];
    sums.count += complete_[column];
    return sums;
  }

  const Spec& spec_;
  const std::vector<Item> items_;
  const int k_, count_, columns_;
  const bool byState_, alone_;
  const int perOccasion_, firstLoading_, loadingCount_;

  Vector nodes_, loadings_;
  std::vector<Terms> terms_;       // by column, then by indicator
  std::vector<Terms> gaps_;        // the same; past an occasion's first state, less that one's
  std::vector<double> constants_;  // their sum for each column, which is all that a complete slot needs
  bool mild_ = false;
  std::vector<Sums> sums_;       // as `terms_`
  std::vector<Lanes> complete_;  // by column: the count of complete slots, which `sums_` leave out
  std::vector<Lanes> slopes_, curvatures_, shifted_, logs_;
};

}  // namespace

std::unique_ptr<Measurement> normalMeasurement(const Spec& spec, int k) { return std::make_unique<Normal>(spec, k); }

}  // namespace trajlab::transition
