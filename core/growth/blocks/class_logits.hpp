// The multinomial logit of the classes in the predictors, against class 0.
#pragma once

#include "core/growth/design.hpp"

namespace trajlab {

class ClassLogits final : public Block {
 public:
  ClassLogits(Parameters& parameters, const Design& design);

  void prepare(const Matrix& values) override { coefficients = rows.of(values).colwise() - rows.of(values).col(0); }
  void report(Report& report) const override;
  void normalise(Matrix& values) const override { rows.of(values).colwise() -= rows.of(values).col(0).eval(); }
  bool maximise(const Moments& moments, Matrix& values) const override;

  // The logs of the classes' relative sizes, at the mean of the predictors.
  auto sizesIn(Matrix& values) const { return values.row(rows.first); }
  auto sizesIn(const Matrix& values) const { return values.row(rows.first); }

  Matrix coefficients;
  Rows expected;  // of the information: Σ prior

 private:
  const Matrix& toUser_;
};

}  // namespace trajlab
