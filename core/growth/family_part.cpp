#include "core/growth/family_part.hpp"

#include <algorithm>
#include <cmath>

#include "core/growth/grams.hpp"

namespace trajlab {
namespace {

void addGradient(const Lanes* columns, int count, Lanes slope, Lanes* gradient) {
  for (int a = 0; a < count; ++a) gradient[a] += slope * columns[a];
}

void addInformation(const Lanes* columns, int count, Lanes curvature, Lanes* information) {
  for (int a = 0; a < count; ++a) {
    const Lanes weighted = curvature * columns[a];
    for (int b = 0; b <= a; ++b) *information++ += weighted * columns[b];
  }
}

}  // namespace

FamilyPart::FamilyPart(const std::vector<AtomBlock>& blocks, const Design& design, const Layout& layout, int outcome)
    : blocks_(blocks),
      layout_(layout),
      outcome_(outcome),
      family_(design.spec.outcomes[outcome].family),
      rows_(layout.outcomes[outcome]),
      width_(rows_.mean.count + rows_.zero.count),
      quads_((layout.k + 3) / 4),
      sums_(layout.k) {}

void FamilyPart::prepare(const Matrix& values) {
  values_ = values;
  block_ = nullptr;
}

void FamilyPart::clear(Purpose purpose) {
  purpose_ = purpose;
  pending_ = false;
  for (Sums& sums : sums_) {
    sums.gradient.assign(width_, Lanes{});
    sums.information.assign(triangular(rows_.mean.count, 0) + triangular(rows_.zero.count, 0), Lanes{});
    sums.slopes.setZero(rows_.residual.count);
    sums.visits.setZero(rows_.residual.count);
  }
}

void FamilyPart::fillDensities(int c, Density* densities) const {
  const double* coefficients = &values_(rows_.mean.first, c);
  const int p = rows_.mean.count;
  Lanes zeta = broadcast(rows_.zero.count > 0 ? coefficients[p] : 0);
  Logistic extra = logistic(zeta);
  for (int pack = 0; pack < block_->packs; ++pack) {
    const Lanes* columns = &block_->design[pack * width_];
    Lanes eta = coefficients[0] * columns[0];
    for (int j = 1; j < p; ++j) eta += coefficients[j] * columns[j];
    const Lanes y = block_->outcome[pack];
    if (family_ == Family::bernoulli) {
      bernoulliDensity(eta, y, densities[pack]);
    } else if (family_ == Family::censored) {
      double variances[kLanes];
      for (int lane = 0; lane < kLanes; ++lane)
        variances[lane] = varianceOf(values_(rows_.residual.first + block_->stratum[pack * kLanes + lane], c));
      tailDensity(eta, trajlab::load(variances), y, block_->marks[pack], densities[pack]);
    } else {
      poissonDensity(eta, y, block_->marks[pack], densities[pack]);
    }
    if (rows_.zero.count > 1) {
      zeta = Lanes{};
      for (int j = p; j < width_; ++j) zeta += coefficients[j] * columns[j];
      extra = logistic(zeta);
    }
    if (rows_.zero.count > 0) inflateZeros(zeta, extra, y, pack < block_->zeroPacks, densities[pack]);
  }
}

void FamilyPart::load(const AtomBlock& block) {
  block_ = &block;
  const int atoms = block.packs * kLanes;
  densities_.resize(layout_.k * block.packs);
  logs_.resize(quads_ * atoms);
  weights_.assign(quads_ * atoms, Quad{});
  for (int c = 0; c < layout_.k; ++c) {
    Density* densities = densities_.data() + c * block.packs;
    fillDensities(c, densities);
    double* logs = reinterpret_cast<double*>(logs_.data() + c / 4 * atoms) + c % 4;
    for (int pack = 0; pack < block.packs; ++pack)
      for (int lane = 0; lane < kLanes; ++lane, logs += 4)
        *logs = reinterpret_cast<const double*>(&densities[pack].log)[lane];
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
      addGradient(columns, p, weight * density.slope, sums.gradient.data());
      if (width_ > p) addGradient(columns + p, width_ - p, weight * density.secondSlope, &sums.gradient[p]);
      if (purpose_ == Purpose::emStep) {
        addInformation(columns, p, weight * density.curvature, sums.information.data());
        if (width_ > p)
          addInformation(columns + p, width_ - p, weight * density.secondCurvature,
                         &sums.information[triangular(p, 0)]);
      }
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
    for (int j = 0; j < width_; ++j) table[(rows_.mean.first + j) * k + c] += sums_[c].gradient[j];
    for (int stratum = 0; stratum < rows_.residual.count; ++stratum)
      table[(rows_.residual.first + stratum) * k + c] += Lanes{sums_[c].slopes[stratum] * residualChain(stratum, c)};
  }
}

void FamilyPart::scores(int pack, const Lanes* posteriors, Lanes* table) {
  const int k = layout_.k, p = rows_.mean.count;
  const int* first = visitsOf(pack);
  const auto laneOf = [](const Lanes& lanes, int lane) { return reinterpret_cast<const double*>(&lanes)[lane]; };
  for (int lane = 0; lane < kLanes; ++lane) {
    double* cells = reinterpret_cast<double*>(table + rows_.mean.first * k) + lane;
    for (int c = 0; c < k; ++c, cells += kLanes) {
      const double posterior = laneOf(posteriors[c], lane);
      for (int visit = first[lane]; visit < first[lane + 1] && posterior > 1e-16; ++visit) {
        const int atom = block_->atomOf[visit], within = atom % kLanes;
        const Lanes* columns = &block_->design[atom / kLanes * width_];
        const Density& density = densities_[c * block_->packs + atom / kLanes];
        const double slope = posterior * laneOf(density.slope, within);
        const double second = posterior * laneOf(density.secondSlope, within);
        for (int j = 0; j < width_; ++j) cells[j * k * kLanes] += (j < p ? slope : second) * laneOf(columns[j], within);
        if (const int stratum = block_->stratum[atom]; rows_.residual.count > 0)
          cells[(width_ + stratum) * k * kLanes] += second * residualChain(stratum, c);
      }
    }
  }
}

void FamilyPart::maximise(Matrix&, std::vector<Moments>& moments) {
  flush();
  Moments& own = moments[outcome_];
  for (int c = 0; c < layout_.k; ++c) {
    const Lanes* gradient = sums_[c].gradient.data();
    const Lanes* information = sums_[c].information.data();
    for (Moments::Curve* curve : {&own.mean, &own.zero})
      for (int a = 0; a < curve->gradients.rows(); ++a) {
        curve->gradients(a, c) += sum(*gradient++);
        for (int b = 0; b <= a; ++b) curve->informations[c](a, b) += sum(*information++);
      }
    own.slopes.col(c) += sums_[c].slopes;
    own.visits.col(c) += sums_[c].visits;
  }
}

}  // namespace trajlab
