#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/growth/row_reader.hpp"
#include "core/growth/starts.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {
namespace {

constexpr double kRidge = 0.25;        // in visits
constexpr int kPooledSubjects = 1200;  // are enough for a curve that EM goes on to improve

// Least squares, with a ridge, of the outcome minus X·offset on X's first `width` columns.
class Regression {
 public:
  Regression(const Panel& panel, const Layout& layout, const Outcome& outcome, Vector offset, int width)
      : panel_(panel),
        outcome_(outcome),
        offset_(std::move(offset)),
        rowAt_(layout.design, panel),
        gram_(width, width),
        solution_(width) {}

  // Of every `thinning` subjects from `first` up to `end`, one counts.
  const Vector& solve(int first, int end, double ridge = kRidge, int thinning = 1) {
    gram_.setZero();
    gram_.diagonal().setConstant(ridge);
    misfit_ = 0;
    solution_.setZero();
    for (int subject = first; subject < end; subject += thinning) add(subject);
    moments_ = solution_;
    Eigen::LLT<Eigen::Ref<Matrix>>(gram_).solveInPlace(solution_);
    misfit_ -= solution_.dot(moments_) + ridge * solution_.squaredNorm();
    return solution_;
  }

  // The sum of squared residuals that the last solution leaves.
  double misfit() const { return misfit_; }

 private:
  void add(int subject) {
    for (int visit = panel_.first[subject]; visit < panel_.first[subject + 1]; ++visit) {
      const double y = panel_.outcomes[outcome_.place][visit];
      if (std::isnan(y)) continue;
      const double* row = rowAt_(visit, outcome_.clocked(panel_.time[visit]));
      double residual = outcome_.family->linked(y);
      for (int a = 0; a < offset_.size(); ++a) residual -= offset_[a] * row[a];
      misfit_ += residual * residual;
      for (int a = 0; a < gram_.rows(); ++a) {
        solution_[a] += row[a] * residual;
        for (int b = 0; b <= a; ++b) gram_(a, b) += row[a] * row[b];
      }
    }
  }

  const Panel& panel_;
  const Outcome& outcome_;
  Vector offset_;
  RowReader rowAt_;
  Matrix gram_;
  Vector moments_, solution_;
  double misfit_ = 0;
};

// Looks among the subjects whom their own ridge curve fits worst.
std::vector<Outlier> outliersOf(const Panel& panel, const Layout& layout, const Matrix& centre, const Vector& misfits) {
  constexpr int kSuspects = 16;
  constexpr double kFaintRidge = 1e-5, kLeastGain = 25;
  const int terms = layout.design.basis->terms();
  std::vector<int> suspects(panel.subjects());
  std::iota(suspects.begin(), suspects.end(), 0);
  const auto end = suspects.begin() + std::min(kSuspects, panel.subjects());
  std::ranges::partial_sort(suspects, end, {}, [&](int i) { return std::pair(-misfits[i], i); });
  std::vector<Outlier> outliers;
  for (const int i : std::ranges::subrange(suspects.begin(), end)) {
    Outlier outlier{.subject = i, .deviation = Vector(terms * layout.outcomes.size()), .gain = misfits[i]};
    for (const Outcome& outcome : layout.outcomes) {
      Regression own(panel, layout, outcome, outcome.curve->rows.of(centre), terms);
      outlier.deviation.segment(outcome.place * terms, terms) = own.solve(i, i + 1, kFaintRidge);
      outlier.gain -= own.misfit();
    }
    outlier.gain *= panel.visits() / misfits.sum();
    if (std::isfinite(outlier.gain) && outlier.gain > kLeastGain) outliers.push_back(std::move(outlier));
  }
  return outliers;
}

}  // namespace

Matrix roughValues(const Layout& layout) {
  Matrix values = Matrix::Zero(layout.rows(), 1);
  for (const auto& block : layout.blocks) block->seed(values);
  return values;
}

Matrix pooledValues(const Panel& panel, const Layout& layout, Matrix values) {
  layout.prepare(values);
  for (const Outcome& outcome : layout.outcomes)
    outcome.curve->rows.of(values) = Regression(panel, layout, outcome, {}, layout.design.width())
                                         .solve(0, panel.subjects(), kRidge, 1 + panel.subjects() / kPooledSubjects);
  return values;
}

Seeds measureSeeds(const Panel& panel, const Layout& layout, const Matrix& linking, const Matrix& pooled) {
  const int terms = layout.design.basis->terms();
  const Matrix centre = pooledValues(panel, layout, linking);
  Seeds seeds{.pooled = pooled, .deviations = Matrix(terms * layout.outcomes.size(), panel.subjects())};
  Vector misfits = Vector::Zero(panel.subjects());
  for (const Outcome& outcome : layout.outcomes) {
    Regression own(panel, layout, outcome, outcome.curve->rows.of(centre), terms);
    for (int i = 0; i < panel.subjects(); ++i) {
      seeds.deviations.col(i).segment(outcome.place * terms, terms) = own.solve(i, i + 1);
      misfits[i] += own.misfit();
    }
  }
  if (misfits.allFinite()) seeds.outliers = outliersOf(panel, layout, centre, misfits);
  Matrix covariance = seeds.deviations * seeds.deviations.transpose() / panel.subjects();
  covariance.diagonal().array() += 1e-4 * covariance.trace() + 1e-12;
  const auto [variances, vectors] = spectrum(covariance);
  seeds.whitening = variances.cwiseSqrt().cwiseInverse().asDiagonal() * vectors.transpose();
  return seeds;
}

}  // namespace trajlab
