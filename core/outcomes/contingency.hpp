// Tests of independence in a table of counts.
#pragma once

#include <optional>

#include "core/outcomes/inference.hpp"
#include "core/outcomes/variable.hpp"

namespace trajlab::outcomes {

// A row for each class and a column for each level.
Eigen::MatrixXi crossTable(const Classes& classes, const Variable& variable);

// Pearson's χ² without continuity correction, or Fisher's test if an expected count is below 1 or more than a fifth
// are below 5. Empty rows and columns are dropped; absent unless two of each remain.
std::optional<Test> independenceTest(const Eigen::MatrixXi& counts);

// The probability of the tables with these margins that are no likelier than this one. Absent if listing them takes
// more than `budget` steps.
std::optional<double> fisherExact(const Eigen::MatrixXi& counts, int budget = 2'000'000);

// The same from 20,000 random tables, which are the same on every run.
double fisherSimulated(const Eigen::MatrixXi& counts);

}  // namespace trajlab::outcomes
