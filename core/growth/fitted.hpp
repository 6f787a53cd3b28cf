#pragma once

#include <optional>
#include <vector>

#include "core/growth/curves.hpp"
#include "core/growth/growth_model.hpp"

namespace trajlab {

// A solution's model, prepared with it, and its classes as they are numbered.
struct Fitted {
  // From the lowest observed level of the first outcome to the highest.
  Fitted(const GrowthProblem& problem, const Solution& solution);

  // As they were numbered when it was fitted. A result that does not say went by the levels of its curves.
  Fitted(const GrowthProblem& problem, const Solution& solution, const std::optional<std::vector<int>>& numbered);

  // Subject i's own η at a visit that has this row of the design, under their likeliest class.
  Point ownPoint(const Outcome& outcome, int i, double time, const Vector& row) const {
    int place = 0;
    subjects.posteriors.row(i).maxCoeff(&place);
    const double deviation = outcome.deviation(row, subjects.randomEffects.row(i));
    return {.c = order[place], .time = time, .eta = row.dot(outcome.curve->coefficients.col(order[place])) + deviation};
  }

  // The same with η's posterior SD, without which a curved link would give a mean that is too near the typical
  // subject's.
  Point posteriorPoint(const Outcome& outcome, int i, double time, const Vector& row) const;

  GrowthModel model;
  Vector theta;
  GrowthModel::Subjects subjects;  // with the posteriors as numbered
  std::vector<int> order;

 private:
  void number(std::vector<int> classes);
};

}  // namespace trajlab
