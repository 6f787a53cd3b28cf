#include "core/numeric/distributions.hpp"
#include "core/teaching/em_trace.hpp"
#include "wasm/bindings/export.hpp"

using namespace trajlab;
using namespace trajlab::bindings;

namespace {

// A class can be bound only once, and growth.cpp binds GrowthProblem.
struct EmProblem {
  EmProblem(const Panel& panel, const GrowthSpec& spec) : problem(panel, spec, std::nullopt) {}
  GrowthProblem problem;
};

auto trace(const EmProblem& held, const std::vector<double>& times, const ClassCurves& start, int rounds) {
  return traceEm(held.problem, times, start, rounds);
}

auto climb(const EmProblem& held, const std::vector<double>& times, const std::vector<ClassCurves>& starts,
           int rounds) {
  return climbEm(held.problem, times, starts, rounds);
}

std::vector<double> chiSquareTails(std::vector<double> values, double freedom) {
  for (double& value : values) value = chiSquareTail(value, freedom);
  return values;
}

}  // namespace

EMSCRIPTEN_BINDINGS(teaching) {
  ExportedClass<EmProblem, Panel, GrowthSpec>("EmProblem").method<&trace>("trace").method<&climb>("climb");
  exportFunction<&chiSquareTails>("chiSquareTails");
}
