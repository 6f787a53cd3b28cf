#include "core/growth/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/growth/families.hpp"
#include "core/numeric/distributions.hpp"

namespace trajlab {
namespace {

// A map of the outcome's range onto the whole line.
class Link {
 public:
  Link(const OutcomeSpec& spec, double scale) : lower_(spec.lower), upper_(spec.upper), margin_(1e-9 * scale) {
    if (!spec.hasVariance()) lower_ = 0;
    if (spec.family == Family::bernoulli) upper_ = 1;
  }

  double operator()(double y) const {
    if (!lower_ && !upper_) return y;
    return (lower_ ? std::log(y - *lower_ + margin_) : 0) - (upper_ ? std::log(*upper_ - y + margin_) : 0);
  }

  // So near an end of the range that the map is flat, and an error on its scale says nothing.
  bool atEnd(double y) const { return (lower_ && y - *lower_ < margin_) || (upper_ && *upper_ - y < margin_); }

  double inverse(double x) const {
    if (lower_ && upper_)
      return std::clamp(*lower_ - margin_ + (*upper_ - *lower_ + 2 * margin_) / (1 + std::exp(-x)), *lower_, *upper_);
    if (lower_) return *lower_ + std::max(0.0, std::exp(x) - margin_);
    return upper_ ? *upper_ - std::max(0.0, std::exp(-x) - margin_) : x;
  }

 private:
  Figure lower_, upper_;
  double margin_;
};

// With a row for each time and a column for each class.
class CourseGrid {
 public:
  CourseGrid(const Design& design, const Layout& layout, int outcome, const std::vector<double>& times)
      : design_(design),
        rows_(layout.outcomes[outcome]),
        outcome_(outcome),
        times_(times),
        grid_(times.size(), design.width()) {
    for (int i = 0; i < grid_.rows(); ++i) grid_.row(i) = design.rowAtMeans(times[i]);
  }

  Matrix expected(const Matrix& values) const {
    Matrix courses = grid_.lazyProduct(rows_.mean.of(values));
    for (int c = 0; c < courses.cols(); ++c)
      for (int i = 0; i < courses.rows(); ++i)
        courses(i, c) =
            expectedOutcome(design_, outcome_, courses(i, c), secondParameter(design_, rows_, values, c, times_[i]));
    return courses;
  }

 private:
  const Design& design_;
  const OutcomeRows& rows_;
  int outcome_;
  const std::vector<double>& times_;
  Matrix grid_;
};

// Where each bin but the first begins.
std::vector<double> binEdges(const Panel& panel) {
  const Vector waves = distinctTimes(panel);
  if (waves.size() <= 60 && panel.visits() >= waves.size() * std::max(3, panel.subjects() / 10))
    return {waves.begin() + 1, waves.end()};
  const int bins = std::clamp(panel.visits() / 100, 4, 12);
  const std::vector<double> middles = timeQuantiles(panel, 2 * bins);
  std::vector<double> edges;
  for (int bin = 1; bin < bins; ++bin) edges.push_back((middles[2 * bin - 1] + middles[2 * bin]) / 2);
  return edges;
}

}  // namespace

double secondParameter(const Design& design, const OutcomeRows& rows, const Matrix& values, int c, double time) {
  if (rows.zero.count > 0) return design.zeroRow(time).dot(rows.zero.of(values).col(c));
  if (rows.residual.count == 0) return 0;
  const auto variance = [&](auto stratum) { return varianceOf(values(rows.residual.first + stratum, c)); };
  if (rows.residual.count == 1) return variance(0);
  const std::vector<double>& waves = design.scaling.waves;
  const auto next = std::lower_bound(waves.begin() + 1, waves.end() - 1, time) - waves.begin();
  return std::lerp(variance(next - 1), variance(next),
                   std::clamp((time - waves[next - 1]) / (waves[next] - waves[next - 1]), 0.0, 1.0));
}

std::vector<int> classOrder(const Design& design, const Layout& layout, const Matrix& values) {
  const Vector levels = CourseGrid(design, layout, 0, design.scaling.typicalTimes).expected(values).colwise().mean();
  std::vector<int> order(layout.k);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int c) { return levels[c]; });
  return order;
}

std::vector<Band> bandsOf(const Design& design, const Layout& layout, int outcome, const std::vector<double>& times,
                          const Vector& theta, const Curvature& curvature) {
  const CourseGrid grid(design, layout, outcome, times);
  const Link link(design.spec.outcomes[outcome], design.scaling.outcomes[outcome].scale);
  const auto linked = [&](const Vector& point) -> Vector {
    return grid.expected(layout.unpack(point)).reshaped().unaryExpr(link);
  };
  const Vector errors = curvature.standardErrors(jacobianOf(linked, theta, layout.parameters()));
  const Matrix means = grid.expected(layout.unpack(theta));

  std::vector<Band> bands(layout.k);
  for (int c = 0; c < layout.k; ++c)
    for (int i = 0; i < means.rows(); ++i) {
      const double mean = means(i, c);
      const double reach = link.atEnd(mean) ? kNaN : kNormal975 * errors[c * means.rows() + i];
      bands[c].mean.emplace_back(mean);
      bands[c].lower.emplace_back(std::isnan(reach) ? kNaN : std::min(mean, link.inverse(link(mean) - reach)));
      bands[c].upper.emplace_back(std::isnan(reach) ? kNaN : std::max(mean, link.inverse(link(mean) + reach)));
    }
  return bands;
}

std::vector<ObservedMeans> observedMeans(const Panel& panel, int outcome, const Matrix& posteriors) {
  const std::vector<double> edges = binEdges(panel);
  const int k = static_cast<int>(posteriors.cols()), bins = static_cast<int>(edges.size()) + 1;
  Matrix weights = Matrix::Zero(k, bins), offsets = weights, totals = weights;
  // Times are summed from the start of their bin, so that a wave's mean time is the wave's own, exactly.
  std::vector<double> starts = {panel.time.minCoeff()};
  starts.insert(starts.end(), edges.begin(), edges.end());
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i], bin = 0; visit < panel.first[i + 1]; ++visit) {
      const double y = panel.outcomes[outcome][visit], time = panel.time[visit];
      if (std::isnan(y)) continue;
      while (bin + 1 < bins && time >= starts[bin + 1]) ++bin;
      for (int c = 0; c < k; ++c) {
        weights(c, bin) += posteriors(i, c);
        offsets(c, bin) += posteriors(i, c) * (time - starts[bin]);
        totals(c, bin) += posteriors(i, c) * y;
      }
    }
  std::vector<ObservedMeans> means(k);
  for (int c = 0; c < k; ++c)
    for (int bin = 0; bin < bins; ++bin) {
      if (weights(c, bin) < 0.5) continue;
      means[c].time.push_back(starts[bin] + offsets(c, bin) / weights(c, bin));
      means[c].mean.push_back(totals(c, bin) / weights(c, bin));
      means[c].weight.push_back(weights(c, bin));
    }
  return means;
}

}  // namespace trajlab
