// One set of tests for every family, basis and part.
#include "core/family/noise.hpp"
#include "core/growth/estimates.hpp"
#include "core/growth/growth_model.hpp"
#include "core/growth/scores.hpp"
#include "core/growth/simulate.hpp"
#include "tests/core/growth/examples.hpp"
#include "tests/core/growth/naive_model.hpp"
#include "tests/core/likelihood/checks.hpp"

namespace trajlab {
namespace {

class GrowthLikelihood : public testing::TestWithParam<Example> {
 protected:
  GrowthLikelihood() {
    Random random{3};
    theta = model.start(random, 0);
    for (double& value : theta) value += 0.05 * random.normal();
  }

  // Three nodes are far from the integral, and the gradient must be exact all the same.
  static constexpr Accuracy kFew{.nodes = 3}, kMany{.nodes = 15};

  GrowthProblem problem{panelFor(GetParam()), GetParam().spec, std::nullopt};
  Structure structure{.k = 3, .degrees = GetParam().degrees};
  GrowthModel model{problem, structure, kFew};
  Vector theta;
};

TEST_P(GrowthLikelihood, MatchesTheNaiveVersion) {
  const Curvature any(Matrix::Identity(theta.size(), theta.size()));
  const NaiveModel naive(problem, estimatesOf(model.layout, {2, 0, 1}, theta, any).rows, 3);
  const Vector fast = model.describeSubjects(theta).logLik;
  // Integrals are taken until they move by less than 1e-5; the naive ones are slow.
  const bool integrals = problem.costly();
  for (int i = 0; i < problem.subjects(); i += integrals ? 5 : 1)
    EXPECT_NEAR(fast[i], naive.logLik(i), integrals ? 1e-5 : 1e-7) << "subject " << i;
  Vector gradient;
  EXPECT_NEAR(GrowthModel(problem, structure, kMany).logLik(theta, gradient), fast.sum(), integrals ? 1e-3 : 1e-9);
}

TEST_P(GrowthLikelihood, HasConsistentDerivatives) { expectConsistentDerivatives(model, theta); }

TEST_P(GrowthLikelihood, IsTheSumOfItsShares) {
  const Slope whole = model.slopeAt(theta);
  Slope rest = whole;
  for (int index = 0; index < 3; ++index) {
    const Slope part = GrowthModel(problem, structure, kFew, {.index = index, .of = 3}).slopeAt(theta);
    rest.logLik -= part.logLik;
    rest.gradient -= part.gradient;
  }
  EXPECT_NEAR(rest.logLik, 0, 1e-9 * std::abs(whole.logLik));
  EXPECT_LT(rest.gradient.norm(), 1e-8 * whole.gradient.norm());
}

TEST_P(GrowthLikelihood, CountsAWeightOfThreeAsThreeSubjects) {
  const int count = problem.subjects();
  const Vector times = Vector::NullaryExpr(count, [](Eigen::Index i) { return 1.0 + static_cast<double>(i % 3); });
  std::vector<int> repeats;
  for (int i = 0; i < count; ++i) repeats.insert(repeats.end(), 1 + i % 3, i);
  const Panel copies = selectSubjects(problem.panel, Indices::Map(repeats.data(), std::ssize(repeats)));
  Panel panel = problem.panel;
  // Not scaled to a mean of 1, since the M step of the predictors is damped by one subject whatever the total.
  panel.survey = {times, Indices::LinSpaced(count, 0, count - 1), Indices::Zero(count)};
  const GrowthProblem weighted(panel, GetParam().spec, problem.design.scaling),
      repeated(copies, GetParam().spec, problem.design.scaling);
  GrowthModel one(weighted, structure, kFew), other(repeated, structure, kFew);

  Vector gradient, expected, moved = theta, movedToo = theta;
  EXPECT_NEAR(one.logLik(theta, gradient), other.logLik(theta, expected), 1e-7);
  EXPECT_TRUE(expected.isApprox(gradient, 1e-8));
  EXPECT_TRUE(gradient.isApprox(one.scores(theta, 0, count).colwise().sum().transpose(), 1e-8));
  one.improve(moved);
  other.improve(movedToo);
  EXPECT_LT((moved - movedToo).cwiseAbs().maxCoeff(), 1e-4);
  EXPECT_TRUE(one.describeSubjects(theta).posteriors.isApprox(model.describeSubjects(theta).posteriors));
}

TEST_P(GrowthLikelihood, ClimbsByEm) { expectEmClimbs(model, theta); }

TEST_P(GrowthLikelihood, KeepsItsValueWhenAClassIsHalved) {
  Vector gradient;
  GrowthModel larger(problem, {.k = 4}, kFew);
  EXPECT_NEAR(larger.logLik(larger.duplicate(solutionOf(structure, theta)), gradient), model.logLik(theta, gradient),
              1e-8);
}

// Scores at the truth have mean zero only if the simulator and the likelihood describe the same model.
TEST_P(GrowthLikelihood, SimulatesItsOwnModel) {
  Random random{5};
  const GrowthProblem drawn(
      simulatePanel(panelFor(GetParam(), 2100), problem.design, solutionOf(structure, theta), random), GetParam().spec,
      problem.design.scaling);
  GrowthModel drawnModel(drawn, structure, kFew);
  const Matrix scores = drawnModel.scores(theta, 0, drawn.subjects());
  Vector gradient;
  drawnModel.logLik(theta, gradient);
  for (int j = 0; j < theta.size(); ++j) {
    EXPECT_LT(std::abs(gradient[j]), 4.5 * scores.col(j).norm()) << "parameter " << j;
    EXPECT_NEAR(gradient[j], scores.col(j).sum(), 1e-7 * scores.col(j).norm()) << "parameter " << j;
  }
}

TEST_P(GrowthLikelihood, ScoresASubjectAloneAsAmongTheOthers) {
  const Solution solution = solutionOf(structure, theta);
  const GrowthScores all = score(problem, solution);
  for (const int i : {0, 22, 44}) {
    const GrowthProblem alone(selectSubjects(problem.panel, Indices::Constant(1, i)), GetParam().spec,
                              problem.design.scaling);
    const GrowthScores own = score(alone, solution);
    EXPECT_NEAR(own.logLik[0], all.logLik[i], 1e-9);
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(own.posteriors[c][0], all.posteriors[c][i], 1e-9);
    EXPECT_NEAR(own.fitted[0][0], all.fitted[0][problem.panel.first[i]], 1e-9);
  }
}

// A curve is the mean of what the simulator draws or, under a transform, the median.
TEST_P(GrowthLikelihood, DrawsTheCurveOfItsSimulator) {
  Random random{9};
  GrowthModel one(problem, {.k = 1}, kFew);
  const Solution solution = solutionOf({.k = 1}, one.start(random, 0));
  const Panel clones = selectSubjects(problem.panel, Indices::Constant(3000, 1));
  const Vector drawn = simulatePanel(clones, problem.design, solution, random).outcomes[0];
  const Vector last = drawn.reshaped(clones.visitsOf(0), 3000).bottomRows(1).transpose();
  const double curve = score(problem, solution).fitted[0][problem.panel.first[2] - 1];
  const Vector errors = GetParam().spec.outcomes[0].transform == TransformName::none
                            ? Vector(last.array() - curve)
                            : Vector((last.array() > curve).cast<double>() - 0.5);
  EXPECT_LT(std::abs(errors.sum()), 4 * errors.norm());
}

// A wave's variance at zero makes its precision 1e7. Rounding that grows as its square would swamp the Hessian.
TEST(VariancesByWave, KeepTheHessianSymmetricOnTheirFloor) {
  for (const Residual residual : {Residual::byTime, Residual::byClassAndTime}) {
    const Example example{
        .spec = {.degree = 2, .leastDegree = 2, .randomTerms = 2, .residual = residual, .outcomes = {{}}},
        .regulars = 34};
    const GrowthProblem problem(panelFor(example), example.spec, std::nullopt);
    GrowthModel model(problem, {.k = 2});
    Random random{3};
    Vector theta = model.start(random, 0);
    theta[model.layout.slot(model.layout.outcomes[0].family->noise()->variance.rows.first + 4, 1)] = 0;
    const Matrix hessian = hessianRows(model, theta, 0, model.parameters());
    EXPECT_LT((hessian - hessian.transpose()).norm(), 1e-4 * hessian.norm());
  }
}

// A mixture's random variance can be far larger than one class's, and then a few nodes are far off.
TEST(Quadrature, TakesTheNodesThatItsOwnValuesNeed) {
  const Example example{
      .spec = {.degree = 1, .leastDegree = 1, .randomTerms = 1, .outcomes = {{FamilyName::bernoulli}}}};
  const GrowthProblem problem(panelFor(example, 200), example.spec, std::nullopt);
  GrowthModel model(problem, {.k = 1}), few(problem, {.k = 1}, {.nodes = 9});
  const Vector theta = (Vector(3) << -3, 1, 8).finished();
  const double exact = model.describeSubjects(theta).logLik.sum();
  Vector gradient;
  EXPECT_GT(std::abs(few.logLik(theta, gradient) - exact), 0.5);
  EXPECT_NEAR(model.logLik(theta, gradient), exact, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Growth, GrowthLikelihood, testing::ValuesIn(examples()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace trajlab
