#include "core/growth/problem.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/family/visit_family.hpp"
#include "core/growth/growth_model.hpp"
#include "core/growth/nodes.hpp"
#include "core/growth/parts/dropout_part.hpp"
#include "core/growth/parts/event_part.hpp"
#include "core/growth/parts/outcome_parts.hpp"
#include "core/growth/parts/parallel_part.hpp"
#include "core/growth/parts/visit_grams.hpp"
#include "core/growth/simulate.hpp"
#include "core/likelihood/optimiser.hpp"

namespace trajlab {

namespace {

bool integrates(const Outcome& outcome) { return outcome.random && outcome.family->byVisit(); }

// Whether a pass is quicker when the subjects of a pack have equally many visits.
bool countsVisits(const Panel& panel, const Layout& layout) {
  if (layout.dropout) return true;
  return std::ranges::any_of(layout.outcomes, [&](const Outcome& outcome) {
    const Noise* noise = outcome.family->noise();
    return noise && (noise->tails || VisitRows::needed(outcome) || suitsSchedule(panel, layout.design, outcome));
  });
}

// Whether each subject is the first to have some level of an ordinal outcome.
std::vector<bool> firstAtLevels(const Panel& panel, const Scaling& scaling) {
  std::vector<bool> first(panel.subjects());
  for (std::size_t outcome = 0; outcome < panel.outcomes.size(); ++outcome) {
    std::vector<double> unseen = scaling.outcomes[outcome].levels.value_or(std::vector<double>());
    for (int i = 0; i < panel.subjects() && !unseen.empty(); ++i)
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit)
        if (std::erase(unseen, panel.outcomes[outcome][visit]) > 0) first[i] = true;
  }
  return first;
}

// About so many of the subjects, with every level.
Panel evenlySpaced(const Panel& panel, const Scaling& scaling, int count) {
  const std::vector<bool> firstAtLevel = firstAtLevels(panel, scaling);
  std::vector<int> chosen;
  for (int i = 0; i < panel.subjects(); ++i)
    if (firstAtLevel[i] || i % (panel.subjects() / count) == 0) chosen.push_back(i);
  return selectSubjects(panel, Eigen::Map<const Indices>(chosen.data(), std::ssize(chosen)));
}

}  // namespace

// The whole problem with a race's integrals, which needs no copy of the data.
class GrowthProblem::Rough final : public Problem {
 public:
  explicit Rough(const GrowthProblem& exact) : exact_(exact) {}

  int subjects() const override { return exact_.subjects(); }
  Indices seating() const override { return exact_.seating(); }
  const Survey* survey() const override { return exact_.survey(); }

  std::unique_ptr<Model> model(const Structure& structure) const override {
    return std::make_unique<GrowthModel>(exact_, structure, exact_.racing());
  }

  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override {
    return exact_.simulate(truth, random);
  }

 private:
  std::unique_ptr<Problem> drawSample(int size, Random& random) const override {
    return exact_.drawSample(size, random);
  }

  const GrowthProblem& exact_;
};

GrowthProblem::GrowthProblem(Panel given, const GrowthSpec& spec, const std::optional<Scaling>& scaling, bool inOrder)
    : panel(std::move(given)), design(spec, scaling ? *scaling : measureScaling(panel, spec)) {
  const Layout layout(design, {.k = 1});
  integrates_ = std::ranges::any_of(layout.outcomes, integrates);
  const bool moved = !inOrder && (integrates_ || countsVisits(panel, layout));
  seated = !moved ? inPanelOrder(panel) : integrates_ ? byData(panel) : byVisits(panel);
  const Panel sorted = moved ? selectSubjects(panel, seated.holders()) : Panel{};
  const Panel& data = moved ? sorted : panel;
  weigh(panel.weights());

  auto membership = std::make_unique<MembershipData>(data, design);
  membership_ = membership.get();
  parts.push_back(std::move(membership));
  if (layout.hazards) {
    auto events = std::make_unique<EventData>(data.events.value(), layout, *membership_);
    events_ = events.get();
    parts.push_back(std::move(events));
  }
  if (layout.dropout) parts.push_back(dropoutData(data, layout));
  if (spec.parallel()) {
    parts.push_back(parallelData(data, layout));
    return;
  }
  for (const Outcome& outcome : layout.outcomes) {
    if (integrates(outcome)) {
      parts.push_back(integralData(data, weights, layout, outcome));
      continue;
    }
    if (outcome.family->noise())
      parts.push_back((suitsSchedule(data, design, outcome) ? scheduleData : gramData)(data, layout, outcome));
    if (outcome.family->byVisit()) parts.push_back(atomData(data, layout, outcome));
  }
}

bool GrowthProblem::delaysEntry() const { return events_ && events_->delayed(); }

Vector GrowthProblem::meanPriors(const Layout& layout) const {
  return delaysEntry() ? events_->meanPriors(layout, weights) : membership_->meanPriors(layout, weights);
}

void GrowthProblem::weigh(const Vector& bySubject) {
  Vector byPlace = Vector::Zero(packsFor(seated.count()) * kLanes);
  for (int row = 0; row < subjects(); ++row) byPlace[seated.places[row]] += bySubject[seated.subjects[row]];
  weights.resize(packsFor(seated.count()));
  for (int pack = 0; Lanes& weight : weights) weight = load(&byPlace[kLanes * pack++]);
  if (seated.shared()) placeShares = bySubject(seated.subjects).cwiseQuotient(byPlace(seated.places));
}

std::unique_ptr<Model> GrowthProblem::model(const Structure& structure) const {
  return std::make_unique<GrowthModel>(*this, structure, standIn_ ? racing() : Accuracy{});
}

// A share must outlast its message, and a power of two keeps the usual numbers of workers busy. An integral's modes are
// kept from pass to pass, which a job cannot do.
int GrowthProblem::shares() const {
  constexpr int kLeastSubjects = 12'000, kMost = 16;
  return integrates_ ? 1 : static_cast<int>(std::bit_floor(1U * std::clamp(subjects() / kLeastSubjects, 1, kMost)));
}

std::unique_ptr<Model> GrowthProblem::modelOfShare(const Structure& structure, Share share) const {
  return std::make_unique<GrowthModel>(*this, structure, Accuracy{}, share);
}

std::unique_ptr<Problem> GrowthProblem::simulate(const Solution& truth, Random& random) const {
  auto drawn =
      std::make_unique<GrowthProblem>(simulatePanel(panel, design, truth, random), design.spec, design.scaling);
  drawn->racing_ = racing();
  return drawn;
}

const Matrix& GrowthProblem::pooled() const {
  if (pooled_) return *pooled_;
  constexpr int kEnough = 20'000;
  std::optional<GrowthProblem> thinned;
  if (subjects() > 2 * kEnough)
    thinned.emplace(evenlySpaced(panel, design.scaling, kEnough), design.spec, design.scaling);
  const GrowthProblem& some = thinned ? *thinned : *this;
  GrowthModel one(some, {.k = 1}, kRoughAccuracy);
  linking_ = roughValues(one.layout);
  pooled_ = pooledValues(some.panel, one.layout, linking_);
  Vector theta = one.layout.pack(*pooled_);
  for (int step = 0; step < 10; ++step) one.improve(theta);
  if (theta.allFinite() && (integrates_ || !one.emMovesAll())) {
    Ascent ascent(one, theta);
    ascent.climb(40, 0.01);
    theta = ascent.theta();
    // An estimated transform has changed the subjects' own curves.
    linking_ = one.layout.unpack(theta);
    for (const auto& block : one.layout.blocks) block->lift(linking_);
  }
  if (theta.allFinite()) pooled_ = one.layout.unpack(theta);
  return *pooled_;
}

const Seeds& GrowthProblem::seeds() const {
  if (seeds_) return *seeds_;
  const Matrix& fitted = pooled();
  return seeds_.emplace(measureSeeds(panel, Layout(design, {.k = 1}), linking_, fitted));
}

const Accuracy& GrowthProblem::racing() const {
  if (!racing_ && !integrates_) racing_.emplace();
  if (!racing_ && Layout(design, {.k = 1}).outcomes[0].family->byVisit()->forecasts()) racing_ = kRoughAccuracy;
  if (racing_) return *racing_;
  constexpr int kEnough = 400;
  std::vector<std::pair<int, double>> spaced;
  for (int i = 0; i < subjects(); i += 1 + subjects() / kEnough) spaced.emplace_back(i, 1);
  return racing_.emplace(raceAccuracy(*subsetOf(spaced), pooled()));
}

std::unique_ptr<GrowthProblem> GrowthProblem::subsetOf(const std::vector<std::pair<int, double>>& weighted) const {
  const Indices chosen = Indices::NullaryExpr(std::ssize(weighted), [&](Eigen::Index i) { return weighted[i].first; });
  auto subset = std::make_unique<GrowthProblem>(selectSubjects(panel, chosen), design.spec, design.scaling);
  subset->weigh(Vector::NullaryExpr(chosen.size(), [&](Eigen::Index i) { return weighted[i].second; }));
  subset->pooled_ = pooled();
  subset->seeds_ = {.pooled = pooled(),
                    .deviations = seeds().deviations(Eigen::placeholders::all, chosen),
                    .whitening = seeds().whitening,
                    .outliers = seeds().outliers};
  subset->standIn_ = true;
  return subset;
}

// Unusual subjects are drawn more often and weigh less, so that a small, distant class is not missed. Every level is
// there, or its thresholds would run together.
std::unique_ptr<Problem> GrowthProblem::drawSample(int size, Random& random) const {
  if (size >= subjects()) return std::make_unique<Rough>(*this);
  const Vector distances = (seeds().whitening * seeds().deviations).colwise().squaredNorm();
  const Vector importance = panel.weights().array() * (distances.array() + std::max(distances.mean(), 1e-9));
  const double perImportance = size / importance.sum();
  const std::vector<bool> firstAtLevel = firstAtLevels(panel, design.scaling);
  std::vector<std::pair<int, double>> weighted;
  for (int i = 0; i < subjects(); ++i) {
    const bool certain = firstAtLevel[i] || std::ranges::contains(seeds().outliers, i, &Outlier::subject);
    const double chance = certain ? 1 : std::min(1.0, perImportance * importance[i]);
    if (random.uniform() < chance) weighted.emplace_back(i, panel.weightOf(i) * size / (chance * subjects()));
  }
  auto sample = subsetOf(weighted);
  sample->racing_ = racing();
  return sample;
}

}  // namespace trajlab
