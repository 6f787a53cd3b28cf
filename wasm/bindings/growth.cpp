#include "core/growth/fit_indices.hpp"
#include "core/growth/scores.hpp"
#include "core/growth/separation.hpp"
#include "core/growth/summary.hpp"
#include "core/joint/dropout_summary.hpp"
#include "core/joint/event_summary.hpp"
#include "core/joint/leaving.hpp"
#include "core/selection/testbed.hpp"
#include "wasm/bindings/likelihood.hpp"

using namespace trajlab;
using namespace trajlab::bindings;

namespace {

Scaling scalingOf(const GrowthProblem& problem) { return problem.design.scaling; }
std::optional<Leaving> leavingIn(const GrowthProblem& problem) { return leavingOf(problem.panel); }

Groundwork groundworkIn(const GrowthProblem& problem, const std::vector<Declared>& declared, int seed) {
  return groundworkFor(problem.panel, declared, seed);
}

}  // namespace

EMSCRIPTEN_BINDINGS(growth) {
  ExportedClass<GrowthProblem, Panel, GrowthSpec, std::optional<Scaling>> problem("GrowthProblem");
  withDriver(problem)
      .method<&scalingOf>("scaling")
      .method<&summarise>("summarise")
      .method<&summariseEvents>("summariseEvents")
      .method<&summariseDropout>("summariseDropout")
      .method<&leavingIn>("leaving")
      .method<&groundworkIn>("groundwork")
      .method<&risksOf>("risks")
      .method<&fitIndicesOf>("fitIndices")
      .method<&classSeparation>("separation")
      .method<&outline>("outline")
      .method<&score>("score");
}
