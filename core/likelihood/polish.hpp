// The last steps to an optimum, and its information.
#pragma once

#include "core/likelihood/candidate.hpp"

namespace trajlab {

// How a climb has ended, given whether it has arrived.
Candidate candidateAt(Model& model, const Solution& solution, double logLik, bool arrived, int starts);

// Some rows of the Hessian at a solution, so that workers can share it. Of a costly problem it is only a guess.
Matrix hessianPart(const Problem& problem, const Solution& solution, int first, int count);

// The same job for one side of the differences; see gradientRows.
Matrix gradientsBeside(const Problem& problem, const Solution& solution, int first, int count, double step);

// Finishes a refined candidate with Newton steps, and leaves a saddle if it is on one. `hessian` is the candidate's.
Optimum polish(const Problem& problem, const Candidate& candidate, const std::optional<Matrix>& hessian = std::nullopt);

}  // namespace trajlab
