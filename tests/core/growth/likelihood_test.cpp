// Every kind of growth model against the textbook likelihood, computed visit by visit from the reported estimates.
#include <numbers>

#include "core/growth/growth_model.hpp"
#include "core/growth/summary.hpp"
#include "core/numeric/linear.hpp"
#include "tests/core/growth/examples.hpp"
#include "tests/core/likelihood/checks.hpp"

namespace trajlab {
namespace {

class NaiveModel {
 public:
  NaiveModel(const GrowthProblem& problem, std::vector<GrowthEstimate> estimates, int k)
      : panel_(problem.panel), design_(problem.design), spec_(design_.spec), estimates_(std::move(estimates)), k_(k) {}

  double logLik(int subject) const {
    double total = 0, odds = 0;
    for (int c = 1; c <= k_; ++c) {
      double logit = 0;
      for (const GrowthEstimate& row : rowsOf(EstimateKind::membership, c, std::nullopt))
        logit += *row.figures.estimate * (row.variable ? panel_.predictors[*row.variable][subject] : 1);
      double joint = std::exp(logit);
      odds += joint;
      for (int outcome = 0; outcome < std::ssize(spec_.outcomes); ++outcome) joint *= density(subject, c, outcome);
      total += joint;
    }
    return std::log(total / odds);
  }

 private:
  std::vector<GrowthEstimate> rowsOf(EstimateKind kind, int c, std::optional<int> outcome) const {
    std::vector<GrowthEstimate> rows;
    for (const GrowthEstimate& row : estimates_)
      if (row.kind == kind && row.owner.value_or(c) == c && row.outcome == outcome) rows.push_back(row);
    return rows;
  }

  double term(int j, double time) const {
    return j > 1 && !spec_.knots.empty() ? std::max(0.0, time - spec_.knots[j - 2]) : std::pow(time, j);
  }

  double predictor(EstimateKind kind, int c, int outcome, int visit) const {
    double sum = 0;
    for (const GrowthEstimate& row : rowsOf(kind, c, outcome))
      sum += *row.figures.estimate * term(row.term, panel_.time[visit]) *
             (row.variable ? panel_.covariates[*row.variable][visit] : 1);
    return sum;
  }

  double density(int subject, int c, int outcome) const {
    const OutcomeSpec& own = spec_.outcomes[outcome];
    double product = 1;
    std::vector<double> times, residuals, variances;
    for (int visit = panel_.first[subject]; visit < panel_.first[subject + 1]; ++visit) {
      const double y = panel_.outcomes[outcome][visit];
      if (std::isnan(y)) continue;
      const double eta =
          predictor(EstimateKind::growth, c, outcome, visit) + predictor(EstimateKind::covariate, c, outcome, visit);
      if (own.family == Family::bernoulli) {
        product *= std::exp(y * eta) / (1 + std::exp(eta));
      } else if (!own.hasVariance()) {
        const double extra =
            own.family == Family::zip ? 1 / (1 + std::exp(-predictor(EstimateKind::zero, c, outcome, visit))) : 0;
        product *= (y == 0 ? extra : 0) + (1 - extra) * std::exp(y * eta - std::exp(eta)) / std::tgamma(y + 1);
      } else {
        const double variance =
            *rowsOf(EstimateKind::residualVariance, c, outcome)[design_.stratumOf(panel_.time[visit])].figures.estimate;
        if (y == own.lower || y == own.upper) {
          product *= std::erfc((y == own.upper ? 1 : -1) * (y - eta) / std::sqrt(2 * variance)) / 2;
          continue;
        }
        times.push_back(panel_.time[visit]);
        residuals.push_back(y - eta);
        variances.push_back(variance);
      }
    }
    const int n = static_cast<int>(times.size());
    if (n == 0) return product;
    Matrix v = Eigen::Map<Vector>(variances.data(), n).asDiagonal();
    for (const GrowthEstimate& row : rowsOf(EstimateKind::randomCovariance, c, outcome))
      for (int a = 0; a < n; ++a)
        for (int b = 0; b < n; ++b) {
          v(a, b) += *row.figures.estimate * term(row.term, times[a]) * term(*row.variable, times[b]);
          if (row.term != row.variable)
            v(a, b) += *row.figures.estimate * term(row.term, times[b]) * term(*row.variable, times[a]);
        }
    const Vector r = Eigen::Map<Vector>(residuals.data(), n);
    return product * std::exp(-r.dot(solvePositive(v, r)->col(0)) / 2) / cholesky(v)->diagonal().prod() /
           std::pow(2 * std::numbers::pi, n / 2.0);
  }

  const Panel& panel_;
  const Design& design_;
  const GrowthSpec& spec_;
  std::vector<GrowthEstimate> estimates_;
  int k_;
};

class GrowthLikelihood : public testing::TestWithParam<Example> {
 protected:
  GrowthLikelihood() {
    Random random{3};
    theta = model.start(random, 0);
    for (double& value : theta) value += 0.05 * random.normal();
  }

  GrowthProblem problem{panelFor(GetParam()), GetParam().spec, std::nullopt};
  Structure structure{.k = 3, .degrees = GetParam().degrees};
  GrowthModel model{problem, structure};
  Vector theta;
};

TEST_P(GrowthLikelihood, MatchesTheNaiveVersion) {
  const Curvature any(Matrix::Identity(theta.size(), theta.size()));
  const NaiveModel naive(problem, estimatesOf(problem.design, model.layout, {2, 0, 1}, theta, any).rows, 3);
  const Vector fast = model.describeSubjects(theta).logLik;
  for (int i = 0; i < problem.subjects(); ++i) EXPECT_NEAR(fast[i], naive.logLik(i), 1e-7) << "subject " << i;
  Vector gradient;
  EXPECT_NEAR(model.logLik(theta, gradient), fast.sum(), 1e-9);
}

TEST_P(GrowthLikelihood, HasConsistentDerivatives) { expectConsistentDerivatives(model, theta); }

TEST_P(GrowthLikelihood, ClimbsByEm) { expectEmClimbs(model, theta); }

TEST_P(GrowthLikelihood, KeepsItsValueWhenAClassIsHalved) {
  Vector gradient;
  GrowthModel larger(problem, {.k = 4});
  EXPECT_NEAR(larger.logLik(larger.duplicate(solutionOf(structure, theta)), gradient), model.logLik(theta, gradient),
              1e-8);
}

// Scores at the truth have mean zero only if the simulator and the likelihood describe the same model.
TEST_P(GrowthLikelihood, SimulatesItsOwnModel) {
  Random random{5};
  const GrowthProblem large(panelFor(GetParam(), 2100), GetParam().spec, problem.design.scaling);
  const auto drawn = large.simulate(solutionOf(structure, theta), random);
  const auto drawnModel = drawn->model(structure);
  const Matrix scores = drawnModel->scores(theta, 0, drawn->subjects());
  Vector gradient;
  drawnModel->logLik(theta, gradient);
  for (int j = 0; j < theta.size(); ++j) {
    EXPECT_LT(std::abs(gradient[j]), 4.5 * scores.col(j).norm()) << "parameter " << j;
    EXPECT_NEAR(gradient[j], scores.col(j).sum(), 1e-7 * scores.col(j).norm()) << "parameter " << j;
  }
}

INSTANTIATE_TEST_SUITE_P(Growth, GrowthLikelihood, testing::ValuesIn(examples()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace trajlab
