// The jobs that the planners of a likelihood hand out.
#pragma once

#include "core/likelihood/polish.hpp"
#include "core/likelihood/search.hpp"
#include "core/plan/crew.hpp"

namespace trajlab {

// One replicate of the bootstrap test: 2 (l₁ - l₀) on data drawn from the smaller fit, searched as the real data
// were. `observed` is their statistic. Absent where the real data would not have been tested.
Figure bootstrapStatistic(const Problem& problem, const Solution& smaller, double observed, int replicate,
                          const SearchOptions& options);

// The Wald p-value of each class's top term, in the order of Structure::degrees; 1 where the data do not determine it.
std::vector<double> topTermTests(const Problem& problem, const Optimum& optimum);

using SearchCrew =
    Crew<const Problem, &runHeat, &approach, &refine, &duplicateClass, &hessianPart, &polish, &topTermTests,
         &bootstrapStatistic, &footholdAt, &slopeOfShare, &gradientsBeside, &guessedInverse>;

inline int partsOf(int total, int each) { return (total + each - 1) / each; }

}  // namespace trajlab
