#include "core/outcomes/design.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab::outcomes {
namespace {

// Levels that nobody has get no term, and cannot be the reference.
std::vector<Term> termsOf(int index, const Variable& variable, const Vector& values) {
  // Closer values have no variance that a double can hold.
  if (values.size() == 0 || values.maxCoeff() - values.minCoeff() < 1e-140)
    return {{.variable = index, .problem = Problem::constant}};
  if (variable.levels == 0)
    return {{.variable = index, .spread = std::sqrt((values.array() - values.mean()).square().mean())}};
  const auto occurs = [&](int level) { return (values.array() == level).any(); };
  const int reference = occurs(variable.reference) ? variable.reference : static_cast<int>(values.minCoeff());
  std::vector<Term> terms;
  for (int level = 0; level < variable.levels; ++level)
    if (level != reference && occurs(level))
      terms.push_back({.variable = index, .level = level, .reference = reference});
  return terms;
}

Vector columnOf(const Term& term, const Vector& values) {
  const Vector raw = term.level ? Vector((values.array() == *term.level).cast<double>()) : values;
  return (raw.array() - raw.mean()) / term.spread;
}

// Sweeps each column out of the later ones; a column with nothing left is explained by those before it.
std::vector<bool> independent(const Matrix& columns) {
  Matrix gram = columns.transpose() * columns;
  const Vector whole = gram.diagonal();
  std::vector<bool> kept(gram.cols());
  for (int j = 0; j < gram.cols(); ++j) {
    kept[j] = gram(j, j) > 1e-9 * whole[j];
    const Vector pivot = gram.col(j);
    if (kept[j]) gram -= pivot * pivot.transpose() / pivot[j];
  }
  return kept;
}

}  // namespace

Design designOf(const std::vector<Variable>& variables, const std::vector<int>& candidates) {
  Design design;
  for (const int i : candidates)
    if (std::ranges::none_of(variables, [i](const Variable& variable) { return std::isnan(variable.values[i]); }))
      design.subjects.push_back(i);

  std::vector<Vector> values;
  for (int index = 0; index < std::ssize(variables); ++index) {
    values.emplace_back(variables[index].values(design.subjects));
    for (const Term& term : termsOf(index, variables[index], values.back())) design.terms.push_back(term);
  }
  Matrix all = Matrix::Zero(std::ssize(design.subjects), std::ssize(design.terms));
  for (int j = 0; j < all.cols(); ++j)
    if (const Term& term = design.terms[j]; !term.problem) all.col(j) = columnOf(term, values[term.variable]);

  const std::vector<bool> kept = independent(all);
  int count = 0;
  for (int j = 0; j < all.cols(); ++j) {
    Term& term = design.terms[j];
    if (kept[j]) {
      term.column = count;
      all.col(count++) = all.col(j);
    } else if (!term.problem) {
      term.problem = Problem::collinear;
    }
  }
  design.columns = all.leftCols(count);
  return design;
}

}  // namespace trajlab::outcomes
