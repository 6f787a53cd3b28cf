#include "core/growth/growth_model.hpp"

#include <algorithm>
#include <utility>

#include "core/numeric/special.hpp"

namespace trajlab {

GrowthModel::GrowthModel(const GrowthProblem& problem, const Structure& structure, const Accuracy& accuracy,
                         Share share)
    : layout(problem.design, structure),
      problem_(problem),
      structure_(structure),
      share_(share),
      posteriors_(structure.k),
      sums_(layout) {
  for (const auto& data : problem.parts) parts_.push_back(data->part(layout, accuracy));
}

void GrowthModel::prepare(const Matrix& values, Purpose purpose) {
  layout.prepare(values);
  for (const auto& part : parts_) part->prepare(purpose);
}

// In WebAssembly a memset leaves compiled code, which costs more than a pack's few stores.
[[clang::no_builtin("memset")]] Lanes GrowthModel::expect(int pack, Lanes weight) {
  for (Lanes& posterior : posteriors_) posterior = Lanes{};
  for (const auto& part : parts_) part->addDensity(pack, posteriors_.data());
  if (layout.k == 1) return weight * std::exchange(posteriors_[0], weight);
  return weight * softmax(posteriors_.data(), layout.k, weight);
}

double GrowthModel::pass(const Matrix& values, Purpose purpose) {
  prepare(values, purpose);
  sums_.clear(purpose);
  // Kahan's sum, since the optimiser compares log-likelihoods of millions of visits to their last digits.
  Lanes total{}, lost{};
  const auto firstOf = [&](int index) { return static_cast<int>(problem_.weights.size() * index / share_.of); };
  for (int pack = firstOf(share_.index), end = firstOf(share_.index + 1); pack < end; ++pack) {
    const Lanes term = expect(pack, problem_.weights[pack]) - lost;
    const Lanes next = total + term;
    lost = (next - total) - term;
    total = next;
    for (const auto& part : parts_) part->accumulate(pack, posteriors_.data(), sums_);
  }
  for (const auto& part : parts_) part->finish(sums_);
  return sum(total);
}

double GrowthModel::logLik(const Vector& theta, Vector& gradient) {
  const double value = pass(layout.unpack(theta));
  gradient.setZero(parameters());
  for (int row = 0; row < layout.rows(); ++row)
    for (int c = 0; c < layout.k; ++c)
      if (const int slot = layout.slot(row, c); slot >= 0) gradient[slot] += sum(sums_.gradient(c)[row]);
  return value;
}

double GrowthModel::improve(Vector& theta) {
  Matrix values = layout.unpack(theta);
  const double value = pass(values, Purpose::emStep);
  const Moments moments = sums_.moments();
  for (const auto& block : layout.blocks) emMovesAll_ &= block->maximise(moments, values);
  theta = layout.pack(std::move(values));
  return value;
}

Matrix GrowthModel::scores(const Vector& theta, int first, int count) {
  prepare(layout.unpack(theta), Purpose::gradient);
  const auto places = problem_.seated.places.segment(first, count);
  const int start = places[0] / kLanes * kLanes;
  Matrix scores = Matrix::Zero(packsFor(places[count - 1] + 1 - start) * kLanes, parameters());
  for (int done = 0; done < scores.rows(); done += kLanes) {
    const int pack = (start + done) / kLanes;
    expect(pack, problem_.weights[pack]);
    sums_.clear(Purpose::gradient);
    for (const auto& part : parts_) part->scores(pack, posteriors_.data(), sums_);
    for (int row = 0; row < layout.rows(); ++row)
      for (int c = 0; c < layout.k; ++c)
        if (const int slot = layout.slot(row, c); slot >= 0)
          store(&scores(done, slot), load(&scores(done, slot)) + sums_.gradient(c)[row]);
  }
  if (problem_.seated.shared())
    return problem_.placeShares.segment(first, count).asDiagonal() *
           scores(Indices(places.array() - start), Eigen::placeholders::all);
  scores.conservativeResize(count, Eigen::NoChange);
  return scores;
}

Vector GrowthModel::start(Random& random, int index) {
  if (layout.k == 1 && index == 0) return layout.pack(problem_.pooled());
  return layout.pack(freshStart(problem_.seeds(), layout, random, index));
}

Vector GrowthModel::startFrom(const Solution& known, Random& random, int index) {
  const Matrix values = Layout(problem_.design, known.structure()).unpack(known.vector());
  if (known.k == layout.k && known.degrees != structure_.degrees)
    return layout.pack(reordered(values, layout, random, index));
  return layout.pack(grownStart(problem_.seeds(), layout, values, random, index));
}

Vector GrowthModel::duplicate(const Solution& smaller) {
  const Matrix values = Layout(problem_.design, smaller.structure()).unpack(smaller.vector());
  return layout.pack(withClassHalved(layout, values, 0));
}

// At a boundary, l hardly depends on the floor; in a collapse, it falls by ½ ln 2 a visit when the variance doubles.
double GrowthModel::floorEffect(const Vector& theta, double largestShare) {
  const Matrix values = layout.unpack(theta);
  Matrix raised = values;
  for (const auto& block : layout.blocks) block->raiseFloors(raised);
  if (raised == values) return 0;
  const Vector shares = meanPriors(theta);
  for (int c = 0; c < layout.k && problem_.design.spec.residualByClass(); ++c)
    if (shares[c] > largestShare) raised.col(c) = values.col(c);
  return pass(values) - pass(raised);
}

bool GrowthModel::collapsed(const Vector& theta) { return floorEffect(theta, 1) > 0.1; }

// A tenth of the subjects on one curve is a fact about the data, which a proper solution would only hide.
bool GrowthModel::spurious(const Vector& theta) { return floorEffect(theta, 0.1) > 0.1; }

// The top term in our orthonormal basis is a multiple of the user's, so its test is the same.
std::vector<int> GrowthModel::topTerms() const {
  std::vector<int> slots;
  for (const Outcome& outcome : layout.outcomes)
    for (int c = 0; c < layout.k; ++c) {
      const int top =
          structure_.degrees.empty() ? problem_.design.basis->terms() - 1 : structure_.degrees[slots.size()];
      slots.push_back(layout.slot(outcome.curve->rows.first + top, c));
    }
  return slots;
}

GrowthModel::Subjects GrowthModel::describeSubjects(const Vector& theta, Purpose purpose) {
  prepare(layout.unpack(theta), purpose);
  const int rows = packsFor(problem_.seated.count()) * kLanes, terms = problem_.design.spec.randomEffects();
  Subjects all{.logLik = Vector(rows),
               .posteriors = Matrix(rows, layout.k),
               .randomEffects = Matrix::Zero(rows, terms),
               .covariances = Matrix::Zero(rows, problem_.costly() ? triangular(terms, 0) : 0),
               .weights = Vector::Ones(rows)};
  for (int first = 0; first < rows; first += kLanes) {
    store(&all.logLik[first], expect(first / kLanes, broadcast(1)));
    Lanes likeliest = broadcast(-1);
    for (int c = 0; c < layout.k; ++c) {
      store(&all.posteriors(first, c), posteriors_[c]);
      if (purpose != Purpose::description) continue;  // only that wants effects and weights
      Particulars own;
      for (const auto& part : parts_) part->describe(c, own);
      const auto keep = [&](double* kept, Lanes value) {
        store(kept, posteriors_[c] > likeliest ? value : load(kept));
      };
      for (int j = 0; j < terms; ++j) keep(&all.randomEffects(first, j), own.effects[j]);
      for (int j = 0; j < all.covariances.cols(); ++j) keep(&all.covariances(first, j), own.covariance[j]);
      keep(&all.weights[first], own.weight);
      likeliest = max(likeliest, posteriors_[c]);
    }
  }
  Indices seats(subjects());
  seats(problem_.seated.subjects) = problem_.seated.places;
  return {.logLik = all.logLik(seats),
          .posteriors = all.posteriors(seats, Eigen::placeholders::all),
          .randomEffects = all.randomEffects(seats, Eigen::placeholders::all),
          .covariances = all.covariances(seats, Eigen::placeholders::all),
          .weights = all.weights(seats)};
}

Vector GrowthModel::meanPriors(const Vector& theta) {
  layout.prepare(layout.unpack(theta));
  return problem_.meanPriors(layout);
}

}  // namespace trajlab
