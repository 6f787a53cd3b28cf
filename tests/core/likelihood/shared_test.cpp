// The work on a vast study that jobs share.
#include <gtest/gtest.h>

#include "core/likelihood/information.hpp"
#include "core/likelihood/shared_climb.hpp"
#include "core/likelihood/shared_hessian.hpp"
#include "tests/core/likelihood/points.hpp"

namespace trajlab {
namespace {

// Readings of θ₁ - sin θ₀, and a faint pull of θ₀ to 6: a narrow, winding ridge, whose top is at (6, sin 6).
class RidgeModel final : public Model {
 public:
  explicit RidgeModel(int& passes) : passes_(passes) {}

  int subjects() const override { return 2; }
  int parameters() const override { return 2; }

  double logLik(const Vector& theta, Vector& gradient) override {
    ++passes_;
    gradient = scores(theta, 0, 2).colwise().sum().transpose() + Vector::Unit(2, 0) * (6 - theta[0]) / 100;
    return -std::pow(offsetOf(theta), 2) - std::pow(6 - theta[0], 2) / 200;
  }

  Matrix scores(const Vector& theta, int, int) override {
    const Eigen::Vector2d residuals(1 - offsetOf(theta), -1 - offsetOf(theta));
    return kSteepness * residuals * Eigen::RowVector2d(-std::cos(theta[0]), 1);
  }

  double improve(Vector&) override { std::unreachable(); }
  Vector start(Random&, int) override { std::unreachable(); }
  Vector startFrom(const Solution&, Random&, int) override { std::unreachable(); }
  Vector duplicate(const Solution&) override { std::unreachable(); }
  bool collapsed(const Vector&) override { return false; }

 private:
  static constexpr double kSteepness = 500;
  static double offsetOf(const Vector& theta) { return kSteepness * (theta[1] - std::sin(theta[0])); }

  int& passes_;
};

struct Ridge final : Problem {
  int subjects() const override { return 2; }
  std::unique_ptr<Model> model(const Structure&) const override { return std::make_unique<RidgeModel>(passes); }
  std::unique_ptr<Problem> simulate(const Solution&, Random&) const override { std::unreachable(); }
  std::unique_ptr<Problem> drawSample(int, Random&) const override { std::unreachable(); }

  mutable int passes = 0;
};

TEST(SharedClimb, LeapsAlongARidgeThatStraightStepsCrawl) {
  const Ridge problem;
  const Candidate start{.solution = {.theta = {0, 0}}};
  approach(problem, start, 2000);
  const int crawled = std::exchange(problem.passes, 0);
  SearchCrew crew(problem);
  const Candidate top = approachInShares(crew, start, 1, 2000, 0).get();
  EXPECT_NEAR(top.logLik, 0, 1e-4);
  EXPECT_NEAR(top.solution.theta[0], 6, 0.15);
  EXPECT_LT(2 * problem.passes, crawled);
}

TEST(SharedHessian, IsOneSidedOnlyWhereEveryDirectionIsCurved) {
  const Points problem({-3, 3}, 600, Random{1});
  SearchCrew crew(problem);
  const auto compared = [&](const std::vector<double>& theta) {
    const Candidate at{.solution = {.k = static_cast<int>(theta.size()), .theta = theta}, .subjects = 600};
    const Matrix central = hessianPart(problem, at.solution, 0, at.solution.k);
    problem.passes = 0;
    const Matrix shared = sharedHessian(crew, at, 2, {.hessianJobSubjects = 600}, 0).get();
    return std::pair((shared - central).norm() / central.norm(), problem.passes - 2);
  };
  const auto [firmError, firmPasses] = compared({-3, 3});
  EXPECT_LT(firmError, 1e-5);
  EXPECT_EQ(firmPasses, 2);
  // A class that is far from every point can move freely.
  const auto [flatError, flatPasses] = compared({-3, 3, 15});
  EXPECT_LT(flatError, 1e-12);
  EXPECT_EQ(flatPasses, 6);
}

TEST(ScoreProducts, AreScaledUpFromThinnedBlocks) {
  const Points problem({-3, 3}, 9000, Random{2});
  const auto model = problem.model({.k = 2});
  const Vector theta = Eigen::Vector2d(-3, 3);
  const Matrix whole = scoreProducts({{model.get(), theta}});
  problem.passes = 0;
  EXPECT_TRUE(scoreProducts({{model.get(), theta}}, 2).isApprox(whole, 0.05));
  EXPECT_EQ(problem.passes, 5);
}

}  // namespace
}  // namespace trajlab
