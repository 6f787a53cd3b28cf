#include "core/likelihood/ridges.hpp"

#include "core/likelihood/information.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {
namespace {

// Of the subjects' scores, at a point that is special in no way.
int nullityAt(Model& model, int trial) {
  Random random{trial};
  const Vector theta = model.start(random, trial).unaryExpr([&](double x) { return x + 0.2 * random.normal(); });
  const Matrix products = scoreProducts({{&model, theta}});
  const Vector scale = products.diagonal().cwiseSqrt().cwiseInverse();
  const Matrix scaled = scale.asDiagonal() * products * scale.asDiagonal();
  return scaled.allFinite() ? static_cast<int>((spectrum(scaled).values.array() < 1e-12).count()) : 0;
}

}  // namespace

Matrix withoutRidges(Matrix information, const Matrix& products) {
  constexpr double kSlight = 1e-3, kUnseen = 1e-2;
  if (!information.allFinite() || curvedBy(information, kSlight)) return information;
  const Vector scale = information.diagonal().cwiseMax(1).cwiseSqrt().cwiseInverse();
  const Matrix scaled = scale.asDiagonal() * information * scale.asDiagonal();
  const auto [values, vectors] = spectrum(scaled);
  for (int j = 0; j < values.size() && values[j] < kSlight; ++j) {
    const Vector direction = vectors.col(j).cwiseProduct(scale), dual = vectors.col(j).cwiseQuotient(scale);
    if (direction.dot(products * direction) < kUnseen * values[j]) information -= values[j] * dual * dual.transpose();
  }
  return information;
}

// A class that happens to fit hardly anyone also lowers the rank, but not by as much every time.
bool hasRedundantParameters(Model& model) {
  constexpr int kTrials = 5;
  const int nullity = nullityAt(model, 0);
  for (int trial = 1; nullity > 0 && trial < kTrials; ++trial)
    if (nullityAt(model, trial) != nullity) return false;
  return nullity > 0;
}

}  // namespace trajlab
