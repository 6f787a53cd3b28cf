#pragma once

#include "core/growth/problem.hpp"

namespace trajlab {

// A mixture whose parts are independent within a class.
class GrowthModel final : public Model {
 public:
  GrowthModel(const GrowthProblem& problem, const Structure& structure, const Accuracy& accuracy = {},
              Share share = {});

  int subjects() const override { return problem_.subjects(); }
  int parameters() const override { return layout.parameters(); }
  double logLik(const Vector& theta, Vector& gradient) override;
  double improve(Vector& theta) override;
  Matrix scores(const Vector& theta, int first, int count) override;
  Vector start(Random& random, int index) override;
  Vector startFrom(const Solution& known, Random& random, int index) override;
  Vector duplicate(const Solution& smaller) override;
  bool collapsed(const Vector& theta) override;
  bool spurious(const Vector& theta) override;
  std::vector<int> topTerms() const override;

  // With a row for each subject, and untouched by a survey's weights. The last two are under the likeliest class.
  struct Subjects {
    Vector logLik;
    Matrix posteriors;
    Matrix randomEffects;
    Matrix covariances;  // as Particulars has them; without integrals, no column
    Vector weights;
  };
  Subjects describeSubjects(const Vector& theta, Purpose purpose = Purpose::description);

  // The mean over subjects of each class's prior probability.
  Vector meanPriors(const Vector& theta);

  // Whether every block had an M step in the last `improve`.
  bool emMovesAll() const { return emMovesAll_; }

  const Layout layout;

 private:
  void prepare(const Matrix& values, Purpose purpose);

  // Leaves the pack's posteriors in posteriors_, and returns its log-likelihoods, all multiplied by the weights.
  Lanes expect(int pack, Lanes weight);

  // The E step over the subjects of its share, which fills the sums.
  double pass(const Matrix& values, Purpose purpose = Purpose::gradient);

  // What l owes to the floor under the variances of the classes that have at most this share.
  double floorEffect(const Vector& theta, double largestShare);

  const GrowthProblem& problem_;
  Structure structure_;
  Share share_;
  std::vector<std::unique_ptr<Part>> parts_;
  LaneVector posteriors_;
  Sums sums_;
  bool emMovesAll_ = true;
};

}  // namespace trajlab
