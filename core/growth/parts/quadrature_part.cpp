// Random effects under a family that is not normal. integral.hpp has the mathematics.
#include <map>

#include "core/growth/parts/integral.hpp"
#include "core/growth/parts/integral_parts.hpp"

namespace trajlab {
namespace {

// Each pack of subjects has its own nodes in each class. A climb takes the first of these at which the next moves
// nobody's log-likelihood by kClimbError, which shifts the optimum by a small fraction of a standard error. What is
// reported comes from a description, which goes on until each subject's own moves by less than kSettled.
constexpr std::array kClimbNodes = {1, 3, 5, 7, 9, 12, 16, 21, 31, 45, 65, 101, 151};
constexpr std::array kDescriptionNodes = {3, 5, 9, 13, 19, 27, 41, 65, 101, 151};
constexpr double kClimbError = 2e-4, kSettled = 1e-5;
constexpr int kMostNodes = 2000;         // in all dimensions together
constexpr int kMostDensities = 100'000;  // or, where visits are few, of all nodes and visits

template <int Terms>
class QuadraturePart final : public Part {
  using Visit = Integral<Terms>::Visit;
  using Slopes = Integral<Terms>::Slopes;
  using Effects = Integral<Terms>::Effects;

 public:
  QuadraturePart(const PackedVisits& packed, std::span<const Lanes> weights, const Layout& layout,
                 const Outcome& outcome, const Accuracy& accuracy)
      : packed_(packed),
        weights_(weights),
        curve_(*outcome.curve),
        random_(*outcome.random),
        family_(*outcome.family->byVisit()),
        accuracy_(accuracy),
        k_(layout.k),
        columns_(curve_.rows.count),
        modes_(static_cast<std::size_t>(packed.packs) * k_),
        nodes_(modes_.size(), accuracy.nodes.value_or(0)),
        integrals_(k_),
        expected_(k_),
        values_(k_),
        shares_(k_),
        visits_(k_ * packed.mostSlots),
        slopes_(k_ * packed.mostSlots),
        projected_(Terms * columns_) {}

  void prepare(Purpose purpose) override { describing_ = purpose == Purpose::description; }

  void addDensity(int pack, Lanes* logDensities) override {
    if (describing_) {
      settle(pack, kDescriptionNodes, broadcast(kSettled), logDensities, nullptr);
      for (int c = 0; c < k_; ++c) logDensities[c] += values_[c];
      return;
    }
    int* nodes = &nodes_[placeOf(pack, 0)];
    // The errors of subjects who share a place add up, where others' would partly cancel.
    if (nodes[0] == 0)
      settle(pack, kClimbNodes, kClimbError / sqrt(max(weights_[pack], broadcast(1))), logDensities, nodes);
    for (int c = 0; c < k_; ++c) {
      const HermiteRule& rule = ruleOf(nodes[c]);
      adapt(pack, c, integrals_[0]);
      logDensities[c] += integrals_[0].integrate(rule, true);
      integrals_[0].differentiate(rule, slopes_.data() + c * packed_.slots(pack));
    }
  }

  void accumulate(int pack, const Lanes* posteriors, Sums& sums) override {
    const int slots = packed_.slots(pack), inputs = family_.inputs();
    for (int c = 0; c < k_; ++c) {
      Lanes* gradient = sums.gradient(c);
      Lanes byFactor[Terms * Terms] = {};
      for (int v = 0; v < slots; ++v) {
        const Lanes* numbers = packed_.of(pack) + v * packed_.stride;
        const Slopes& own = slopes_[c * slots + v];
        const Lanes weight = posteriors[c] * numbers[0];
        addMultiple(numbers + 1, columns_, weight * own.fixed, gradient + curve_.rows.first);
        for (int a = 0; a < Terms; ++a) addMultiple(numbers + 1, Terms, weight * own.loading[a], byFactor + a * Terms);
        Lanes slopes[kInputs];
        for (int i = 0; i < inputs; ++i) slopes[i] = weight * own.inputs[i];
        if (inputs > 0) family_.addGradient(numbers + 1 + columns_, c, slopes, gradient);
      }
      random_.addGradient(c, byFactor, gradient);
      if (sums.informed) addInformation(pack, c, posteriors[c], sums.information(c));
    }
  }

  void finish(Sums& sums) override { family_.finishGradient(sums.gradient(0)); }

  void describe(int c, Particulars& particulars) const override {
    for (int a = 0; a < Terms; ++a) {
      particulars.effects[a] = Lanes{};
      for (int b = 0; b < Terms; ++b) particulars.effects[a] += random_.factor(c)(a, b) * expected_[c][b];
    }
    integrals_[c].addCovariance(random_.factor(c), particulars.covariance);
  }

 private:
  static bool affordable(int nodes, int slots) {
    return Terms == 1 || nodes * nodes <= std::max(kMostNodes, kMostDensities / std::max(slots, 20));
  }

  const HermiteRule& ruleOf(int nodes) {
    if (!rules_.contains(nodes)) rules_.emplace(nodes, hermiteRule(Terms, nodes));
    return rules_.at(nodes);
  }

  std::size_t placeOf(int pack, int c) const { return static_cast<std::size_t>(pack) * k_ + c; }

  // Classes must come in order.
  void load(int pack, int c) {
    if (c == 0 || family_.inputsByClass())
      family_.load(packed_.of(pack) + 1 + columns_, packed_.stride, packed_.slots(pack), c);
  }

  void adapt(int pack, int c, Integral<Terms>& integral) {
    const int slots = packed_.slots(pack);
    const Lanes* numbers = packed_.of(pack);
    load(pack, c);
    const std::span visits(visits_.data() + c * slots, slots);
    const Matrix& factor = random_.factor(c);
    for (Visit& visit : visits) {
      visit.present = numbers[0];
      visit.fixed = linearPredictor(numbers + 1, columns_, &curve_.coefficients(0, c));
      for (int a = 0; a < Terms; ++a) visit.loading[a] = linearPredictor(numbers + 1, Terms, &factor(0, a));
      numbers += packed_.stride;
    }
    integral.adapt(family_, visits, modes_[placeOf(pack, c)], accuracy_.tolerance);
  }

  // Goes up a ladder of nodes in each class. A change counts by the class's share of the subject, which the other
  // parts' log-densities help to give, and each subject keeps the value at which their own settled, whoever shares
  // their pack. `enough` gets the last rung that still had to be taken.
  void settle(int pack, std::span<const int> ladder, Lanes tolerance, const Lanes* others, int* enough) {
    for (int c = 0; c < k_; ++c) {
      adapt(pack, c, integrals_[c]);
      values_[c] = integrals_[c].integrate(ruleOf(ladder[0]), false);
      expected_[c] = integrals_[c].expected();
      shares_[c] = others[c] + values_[c];
    }
    softmax(shares_.data(), k_);
    for (int c = 0; c < k_; ++c) {
      load(pack, c);
      LaneBits moving = shares_[c] > tolerance;
      int needed = ladder[0];
      for (const int nodes : ladder.subspan(1)) {
        if (!any(moving) || !affordable(nodes, packed_.slots(pack))) break;
        const HermiteRule& rule = ruleOf(nodes);
        const Lanes next = integrals_[c].integrate(rule, false);
        const Effects expected = integrals_[c].expected();
        // Two rungs may agree on the value by chance, but hardly on the expected effects as well.
        Lanes change = abs(next - values_[c]);
        for (int a = 0; a < Terms; ++a) {
          change = max(change, 0.25 * abs(expected[a] - expected_[c][a]));
          expected_[c][a] = moving ? expected[a] : expected_[c][a];
        }
        values_[c] = moving ? next : values_[c];
        if (any(moving & (shares_[c] * change > tolerance))) needed = nodes;
        // Or they both stop short of a cliff, such as a run of zeros has far from its mode.
        moving &= shares_[c] * max(change, broadcast(normalCdf(rule.nodes(0, 0)))) > tolerance;
      }
      if (enough) enough[c] = needed;
    }
  }

  // The curve's information is that of the normal model which matches at the mode: X'WX - X'WΛ SS' Λ'WX.
  void addInformation(int pack, int c, Lanes posterior, Lanes* information) {
    const int slots = packed_.slots(pack);
    Lanes* triangle = information + curve_.information.first;
    std::ranges::fill(projected_, Lanes{});
    for (int v = 0; v < slots; ++v) {
      const Lanes* numbers = packed_.of(pack) + v * packed_.stride;
      const Visit& visit = visits_[c * slots + v];
      addOuterProduct(numbers + 1, columns_, posterior * max(visit.curvature, Lanes{}), triangle);
      for (int a = 0; a < Terms; ++a)
        addMultiple(numbers + 1, columns_, visit.curvature * visit.whitened[a], &projected_[a * columns_]);
      family_.addInformation(numbers + 1 + columns_, c, posterior * numbers[0], information);
    }
    for (int a = 0; a < Terms; ++a) addOuterProduct(&projected_[a * columns_], columns_, -posterior, triangle);
    random_.addSubjects(posterior, information);
  }

  const PackedVisits& packed_;
  std::span<const Lanes> weights_;
  const Curve& curve_;
  const RandomEffects& random_;
  VisitFamily& family_;
  Accuracy accuracy_;
  int k_, columns_;
  std::map<int, HermiteRule> rules_;
  bool describing_ = false;

  std::vector<Effects> modes_;              // by pack and then by class; each pass starts from the last one's
  std::vector<int> nodes_;                  // of a climb, likewise; 0 until they are chosen
  std::vector<Integral<Terms>> integrals_;  // by class, as are the next three
  std::vector<Effects> expected_;
  LaneVector values_, shares_;
  std::vector<Visit> visits_;  // by class and then by slot
  std::vector<Slopes> slopes_;
  LaneVector projected_;
};

}  // namespace

std::unique_ptr<Part> quadraturePart(const PackedVisits& packed, std::span<const Lanes> weights, const Layout& layout,
                                     const Outcome& outcome, const Accuracy& accuracy) {
  if (outcome.randomTerms() == 1)
    return std::make_unique<QuadraturePart<1>>(packed, weights, layout, outcome, accuracy);
  return std::make_unique<QuadraturePart<2>>(packed, weights, layout, outcome, accuracy);
}

}  // namespace trajlab
