#include "core/transition/transition_model.hpp"

#include <algorithm>

#include "core/transition/simplex.hpp"

namespace trajlab::transition {
namespace {

void liftFromZero(const Spec& spec, const Counts& before, Counts& counts) {
  Matrix &chain = counts.dynamics.chain, &cells = counts.statistics.cells;
  for (int column = 0; column < chain.cols(); ++column)
    liftRising(&before.dynamics.chain(0, column), counts.dynamics.states(), &chain(0, column));
  for (const Item& item : spec.itemsThatAre(true))
    for (int column = 0; column < cells.cols(); ++column)
      liftRising(&before.statistics.cells(item.first, column), item.size, &cells(item.first, column));
}

}  // namespace

TransitionModel::TransitionModel(const TransitionProblem& problem, int k)
    : problem_(problem), k_(k), expectation_(problem, k) {
  if (ClassPass::suits(problem.spec, k)) classes_.emplace(problem, layout());
}

double TransitionModel::pass(const Vector& theta) {
  if (classes_) return classes_->run(theta);
  expectation_.prepare(theta);
  expectation_.clear(false);
  return expectation_.addAll();
}

double TransitionModel::logLik(const Vector& theta, Vector& gradient) {
  const double logLik = pass(theta);
  gradient.resize(parameters());
  if (classes_)
    gradient = classes_->gradient();
  else
    std::ranges::transform(expectation_.gradient(), gradient.begin(), [](const Lanes& lanes) { return sum(lanes); });
  return logLik;
}

double TransitionModel::improve(Vector& theta) {
  const double logLik = pass(theta);
  Counts counts = classes_ ? classes_->counts() : expectation_.counts();
  liftFromZero(problem_.spec, layout().expected(theta), counts);
  theta = layout().maximise(counts);
  return logLik;
}

Matrix TransitionModel::scoresOf(const Vector& theta, const Packs& packs) {
  expectation_.prepare(theta);
  Matrix scores(packs.count() * kLanes, parameters());
  for (int pack = 0; pack < packs.count(); ++pack) {
    expectation_.clear(true);
    expectation_.add(packs, pack);
    for (int j = 0; const Lanes& lanes : expectation_.gradient()) store(&scores(pack * kLanes, j++), lanes);
  }
  return scores;
}

Matrix TransitionModel::scores(const Vector& theta, int first, int count) {
  const Patterns& patterns = problem_.patterns;
  const Vector weights = Vector::NullaryExpr(count, [&](Eigen::Index i) { return problem_.panel.weightOf(first + i); });
  return scoresOf(theta, patterns.packs.select(patterns.ofSubject.segment(first, count), weights)).topRows(count);
}

bool TransitionModel::collapsed(const Vector& theta) {
  return std::ranges::any_of(layout().families, [&](const Layout::Family& family) {
    return family.measurement->collapsed(&theta[family.first]);
  });
}

}  // namespace trajlab::transition
