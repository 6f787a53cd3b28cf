#include "core/likelihood/polish.hpp"

#include <cmath>

#include "core/likelihood/costly.hpp"
#include "core/likelihood/information.hpp"
#include "core/likelihood/optimiser.hpp"
#include "core/likelihood/ridges.hpp"

namespace trajlab {

Candidate candidateAt(Model& model, const Solution& solution, double logLik, bool arrived, int starts) {
  const Vector theta = solution.vector();
  const Ending ending = !std::isfinite(logLik)   ? Ending::failed
                        : model.collapsed(theta) ? Ending::collapsed
                        : arrived                ? Ending::converged
                                                 : Ending::unfinished;
  return {.solution = solution,
          .logLik = ending == Ending::failed ? -kInfinity : logLik,
          .ending = ending,
          .starts = starts,
          .subjects = model.subjects(),
          .spurious = ending == Ending::collapsed && model.spurious(theta)};
}

Matrix hessianPart(const Problem& problem, const Solution& solution, int first, int count) {
  const auto model = roughForm(problem).model(solution.structure());
  return (problem.costly() ? guessedRows : hessianRows)(*model, solution.vector(), first, count);
}

Matrix gradientsBeside(const Problem& problem, const Solution& solution, int first, int count, double step) {
  return gradientRows(*problem.model(solution.structure()), solution.vector(), first, count, step);
}

Optimum polish(const Problem& problem, const Candidate& candidate, const std::optional<Matrix>& hessian) {
  constexpr int kMostRounds = 8, kMostSteps = 600;
  const Structure structure = candidate.solution.structure();
  const auto model = problem.model(structure);
  const auto informationAt = [&](const Vector& theta) {
    return informationOf(hessianPart(problem, solutionOf(structure, theta), 0, model->parameters()));
  };
  Matrix information = hessian ? informationOf(*hessian) : informationAt(candidate.solution.vector());
  Ascent ascent(*model, candidate.solution.vector(),
                problem.costly() ? Curvature(information).dampedInverse() : Matrix());
  // From the rough form's optimum to the exact one.
  if (problem.costly()) ascent.climb(kMostSteps, 0);
  double gain = kInfinity;
  const auto settled = [&] { return !(gain > 100 * negligibleGain(ascent.logLik())); };
  for (int round = 0; round < kMostRounds && !settled(); ++round) {
    if (round > 0) information = informationAt(ascent.theta());
    if (problem.costly()) information = correctedInformation(*model, ascent.theta(), ascent.gradient(), information);
    const Curvature curvature(information);
    ascent.assume(curvature.dampedInverse());
    const Ascent before = ascent;
    if (const auto& escape = curvature.escape())
      ascent.moveAlong(escape->dot(ascent.gradient()) < 0 ? -*escape : *escape);
    ascent.climb(kMostSteps, 0);
    gain = ascent.logLik() - before.logLik();
    // Leaving a saddle must not trade a proper solution for a spurious one. Nor may θ drift, for no gain, from where
    // the information was measured.
    const bool drifted = settled() && (ascent.theta() - before.theta()).cwiseAbs().maxCoeff() > 1e-3;
    if (drifted || (!candidate.spurious && model->spurious(ascent.theta()))) {
      ascent = before;
      break;
    }
  }
  const Solution end = solutionOf(structure, ascent.theta());
  const Matrix products = scoreProducts({{model.get(), ascent.theta()}});
  information = withoutRidges(information, products);
  const Curvature curvature(information);
  const Survey* survey = problem.survey();
  std::optional<Sandwich> sandwich;
  if (survey) sandwich = {designProducts(problem, {{model.get(), ascent.theta()}}), freedomOf(*survey)};
  const Matrix& spread = survey && !independent(*survey) ? sandwich->products : products;
  // Over the directions that the data determine.
  const Matrix inverse = curvature.covariance();
  return {.candidate = candidateAt(*model, end, ascent.logLik(), gain < 1e-3, candidate.starts),
          .information = information,
          .robustScaling = inverse.cwiseProduct(spread).sum() / inverse.cwiseProduct(information).sum(),
          .redundant = !curvature.positiveDefinite() && hasRedundantParameters(*model),
          .sandwich = sandwich};
}

}  // namespace trajlab
