// Plain EM from curves that a person chose, with every round kept. For one normal outcome, without random effects.
#pragma once

#include <vector>

#include "core/growth/problem.hpp"

namespace trajlab {

// For each class, its values at some times.
using ClassCurves = std::vector<Vector>;

struct EmRound {
  double logLik = 0;
  std::vector<std::vector<double>> curves;
  Indices assignment;  // each subject's likeliest class under these curves, from 1
};

// The start, then `rounds` rounds. Classes start with equal shares, at the least-squares fit to their curve.
std::vector<EmRound> traceEm(const GrowthProblem& problem, const std::vector<double>& times, const ClassCurves& start,
                             int rounds);

// The log-likelihoods alone, for each of many starts.
std::vector<std::vector<double>> climbEm(const GrowthProblem& problem, const std::vector<double>& times,
                                         const std::vector<ClassCurves>& starts, int rounds);

}  // namespace trajlab
