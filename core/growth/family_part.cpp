#include "core/growth/family_part.hpp"

#include <algorithm>
#include <cmath>

#include "core/growth/grams.hpp"

namespace trajlab {
namespace {

// Adds a block of columns' share of the gradient and the information, and returns where the next information goes.
Lanes* addMoments(const Lanes* columns, int count, Lanes slope, Lanes curvature, Lanes* gradient, Lanes* information) {
  for (int a = 0; a < count; ++a) {
    gradient[a] += slope * columns[a];
    const Lanes weighted = curvature * columns[a];
    for (int b = 0; b <= a; ++b) *information++ += weighted * columns[b];
  }
  return information;
}

}  // namespace

FamilyPart::FamilyPart(const std::vector<AtomBlock>& blocks, const Design& design, const Layout& layout, int outcome)
    : blocks_(blocks),
      design_(design),
      layout_(layout),
      family_(design.spec.outcomes[outcome].family),
      rows_(layout.outcomes[outcome]),
      width_(rows_.mean.count + rows_.zero.count),
      quads_((layout.k + 3) / 4),
      logScale_(std::log(design.scaling.outcomes[outcome].scale)),
      sums_(layout.k) {}

void FamilyPart::prepare(const Matrix& values) {
  values_ = values;
  block_ = nullptr;
}

void FamilyPart::clear() {
  pending_ = false;
  for (Sums& sums : sums_) {
    sums.gradient.assign(width_, Lanes{});
    sums.information.assign(triangular(rows_.mean.count, 0) + triangular(rows_.zero.count, 0), Lanes{});
    sums.slopes.setZero(rows_.residual.count);
    sums.visits.setZero(rows_.residual.count);
  }
}

Density FamilyPart::densityOf(int pack, int c) const {
  const Lanes* columns = &block_->design[pack * width_];
  const double* coefficients = &values_(rows_.mean.first, c);
  Lanes eta{}, second{};
  for (int j = 0; j < rows_.mean.count; ++j) eta += coefficients[j] * columns[j];
  for (int j = rows_.mean.count; j < width_; ++j) second += coefficients[j] * columns[j];
  const Lanes y = block_->outcome[pack];
  if (family_ == Family::poisson) return poissonDensity(eta, y, block_->marks[pack]);
  if (family_ == Family::zip) return zipDensity(eta, second, y, block_->marks[pack]);
  if (family_ == Family::bernoulli) return bernoulliDensity(eta, y);
  double variances[kLanes];
  for (int lane = 0; lane < kLanes; ++lane)
    variances[lane] = varianceOf(values_(rows_.residual.first + block_->stratum[pack * kLanes + lane], c));
  return censoredDensity(eta, trajlab::load(variances), y, block_->marks[pack], logScale_);
}

void FamilyPart::load(const AtomBlock& block) {
  block_ = &block;
  const int atoms = block.packs * kLanes;
  densities_.resize(layout_.k * block.packs);
  logs_.resize(quads_ * atoms);
  weights_.assign(quads_ * atoms, Quad{});
  for (int c = 0; c < layout_.k; ++c) {
    double* logs = reinterpret_cast<double*>(logs_.data() + c / 4 * atoms) + c % 4;
    for (int pack = 0; pack < block.packs; ++pack) {
      const Density& density = densities_[c * block.packs + pack] = densityOf(pack, c);
      for (int lane = 0; lane < kLanes; ++lane, logs += 4) *logs = density.log[lane];
    }
  }
}

void FamilyPart::addDensity(int pack, Lanes* logDensities) {
  if (const AtomBlock& block = blocks_[pack * kLanes / AtomBlock::kSubjects]; &block != block_) {
    flush();
    load(block);
  }
  const int* first = visitsOf(pack);
  const int* atomOf = block_->atomOf.data();
  for (int quad = 0; quad < quads_; ++quad) {
    const Quad* logs = logs_.data() + quad * block_->packs * kLanes;
    Quad sums[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      Quad total{};
      for (int visit = first[lane]; visit < first[lane + 1]; ++visit) total += logs[atomOf[visit]];
      sums[lane] = total;
    }
    for (int j = 0; j < std::min(4, layout_.k - 4 * quad); ++j) {
      const double* own = reinterpret_cast<const double*>(sums) + j;
      logDensities[4 * quad + j] += Lanes{own[0], own[4], own[8], own[12], own[16], own[20], own[24], own[28]};
    }
  }
}

void FamilyPart::accumulate(int pack, const Lanes* posteriors) {
  pending_ = true;
  const int* first = visitsOf(pack);
  const int* atomOf = block_->atomOf.data();
  for (int quad = 0; quad < quads_; ++quad) {
    Quad* weights = weights_.data() + quad * block_->packs * kLanes;
    const auto classAt = [&](int j) {
      return reinterpret_cast<const double*>(posteriors + std::min(4 * quad + j, layout_.k - 1));
    };
    const double *a = classAt(0), *b = classAt(1), *c = classAt(2), *d = classAt(3);
    for (int lane = 0; lane < kLanes; ++lane) {
      const Quad weight = {a[lane], b[lane], c[lane], d[lane]};
      for (int visit = first[lane], end = first[lane + 1]; visit < end; ++visit) weights[atomOf[visit]] += weight;
    }
  }
}

void FamilyPart::flush() {
  if (!std::exchange(pending_, false)) return;
  const int packs = block_->packs, p = rows_.mean.count;
  for (int c = 0; c < layout_.k; ++c) {
    Sums& sums = sums_[c];
    const double* own = reinterpret_cast<const double*>(weights_.data() + c / 4 * packs * kLanes) + c % 4;
    for (int pack = 0; pack < packs; ++pack, own += 4 * kLanes) {
      const Lanes weight = {own[0], own[4], own[8], own[12], own[16], own[20], own[24], own[28]};
      const Density& density = densities_[c * packs + pack];
      const Lanes* columns = &block_->design[pack * width_];
      Lanes* next = addMoments(columns, p, weight * density.slope, weight * density.curvature, sums.gradient.data(),
                               sums.information.data());
      addMoments(columns + p, rows_.zero.count, weight * density.secondSlope, weight * density.secondCurvature,
                 sums.gradient.data() + p, next);
      if (rows_.residual.count == 1) {
        sums.slopes[0] += sum(weight * density.secondSlope);
        sums.visits[0] += sum(weight);
      }
      for (int lane = 0; lane < kLanes && rows_.residual.count > 1; ++lane) {
        const int stratum = block_->stratum[pack * kLanes + lane];
        sums.slopes[stratum] += weight[lane] * density.secondSlope[lane];
        sums.visits[stratum] += weight[lane];
      }
    }
  }
}

// ∂ln σ² / ∂value
double FamilyPart::residualChain(int stratum, int c) const {
  const double value = values_(rows_.residual.first + stratum, c);
  return 2 * value / varianceOf(value);
}

void FamilyPart::gradient(Lanes* table) {
  flush();
  const int k = layout_.k;
  for (int c = 0; c < k; ++c) {
    for (int j = 0; j < width_; ++j) table[(rows_.mean.first + j) * k + c] = sums_[c].gradient[j];
    for (int stratum = 0; stratum < rows_.residual.count; ++stratum)
      table[(rows_.residual.first + stratum) * k + c] = Lanes{sums_[c].slopes[stratum] * residualChain(stratum, c)};
  }
}

void FamilyPart::scores(int pack, const Lanes* posteriors, Lanes* table) {
  const int k = layout_.k, p = rows_.mean.count;
  const int* first = visitsOf(pack);
  Lanes* own = table + rows_.mean.first * k;
  std::fill_n(own, (width_ + rows_.residual.count) * k, Lanes{});
  for (int lane = 0; lane < kLanes; ++lane) {
    double* cells = reinterpret_cast<double*>(own) + lane;
    for (int visit = first[lane]; visit < first[lane + 1]; ++visit) {
      const int atom = block_->atomOf[visit];
      const double* columns = reinterpret_cast<const double*>(&block_->design[atom / kLanes * width_]) + atom % kLanes;
      for (int c = 0; c < k; ++c) {
        const Density& density = densities_[c * block_->packs + atom / kLanes];
        const double slope = reinterpret_cast<const double*>(&density.slope)[atom % kLanes];
        const double second = reinterpret_cast<const double*>(&density.secondSlope)[atom % kLanes];
        for (int j = 0; j < width_; ++j) cells[(j * k + c) * kLanes] += (j < p ? slope : second) * columns[j * kLanes];
        if (rows_.residual.count > 0) cells[((width_ + block_->stratum[atom]) * k + c) * kLanes] += second;
      }
    }
  }
  for (int j = 0; j < width_ + rows_.residual.count; ++j)
    for (int c = 0; c < k; ++c) own[j * k + c] *= posteriors[c] * (j < width_ ? 1 : residualChain(j - width_, c));
}

// One Newton step for each curve, kept short because the information says little far from where it was taken.
void FamilyPart::maximise(Matrix& values) {
  flush();
  const int k = layout_.k;
  for (int column = 0, entry = 0; const Rows& block : {rows_.mean, rows_.zero}) {
    if (block.count == 0) break;
    Matrix gradients(block.count, k);
    std::vector<Matrix> informations(k, Matrix(block.count, block.count));
    for (int c = 0; c < k; ++c)
      for (int a = 0; a < block.count; ++a) {
        gradients(a, c) = sum(sums_[c].gradient[column + a]);
        for (int b = 0; b <= a; ++b)
          informations[c](a, b) = informations[c](b, a) = sum(sums_[c].information[entry + triangular(a, b)]);
      }
    const Matrix steps = layout_.newtonStep(block, gradients, informations);
    for (int c = 0; c < k; ++c) block.of(values).col(c) += steps.col(c) / std::max(1.0, steps.col(c).norm());
    column += block.count;
    entry += triangular(block.count, 0);
  }
  Matrix slopes(rows_.residual.count, k), visits(rows_.residual.count, k);
  for (int c = 0; c < k; ++c) {
    slopes.col(c) = sums_[c].slopes;
    visits.col(c) = sums_[c].visits;
  }
  updateResiduals(design_.spec, rows_.residual, slopes, visits, values);
}

}  // namespace trajlab
