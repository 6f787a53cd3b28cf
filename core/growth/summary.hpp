// What a growth fit reports. Classes are numbered from the lowest mean level to the highest.
#pragma once

#include "core/growth/curves.hpp"
#include "core/growth/estimates.hpp"
#include "core/growth/problem.hpp"
#include "core/likelihood/classification.hpp"
#include "core/likelihood/criteria.hpp"
#include "core/likelihood/search.hpp"

namespace trajlab {

struct GrowthSummary {
  Criteria criteria;
  Classification classification;
  bool identified = false;  // whether the information is positive definite
  GrowthEstimates estimates;
  std::vector<Figure> shareErrors;
  std::vector<std::vector<Band>> curves;             // by outcome, then by class
  std::vector<std::vector<ObservedMeans>> observed;  // by outcome, then by class
  std::vector<std::vector<double>> randomEffects;    // by term, then by subject, in the user's units
};

GrowthSummary summarise(const GrowthProblem& problem, const Optimum& optimum, const std::vector<double>& times);

// Enough to rank a model among others of different degrees.
struct GrowthOutline {
  Criteria criteria;
  std::vector<int> order;  // the solution's classes, as they are numbered
  double smallestShare = 0;
};

GrowthOutline outline(const GrowthProblem& problem, const Candidate& candidate);

// The Wald p-value of each class's top term, in the order of Structure::degrees; 1 where the data do not determine it.
std::vector<double> topTermPValues(const GrowthProblem& problem, const Optimum& optimum);

// A solution applied to the problem's subjects.
struct GrowthScores {
  Indices assignment;
  std::vector<Vector> posteriors;  // by class
  Vector logLik;
  std::vector<Vector> fitted;                    // by outcome, at each visit
  std::vector<std::vector<Vector>> classFitted;  // by outcome, then by class, at each visit
  std::vector<Vector> ownFitted;                 // `fitted` with the subject's random effects, if there are any
};

GrowthScores score(const GrowthProblem& problem, const Solution& solution);

}  // namespace trajlab
