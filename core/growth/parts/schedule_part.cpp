// Normal noise whose variance differs by class and wave, where a row of X depends on its wave alone. Subjects who came
// to the same waves have the same V, so it is factorised once for a run of such packs. With W the precisions of the
// waves attended, r = y - Xβ, s = Z'Wr and C the random effects' posterior covariance:
//
//     b = Cs        r'V⁻¹r = r'Wr - s'b        V⁻¹r = We, where e = r - Zb
#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "core/growth/parts/outcome_parts.hpp"
#include "core/growth/parts/visit_grams.hpp"
#include "core/growth/parts/woodbury.hpp"
#include "core/numeric/special.hpp"

namespace trajlab {
namespace {

class Schedule final : public PartData {
 public:
  Schedule(const Panel& panel, const Design& design, const Outcome& outcome)
      : waves(outcome.family->noise()->variance.strata()),
        rows(design.width(), waves),
        values(lanesWithinLimit(1.0 * packsFor(panel.subjects()) * waves)),
        seen(values.size()),
        constants(packsFor(panel.subjects())),
        place_(outcome.place) {
    const Noise& noise = *outcome.family->noise();
    for (int wave = 0; wave < waves; ++wave) rows.col(wave) = design.rowAtMeans(design.scaling.waves[wave]);
    for (int i = 0; i < panel.subjects(); ++i)
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
        const double y = panel.outcomes[place_][visit];
        if (std::isnan(y) || !outcome.family->isNoise(y)) continue;
        const int slot = i / kLanes * waves + noise.variance.stratumOf(panel.time[visit]), lane = i % kLanes;
        double value = 0;
        constants[i / kLanes][lane] += noise.transform.keep(y, &value) - kLogRootTwoPi;
        values[slot][lane] = value;
        seen[slot][lane] = 1;
      }
    // Lanes that only fill up the last pack weigh nothing, and should not end a run.
    for (int lane = panel.subjects() % kLanes; lane % kLanes > 0; ++lane)
      for (Lanes& last : std::span(seen).last(waves)) last[lane] = last[lane - 1];
    runs = runsOfPacks(static_cast<int>(constants.size()), waves, [&](int pack) { return &seen[pack * waves]; });
  }

  std::unique_ptr<Part> part(const Layout& layout, const Accuracy& accuracy) const override;

  int waves;
  Matrix rows;              // of X, a column for each wave
  LaneVector values, seen;  // by pack and wave; both 0 without a visit
  LaneVector constants;     // by pack: the terms of the log-density that no parameter changes
  std::vector<int> runs;    // of `seen`

 private:
  int place_;
};

template <int Terms>
class SchedulePart final : public Part {
 public:
  SchedulePart(const Layout& layout, const Outcome& outcome, const Schedule& schedule)
      : schedule_(schedule),
        curve_(*outcome.curve),
        random_(outcome.random),
        variance_(outcome.family->noise()->variance),
        terms_(outcome.randomTerms()),
        width_(layout.design.width()),
        waves_(schedule.waves),
        classes_(layout.k, Class{.woodbury = {terms_, width_},
                                 .precisions = LaneVector(waves_),
                                 .gram = LaneVector(triangular(width_, 0)),
                                 .errors = LaneVector(waves_),
                                 .squares = LaneVector(waves_)}) {}

  void prepare(Purpose /*purpose*/) override {
    run_ = -1;
    means_ = schedule_.rows.transpose().lazyProduct(curve_.coefficients);
    for (int c = 0; random_ && c < std::ssize(classes_); ++c) classes_[c].woodbury.factor = random_->factor(c);
  }

  void addDensity(int pack, Lanes* logDensities) override {
    if (schedule_.runs[pack] != run_) factorise(schedule_.runs[pack]);
    const Lanes* values = &schedule_.values[pack * waves_];
    for (int c = 0; Class& own : classes_) {
      Lanes distance;
      for (int side = 0; side < 2; ++side) half(distance, side) = weighResiduals(values, &means_(0, c), own, side);
      distance -= own.woodbury.solve(own.pulls, own.effects);
      logDensities[c++] += (own.logTerms + schedule_.constants[pack]) - distance / 2;
    }
  }

  void accumulate(int pack, const Lanes* posteriors, Sums& sums) override {
    const Lanes* values = &schedule_.values[pack * waves_];
    for (int c = 0; Class& own : classes_) {
      const Lanes& weight = posteriors[c];
      for (int side = 0; side < 2; ++side) addErrors(values, &means_(0, c), half(weight, side), own, side);
      ++c;
      own.subjects += weight;
      Lanes left[kRoom];  // Z'V⁻¹r = s - Z'WZ b
      for (int i = 0; i < terms_; ++i) left[i] = own.pulls[i] - rowTimes(own.gram.data(), i, own.effects);
      addOuterProduct(left, terms_, weight, own.spread);
    }
    open_ = true;
    if (pack + 1 < std::ssize(schedule_.runs) && schedule_.runs[pack + 1] != run_) finish(sums);
  }

  void finish(Sums& sums) override {
    if (!std::exchange(open_, false)) return;
    for (int c = 0; c < std::ssize(classes_); ++c) handOver(c, sums);
  }

  void describe(int c, Particulars& particulars) const override {
    std::copy_n(classes_[c].effects, static_cast<int>(terms_), particulars.effects);
  }

 private:
  static constexpr int kRoom = TermCount<Terms>::kRoom;

  struct Class {
    // Of the run.
    Woodbury<Terms> woodbury;
    LaneVector precisions, gram;  // W, and X'WX
    Lanes covariance[triangular(kRoom, 0)], logTerms;

    Lanes pulls[kRoom], effects[kRoom];  // s and b, of the pack

    // Sums over the run so far. A wave without a visit has nonsense in its lane, which W takes out.
    LaneVector errors, squares;                    // Σ P e and Σ P e²
    Lanes subjects, spread[triangular(kRoom, 0)];  // Σ P and Σ P Z'V⁻¹r r'V⁻¹Z
  };

  Lanes rowTimes(const Lanes* triangle, int row, const auto* vector) const {
    Lanes product = triangle[triangular(row, 0)] * vector[0];
    for (int j = 1; j < terms_; ++j) product += triangle[triangular(row, j)] * vector[j];
    return product;
  }

  // Sets s, and returns r'Wr.
  LaneHalf weighResiduals(const Lanes* values, const double* means, Class& own, int side) const {
    const double* row = schedule_.rows.data();
    const Lanes* precisions = own.precisions.data();
    LaneHalf squares{}, pulls[kRoom] = {};
    for (int wave = 0, waves = waves_, width = width_; wave < waves; ++wave, row += width) {
      const LaneHalf residual = half(values[wave], side) - means[wave];
      const LaneHalf weighted = half(precisions[wave], side) * residual;
      squares += weighted * residual;
      for (int i = 0; i < terms_; ++i) pulls[i] += i == 0 ? weighted : row[i] * weighted;
    }
    for (int i = 0; i < terms_; ++i) half(own.pulls[i], side) = pulls[i];
    return squares;
  }

  void addErrors(const Lanes* values, const double* means, LaneHalf weight, Class& own, int side) const {
    const double* row = schedule_.rows.data();
    Lanes *errors = own.errors.data(), *squares = own.squares.data();
    LaneHalf effects[kRoom];
    for (int i = 0; i < terms_; ++i) effects[i] = half(own.effects[i], side);
    for (int wave = 0, waves = waves_, width = width_; wave < waves; ++wave, row += width) {
      LaneHalf error = half(values[wave], side) - means[wave];
      for (int i = 0; i < terms_; ++i) error -= i == 0 ? effects[0] : row[i] * effects[i];
      const LaneHalf weighted = weight * error;
      half(errors[wave], side) += weighted;
      half(squares[wave], side) += weighted * error;
    }
  }

  [[clang::no_builtin("memset")]] void factorise(int run) {
    run_ = run;
    const Lanes* seen = &schedule_.seen[run * waves_];
    for (int c = 0; Class& own : classes_) {
      for (int wave = 0; wave < waves_; ++wave) own.precisions[wave] = variance_.precisions(wave, c) * seen[wave];
      for (int a = 0, entry = 0; a < width_; ++a)
        for (int b = 0; b <= a; ++b) {
          Lanes total{};
          for (int wave = 0; wave < waves_; ++wave)
            total += schedule_.rows(a, wave) * schedule_.rows(b, wave) * own.precisions[wave];
          own.gram[entry++] = total;
        }
      own.logTerms = own.woodbury.reduce(own.gram.data()) - linearPredictor(seen, waves_, &variance_.logSds(0, c++));
      for (Lanes& entry : own.covariance) entry = Lanes{};
      own.woodbury.addCovariance(broadcast(1), own.covariance);
    }
  }

  // ∂l/∂β = X'W Σ P e, and ∂l/∂ln σ² = ½ Σ P (w (e² + z'Cz) - 1) over the visits of a wave.
  [[clang::no_builtin("memset")]] void handOver(int c, Sums& sums) {
    Class& own = classes_[c];
    Lanes *gradient = sums.gradient(c), *information = sums.information(c);
    const Lanes subjects = std::exchange(own.subjects, Lanes{});
    for (int wave = 0; wave < waves_; ++wave) {
      const double* row = &schedule_.rows(0, wave);
      const Lanes slope = own.precisions[wave] * std::exchange(own.errors[wave], Lanes{});
      for (int a = 0; a < width_; ++a) gradient[curve_.rows.first + a] += row[a] * slope;
      Lanes doubt{};
      for (int i = 0; i < terms_; ++i) doubt += row[i] * rowTimes(own.covariance, i, row);
      const Lanes squares = std::exchange(own.squares[wave], Lanes{}) + subjects * doubt;
      const Lanes visits = subjects * schedule_.seen[run_ * waves_ + wave];
      variance_.addGradient(wave, c, (own.precisions[wave] * squares - visits) / 2, gradient);
      if (sums.informed) variance_.addVisits(wave, visits, information);
    }
    const Lanes* products = own.woodbury.products;
    if (sums.informed) addMultiple(products, triangular(width_, 0), subjects, information + curve_.information.first);
    if (terms_ == 0) return;

    addMultiple(products, triangular(terms_, 0), -subjects, own.spread);
    random_->addSpread(c, own.spread, gradient);
    if (sums.informed) random_->addSubjects(subjects, information);
    for (Lanes& entry : own.spread) entry = Lanes{};
  }

  const Schedule& schedule_;
  const Curve& curve_;
  const RandomEffects* random_;
  const ResidualVariance& variance_;
  TermCount<Terms> terms_;  // of Z, which is X's first columns, and begins with 1
  int width_, waves_;
  std::vector<Class> classes_;
  Matrix means_;       // Xβ, a column for each class
  int run_ = -1;       // that the classes are factorised for
  bool open_ = false;  // whether they hold sums
};

std::unique_ptr<Part> Schedule::part(const Layout& layout, const Accuracy& /*accuracy*/) const {
  return partWithTerms<SchedulePart>(layout, layout.outcomes[place_], *this);
}

}  // namespace

bool suitsSchedule(const Panel& panel, const Design& design, const Outcome& outcome) {
  const Noise* noise = outcome.family->noise();
  if (!noise || noise->variance.strata() == 1 || !noise->variance.byClass()) return false;
  if (noise->tails || VisitRows::needed(outcome) || !design.spec.covariates.empty()) return false;
  for (int i = 0; i < panel.subjects(); ++i) {
    const auto times = panel.time.segment(panel.first[i], panel.visitsOf(i));
    if (std::adjacent_find(times.begin(), times.end(), std::greater_equal()) != times.end()) return false;
  }
  return true;
}

std::unique_ptr<PartData> scheduleData(const Panel& panel, const Layout& layout, const Outcome& outcome) {
  return std::make_unique<Schedule>(panel, layout.design, outcome);
}

}  // namespace trajlab
