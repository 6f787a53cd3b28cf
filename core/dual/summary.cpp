#include "core/dual/summary.hpp"

#include "core/dual/dual_model.hpp"
#include "core/dual/subjects.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab::dual {
namespace {

// The margin's θ has the covariance J C J'. Its information is the inverse of that, so what the joint model leaves
// undetermined stays so; and its scores are the joint ones times that information times J C.
Optimum marginalOptimum(const DualModel& model, const Optimum& joint, int outcome) {
  const Vector theta = joint.candidate.solution.vector();
  const auto marginAt = [&](const Vector& point) { return model.marginOf(point, outcome).vector(); };
  const Matrix jacobian = jacobianOf(marginAt, theta, model.parameters());
  const Matrix across = jacobian * Curvature(joint.information).dampedInverse();
  const Matrix covariance = across * jacobian.transpose();
  Optimum own = joint;
  own.candidate.solution = model.marginOf(theta, outcome);
  own.information = inversePositive(covariance).value_or(Matrix::Zero(across.rows(), across.rows()));
  if (own.sandwich) {
    const Matrix toScores = own.information * across;
    own.sandwich->products = toScores * joint.sandwich->products * toScores.transpose();
  }
  return own;
}

}  // namespace

DualSummary summariseDual(const DualProblem& problem, const Optimum& optimum, const std::vector<Solution>& own,
                          const std::vector<std::vector<double>>& times) {
  const DualModel model(problem, optimum.candidate.solution.structure());
  const Subjects subjects(problem, optimum.candidate.solution);
  const Criteria criteria =
      criteriaOf(subjects.logLik().dot(problem.outcomes[0].panel.weights()), model.parameters(), problem.subjects(),
                 problem.outcomes[0].panel.visits() + problem.outcomes[1].panel.visits(), subjects.uncertainty());
  DualSummary both;
  std::vector<std::vector<int>> orders;
  for (int outcome = 0; outcome < 2; ++outcome) {
    Margin margin{
        .solution = subjects.margins[outcome],
        .summary = summarise(*subjects.informed(outcome), marginalOptimum(model, optimum, outcome), times[outcome])};
    const std::vector<int>& order = orders.emplace_back(margin.summary.order);
    margin.summary.criteria = criteria;
    margin.summary.classification =
        classifyLinked(subjects.posteriors(outcome)(Eigen::placeholders::all, order), problem.outcomes[outcome].panel);
    for (const int c : order)
      margin.alone.emplace_back(subjects.alone[outcome].col(c).begin(), subjects.alone[outcome].col(c).end());
    both.outcomes.push_back(std::move(margin));
  }
  both.association = associationOf(problem, optimum, independent(own[0], own[1]), orders);
  return both;
}

std::vector<GrowthScores> scoreDual(const DualProblem& problem, const Solution& solution,
                                    const std::vector<std::vector<int>>& orders) {
  const Subjects subjects(problem, solution);
  return {score(*subjects.informed(0), subjects.margins[0], orders[0]),
          score(*subjects.informed(1), subjects.margins[1], orders[1])};
}

}  // namespace trajlab::dual
