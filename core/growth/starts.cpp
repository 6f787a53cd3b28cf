#include "core/growth/starts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace trajlab {
namespace {

double between(Random& random, double low, double high) { return low + (high - low) * random.uniform(); }

// Each class's curves minus the pooled ones, laid out as the subjects' deviations are.
Matrix curvesOf(const Seeds& seeds, const Layout& layout, const Matrix& values) {
  const auto terms = seeds.deviations.rows() / std::ssize(layout.outcomes);
  Matrix curves(seeds.deviations.rows(), values.cols());
  for (int outcome = 0; const OutcomeRows& rows : layout.outcomes)
    curves.middleRows(terms * outcome++, terms) =
        values.middleRows(rows.mean.first, terms).colwise() - seeds.pooled.col(0).segment(rows.mean.first, terms);
  return curves;
}

void shiftCurves(const Layout& layout, const Vector& shift, int c, Matrix& values) {
  const auto terms = shift.size() / std::ssize(layout.outcomes);
  for (int outcome = 0; const OutcomeRows& rows : layout.outcomes)
    values.col(c).segment(rows.mean.first, terms) += shift.segment(terms * outcome++, terms);
}

struct Nearest {
  Indices centre;
  Vector distance;  // squared
};

Nearest nearestOf(const Matrix& points, const Matrix& centres) {
  Nearest nearest{.centre = Indices::Zero(points.cols()), .distance = Vector::Constant(points.cols(), kInfinity)};
  for (int i = 0; i < points.cols(); ++i)
    for (int c = 0; c < centres.cols(); ++c) {
      double distance = 0;
      for (int j = 0; j < points.rows(); ++j)
        distance += (points(j, i) - centres(j, c)) * (points(j, i) - centres(j, c));
      if (distance < nearest.distance[i]) {
        nearest.distance[i] = distance;
        nearest.centre[i] = c;
      }
    }
  return nearest;
}

// Levels dominate the plain distance between curves, and random effects absorb levels; so half the starts whiten it.
Matrix drawMetric(const Seeds& seeds, Random& random) {
  return random.below(2) == 0 ? seeds.whitening : Matrix::Identity(seeds.whitening.rows(), seeds.whitening.cols());
}

// The pooled variances hold the differences between classes too.
void shrinkVariances(const Design& design, const Layout& layout, double factor, Matrix& values) {
  for (const OutcomeRows& rows : layout.outcomes)
    (design.spec.randomTerms > 0 ? rows.factor : rows.residual).of(values) *= factor;
}

// Classes may differ in their spread or their extra zeros alone.
void varyClass(const Design& design, const Layout& layout, int c, Random& random, Matrix& values) {
  for (const OutcomeRows& rows : layout.outcomes) {
    if (design.spec.residualByClass()) rows.residual.of(values).col(c) *= std::exp(0.3 * random.normal());
    if (design.spec.covariance == Covariance::byClass) rows.factor.of(values).col(c) *= std::exp(0.4 * random.normal());
    if (rows.scale.count > 0)
      values(rows.scale.first, c) = (1 + values(rows.scale.first, c)) * std::exp(0.4 * random.normal()) - 1;
    if (rows.zero.count > 0)
      values(rows.zero.first, c) = std::max(-3.0, values(rows.zero.first, c)) + 0.5 * random.normal();
  }
}

// EM cannot leave a boundary that it starts on.
void leaveBoundaries(const Layout& layout, Matrix& values) {
  const auto lift = [](auto row, double least) {
    row = row.unaryExpr([&](double x) { return std::abs(x) < least ? least : x; });
  };
  for (const OutcomeRows& rows : layout.outcomes) {
    if (rows.residual.count == 0) continue;
    const double least = 0.1 * rows.residual.of(values).cwiseAbs().mean();
    lift(rows.residual.of(values), least);
    for (int j = 0; j < rows.factor.count; ++j)
      if (layout.factorBasis[j].trace() != 0) lift(values.row(rows.factor.first + j), least);
  }
}

}  // namespace

Matrix freshStart(const Seeds& seeds, const Design& design, const Layout& layout, Random& random, int index) {
  const int k = layout.k, kind = index % 3;
  Matrix values = seeds.pooled.replicate(1, k);
  if (k == 1 && index == 0) return values;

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
      values.row(0) = sizes.array().log().transpose();
    }
  }
  if (kind < 2) centres *= between(random, 0.5, 1);
  shrinkVariances(design, layout, between(random, 0.4, 1), values);
  for (int c = 0; c < k; ++c) {
    shiftCurves(layout, centres.col(c), c, values);
    varyClass(design, layout, c, random, values);
  }
  return reordered(values, layout, random, 1 + random.below(8));
}

Matrix grownStart(const Seeds& seeds, const Design& design, const Layout& layout, Matrix known, Random& random,
                  int index) {
  const int last = layout.k - 1;
  if (known.cols() == layout.k) {
    known.col(random.below(layout.k)).swap(known.col(last));
    known.conservativeResize(Eigen::NoChange, last);
  }
  leaveBoundaries(layout, known);
  const Matrix centres = curvesOf(seeds, layout, known);
  const Matrix metric = drawMetric(seeds, random);
  const Nearest nearest = nearestOf(metric * seeds.deviations, metric * centres);

  const bool split = index % 2 == 0;
  const Vector members = (nearest.centre.array() == index / 2 % last).cast<double>();
  const Vector misfit = index % 4 == 1 ? nearest.distance : Vector(nearest.distance.array().cube());
  const int subject = random.weighted(split ? members : misfit);
  const int parent = nearest.centre[subject];
  const Vector away = seeds.deviations.col(subject) - centres.col(parent);

  Matrix values = withClassHalved(known, parent);
  if (split) {
    const double reach = between(random, 0.3, 0.8);
    shiftCurves(layout, reach * away, last, values);
    shiftCurves(layout, -reach * away, parent, values);
    shrinkVariances(design, layout, between(random, 0.7, 1), values);
  } else {
    shiftCurves(layout, between(random, 0.7, 1.2) * away, last, values);
    values(0, parent) = known(0, parent);
    // From a fifth of its parent down to a single subject.
    const double parentSize = static_cast<double>((nearest.centre.array() == parent).count());
    values(0, last) = known(0, parent) - between(random, 1.5, std::max(4.0, std::log(parentSize) + 1));
  }
  varyClass(design, layout, last, random, values);
  return reordered(values, layout, random, 1 + random.below(8));
}

Matrix reordered(const Matrix& known, const Layout& layout, Random& random, int index) {
  // What class `from` would lose of its curves in place `to`.
  Matrix loss = Matrix::Zero(layout.k, layout.k);
  for (const OutcomeRows& rows : layout.outcomes)
    for (int row = rows.mean.first; row < rows.mean.first + rows.mean.count; ++row)
      for (int to = 0; to < layout.k; ++to)
        if (layout.slot(row, to) < 0)
          loss.col(to) += (known.row(0).array().exp() * known.row(row).array().square()).matrix().transpose();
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

Matrix withClassHalved(Matrix values, int c) {
  values(0, c) -= std::numbers::ln2;
  values.conservativeResize(Eigen::NoChange, values.cols() + 1);
  values.rightCols(1) = values.col(c);
  return values;
}

}  // namespace trajlab
