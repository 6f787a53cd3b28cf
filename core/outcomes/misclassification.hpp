// How often subjects are assigned to a class that is not theirs.
#pragma once

#include <optional>
#include <vector>

#include "core/outcomes/variable.hpp"

namespace trajlab::outcomes {

// A model's own multinomial logit of membership.
struct Priors {
  std::vector<Vector> predictors;  // by subject
  Matrix coefficients;             // a row for each class after the first: the intercept, then the predictors
};

struct Misclassification {
  Classes classes;
  Matrix errors;  // D[k][s] = P(assigned s | class k)
};

// Absent if the assignment says too little about the classes for D to be inverted.
// Both corrections need errors that do not depend on other variables. So where the model has predictors, subjects
// are assigned afresh by their trajectories alone, with each subject's own prior replaced by the class shares.
std::optional<Misclassification> misclassificationOf(const Classes& classes, const std::vector<Vector>& posteriors,
                                                     const std::optional<Priors>& priors);

}  // namespace trajlab::outcomes
