// Cox's proportional hazards model on the assigned classes, with Efron's rule for ties.
#pragma once

#include <optional>
#include <vector>

#include "core/outcomes/design.hpp"
#include "core/outcomes/followup.hpp"

namespace trajlab::outcomes {

struct Cox {
  int subjects = 0;
  int events = 0;
  std::vector<Ratio> classRatios;  // for each class but the reference
  std::vector<Term> terms;         // of the adjusting variables
  std::vector<Ratio> termRatios;
  // Score tests of hazard ratios that change with the Kaplan-Meier transform of time: the classes', and all.
  // Absent if a coefficient is infinite.
  std::optional<Test> classesProportional, allProportional;
};

Cox fitCox(const Classes& classes, const FollowUp& followUp, const std::vector<Variable>& adjusting, int reference);

}  // namespace trajlab::outcomes
