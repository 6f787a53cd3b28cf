#include "core/growth/growth_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/growth/family_part.hpp"
#include "core/growth/normal_part.hpp"

namespace trajlab {

GrowthModel::GrowthModel(const GrowthProblem& problem, const Structure& structure)
    : layout(problem.design, structure),
      problem_(problem),
      structure_(structure),
      posteriors_(structure.k),
      table_(layout.rows() * structure.k) {
  parts_.push_back(std::make_unique<Membership>(problem.predictors, layout));
  for (int outcome = 0; const auto& data : problem.outcomes) {
    if (data.grams) parts_.push_back(std::make_unique<NormalPart>(*data.grams, problem.design, layout, outcome));
    if (!data.atoms.empty())
      parts_.push_back(std::make_unique<FamilyPart>(data.atoms, problem.design, layout, outcome));
    ++outcome;
  }
}

void GrowthModel::prepare(const Matrix& values, Purpose purpose) {
  for (const auto& part : parts_) {
    part->prepare(values);
    part->clear(purpose);
  }
}

Lanes GrowthModel::expect(int pack) {
  for (Lanes& posterior : posteriors_) posterior = Lanes{};
  for (const auto& part : parts_) part->addDensity(pack, posteriors_.data());
  const Lanes logLik = softmax(posteriors_.data(), layout.k);
  const Lanes weight = problem_.weights[pack];
  for (Lanes& posterior : posteriors_) posterior *= weight;
  return weight * logLik;
}

double GrowthModel::pass(const Matrix& values, Purpose purpose) {
  prepare(values, purpose);
  // Kahan's sum, since the optimiser compares log-likelihoods of millions of visits to their last digits.
  Lanes total{}, lost{};
  for (int pack = 0; pack < packsFor(subjects()); ++pack) {
    const Lanes term = expect(pack) - lost;
    const Lanes next = total + term;
    lost = (next - total) - term;
    total = next;
    for (const auto& part : parts_) part->accumulate(pack, posteriors_.data());
  }
  return sum(total);
}

double GrowthModel::logLik(const Vector& theta, Vector& gradient) {
  const double value = pass(layout.unpack(theta));
  std::ranges::fill(table_, Lanes{});
  for (const auto& part : parts_) part->gradient(table_.data());
  gradient.setZero(parameters());
  for (int row = 0; row < layout.rows(); ++row)
    for (int c = 0; c < layout.k; ++c)
      if (const int slot = layout.slot(row, c); slot >= 0) gradient[slot] += sum(table_[row * layout.k + c]);
  return value;
}

double GrowthModel::improve(Vector& theta) {
  Matrix values = layout.unpack(theta);
  const double value = pass(values, Purpose::emStep);
  std::vector<Moments> moments;
  moments.reserve(layout.outcomes.size());
  for (const OutcomeRows& rows : layout.outcomes) moments.emplace_back(rows, layout.k);
  for (const auto& part : parts_) part->maximise(values, moments);
  for (int outcome = 0; Moments& own : moments)
    maximiseOutcome(problem_.design, layout, outcome++, std::move(own), values);
  theta = layout.pack(std::move(values));
  return value;
}

Matrix GrowthModel::scores(const Vector& theta, int first, int count) {
  prepare(layout.unpack(theta));
  Matrix scores = Matrix::Zero(packsFor(count) * kLanes, parameters());
  for (int done = 0; done < count; done += kLanes) {
    const int pack = (first + done) / kLanes;
    expect(pack);
    std::ranges::fill(table_, Lanes{});
    for (const auto& part : parts_) part->scores(pack, posteriors_.data(), table_.data());
    for (int row = 0; row < layout.rows(); ++row)
      for (int c = 0; c < layout.k; ++c)
        if (const int slot = layout.slot(row, c); slot >= 0)
          store(&scores(done, slot), load(&scores(done, slot)) + table_[row * layout.k + c]);
  }
  scores.conservativeResize(count, Eigen::NoChange);
  return scores;
}

Vector GrowthModel::start(Random& random, int index) {
  return layout.pack(freshStart(problem_.seeds(), problem_.design, layout, random, index));
}

Vector GrowthModel::startFrom(const Solution& known, Random& random, int index) {
  const Matrix values = Layout(problem_.design, known.structure()).unpack(known.vector());
  if (known.k == layout.k && known.degrees != structure_.degrees)
    return layout.pack(reordered(values, layout, random, index));
  return layout.pack(grownStart(problem_.seeds(), problem_.design, layout, values, random, index));
}

Vector GrowthModel::duplicate(const Solution& smaller) {
  return layout.pack(withClassHalved(Layout(problem_.design, smaller.structure()).unpack(smaller.vector()), 0));
}

// At a boundary, l hardly depends on the floor; in a collapse, it falls by ½ ln 2 a visit when the variance doubles.
double GrowthModel::floorEffect(const Vector& theta, double largestShare) {
  const Matrix values = layout.unpack(theta);
  const auto raise = [](double value) {
    return varianceOf(value) < 10 * kVarianceFloor ? std::sqrt(2 * varianceOf(value)) : value;
  };
  Matrix raised = values;
  for (const OutcomeRows& rows : layout.outcomes) rows.residual.of(raised) = rows.residual.of(values).unaryExpr(raise);
  if (raised == values) return 0;
  const Vector shares = meanPriors(theta);
  for (int c = 0; c < layout.k && problem_.design.spec.residualByClass(); ++c)
    if (shares[c] > largestShare) raised.col(c) = values.col(c);
  return pass(values) - pass(raised);
}

bool GrowthModel::collapsed(const Vector& theta) { return floorEffect(theta, 1) > 0.1; }

// A tenth of the subjects on one curve is a fact about the data, which a proper solution would only hide.
bool GrowthModel::spurious(const Vector& theta) { return floorEffect(theta, 0.1) > 0.1; }

GrowthModel::Subjects GrowthModel::describeSubjects(const Vector& theta) {
  prepare(layout.unpack(theta));
  const int rows = packsFor(subjects()) * kLanes, q = problem_.design.spec.randomTerms;
  Subjects all{.logLik = Vector(rows), .posteriors = Matrix(rows, layout.k), .randomEffects = Matrix::Zero(rows, q)};
  for (int first = 0; first < rows; first += kLanes) {
    store(&all.logLik[first], expect(first / kLanes));
    Lanes likeliest = broadcast(-1);
    for (int c = 0; c < layout.k; ++c) {
      store(&all.posteriors(first, c), posteriors_[c]);
      Lanes effects[kMostRandomTerms];
      if (q > 0) static_cast<const NormalPart&>(*parts_[1]).randomEffects(c, effects);
      for (int j = 0; j < q; ++j) {
        double* kept = &all.randomEffects(first, j);
        store(kept, posteriors_[c] > likeliest ? effects[j] : load(kept));
      }
      likeliest = max(likeliest, posteriors_[c]);
    }
  }
  all.logLik.conservativeResize(subjects());
  all.posteriors.conservativeResize(subjects(), Eigen::NoChange);
  all.randomEffects.conservativeResize(subjects(), Eigen::NoChange);
  return all;
}

Vector GrowthModel::meanPriors(const Vector& theta) {
  auto& membership = static_cast<Membership&>(*parts_.front());
  membership.prepare(layout.unpack(theta));
  LaneVector sums(layout.k);
  for (int pack = 0; pack < (problem_.predictors.empty() ? 1 : packsFor(subjects())); ++pack) {
    membership.addDensity(pack, posteriors_.data());
    for (int c = 0; c < layout.k; ++c) sums[c] += problem_.weights[pack] * membership.priors()[c];
  }
  const Vector totals = Vector::NullaryExpr(layout.k, [&](Eigen::Index c) { return sum(sums[c]); });
  return totals / totals.sum();
}

}  // namespace trajlab
