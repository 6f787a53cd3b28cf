#include "core/likelihood/shared_hessian.hpp"

#include <algorithm>

#include "core/likelihood/information.hpp"
#include "core/likelihood/shared_climb.hpp"

namespace trajlab {
namespace {

// `order(first, count)` hands out the job for those rows.
Future<Matrix> stacked(int size, int rows, auto order) {
  std::vector<Future<Matrix>> parts;
  for (int first = 0; first < size; first += rows) parts.push_back(order(first, std::min(rows, size - first)));
  Matrix all(size, size);
  for (int first = 0; first < size; first += rows) {
    const Matrix part = co_await parts[first / rows];
    all.middleRows(first, part.rows()) = part;
  }
  co_return all;
}

}  // namespace

Future<Matrix> sharedHessian(SearchCrew& crew, Candidate candidate, int shares, SearchOptions options,
                             double priority) {
  const Solution& solution = candidate.solution;
  const int size = static_cast<int>(solution.theta.size());
  const int rows =
      std::max(partsOf(options.hessianJobSubjects, candidate.subjects), partsOf(size, options.mostHessianJobs));
  if (shares == 1)
    co_return co_await stacked(
        size, rows, [&](int first, int count) { return crew.run<&hessianPart>(priority, {solution, first, count}); });

  const auto gradientsAt = [&](double step) {
    return stacked(size, rows, [&, step](int first, int count) {
      return crew.run<&gradientsBeside>(priority, {solution, first, count, step});
    });
  };
  const Future<Slope> centre = summedSlope(crew, solution, shares, priority);
  const Matrix above = co_await gradientsAt(kHessianStep);
  const Vector gradient = (co_await centre).gradient;
  const Matrix oneSided = (above.rowwise() - gradient.transpose()) / kHessianStep;
  // It errs by about the step, which a slight curvature would magnify.
  if (curvedBy(informationOf(oneSided), options.firmCurvature)) co_return oneSided;
  const Matrix below = co_await gradientsAt(-kHessianStep);
  co_return (above - below) / (2 * kHessianStep);
}

}  // namespace trajlab
