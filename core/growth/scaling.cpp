#include "core/growth/scaling.hpp"

#include <cmath>
#include <functional>

#include "core/family/family.hpp"
#include "core/growth/row_reader.hpp"
#include "core/numeric/refusal.hpp"
#include "core/panel/shared_waves.hpp"

namespace trajlab {
namespace {

Matrix meanProducts(int rows, int width, auto rowAt) {
  Matrix products = Matrix::Zero(width, width);
  for (int i = 0; i < rows; ++i) {
    const double* row = rowAt(i);
    for (int b = 0; b < width; ++b)
      for (int a = 0; a <= b; ++a) products(a, b) += row[a] * row[b];
  }
  return Matrix(products.selfadjointView<Eigen::Upper>()) / rows;
}

// Gram-Schmidt under these products. Column j is made orthogonal to those i < j that `against` allows.
Matrix orthonormalise(const Matrix& products, const std::function<bool(int, int)>& against,
                      const std::function<Refusal(int)>& dependent) {
  Matrix basis = Matrix::Identity(products.rows(), products.cols());
  for (int j = 0; j < basis.cols(); ++j) {
    for (int sweep = 0; sweep < 2; ++sweep)
      for (int i = 0; i < j; ++i)
        if (against(i, j)) basis.col(j) -= basis.col(i).dot(products * basis.col(j)) * basis.col(i);
    const double square = basis.col(j).dot(products * basis.col(j));
    if (!(square > 1e-11 * products(j, j))) throw dependent(j);
    basis.col(j) /= std::sqrt(square);
  }
  return basis;
}

// A constant must centre to exactly zero, or its rounding error would pass for variation.
double meanOf(const Vector& values, const Vector& weights) {
  return values[0] + ((values.array() - values[0]) * weights.array()).sum() / weights.sum();
}

Vector weightsByVisit(const Panel& panel) {
  Vector weights(panel.visits());
  for (int i = 0; i < panel.subjects(); ++i) weights.segment(panel.first[i], panel.visitsOf(i)).fill(panel.weightOf(i));
  return weights;
}

double meanGap(const Panel& panel) {
  double followUp = 0;
  for (int i = 0; i < panel.subjects(); ++i)
    followUp += panel.time[panel.first[i + 1] - 1] - panel.time[panel.first[i]];
  return followUp > 0 ? followUp / (panel.visits() - panel.subjects()) : 1;
}

std::vector<OutcomeScale> measureOutcomes(const Panel& panel, const GrowthSpec& spec) {
  std::vector<OutcomeScale> scales;
  try {
    for (const OutcomeSpec& outcome : spec.outcomes)
      scales.push_back(makerOf(outcome.family).measure(outcome, panel.outcomes[scales.size()]));
  } catch (Refusal& refusal) {
    refusal.values.insert(refusal.values.begin(), static_cast<double>(scales.size()));
    throw;
  }
  return scales;
}

// A column is made orthogonal only to earlier ones that every class can absorb, so whitening never changes the model.
Matrix whiteningOf(const Panel& panel, const Design& raw) {
  const auto& columns = raw.columns;
  const auto fitted = [&](int i, int j) { return columns[i].inCurve || !columns[j].inCurve; };
  const auto absorbed = [&](int i, int j) {
    return fitted(i, j) && (!columns[j].covariate || columns[i].covariate || i < raw.basis->commonTerms());
  };
  const auto dependent = [&](int j) {
    const double term = columns[j].place;
    return columns[j].covariate ? Refusal("covariate", {1.0 * *columns[j].covariate, term}) : Refusal("curve", {term});
  };
  RowReader rowAt(raw, panel);
  const Matrix products = meanProducts(panel.visits(), raw.width(), [&](int v) { return rowAt(v, panel.time[v]); });
  orthonormalise(products, fitted, dependent);
  return orthonormalise(products, absorbed, dependent);
}

// For 1 and these columns of the subjects, less their means. `role` refuses one that the others determine.
Matrix subjectWhitening(const std::vector<Vector>& columns, const std::vector<double>& means, int subjects,
                        const char* role) {
  std::vector<double> row(columns.size() + 1, 1);
  const Matrix products = meanProducts(subjects, static_cast<int>(row.size()), [&](int i) {
    for (std::size_t j = 0; j < columns.size(); ++j) row[j + 1] = columns[j][i] - means[j];
    return row.data();
  });
  return orthonormalise(products, [](int, int) { return true; }, [&](int j) { return Refusal(role, {j - 1.0}); });
}

EventScale measureEvents(const Panel& panel, int causes) {
  const Events& events = panel.events.value();
  const auto counted = [&](int cause) { return static_cast<double>((events.cause.array() == cause).count()); };
  for (int cause = 0; cause < causes; ++cause)
    if (counted(cause + 1) == 0) throw Refusal("no-events", {1.0 * cause});
  const Vector logs = events.time.array().log();
  const double centre = (events.cause.array() > 0).select(logs, 0).sum() / (panel.subjects() - counted(0));
  const double squares = (events.time.array() > 0).select(logs.array() - centre, 0).square().sum();
  EventScale scale{.unit = std::exp(centre), .spread = std::sqrt(squares / panel.subjects())};
  const auto powers = [&](const Vector& times) { return (times.array() / scale.unit).pow(1 / scale.spread).sum(); };
  const double exposure = powers(events.time) - powers(events.entry);
  if (!(scale.spread > 1e-6 && exposure > 0)) throw Refusal("event-times");
  for (int cause = 0; cause < causes; ++cause) scale.levels.push_back(std::log(counted(cause + 1) / exposure));
  for (const Vector& column : events.covariates) scale.covariateMeans.push_back(meanOf(column, panel.weights()));
  scale.whitening = subjectWhitening(events.covariates, scale.covariateMeans, panel.subjects(), "event-covariate");
  return scale;
}

DropoutScale measureDropout(const Panel& panel, int lags) {
  DropoutScale scale{.waves = sharedWaves(panel)};
  if (scale.waves.empty()) throw Refusal("dropout-needs-waves");
  if (std::ssize(scale.waves) <= lags) throw Refusal("dropout-lags", {static_cast<double>(scale.waves.size())});
  double chances = 0, leavers = 0;
  for (int i = 0; i < panel.subjects(); ++i) {
    const int own = chancesToLeave(panel, scale.waves, i);
    chances += own;
    leavers += own == panel.visitsOf(i);
  }
  if (leavers == 0) throw Refusal("no-dropout");
  scale.logit = std::log(leavers / (chances - leavers + 1));
  for (const Vector& values : panel.outcomes) scale.values.push_back(standardiserOf(values));
  return scale;
}

}  // namespace

Scaling measureScaling(const Panel& panel, const GrowthSpec& spec) {
  Scaling scaling{.degree = spec.degree,
                  .time = standardiserOf(panel.time),
                  .outcomes = measureOutcomes(panel, spec),
                  .typicalTimes = timeQuantiles(panel, 40)};
  for (const Vector& column : panel.covariates) scaling.covariateMeans.push_back(meanOf(column, weightsByVisit(panel)));
  for (const Vector& column : panel.predictors) scaling.predictorMeans.push_back(meanOf(column, panel.weights()));
  const BasisMaker& basis = makerOf(spec.basis);
  if (spec.residualByTime() || basis.needsWaves) scaling.waves = distinctValues(panel.time);
  if (basis.placeKnots) scaling.knots = basis.placeKnots({.degree = spec.degree, .knots = spec.knots}, panel.time);
  if (spec.autocorrelation) scaling.gap = meanGap(panel);

  if (spec.event) scaling.event = measureEvents(panel, spec.event->causes);
  if (spec.dropout) scaling.dropout = measureDropout(panel, spec.dropout->lags);

  scaling.whitening = whiteningOf(panel, Design(spec, scaling));
  scaling.predictorWhitening =
      subjectWhitening(panel.predictors, scaling.predictorMeans, panel.subjects(), "predictor");
  return scaling;
}

}  // namespace trajlab
