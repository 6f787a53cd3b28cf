#include <Eigen/Cholesky>
#include <cmath>
#include <utility>

#include "core/growth/starts.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {
namespace {

constexpr double kRidge = 0.25;  // in visits

double onLinkScale(const Design& design, int outcome, double y) {
  const OutcomeSpec& spec = design.spec.outcomes[outcome];
  if (spec.hasVariance()) return design.scaling.outcomes[outcome](y);
  return spec.family == Family::bernoulli ? 4 * y - 2 : std::log(y + 0.5);
}

// Least squares, with a ridge, of the outcome minus X·offset on X's first `width` columns.
class Regression {
 public:
  Regression(const Panel& panel, const Design& design, int outcome, Vector offset, int width)
      : panel_(panel),
        design_(design),
        outcome_(outcome),
        offset_(std::move(offset)),
        row_(design.width()),
        gram_(width, width),
        solution_(width) {}

  const Vector& solve(int firstVisit, int endVisit) {
    gram_.setZero();
    gram_.diagonal().setConstant(kRidge);
    solution_.setZero();
    for (int visit = firstVisit; visit < endVisit; ++visit) {
      const double y = panel_.outcomes[outcome_][visit];
      if (std::isnan(y)) continue;
      design_.row(panel_, visit, row_.data());
      double residual = onLinkScale(design_, outcome_, y);
      for (int a = 0; a < offset_.size(); ++a) residual -= offset_[a] * row_[a];
      for (int a = 0; a < gram_.rows(); ++a) {
        solution_[a] += row_[a] * residual;
        for (int b = 0; b <= a; ++b) gram_(a, b) += row_[a] * row_[b];
      }
    }
    Eigen::LLT<Eigen::Ref<Matrix>>(gram_).solveInPlace(solution_);
    return solution_;
  }

 private:
  const Panel& panel_;
  const Design& design_;
  int outcome_;
  Vector offset_, row_;
  Matrix gram_;
  Vector solution_;
};

}  // namespace

Seeds measureSeeds(const Panel& panel, const Design& design) {
  const Layout layout(design, {.k = 1});
  const int terms = design.spec.curveTerms(), outcomes = static_cast<int>(layout.outcomes.size());
  Seeds seeds{.pooled = Matrix::Zero(layout.rows(), 1), .deviations = Matrix(terms * outcomes, panel.subjects())};
  for (int outcome = 0; outcome < outcomes; ++outcome) {
    const OutcomeRows& rows = layout.outcomes[outcome];
    const Vector pooled = Regression(panel, design, outcome, {}, design.width()).solve(0, panel.visits());
    Regression own(panel, design, outcome, pooled, terms);
    for (int i = 0; i < panel.subjects(); ++i)
      seeds.deviations.col(i).segment(outcome * terms, terms) = own.solve(panel.first[i], panel.first[i + 1]);

    rows.mean.of(seeds.pooled) = pooled;
    rows.residual.of(seeds.pooled).setConstant(0.5);
    if (rows.zero.count > 0) seeds.pooled(rows.zero.first) = -1;
    for (int j = 0; j < rows.factor.count; ++j)
      seeds.pooled(rows.factor.first + j) = layout.factorBasis[j].trace() == 0 ? 0 : 0.3;
  }
  Matrix covariance = seeds.deviations * seeds.deviations.transpose() / panel.subjects();
  covariance.diagonal().array() += 1e-4 * covariance.trace() + 1e-12;
  const auto [values, vectors] = spectrum(covariance);
  seeds.whitening = values.cwiseSqrt().cwiseInverse().asDiagonal() * vectors.transpose();
  return seeds;
}

}  // namespace trajlab
