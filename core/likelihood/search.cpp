#include "core/likelihood/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/likelihood/costly.hpp"
#include "core/likelihood/optimiser.hpp"

namespace trajlab {
namespace {

struct Runner {
  Vector theta;
  double logLik = -kInfinity;
  double gain = kInfinity;  // in its last climb
  int starts = 1;
  bool spurious = false;
  bool arrived = false;
  std::optional<Ascent> ascent;
};

void stepByEm(Model& model, Runner& runner, int steps) {
  for (int step = 0; step < steps; ++step) runner.logLik = model.improve(runner.theta);
}

void climb(Model& model, Runner& runner, int steps, double tolerance) {
  if (!runner.ascent) runner.ascent.emplace(model, runner.theta);
  const double before = runner.ascent->logLik();
  runner.arrived = runner.ascent->climb(steps, tolerance);
  runner.gain = runner.ascent->logLik() - before;
  runner.theta = runner.ascent->theta();
  runner.logLik = runner.ascent->logLik();
}

// Keeps the best `most`. Runners that have met count as one, which leaves room for others. Returns a spurious one that
// would otherwise have led.
std::optional<Vector> keepBest(Model& model, std::vector<Runner>& runners, std::size_t most, double met,
                               bool preferProper) {
  std::erase_if(runners,
                [](const Runner& runner) { return !std::isfinite(runner.logLik) || !runner.theta.allFinite(); });
  for (Runner& runner : runners) runner.spurious = preferProper && model.spurious(runner.theta);
  std::ranges::stable_sort(runners, {},
                           [](const Runner& runner) { return std::pair(runner.spurious, -runner.logLik); });
  const auto highest = std::ranges::max_element(runners, {}, &Runner::logLik);
  auto passedOver = highest != runners.end() && highest->spurious ? std::optional(highest->theta) : std::nullopt;
  std::vector<Runner> kept;
  for (Runner& runner : runners) {
    if (!kept.empty() && std::abs(kept.back().logLik - runner.logLik) < met)
      kept.back().starts += runner.starts;
    else if (kept.size() < most)
      kept.push_back(std::move(runner));
  }
  runners = std::move(kept);
  return passedOver;
}

Candidate candidateOf(Model& model, const Structure& structure, const Runner& runner) {
  return candidateAt(model, solutionOf(structure, runner.theta), runner.logLik, runner.arrived, runner.starts);
}

// A sample's optimum may put on a boundary what the whole data does not, and EM leaves it sooner.
Runner runnerFrom(Model& model, const Candidate& candidate) {
  Runner runner{.theta = candidate.solution.vector(), .starts = candidate.starts};
  if (candidate.sampled) stepByEm(model, runner, 2);
  return runner;
}

// A sample, where that saves at least half of the work.
const Problem* standIn(const Problem& problem, int size, int seed, int index) {
  if (problem.distinctSubjects() >= 2 * size) return &problem.sample(size, seed, index);
  return &roughForm(problem);
}

}  // namespace

int briefSample(int parameters, const SearchOptions& options) {
  constexpr int kUnit = 64;  // so that several k share a sample
  return kUnit * std::max(2, (options.briefSubjects * parameters + kUnit / 2) / kUnit);
}

std::vector<Candidate> runHeat(const Problem& problem, const Heat& heat, const SearchOptions& options) {
  // Every heat of every k ends on the same subjects, so that their log-likelihoods compare.
  const int share = problem.subjects() / options.finalDivisor;
  const int most = problem.costly() ? options.mostCostlySubjects : problem.subjects();
  const Problem& last = *standIn(problem, std::max(options.finalSubjects, std::min(share, most)), options.seed, -1);
  const auto lastModel = last.model(heat.structure);
  // Enough subjects to tell the classes apart. Heats take turns among a few such samples.
  int trackSubjects = options.trackSubjects * ((heat.structure.k + 3) / 4);
  if (heat.pace == Pace::brief) trackSubjects = std::min(trackSubjects, briefSample(lastModel->parameters(), options));
  const bool unraced = heat.pace == Pace::whole || (heat.starts == 1 && !problem.costly());
  const Problem& track = unraced ? last : *standIn(problem, trackSubjects, options.seed, heat.index % 4);
  const auto trackModel = &track == &last ? nullptr : track.model(heat.structure);
  Model* model = trackModel ? trackModel.get() : lastModel.get();

  std::vector<Runner> runners(heat.starts);
  // Once a spurious solution is the one to beat, proper ones cannot.
  const bool preferProper = !heat.known || !track.model(heat.known->structure())->spurious(heat.known->vector());
  std::optional<Solution> passedOver;
  const auto keep = [&](int oneIn, double met) {
    if (const auto theta = keepBest(*model, runners, (heat.starts + oneIn - 1) / oneIn, met, preferProper))
      passedOver = solutionOf(heat.structure, *theta);
  };
  const auto stepAll = [&](int steps) {
    for (Runner& runner : runners) stepByEm(*model, runner, steps);
  };
  const auto climbAll = [&](int steps) {
    const double tolerance = model == lastModel.get() ? options.raceTolerance : options.trackTolerance;
    for (Runner& runner : runners)
      if (!runner.arrived) climb(*model, runner, steps, tolerance);
  };
  for (int i = 0; i < heat.starts; ++i) {
    Random random{options.seed, heat.structure.k, heat.index, i};
    runners[i].theta = heat.known ? model->startFrom(*heat.known, random, i) : model->start(random, i);
  }
  if (heat.pace == Pace::brief || heat.pace == Pace::whole) {
    stepAll(2);
    keep(2, 1e-6);
    stepAll(2);
    keep(4, 1e-6);
    climbAll(8);
    keep(6, 0.05);
  } else if (heat.pace == Pace::wary) {
    stepAll(4);
    for (int stretch = 0; stretch < 8; ++stretch) {
      climbAll(6);
      keep(1, 1e-3);
      std::erase_if(runners, [](const Runner& runner) { return runner.spurious; });
    }
  } else if (heat.pace == Pace::late) {
    stepAll(2);
    climbAll(10);
    keep(2, 1e-2);
    climbAll(6);
    keep(3, 0.1);
  } else {
    stepAll(4);
    keep(2, 1e-6);
    climbAll(8);
    keep(3, 1e-4);
    climbAll(10);
    keep(5, 1e-2);
  }

  const bool late = heat.pace == Pace::late;
  if (trackModel) {
    if (!late) {
      climbAll(15);
      keep(1, 0.05);
    }
    model = lastModel.get();
    for (Runner& runner : runners) runner = {.theta = runner.theta, .starts = runner.starts};
    stepAll(late ? 1 : 2);
    if (!late) keepBest(*model, runners, 3, 1e-3, preferProper);
  }
  const int stretch = late ? options.lateStretch : options.stretch, grace = late ? 2 : 5;
  for (int steps = 0; steps < options.mostSteps && !std::ranges::all_of(runners, &Runner::arrived); steps += stretch) {
    climbAll(stretch);
    keep(1, late ? options.sameOptimum : 1e-3);
    // One that could not catch the leader in `grace` more stretches like its last gives up.
    const double bar = steps > 0 || late ? heat.bar : -kInfinity;
    const double lead = runners.empty() ? 0 : std::max(runners.front().logLik, bar);
    std::erase_if(runners,
                  [&](const Runner& runner) { return !runner.arrived && runner.logLik + grace * runner.gain < lead; });
  }
  const bool sampled = &last != &problem;
  std::vector<Candidate> finalists;
  finalists.reserve(runners.size());
  for (const Runner& runner : runners) {
    Candidate& finalist = finalists.emplace_back(candidateOf(*model, heat.structure, runner));
    finalist.sampled = sampled;
    finalist.shares = problem.shares();
    finalist.predictors = problem.predictors();
  }
  if (!finalists.empty()) finalists.front().passedOver = passedOver;
  return rank(std::move(finalists), options);
}

Candidate approach(const Problem& problem, const Candidate& candidate, int steps) {
  const auto model = roughForm(problem).model(candidate.solution.structure());
  Runner runner = runnerFrom(*model, candidate);
  climb(*model, runner, steps, 0);
  return candidateOf(*model, candidate.solution.structure(), runner);
}

Candidate refine(const Problem& problem, const Candidate& candidate, int steps) {
  Candidate refined = approach(problem, candidate, steps);
  if (!problem.costly() || refined.ending == Ending::failed) return refined;
  Vector gradient;
  refined.logLik = problem.model(refined.solution.structure())->logLik(refined.solution.vector(), gradient);
  return std::isfinite(refined.logLik) ? refined : Candidate{.solution = refined.solution};
}

Foothold footholdAt(const Problem& problem, const Candidate& candidate) {
  const auto model = problem.model(candidate.solution.structure());
  const Vector theta = runnerFrom(*model, candidate).theta;
  return {.theta = theta, .inverseInformation = inverseOuterProduct(*model, theta), .subjects = model->subjects()};
}

Matrix guessedInverse(const Problem& problem, const Solution& solution) {
  constexpr int kEnough = 40'000;
  const int thinning = std::max(1, problem.subjects() / kEnough);
  return inverseOuterProduct(*problem.model(solution.structure()), solution.vector(), thinning);
}

Slope slopeOfShare(const Problem& problem, const Solution& solution, Share share) {
  return problem.modelOfShare(solution.structure(), share)->slopeAt(solution.vector());
}

Candidate duplicateClass(const Problem& problem, const Candidate& smaller) {
  const Structure structure{.k = smaller.solution.k + 1};
  const Vector theta = problem.model(structure)->duplicate(smaller.solution);
  return {.solution = solutionOf(structure, theta),
          .logLik = smaller.logLik,
          .ending = smaller.ending,
          .spurious = smaller.spurious};
}

std::vector<Candidate> rank(std::vector<Candidate> candidates, const SearchOptions& options) {
  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.ending == Ending::failed; });
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& candidate) { return std::pair(candidate.spurious, -candidate.logLik); });
  for (const Candidate& other : candidates)
    if (!candidates.front().passedOver) candidates.front().passedOver = other.passedOver;
  std::vector<Candidate> distinct;
  for (Candidate& candidate : candidates) {
    if (!distinct.empty() && std::abs(distinct.back().logLik - candidate.logLik) < options.sameOptimum)
      distinct.back().starts += candidate.starts;
    else
      distinct.push_back(std::move(candidate));
  }
  return distinct;
}

}  // namespace trajlab
