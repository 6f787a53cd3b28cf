// The Hessian at an optimum, with its rows shared among jobs.
#pragma once

#include "core/likelihood/jobs.hpp"

namespace trajlab {

// In a problem of several shares, differences are one-sided unless some direction is nearly flat.
Future<Matrix> sharedHessian(SearchCrew& crew, Candidate candidate, int shares, SearchOptions options, double priority);

}  // namespace trajlab
