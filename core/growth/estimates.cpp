#include "core/growth/estimates.hpp"

#include <cmath>
#include <utility>

#include "core/numeric/distributions.hpp"

namespace trajlab {
namespace {

// Lists the estimates at any θ, always in the same order, so that differences of two lists give derivatives.
class Lister {
 public:
  Lister(const Design& design, const Layout& layout, const std::vector<int>& order)
      : design_(design), layout_(layout), order_(order), toUser_(design.toUser()) {}

  std::vector<GrowthEstimate> list(const Vector& theta) {
    values_ = layout_.unpack(theta);
    for (int outcome = 0; std::cmp_less(outcome, layout_.outcomes.size()); ++outcome)
      for (int place = 0; place < layout_.k; ++place) {
        addCurves(outcome, place);
        addVariances(outcome, place);
      }
    addMembership();
    return std::exchange(rows_, {});
  }

 private:
  // What all classes share is listed once, with the first.
  void add(GrowthEstimate row, int place, bool byClass, double estimate) {
    if (byClass) row.owner = place + 1;
    row.figures.estimate = estimate;
    if (byClass || place == 0) rows_.push_back(row);
  }

  void addCurves(int outcome, int place) {
    const int c = order_[place];
    const OutcomeRows& rows = layout_.outcomes[outcome];
    const auto [centre, scale] = design_.scaling.outcomes[outcome];
    const Vector coefficients = scale * toUser_ * rows.mean.of(values_).col(c);
    for (int j = 0; j < design_.width(); ++j) {
      const auto [term, covariate, byClass] = design_.columns[j];
      if (layout_.slot(rows.mean.first + j, c) < 0) continue;
      add({.kind = covariate ? EstimateKind::covariate : EstimateKind::growth,
           .outcome = outcome,
           .term = term,
           .variable = covariate},
          place, byClass, coefficients[j] + (j == 0 ? centre : 0));
    }
    if (rows.zero.count == 0) return;
    const Vector logits = design_.zeroToUser() * rows.zero.of(values_).col(c);
    for (int j = 0; j < logits.size(); ++j)
      add({.kind = EstimateKind::zero, .outcome = outcome, .term = j}, place, true, logits[j]);
  }

  void addVariances(int outcome, int place) {
    const int c = order_[place], q = design_.spec.randomTerms;
    const OutcomeRows& rows = layout_.outcomes[outcome];
    const double scale = design_.scaling.outcomes[outcome].scale;
    for (int stratum = 0; stratum < rows.residual.count; ++stratum) {
      const double variance = varianceOf(values_(rows.residual.first + stratum, c));
      add({.kind = EstimateKind::residualVariance,
           .outcome = outcome,
           .term = stratum,
           .boundary = variance < 2 * kVarianceFloor},
          place, design_.spec.residualByClass(), scale * scale * variance);
    }
    if (q == 0) return;

    // Each column of L brings one direction of variation; a vanishing one makes D singular.
    const Matrix inner = layout_.factorOf(values_, outcome, c);
    const Matrix factor = scale * toUser_.topLeftCorner(q, q) * inner;
    const double negligible = 1e-3 * std::sqrt(varianceOf(rows.residual.of(values_).col(c).cwiseAbs().maxCoeff()));
    const bool singular = inner.diagonal().cwiseAbs().minCoeff() < negligible;
    for (int i = 0; i < q; ++i)
      for (int j = design_.spec.diagonal ? i : 0; j <= i; ++j)
        add({.kind = EstimateKind::randomCovariance,
             .outcome = outcome,
             .term = i,
             .variable = j,
             .boundary = design_.spec.diagonal ? inner.col(i).norm() < negligible : singular},
            place, design_.spec.covariance != Covariance::shared, factor.row(i).dot(factor.row(j)));
  }

  void addMembership() {
    const Matrix logits = design_.membershipToUser() * layout_.membership.of(values_);
    for (int place = 1; place < layout_.k; ++place)
      for (int j = 0; j < logits.rows(); ++j)
        add({.kind = EstimateKind::membership, .variable = j > 0 ? std::optional(j - 1) : std::nullopt}, place, true,
            logits(j, order_[place]) - logits(j, order_[0]));
  }

  const Design& design_;
  const Layout& layout_;
  const std::vector<int>& order_;
  Matrix toUser_, values_;
  std::vector<GrowthEstimate> rows_;
};

bool isVariance(const GrowthEstimate& row) {
  return row.kind == EstimateKind::residualVariance ||
         (row.kind == EstimateKind::randomCovariance && row.variable == row.term);
}

// Zero is the edge of a variance's range: its interval is taken on the log scale, and Wald's test does not apply.
Estimate varianceEstimate(double variance, double se) {
  const double ratio = std::exp(kNormal975 * se / variance);
  return {.estimate = variance, .se = se, .lower = variance / ratio, .upper = variance * ratio};
}

}  // namespace

GrowthEstimates estimatesOf(const Design& design, const Layout& layout, const std::vector<int>& order,
                            const Vector& theta, const Curvature& curvature) {
  Lister lister(design, layout, order);
  const auto numbersAt = [&](const Vector& point) -> Vector {
    const std::vector<GrowthEstimate> rows = lister.list(point);
    return Vector::NullaryExpr(std::ssize(rows), [&](Eigen::Index i) { return *rows[i].figures.estimate; });
  };
  const Matrix jacobian = jacobianOf(numbersAt, theta, layout.parameters());
  const Vector errors = curvature.standardErrors(jacobian);

  GrowthEstimates estimates{.rows = lister.list(theta)};
  for (int i = 0; GrowthEstimate& row : estimates.rows) {
    const double se = row.boundary ? kNaN : errors[i];
    row.figures =
        isVariance(row) ? varianceEstimate(*row.figures.estimate, se) : waldEstimate(*row.figures.estimate, se);
    ++i;
  }

  const int count = (layout.k - 1) * layout.membership.count;
  Matrix covariance = jacobian.bottomRows(count) * curvature.covariance() * jacobian.bottomRows(count).transpose();
  for (int i = 0; i < count; ++i)
    if (std::isnan(errors.tail(count)[i])) {
      covariance.row(i).setConstant(kNaN);
      covariance.col(i).setConstant(kNaN);
    }
  for (const auto row : covariance.rowwise()) estimates.membershipCovariance.emplace_back(row.begin(), row.end());
  return estimates;
}

}  // namespace trajlab
