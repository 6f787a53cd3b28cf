// θ laid out as a table of values, with a row for each kind of parameter and a column for each class. A shared
// parameter fills its row; a cell with no parameter (a term beyond the class's degree, a reference class) is zero.
#pragma once

#include <vector>

#include "core/growth/design.hpp"
#include "core/likelihood/model.hpp"
#include "core/likelihood/variance.hpp"

namespace trajlab {

struct Rows {
  int first = 0;
  int count = 0;

  auto of(Matrix& values) const { return values.middleRows(first, count); }
  auto of(const Matrix& values) const { return values.middleRows(first, count); }
};

struct OutcomeRows {
  Rows mean;      // coefficients of the design's columns
  Rows zero;      // of the zero-inflation logit
  Rows factor;    // of the random covariance; see Design::factorBasis
  Rows scale;     // a class's factor is multiplied by 1 + this
  Rows residual;  // one for each stratum
};

class Layout {
 public:
  // `structure.degrees` lists the classes for the first outcome, then for the second, and so on.
  Layout(const Design& design, const Structure& structure);

  int parameters() const { return parameters_; }
  int rows() const { return static_cast<int>(slots_.size()) / k; }

  // The cell's place in θ, or -1. Membership parameters come first.
  int slot(int row, int c) const { return slots_[row * k + c]; }

  Matrix unpack(const Vector& theta) const;

  // Cells that share a parameter are averaged. Class 0 is made the reference first, which changes no likelihood.
  Vector pack(Matrix values) const;

  // L of one class, where D = LL'.
  Matrix factorOf(const Matrix& values, int outcome, int c) const;

  // A Newton step in the parameters of these rows, from each class's gradient (a column) and information
  // (its lower triangle).
  Matrix newtonStep(const Rows& rows, const Matrix& gradients, const std::vector<Matrix>& informations) const;

  int k;
  Rows membership;
  std::vector<OutcomeRows> outcomes;
  std::vector<Matrix> factorBasis;

 private:
  std::vector<int> slots_;
  int parameters_ = 0;
  int randomTerms_;
};

}  // namespace trajlab
