// The covariance D = LL' of the random effects, which multiply the design's first columns, outcome after outcome.
// L is a sum of fixed matrices, each times a value; under a proportional covariance, a class's L is then multiplied by
// 1 + its last row. No outcome's rows of L reach into the columns of a later outcome.
#pragma once

#include "core/family/family.hpp"
#include "core/growth/design.hpp"

namespace trajlab {

class RandomEffects final : public Block {
 public:
  // Of each outcome. They are made later, and are first read after that.
  using Families = std::vector<const std::unique_ptr<Family>*>;

  RandomEffects(Parameters& parameters, const Design& design, Families families);

  void prepare(const Matrix& values) override;
  void report(Report& report) const override;
  void seed(Matrix& values) const override;
  void shrink(double factor, Matrix& values) const override { rows.of(values) *= factor; }
  void vary(int c, Random& random, Matrix& values) const override;
  void lift(Matrix& values) const override;
  void normalise(Matrix& values) const override;
  bool maximise(const Moments& moments, Matrix& values) const override;

  bool byClass() const { return covariance_ != Covariance::shared; }
  const Matrix& factor(int c) const { return factors_[byClass() ? c : 0]; }

  // Halves the variance of w'b, and leaves what is uncorrelated with it. `values` are of one class, and prepared.
  void narrow(const Vector& w, Matrix& values) const;

  // From ∂l/∂L, by column.
  void addGradient(int c, const Lanes* byFactor, Lanes* gradient) const;

  // Under normal noise ∂l/∂L = S L, where S = Σ P (Z'V⁻¹r r'V⁻¹Z - Z'V⁻¹Z) comes as a lower triangle.
  // Returns what scaling D gains: ∂l/∂ln s for sD, which is ½ tr(L'SL).
  Lanes addSpread(int c, const Lanes* spread, Lanes* gradient) const;

  // The M step needs each class's Σ P.
  void addSubjects(Lanes weight, Lanes* information) const { information[subjects_.first] += weight; }

  // Takes effects to the user's terms and units.
  Matrix toUser() const;

  const int termsOfEach, terms;

 private:
  // One of the fixed matrices: a stretch of one column, with unit length.
  struct Element {
    int firstRow, column;
    Vector direction;

    bool onDiagonal() const { return firstRow <= column; }
    auto of(auto& factor) const { return factor.col(column).segment(firstRow, direction.size()); }
  };

  std::vector<Element> elements() const;
  const Family& familyOf(int effect) const { return **families_[effect / termsOfEach]; }
  double multiple(int c) const { return multiples_.count > 0 ? 1 + values_(multiples_.first, c) : 1; }
  void write(const Matrix& factor, int c, Matrix& values) const;
  Matrix combined(const Eigen::Ref<const Vector>& coefficients) const;

  const Design& design_;
  Families families_;
  Covariance covariance_;
  std::vector<Element> elements_;
  Rows multiples_, subjects_;
  Matrix values_;
  std::vector<Matrix> factors_;
};

}  // namespace trajlab
