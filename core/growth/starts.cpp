#include "core/growth/starts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/numeric/nearest.hpp"

namespace trajlab {
namespace {

double between(Random& random, double low, double high) { return low + (high - low) * random.uniform(); }

// Each class's curves minus the pooled ones, laid out as the subjects' deviations are.
Matrix curvesOf(const Seeds& seeds, const Layout& layout, const Matrix& values) {
  const auto terms = seeds.deviations.rows() / std::ssize(layout.outcomes);
  Matrix curves(seeds.deviations.rows(), values.cols());
  for (const Outcome& outcome : layout.outcomes) {
    const Rows& rows = outcome.curve->rows;
    curves.middleRows(terms * outcome.place, terms) =
        rows.of(values).topRows(terms).colwise() - rows.of(seeds.pooled).col(0).head(terms);
  }
  return curves;
}

void shiftCurves(const Layout& layout, const Vector& shift, int c, Matrix& values) {
  const auto terms = shift.size() / std::ssize(layout.outcomes);
  for (const Outcome& outcome : layout.outcomes)
    outcome.curve->rows.of(values).col(c).head(terms) += shift.segment(terms * outcome.place, terms);
}

// Levels dominate the plain distance between curves, and random effects absorb levels; so half the starts whiten it.
Matrix drawMetric(const Seeds& seeds, Random& random) {
  return random.below(2) == 0 ? seeds.whitening : Matrix::Identity(seeds.whitening.rows(), seeds.whitening.cols());
}

void leaveBoundaries(const Layout& layout, Matrix& values) {
  for (const auto& block : layout.blocks) block->lift(values);
}

void shrinkSpreads(const Layout& layout, double factor, Matrix& values) {
  for (const auto& block : layout.blocks) block->shrink(factor, values);
}

void varyClass(const Layout& layout, int c, Random& random, Matrix& values) {
  for (const auto& block : layout.blocks) block->vary(c, random, values);
}

// The outlier's class is a copy of the largest, moved onto their curve.
Matrix withOutlierClass(const Seeds& seeds, const Layout& layout, Matrix known, Random& random) {
  const auto weightOf = [&](Eigen::Index i) { return std::pow(seeds.outliers[i].gain, 2); };
  const Outlier& outlier = seeds.outliers[random.weighted(Vector::NullaryExpr(std::ssize(seeds.outliers), weightOf))];
  int largest = 0;
  const double size = layout.membership.sizesIn(known).maxCoeff(&largest);
  Matrix values = withClassHalved(layout, known, largest);
  shiftCurves(layout, outlier.deviation - curvesOf(seeds, layout, known).col(largest), layout.k - 1, values);
  layout.membership.sizesIn(values)[largest] = size;
  layout.membership.sizesIn(values)[layout.k - 1] = size - std::log(seeds.deviations.cols());
  return values;
}

}  // namespace

Matrix freshStart(const Seeds& seeds, const Layout& layout, Random& random, int index) {
  const int k = layout.k, kind = index % 3;
  Matrix values = seeds.pooled.replicate(1, k);
  leaveBoundaries(layout, values);

  Matrix curves(seeds.deviations.rows(), kind == 0 ? k : 40 * k);
  for (auto curve : curves.colwise())
    curve = seeds.deviations.col(random.below(static_cast<int>(seeds.deviations.cols())));
  Matrix centres = curves.leftCols(k);
  if (kind > 0) {
    const Matrix metric = drawMetric(seeds, random);
    const Matrix points = metric * curves;
    for (int c = 1; c < k; ++c)
      centres.col(c) = curves.col(random.weighted(nearestOf(points, metric * centres.leftCols(c)).distance));
    for (int round = 0; round < (kind == 2 ? 4 : 0); ++round) {
      const Indices nearest = nearestOf(points, metric * centres).centre;
      Vector sizes = Vector::Ones(k);
      for (int i = 0; i < nearest.size(); ++i) {
        centres.col(nearest[i]) += curves.col(i);
        ++sizes[nearest[i]];
      }
      centres = centres * sizes.cwiseInverse().asDiagonal();
      layout.membership.sizesIn(values) = sizes.array().log().transpose();
    }
  }
  if (kind < 2) centres *= between(random, 0.5, 1);
  shrinkSpreads(layout, between(random, 0.4, 1), values);
  for (int c = 0; c < k; ++c) {
    shiftCurves(layout, centres.col(c), c, values);
    varyClass(layout, c, random, values);
  }
  return reordered(values, layout, random, 1 + random.below(8));
}

Matrix grownStart(const Seeds& seeds, const Layout& layout, Matrix known, Random& random, int index) {
  const int last = layout.k - 1;
  if (known.cols() == layout.k) {
    known.col(random.below(layout.k)).swap(known.col(last));
    known.conservativeResize(Eigen::NoChange, last);
  }
  leaveBoundaries(layout, known);
  if (index % 12 == 11 && !seeds.outliers.empty())
    return reordered(withOutlierClass(seeds, layout, known, random), layout, random, 0);
  const Matrix centres = curvesOf(seeds, layout, known);
  const Matrix metric = drawMetric(seeds, random);
  const Nearest nearest = nearestOf(metric * seeds.deviations, metric * centres);

  const bool split = index % 2 == 0;
  const Vector members = (nearest.centre.array() == index / 2 % last).cast<double>();
  const Vector misfit = index % 4 == 1 ? nearest.distance : Vector(nearest.distance.array().cube());
  const int subject = random.weighted(split ? members : misfit);
  const int parent = nearest.centre[subject];
  const Vector away = seeds.deviations.col(subject) - centres.col(parent);

  Matrix values = withClassHalved(layout, known, parent);
  if (split) {
    const double reach = between(random, 0.3, 0.8);
    shiftCurves(layout, reach * away, last, values);
    shiftCurves(layout, -reach * away, parent, values);
    shrinkSpreads(layout, between(random, 0.7, 1), values);
  } else {
    shiftCurves(layout, between(random, 0.7, 1.2) * away, last, values);
    const double whole = layout.membership.sizesIn(known)[parent];
    layout.membership.sizesIn(values)[parent] = whole;
    // From a fifth of its parent down to a single subject.
    const double parentSize = static_cast<double>((nearest.centre.array() == parent).count());
    layout.membership.sizesIn(values)[last] = whole - between(random, 1.5, std::max(4.0, std::log(parentSize) + 1));
  }
  varyClass(layout, last, random, values);
  return reordered(values, layout, random, 1 + random.below(8));
}

Matrix reordered(const Matrix& known, const Layout& layout, Random& random, int index) {
  // What class `from` would lose of its curves in place `to`.
  Matrix loss = Matrix::Zero(layout.k, layout.k);
  const auto sizes = layout.membership.sizesIn(known).array().exp();
  for (const Outcome& outcome : layout.outcomes)
    for (int row = outcome.curve->rows.first, end = row + outcome.curve->rows.count; row < end; ++row)
      for (int to = 0; to < layout.k; ++to)
        if (layout.slot(row, to) < 0) loss.col(to) += (sizes * known.row(row).array().square()).matrix().transpose();
  if (loss.isZero(0)) return known;

  std::vector<int> order(layout.k), best;
  std::iota(order.begin(), order.end(), 0);
  double least = kInfinity;
  for (int trial = 0; trial < (index == 0 ? 500 : 1 + index % 8 * 2); ++trial) {
    if (index > 0 || trial > 0)
      for (int c = layout.k - 1; c > 0; --c) std::swap(order[c], order[random.below(c + 1)]);
    double total = 0;
    for (int to = 0; to < layout.k; ++to) total += loss(order[to], to);
    if (best.empty() || total < least) {
      least = total;
      best = order;
    }
  }
  return known(Eigen::placeholders::all, best);
}

Matrix withClassHalved(const Layout& layout, Matrix values, int c) {
  layout.membership.sizesIn(values)[c] -= std::numbers::ln2;
  values.conservativeResize(Eigen::NoChange, values.cols() + 1);
  values.rightCols(1) = values.col(c);
  return values;
}

}  // namespace trajlab
