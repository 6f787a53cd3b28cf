// Normal noise, from Q of woodbury.hpp: with a = [-β; 1], Qa = [X y]' V⁻¹ r and δ = r'V⁻¹r = a'Qa. With one residual
// variance, G and Q are kept unweighted and 1 / σ² is the `precision` that they still lack. w is the discount of
// heavy_tails.hpp.
#pragma once

#include <cmath>
#include <utility>

#include "core/growth/parts/heavy_tails.hpp"
#include "core/growth/parts/outcome_grams.hpp"
#include "core/growth/parts/woodbury.hpp"

namespace trajlab {

template <int Terms>
class GramPart final : public Part {
 public:
  GramPart(const Layout& layout, const Outcome& outcome, const OutcomeGrams& grams)
      : curve_(*outcome.curve),
        random_(outcome.random),
        noise_(*outcome.family->noise()),
        terms_(outcome.randomTerms()),
        width_(grams.columns + 1),
        oneVariance_(noise_.variance.strata() == 1),
        size_(triangular(width_, 0)),
        classes_(layout.k, Class{.contrast = Vector(width_), .quadratic = Vector(size_), .sums = LaneVector(size_)}),
        tails_(noise_.tails),
        errors_(size_),
        contrast_(width_) {
    for (int a = 0; a < width_; ++a)
      for (int b = 0; b < width_; ++b) entryOf_.push_back(triangular(a, b));
    auto sources = grams.sources(layout);
    const bool ownGrams = sources.size() > 1;
    const bool ownGroups = ownGrams || (random_ && (random_->byClass() || noise_.variance.byClass()));
    for (int c = 0; c < std::ssize(sources); ++c)
      sources_.push_back({.first = c, .last = ownGrams ? c : layout.k - 1, .grams = std::move(sources[c])});
    for (int c = 0; c < (ownGroups ? layout.k : 1); ++c)
      groups_.push_back({.first = c, .last = ownGroups ? c : layout.k - 1, .woodbury = {terms_, width_}});
  }

  void prepare(Purpose purpose) override {
    // Of the parameters that change G, only variances by wave have an M step.
    const bool held = purpose == Purpose::emStep && oneVariance_;
    moving_ = held ? GramSource::Moving::nothing : sources_.front().grams->moving();
    tails_.prepare();
    run_ = -1;
    for (int c = 0; Class& own : classes_) {
      own.contrast << -curve_.coefficients.col(c).head(width_ - 1), 1;
      own.precision = oneVariance_ ? noise_.variance.precisions(0, c) : 1;
      own.logSd = oneVariance_ ? noise_.variance.logSds(0, c) : 0;
      for (int a = 0, entry = 0; a < width_; ++a)
        for (int b = 0; b <= a; ++b)
          own.quadratic[entry++] = (a == b ? -0.5 : -1) * own.precision * own.contrast[a] * own.contrast[b];
      empty(own);
      ++c;
    }
    for (Group& group : groups_)
      if (random_) group.woodbury.factor = random_->factor(group.first) * std::sqrt(classes_[group.first].precision);
  }

  void addDensity(int pack, Lanes* logDensities) override {
    for (Source& source : sources_) source.weighted = source.grams->load(pack);
    tails_.load(*sources_.front().weighted.visits);
    for (Group& group : groups_) {
      const auto [gram, visits, logTerms, run] = sourceOf(group.first).weighted;
      const Lanes common = *logTerms + group.woodbury.reduce(gram, run >= 0 && run == run_);
      for (int c = group.first; c <= group.last; ++c) {
        Class& own = classes_[c];
        Lanes density = linearPredictor(group.woodbury.products, size_, own.quadratic.data());
        if (noise_.tails) density = tails_.density(max(-density, Lanes{}), own.weighing);
        logDensities[c] += density + (common - own.logSd * *visits);
      }
    }
    run_ = sources_.front().weighted.run;
  }

  void accumulate(int pack, const Lanes* posteriors, Sums& sums) override {
    for (const Group& group : groups_)
      for (int c = group.first; c <= group.last; ++c) {
        const Lanes* products = group.woodbury.products;
        Class& own = classes_[c];
        Lanes weight = posteriors[c];
        if (terms_ > 0) own.subjects += weight;
        own.visits += weight * *sourceOf(c).weighted.visits;
        if (noise_.tails) {
          noise_.tails->addGradient(c, weight * own.weighing.byAlpha, sums.gradient(c));
          addMultiple(products, triangular(terms_, 0), weight * (own.weighing.discount - 1), own.spread);
          weight *= own.weighing.discount;
        }
        addMultiple(products, size_, weight, own.sums.data());
        Lanes applied[kRoom];
        for (int i = 0; i < terms_; ++i) applied[i] = rowTimesContrast(products, i, own);
        addOuterProduct(applied, terms_, own.precision * weight, own.spread);
      }
    if (moving_ != GramSource::Moving::nothing)
      for (const Source& source : sources_) accumulateErrors(pack, source, posteriors, sums);
  }

  void finish(Sums& sums) override {
    for (int c = 0; Class& own : classes_) {
      Lanes *gradient = sums.gradient(c), *information = sums.information(c);

      // ∂l/∂β = Σ P w X'V⁻¹r. Scaling all of V changes l by ½ Σ P (w δ - n).
      Lanes byScale = -own.visits / 2;
      for (int a = 0; a < width_; ++a) {
        const Lanes slope = own.precision * rowTimesContrast(own.sums.data(), a, own);
        if (a < width_ - 1) gradient[curve_.rows.first + a] += slope;
        byScale += own.contrast[a] / 2 * slope;
      }

      // What is not D's share of scaling V is σ²'s.
      for (int entry = 0; entry < triangular(terms_, 0); ++entry)
        own.spread[entry] = own.precision * (own.spread[entry] - own.sums[entry]);
      if (terms_ > 0) byScale -= random_->addSpread(c, own.spread, gradient);
      if (oneVariance_) noise_.variance.addGradient(0, c, byScale, gradient);

      if (sums.informed) {
        addMultiple(own.sums.data(), triangular(width_ - 1, 0), broadcast(own.precision),
                    information + curve_.information.first);
        if (terms_ > 0) random_->addSubjects(own.subjects, information);
        if (oneVariance_) noise_.variance.addVisits(0, own.visits, information);
      }
      empty(own);
      ++c;
    }
  }

  void describe(int c, Particulars& particulars) const override {
    LaneVector contrast;
    for (const double entry : classes_[c].contrast) contrast.push_back(broadcast(entry));
    groupOf(c).woodbury.expect(contrast.data(), particulars.effects);
    particulars.weight = min(particulars.weight, classes_[c].weighing.discount);
  }

 private:
  static constexpr int kRoom = TermCount<Terms>::kRoom;

  // Classes that have the same G.
  struct Source {
    int first, last;
    std::unique_ptr<GramSource> grams;
    GramSource::Weighted weighted;  // of the current pack
  };

  // Classes that have the same V, and so the same Q.
  struct Group {
    int first, last;
    Woodbury<Terms> woodbury;
  };

  struct Class {
    Vector contrast;   // a
    Vector quadratic;  // -δ / 2 as coefficients of Q's entries
    double precision = 1;
    double logSd = 0;  // what each visit still takes from the log-density
    HeavyTails::Weighing weighing;
    Lanes subjects, visits;              // Σ P and Σ P n
    LaneVector sums;                     // Σ P w Q
    Lanes spread[triangular(kRoom, 0)];  // Σ P (w vv' × precision + (w - 1) Q[z, z]), where v = Q[z, :] a
  };

  const Group& groupOf(int c) const { return groups_[groups_.size() > 1 ? c : 0]; }
  const Source& sourceOf(int c) const { return sources_[sources_.size() > 1 ? c : 0]; }

  [[clang::no_builtin("memset")]] static void empty(Class& own) {
    own.subjects = own.visits = Lanes{};
    for (Lanes& entry : own.sums) entry = Lanes{};
    for (Lanes& entry : own.spread) entry = Lanes{};
  }

  Lanes rowTimesContrast(const Lanes* triangle, int row, const Class& own) const {
    const int *entries = &entryOf_[row * width_], last = width_ - 1;
    const double* contrast = own.contrast.data();
    Lanes product = triangle[entries[last]];
    for (int a = 0; a < last; ++a) product += contrast[a] * triangle[entries[a]];
    return product;
  }

  // The errors are Σ P E[w ee'] times the precision, where e = a - [b; 0] and b are the random effects. e ends in 1, so
  // that the last row is linear in a, and a group's classes can be added up first.
  [[clang::no_builtin("memset")]] void accumulateErrors(int pack, const Source& source, const Lanes* posteriors,
                                                        Sums& sums) {
    const bool lastRow = moving_ == GramSource::Moving::outcome;
    Lanes *errors = errors_.data(), *contrast = contrast_.data(), *last = errors + triangular(width_ - 1, 0);
    for (Lanes* entry = lastRow ? last : errors; entry < last + width_; ++entry) *entry = Lanes{};
    Lanes total{}, ofGroup{}, effects[kRoom];
    for (int c = source.first; c <= source.last; ++c) {
      const Class& own = classes_[c];
      const Group& group = groupOf(c);
      const Lanes weight = posteriors[c] * own.weighing.discount * own.precision;
      ofGroup += posteriors[c];
      for (int a = 0; a < width_; ++a)
        contrast[a] = !lastRow ? broadcast(own.contrast[a])
                               : own.contrast[a] * weight + (c > group.first ? contrast[a] : Lanes{});
      if (!lastRow || c == group.last) {
        group.woodbury.expect(contrast, effects);
        for (int i = 0; i < terms_; ++i) contrast[i] -= effects[i];
        for (int a = 0; lastRow && a < width_; ++a) last[a] += contrast[a];
        if (!lastRow) addOuterProduct(contrast, width_, weight, errors);
      }
      if (c < group.last) continue;
      if (!lastRow) group.woodbury.addCovariance(ofGroup, errors);
      total += std::exchange(ofGroup, Lanes{});
    }
    source.grams->accumulate(pack, errors, total, sums);
  }

  const Curve& curve_;
  const RandomEffects* random_;
  const Noise& noise_;
  TermCount<Terms> terms_;  // of Z
  int width_;               // of [X y]
  bool oneVariance_;
  int size_;                  // of its Gram matrix
  std::vector<int> entryOf_;  // triangular(a, b) at a × width + b
  GramSource::Moving moving_ = GramSource::Moving::nothing;
  int run_ = -1;  // of the last pack
  std::vector<Source> sources_;
  std::vector<Group> groups_;
  std::vector<Class> classes_;
  HeavyTails tails_;
  LaneVector errors_, contrast_;  // scratch for accumulateErrors
};

}  // namespace trajlab
