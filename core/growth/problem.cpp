#include "core/growth/problem.hpp"

#include <algorithm>
#include <utility>

#include "core/growth/growth_model.hpp"
#include "core/growth/simulate.hpp"

namespace trajlab {

GrowthProblem::GrowthProblem(Panel given, const GrowthSpec& spec, const std::optional<Scaling>& scaling)
    : panel(std::move(given)),
      design(spec, scaling ? *scaling : measureScaling(panel, spec)),
      weights(packsFor(panel.subjects())),
      predictors(packPredictors(panel, design)) {
  for (int i = 0; i < panel.subjects(); ++i) weights[i / kLanes][i % kLanes] = 1;
  for (int outcome = 0; std::cmp_less(outcome, spec.outcomes.size()); ++outcome) {
    OutcomeData& data = outcomes.emplace_back();
    if (spec.outcomes[outcome].hasVariance()) data.grams.emplace(panel, design, outcome);
    if (spec.outcomes[outcome].family != Family::normal) data.atoms = mergeVisits(panel, design, outcome);
  }
}

std::unique_ptr<Model> GrowthProblem::model(const Structure& structure) const {
  return std::make_unique<GrowthModel>(*this, structure);
}

std::unique_ptr<Problem> GrowthProblem::simulate(const Solution& truth, Random& random) const {
  return std::make_unique<GrowthProblem>(simulatePanel(panel, design, truth, random), design.spec, design.scaling);
}

const Seeds& GrowthProblem::seeds() const {
  if (!seeds_) {
    seeds_ = measureSeeds(panel, design);
    GrowthModel one(*this, {.k = 1});
    Vector theta = one.layout.pack(seeds_->pooled);
    for (int step = 0; step < 10; ++step) one.improve(theta);
    if (theta.allFinite()) seeds_->pooled = one.layout.unpack(theta);
  }
  return *seeds_;
}

// Unusual subjects are drawn more often and weigh less, so that a small, distant class is not missed.
std::unique_ptr<Problem> GrowthProblem::drawSample(int size, Random& random) const {
  const Seeds& all = seeds();
  const Vector distances = (all.whitening * all.deviations).colwise().squaredNorm();
  const Vector importance = distances.array() + std::max(distances.mean(), 1e-9);
  const double perImportance = size / importance.sum();
  std::vector<int> chosen;
  std::vector<double> chances;
  for (int i = 0; i < subjects(); ++i) {
    const double chance = std::min(1.0, perImportance * importance[i]);
    if (random.uniform() >= chance) continue;
    chosen.push_back(i);
    chances.push_back(chance);
  }
  const Indices indices = Eigen::Map<Indices>(chosen.data(), static_cast<int>(chosen.size()));
  auto sample = std::make_unique<GrowthProblem>(selectSubjects(panel, indices), design.spec, design.scaling);
  for (int i = 0; i < indices.size(); ++i) sample->weights[i / kLanes][i % kLanes] = size / (chances[i] * subjects());
  sample->seeds_ = {
      .pooled = all.pooled, .deviations = all.deviations(Eigen::placeholders::all, chosen), .whitening = all.whitening};
  return sample;
}

}  // namespace trajlab
