#include "core/growth/membership.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab {

LaneVector packPredictors(const Panel& panel, const Design& design) {
  const int terms = design.membershipTerms();
  if (terms == 1) return {};
  LaneVector packed(static_cast<std::size_t>(packsFor(panel.subjects())) * terms);
  Vector row(terms);
  for (int i = 0; i < panel.subjects(); ++i) {
    design.membershipRow(panel, i, row.data());
    for (int j = 0; j < terms; ++j) packed[i / kLanes * terms + j][i % kLanes] = row[j];
  }
  return packed;
}

Membership::Membership(const LaneVector& predictors, const Layout& layout)
    : predictors_(predictors), k_(layout.k), terms_(layout.membership.count), priors_(k_), logPriors_(k_) {}

void Membership::prepare(const Matrix& values) {
  coefficients_ = values.topRows(terms_);
  if (terms_ == 1) setPriors(nullptr);
}

void Membership::clear(Purpose) {
  differences_.assign(terms_ * k_, Lanes{});
  expected_.assign(k_, Lanes{});
}

void Membership::setPriors(const Lanes* predictors) {
  for (int c = 0; c < k_; ++c) {
    Lanes logit = broadcast(coefficients_(0, c));
    for (int j = 1; j < terms_; ++j) logit += coefficients_(j, c) * predictors[j];
    priors_[c] = logPriors_[c] = logit;
  }
  const Lanes logTotal = softmax(priors_.data(), k_);
  for (Lanes& logPrior : logPriors_) logPrior -= logTotal;
}

void Membership::addDensity(int pack, Lanes* logDensities) {
  if (terms_ > 1) setPriors(&predictors_[pack * terms_]);
  for (int c = 0; c < k_; ++c) logDensities[c] += logPriors_[c];
}

void Membership::accumulate(int pack, const Lanes* posteriors) {
  Lanes weight{};
  for (int c = 0; c < k_; ++c) weight += posteriors[c];
  for (int c = 0; c < k_; ++c) {
    const Lanes expected = weight * priors_[c];
    const Lanes difference = posteriors[c] - expected;
    expected_[c] += expected;
    differences_[c] += difference;
    for (int j = 1; j < terms_; ++j) differences_[j * k_ + c] += difference * predictors_[pack * terms_ + j];
  }
}

void Membership::gradient(Lanes* table) {
  for (const Lanes difference : differences_) *table++ += difference;
}

// Exact without predictors. With them, a scoring step that takes the whitened predictors to be uncorrelated.
void Membership::maximise(Matrix& values, std::vector<Moments>&) {
  for (int c = 0; c < k_; ++c) {
    const double expected = sum(expected_[c]);
    values(0, c) += std::log((std::max(0.0, expected + sum(differences_[c])) + 1e-6) / (expected + 1e-6));
    for (int j = 1; j < terms_; ++j)
      values(j, c) += std::clamp(sum(differences_[j * k_ + c]) / (expected + 1), -0.5, 0.5);
  }
}

}  // namespace trajlab
