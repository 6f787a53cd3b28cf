// The pass over the subjects. The gradient and the M step are in normal_update.cpp.
#include "core/growth/normal_part.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trajlab {

NormalPart::NormalPart(const Grams& grams, const Design& design, const Layout& layout, int outcome)
    : grams_(grams),
      design_(design),
      layout_(layout),
      outcome_(outcome),
      rows_(layout.outcomes[outcome]),
      terms_(design.spec.randomTerms),
      classes_(layout.k),
      moments_(grams.size),
      contrast_(grams.width) {
  for (int a = 0; a < grams.width; ++a)
    for (int b = 0; b < grams.width; ++b) entryOf_.push_back(triangular(a, b));
  const GrowthSpec& spec = design.spec;
  const bool apart = (terms_ > 0 && spec.covariance != Covariance::shared) ||
                     (spec.residualByClass() && (terms_ > 0 || grams.strata > 1));
  for (int c = 0; c < (apart ? layout.k : 1); ++c)
    groups_.push_back({.first = c,
                       .last = apart ? c : layout.k - 1,
                       .weighted = LaneVector(grams.size),
                       .root = LaneVector(terms_ * terms_),
                       .projected = LaneVector(terms_ * grams.width),
                       .reduced = LaneVector(grams.size)});
}

void NormalPart::prepare(const Matrix& values) {
  values_ = values;
  const double logScale = std::log(design_.scaling.outcomes[outcome_].scale);
  for (int c = 0; c < layout_.k; ++c) {
    Class& own = classes_[c];
    own.contrast.resize(grams_.width);
    own.contrast << -rows_.mean.of(values).col(c), 1;
    own.variances = rows_.residual.of(values).col(c).unaryExpr(&varianceOf);
    own.constants = own.variances.unaryExpr(
        [&](double variance) { return -std::log(2 * std::numbers::pi * variance) / 2 - logScale; });
    own.precision = grams_.strata == 1 ? 1 / own.variances[0] : 1;
    own.factor = layout_.factorOf(values, outcome_, c);
    own.quadratic.resize(grams_.size);
    for (int a = 0, entry = 0; a < grams_.width; ++a)
      for (int b = 0; b <= a; ++b)
        own.quadratic[entry++] = (a == b ? -0.5 : -1) * own.precision * own.contrast[a] * own.contrast[b];
  }
  for (Group& group : groups_) group.factor = classes_[group.first].factor * std::sqrt(classes_[group.first].precision);
}

void NormalPart::clear(Purpose) {
  for (Class& own : classes_) {
    own.weight = Lanes{};
    own.visits.assign(grams_.strata, Lanes{});
    own.q.assign(grams_.size, Lanes{});
    own.spread.assign(triangular(terms_, 0), Lanes{});
  }
  for (Group& group : groups_) group.errors.assign(grams_.strata, Lanes{});
}

// Fills the group's C⁻¹L', T and Q, and returns -ln|C|. `Terms` is q where that is small enough to unroll, else 0.
template <int Terms>
Lanes NormalPart::reduce(Group& group, const Lanes* gram) {
  constexpr int kRoom = Terms > 0 ? Terms : kMostRandomTerms;
  const int q = Terms > 0 ? Terms : terms_;
  const int width = grams_.width;
  const double* factor = group.factor.data();
  Lanes* root = group.root.data();
  Lanes* projected = group.projected.data();

  Lanes lower[kRoom][kRoom];  // C, with its diagonal inverted
  Lanes reciprocalDeterminant = broadcast(1);
  for (int i = 0; i < q; ++i) {
    Lanes applied[kRoom];  // G[z, z] times column i of L
    for (int a = 0; a < q; ++a) {
      applied[a] = gram[triangular(a, 0)] * factor[i * q];
      for (int b = 1; b < q; ++b) applied[a] += gram[triangular(a, b)] * factor[i * q + b];
    }
    for (int j = 0; j <= i; ++j) {
      Lanes entry = applied[0] * factor[j * q];
      for (int a = 1; a < q; ++a) entry += applied[a] * factor[j * q + a];
      for (int a = 0; a < j; ++a) entry -= lower[i][a] * lower[j][a];
      lower[i][j] = j < i ? entry * lower[j][j] : 1 / sqrt(1 + max(entry, Lanes{}));
    }
    reciprocalDeterminant *= lower[i][i];
    for (int a = 0; a < q; ++a) {
      Lanes entry = broadcast(factor[i * q + a]);
      for (int j = 0; j < i; ++j) entry -= lower[i][j] * root[j * q + a];
      root[i * q + a] = entry * lower[i][i];
    }
  }

  Lanes* reduced = group.reduced.data();
  for (int a = 0, entry = 0; a < width; ++a) {
    const int* entries = &entryOf_[a * width];
    Lanes column[kRoom];
    for (int i = 0; i < q; ++i) {
      column[i] = root[i * q] * gram[entries[0]];
      for (int j = 1; j < q; ++j) column[i] += root[i * q + j] * gram[entries[j]];
      projected[a * q + i] = column[i];
    }
    for (int b = 0; b <= a; ++b, ++entry) {
      Lanes value = gram[entry];
      for (int i = 0; i < q; ++i) value -= column[i] * projected[b * q + i];
      reduced[entry] = value;
    }
  }
  return log(reciprocalDeterminant);
}

void NormalPart::addDensity(int pack, Lanes* logDensities) {
  const int size = grams_.size;
  for (Group& group : groups_) {
    const Lanes* gram = grams_.of(pack);
    Lanes common{};
    if (grams_.strata > 1) {
      const Class& first = classes_[group.first];
      Lanes* weighted = group.weighted.data();
      std::fill_n(weighted, size, Lanes{});
      for (int stratum = 0; stratum < grams_.strata; ++stratum, gram += size) {
        const double precision = 1 / first.variances[stratum];
        for (int entry = 0; entry < size; ++entry) weighted[entry] += precision * gram[entry];
        common += first.constants[stratum] * gram[0];
      }
      gram = weighted;
    }
    group.q = terms_ > 0 ? group.reduced.data() : gram;
    if (terms_ > 0)
      common += terms_ == 1   ? reduce<1>(group, gram)
                : terms_ == 2 ? reduce<2>(group, gram)
                : terms_ == 3 ? reduce<3>(group, gram)
                              : reduce<0>(group, gram);

    const Lanes* q = group.q;
    for (int c = group.first; c <= group.last; ++c) {
      const double* quadratic = classes_[c].quadratic.data();
      Lanes density = grams_.strata > 1 ? common : common + classes_[c].constants[0] * gram[0];
      for (int entry = 0; entry < size; ++entry) density += quadratic[entry] * q[entry];
      logDensities[c] += density;
    }
  }
}

void NormalPart::accumulate(int pack, const Lanes* posteriors) {
  const int size = grams_.size, width = grams_.width, strata = grams_.strata, terms = terms_;
  const Lanes* gram = grams_.of(pack);
  for (Group& group : groups_) {
    const Lanes* q = group.q;
    for (int c = group.first; c <= group.last; ++c) {
      Class& own = classes_[c];
      const Lanes weight = posteriors[c];
      own.weight += weight;
      for (int stratum = 0; stratum < strata; ++stratum) own.visits[stratum] += weight * gram[stratum * size];
      Lanes* sums = own.q.data();
      for (int entry = 0; entry < size; ++entry) sums[entry] += weight * q[entry];

      Lanes v[kMostRandomTerms];
      Lanes* spread = own.spread.data();
      const double* contrast = own.contrast.data();
      for (int i = 0; i < terms; ++i) {
        const int* entries = &entryOf_[i * width];
        Lanes value = q[entries[width - 1]];
        for (int a = 0; a < width - 1; ++a) value += contrast[a] * q[entries[a]];
        v[i] = value;
        value *= weight;
        for (int j = 0; j <= i; ++j) *spread++ += value * v[j];
      }
    }
    if (strata > 1) accumulateErrors(pack, group, posteriors);
  }
}

void NormalPart::randomEffects(int c, Lanes* effects) const {
  const Group& group = groupOf(c);
  std::fill_n(effects, terms_, Lanes{});
  for (int i = 0; i < terms_; ++i) {
    Lanes whitened{};
    for (int a = 0; a < grams_.width; ++a) whitened += classes_[c].contrast[a] * group.projected[a * terms_ + i];
    for (int j = 0; j < terms_; ++j) effects[j] += whitened * group.root[i * terms_ + j];
  }
}

// A stratum's expected squared residual is <G, E[ee']>, where e = a - [b; 0] and the random effects b have the
// posterior covariance L (CC')⁻¹ L'.
void NormalPart::accumulateErrors(int pack, Group& group, const Lanes* posteriors) {
  const int size = grams_.size, width = grams_.width, q = terms_;
  Lanes* moments = moments_.data();
  Lanes* contrast = contrast_.data();
  std::fill_n(moments, size, Lanes{});
  Lanes total{};
  for (int c = group.first; c <= group.last; ++c) {
    randomEffects(c, contrast);
    for (int a = 0; a < width; ++a) contrast[a] = classes_[c].contrast[a] - (a < q ? contrast[a] : Lanes{});
    for (int a = 0, entry = 0; a < width; ++a) {
      const Lanes weighted = posteriors[c] * contrast[a];
      for (int b = 0; b <= a; ++b) moments[entry++] += weighted * contrast[b];
    }
    total += posteriors[c];
  }
  for (int a = 0, entry = 0; a < width; ++a)
    for (int b = 0; b <= a; ++b, ++entry) {
      for (int i = 0; i < q && a < q; ++i) moments[entry] += total * group.root[i * q + a] * group.root[i * q + b];
      if (b < a) moments[entry] *= 2;
    }
  for (int stratum = 0; stratum < grams_.strata; ++stratum) {
    const Lanes* gram = grams_.of(pack, stratum);
    Lanes error{};
    for (int entry = 0; entry < size; ++entry) error += gram[entry] * moments[entry];
    group.errors[stratum] += error;
  }
}

}  // namespace trajlab
