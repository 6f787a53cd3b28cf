#include "core/transition/problem.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/transition/transition_model.hpp"

namespace trajlab::transition {
namespace {

std::vector<int> wavesOfVisits(const Panel& panel, const std::vector<double>& waves) {
  std::vector<int> places;
  places.reserve(panel.visits());
  for (const double time : panel.time) {
    const auto found = std::ranges::lower_bound(waves, time);
    places.push_back(found != waves.end() && *found == time ? static_cast<int>(found - waves.begin()) : -1);
  }
  return places;
}

Sequences sequencesOf(const TransitionProblem& problem) {
  const Panel& panel = problem.panel;
  Sequences sequences(panel.subjects(), problem.spec.waveCount());
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit)
      if (const int wave = problem.waveOf[visit]; wave >= 0)
        sequences.at(i, wave) = problem.measurement->responseOf[visit];
  return sequences;
}

}  // namespace

Spec standardised(const Panel& panel, Spec spec) {
  for (int j = 0; j < spec.indicatorCount() && !spec.categorical(); ++j) {
    const auto y = panel.outcomes[j].array();
    const double count = std::max<double>(1, y.size() - y.isNaN().count());
    const double centre = y.isNaN().select(0, y).sum() / count;
    const double scale = std::sqrt(y.isNaN().select(0, y - centre).square().sum() / count);
    spec.indicators[j] = {.centre = centre, .scale = scale > 0 ? scale : 1};
  }
  return spec;
}

TransitionProblem::TransitionProblem(Panel visits, Spec settings)
    : panel(std::move(visits)),
      spec(std::move(settings)),
      measurement(spec.categorical() ? categoricalMeasurement(panel, spec) : normalMeasurement(panel, spec)),
      waveOf(wavesOfVisits(panel, spec.waves)),
      bySubject(sequencesOf(*this)),
      merged(spec.categorical() ? bySubject.merged() : bySubject) {}

std::unique_ptr<Model> TransitionProblem::model(const Structure& structure) const {
  return std::make_unique<TransitionModel>(*this, structure.k);
}

std::unique_ptr<Problem> TransitionProblem::simulate(const Solution& truth, Random& random) const {
  const TransitionModel model(*this, truth.k);
  const Vector theta = truth.vector();
  const Matrix chain = model.chainOf(theta);
  const Matrix profiles = model.profilesOf(theta);
  Panel drawn = panel;
  for (int i = 0; i < panel.subjects(); ++i) {
    int state = random.weighted(chain.col(0));
    for (int wave = 0, visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      for (; wave < waveOf[visit]; ++wave) state = random.weighted(chain.col(model.columnOf(wave, state)));
      for (int j = 0; j < spec.indicatorCount(); ++j)
        if (double& y = drawn.outcomes[j][visit]; !std::isnan(y)) y = measurement->draw(&profiles(0, state), j, random);
    }
  }
  return std::make_unique<TransitionProblem>(std::move(drawn), spec);
}

std::unique_ptr<Problem> TransitionProblem::drawSample(int size, Random& random) const {
  return std::make_unique<TransitionProblem>(selectSubjects(panel, random.sample(subjects(), size)), spec);
}

}  // namespace trajlab::transition
