#include "core/growth/parts/grams.hpp"

#include <algorithm>
#include <cmath>

#include "core/growth/row_reader.hpp"

namespace trajlab {
namespace {

class PlainGrams final : public GramSource {
 public:
  explicit PlainGrams(const Grams& grams) : grams_(grams) {}

  Weighted load(int pack) override {
    return {grams_.of(pack), grams_.of(pack), &grams_.constants[pack], grams_.runs[pack]};
  }
  Moving moving() const override { return Moving::nothing; }

 private:
  const Grams& grams_;
};

class GramsByWave final : public GramSource {
 public:
  GramsByWave(const Grams& grams, const ResidualVariance& variance, int c)
      : grams_(grams), variance_(variance), c_(c), weighted_(grams.size), doubled_(grams.size) {}

  Moving moving() const override { return Moving::all; }

  Weighted load(int pack) override {
    const int size = grams_.size, strata = grams_.strata;
    const Lanes* grams = grams_.of(pack);
    const auto acrossWaves = [&](int entry, const double* weights) {
      Lanes sum{};
      for (int stratum = 0; stratum < strata; ++stratum) sum += weights[stratum] * grams[stratum * size + entry];
      return sum;
    };
    for (int entry = 0; entry < size; ++entry) weighted_[entry] = acrossWaves(entry, &variance_.precisions(0, c_));
    logTerms_ = grams_.constants[pack] - acrossWaves(0, &variance_.logSds(0, c_));
    visits_ = Lanes{};
    for (int stratum = 0; stratum < strata; ++stratum) visits_ += grams[stratum * size];
    return {weighted_.data(), &visits_, &logTerms_};
  }

  // A wave's expected squared residual is the inner product of its matrix and the errors.
  void accumulate(int pack, const Lanes* errors, Lanes weight, Sums& sums) override {
    for (int a = 0, entry = 0; entry < grams_.size; ++a)
      for (int b = 0; b <= a; ++b, ++entry) doubled_[entry] = (a == b ? 1 : 2) * errors[entry];
    const Lanes* gram = grams_.of(pack);
    for (int stratum = 0; stratum < grams_.strata; ++stratum, gram += grams_.size) {
      Lanes squares{};
      for (int entry = 0; entry < grams_.size; ++entry) squares += gram[entry] * doubled_[entry];
      const Lanes visits = weight * gram[0];
      variance_.addGradient(stratum, c_, (squares * variance_.precisions(stratum, c_) - visits) * 0.5,
                            sums.gradient(c_));
      if (sums.informed) variance_.addVisits(stratum, visits, sums.information(c_));
    }
  }

 private:
  const Grams& grams_;
  const ResidualVariance& variance_;
  int c_;
  LaneVector weighted_, doubled_;
  Lanes visits_, logTerms_;
};

}  // namespace

Grams::Grams(const Panel& panel, const Design& design, const Outcome& outcome, int columns)
    : size(triangular(columns + 1, 0)),
      strata(outcome.family->noise()->variance.strata()),
      constants(packsFor(panel.subjects())),
      entries_(lanesWithinLimit(1.0 * packsFor(panel.subjects()) * strata * size)) {
  const Noise& noise = *outcome.family->noise();
  RowReader rowAt(design, panel);
  Vector kept(noise.transform.kept());
  for (int i = 0; i < panel.subjects(); ++i) {
    double constant = 0;
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      const double y = panel.outcomes[outcome.place][visit], time = panel.time[visit];
      if (std::isnan(y) || !outcome.family->isNoise(y)) continue;
      const double* row = rowAt(visit, time);
      constant += noise.transform.keep(y, kept.data()) - kLogRootTwoPi;
      const std::size_t matrix = static_cast<std::size_t>(i / kLanes) * strata + noise.variance.stratumOf(time);
      double* entry = reinterpret_cast<double*>(&entries_[matrix * size]) + i % kLanes;
      for (int a = 0; a < columns; ++a)
        for (int b = 0; b <= a; ++b, entry += kLanes) *entry += row[a] * row[b];
      for (int b = 0; b < columns; ++b, entry += kLanes) *entry += kept[0] * row[b];
      *entry += kept[0] * kept[0];
    }
    constants[i / kLanes][i % kLanes] = constant;
  }
  runs = runsOfPacks(packsFor(panel.subjects()), triangular(columns, 0), [&](int pack) { return of(pack); });
}

std::unique_ptr<GramSource> summedGrams(const Grams& grams, const ResidualVariance& variance, int c) {
  if (grams.strata == 1) return std::make_unique<PlainGrams>(grams);
  return std::make_unique<GramsByWave>(grams, variance, c);
}

}  // namespace trajlab
