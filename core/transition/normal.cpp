// Each visit is a response of its own. An indicator's statistics are its count, sum and sum of squares.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/likelihood/variance.hpp"
#include "core/numeric/lanes.hpp"
#include "core/transition/measurement.hpp"

namespace trajlab::transition {
namespace {

class Normal final : public Measurement {
 public:
  Normal(const Panel& panel, const Spec& spec)
      : indicators_(spec.indicators), count_(spec.indicatorCount()), byState_(spec.varianceByState) {
    cells = 3 * count_;
    responses = packsFor(panel.visits() + 1) * kLanes;
    responseOf.resize(panel.visits());
    std::iota(responseOf.begin(), responseOf.end(), 1);
    values_ = seen_ = Matrix::Zero(responses, count_);
    for (int j = 0; j < count_; ++j)
      for (int visit = 0; visit < panel.visits(); ++visit)
        if (const double y = panel.outcomes[j][visit]; !std::isnan(y)) {
          values_(visit + 1, j) = (y - indicators_[j].centre) / indicators_[j].scale;
          seen_(visit + 1, j) = 1;
        }
  }

  int parameters(int k) const override { return count_ * (k + (byState_ ? k : 1)); }

  void densities(const double* theta, Matrix& table, Vector& logFactors) const override {
    const int k = static_cast<int>(table.cols());
    Matrix weights(count_, k), constants(count_, k);
    for (int c = 0; c < k; ++c)
      for (int j = 0; j < count_; ++j) {
        const double variance = varianceOf(theta[spreadAt(j, c, k)]);
        weights(j, c) = 0.5 / variance;
        constants(j, c) = 0.5 * std::log(2 * std::numbers::pi * variance) + std::log(indicators_[j].scale);
      }
    for (int row = 0; row < responses; row += kLanes) {
      Lanes top = broadcast(-kInfinity);
      for (int c = 0; c < k; ++c) {
        Lanes logDensity{};
        for (int j = 0; j < count_; ++j) {
          const Lanes gap = load(&values_(row, j)) - theta[meanAt(j, c)];
          logDensity -= load(&seen_(row, j)) * (gap * gap * weights(j, c) + constants(j, c));
        }
        store(&table(row, c), logDensity);
        top = max(top, logDensity);
      }
      for (int c = 0; c < k; ++c) store(&table(row, c), exp(max(load(&table(row, c)) - top, broadcast(-120))));
      store(&logFactors[row], top);
    }
  }

  void tally(Matrix& weights, Columns statistics) const override {
    for (int c = 0; c < weights.cols(); ++c)
      for (int j = 0; j < count_; ++j) {
        Lanes count{}, total{}, squares{};
        for (int row = 0; row < responses; row += kLanes) {
          const Lanes weight = load(&weights(row, c)), y = load(&values_(row, j));
          count += weight * load(&seen_(row, j));
          total += weight * y;
          squares += weight * y * y;
        }
        statistics.col(c).segment<3>(3 * j) << sum(count), sum(total), sum(squares);
      }
  }

  void add(int response, const Vector& weights, Columns statistics, int row) const override {
    for (int j = 0; j < count_; ++j) {
      const double y = values_(response, j);
      const Eigen::RowVector3d own(seen_(response, j), y, y * y);
      for (int c = 0; c < weights.size(); ++c) statistics.block<1, 3>(row, c * cells + 3 * j) += weights[c] * own;
    }
  }

  void gradient(const double* theta, const ConstColumns& statistics, Columns gradient) const override {
    const int k = static_cast<int>(statistics.cols()) / cells;
    gradient.setZero();
    for (int c = 0; c < k; ++c)
      for (int j = 0; j < count_; ++j) {
        const int at = c * cells + 3 * j;
        const auto count = statistics.col(at), total = statistics.col(at + 1), squares = statistics.col(at + 2);
        const double mean = theta[meanAt(j, c)], spread = theta[spreadAt(j, c, k)], variance = varianceOf(spread);
        gradient.col(meanAt(j, c)) = (total - mean * count) / variance;
        gradient.col(spreadAt(j, c, k)) +=
            spread / (variance * variance) * (squares - 2 * mean * total + (mean * mean - variance) * count);
      }
  }

  void maximise(const ConstColumns& statistics, double* theta) const override {
    const int k = static_cast<int>(statistics.cols());
    for (int j = 0; j < count_; ++j) {
      const Eigen::ArrayXd counts = statistics.row(3 * j).array() + 1e-200;
      const Eigen::ArrayXd means = statistics.row(3 * j + 1).transpose().array() / counts;
      const Eigen::ArrayXd squares = statistics.row(3 * j + 2).transpose().array() - counts * means.square();
      for (int c = 0; c < k; ++c) {
        const double variance = byState_ ? squares[c] / counts[c] : squares.sum() / counts.sum();
        theta[meanAt(j, c)] = means[c];
        // Not quite zero, where the gradient would vanish for good.
        theta[spreadAt(j, c, k)] = std::sqrt(std::max(variance - kVarianceFloor, kVarianceFloor / 100));
      }
    }
  }

  Matrix expected(const double* theta, int k) const override {
    Matrix statistics(cells, k);
    for (int c = 0; c < k; ++c)
      for (int j = 0; j < count_; ++j) {
        const double mean = theta[meanAt(j, c)];
        statistics.col(c).segment<3>(3 * j) << 1, mean, mean * mean + varianceOf(theta[spreadAt(j, c, k)]);
      }
    return statistics;
  }

  Matrix profiles(const double* theta, int k) const override {
    Matrix moments(2 * count_, k);
    for (int c = 0; c < k; ++c)
      for (int j = 0; j < count_; ++j) {
        const double scale = indicators_[j].scale;
        moments(j, c) = indicators_[j].centre + scale * theta[meanAt(j, c)];
        moments(count_ + j, c) = scale * scale * varianceOf(theta[spreadAt(j, c, k)]);
      }
    return moments;
  }

  double mean(const double* profile, int indicator) const override { return profile[indicator]; }

  double draw(const double* profile, int indicator, Random& random) const override {
    return profile[indicator] + std::sqrt(profile[count_ + indicator]) * random.normal();
  }

  bool collapsed(const double* theta, int k) const override {
    return std::any_of(theta + k * count_, theta + parameters(k),
                       [](double spread) { return varianceOf(spread) < 2 * kVarianceFloor; });
  }

 private:
  int meanAt(int j, int c) const { return c * count_ + j; }
  int spreadAt(int j, int c, int k) const { return (k + (byState_ ? c : 0)) * count_ + j; }

  std::vector<Indicator> indicators_;
  int count_;
  bool byState_;
  Matrix values_;  // standardised, and 0 where `seen_` is
  Matrix seen_;
};

}  // namespace

std::unique_ptr<Measurement> normalMeasurement(const Panel& panel, const Spec& spec) {
  return std::make_unique<Normal>(panel, spec);
}

}  // namespace trajlab::transition
