#include "core/likelihood/costly.hpp"

#include "core/likelihood/information.hpp"
#include "core/numeric/linear.hpp"

namespace trajlab {

// A pass may take up its own searches, such as for modes, where the last one left them. They must have settled first.
Matrix guessedRows(Model& model, const Vector& theta, int first, int count) {
  constexpr double kStep = 1e-6;
  constexpr int kSettlingPasses = 3;
  Vector centre;
  for (int pass = 0; pass < kSettlingPasses; ++pass) model.logLik(theta, centre);
  return (gradientRows(model, theta, first, count, kStep).rowwise() - centre.transpose()) / kStep;
}

// In units in which the guess is the identity, its error has only a few large eigenvalues. Lanczos' method finds them
// first: each direction is what the last one's error leaves outside those tried.
Matrix correctedInformation(Model& model, const Vector& theta, const Vector& gradient, const Matrix& guess) {
  constexpr double kWeak = 1e-3, kTolerance = 3e-3;
  constexpr int kEnoughQuiet = 3;
  if (!guess.allFinite()) return guess;
  const auto size = theta.size();
  const Vector scale = guess.diagonal().cwiseMax(1).cwiseSqrt().cwiseInverse();
  const auto [values, vectors] = spectrum(scale.asDiagonal() * guess * scale.asDiagonal());
  const auto weak = (values.array() < kWeak).count();
  const Vector roots = values.cwiseMax(kWeak).cwiseSqrt();
  const Matrix toTheta = scale.asDiagonal() * vectors * roots.cwiseInverse().asDiagonal();
  const Matrix fromTheta = scale.cwiseInverse().asDiagonal() * vectors * roots.asDiagonal();

  // Whether a weak direction is flat takes the precision of a central difference.
  const auto informationTimes = [&](const Vector& direction, bool central) -> Vector {
    const double step = (central ? 1e-5 : 1e-6) / direction.cwiseAbs().maxCoeff();
    Vector above, below = gradient;
    model.logLik(theta + step * direction, above);
    if (central) model.logLik(theta - step * direction, below);
    return (below - above) / (central ? 2 * step : step);
  };

  Random random{0};
  Matrix untried = Matrix::Identity(size, size), information = guess;
  Vector rest = Vector::Zero(size);
  for (int tried = 0, quiet = 0; tried < size && quiet < kEnoughQuiet; ++tried) {
    rest += Vector::NullaryExpr(size, [&] { return 1e-6 * random.normal(); });
    const Vector unit = tried < weak ? Vector::Unit(size, tried) : Vector(untried * rest).normalized();
    const Vector direction = toTheta * unit;
    const Vector error =
        untried * (toTheta.transpose() * (informationTimes(direction, tried < weak) - guess * direction));
    const Vector along = fromTheta * unit, half = fromTheta * (error - error.dot(unit) / 2 * unit);
    information += along * half.transpose() + half * along.transpose();
    untried -= unit * unit.transpose();
    rest = tried < weak ? Vector::Zero(size) : Vector(untried * error);
    quiet = tried > weak && error.norm() < kTolerance ? quiet + 1 : 0;
  }
  return information;
}

}  // namespace trajlab
