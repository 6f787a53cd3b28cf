#include "core/growth/parts/membership.hpp"

#include <algorithm>
#include <utility>

#include "core/numeric/special.hpp"
#include "core/parameters/linear_terms.hpp"

namespace trajlab {
namespace {

// The first class's logit is zero.
class Membership final : public Part {
 public:
  Membership(const LaneVector& predictors, const Layout& layout)
      : predictors_(predictors),
        logits_(layout.membership),
        k_(layout.k),
        terms_(logits_.rows.count),
        priors_(k_),
        logPriors_(k_),
        totals_(k_),
        differences_(kBatch * k_) {}

  void prepare(Purpose /*purpose*/) override {
    const Lanes one = broadcast(1);
    if (terms_ == 1) setPriors(&one);
  }

  void addDensity(int pack, Lanes* logDensities) override {
    if (terms_ > 1) setPriors(&predictors_[pack * terms_]);
    for (int c = 0; c < k_; ++c) logDensities[c] += logPriors_[c];
  }

  void accumulate(int pack, const Lanes* posteriors, Sums& sums) override {
    // The same priors for everyone can wait for the sum of the posteriors.
    if (terms_ == 1) {
      for (int c = 0; c < k_; ++c) totals_[c] += posteriors[c];
      return;
    }
    if (waiting_ == 0) firstWaiting_ = pack;
    addIntercepts(posteriors, sums);
    if (++waiting_ == kBatch) addSlopes(sums);
  }

  void finish(Sums& sums) override {
    if (waiting_ > 0) addSlopes(sums);
    if (terms_ > 1) return;
    addIntercepts(totals_.data(), sums);
    std::ranges::fill(totals_, Lanes{});
  }

  // Of the last pack that addDensity saw.
  const LaneVector& priors() const { return priors_; }

 private:
  static constexpr int kBatch = 8;  // packs whose slopes are summed in registers

  void addIntercepts(const Lanes* posteriors, Sums& sums) {
    Lanes weight{};
    for (int c = 0; c < k_; ++c) weight += posteriors[c];
    for (int c = 0; c < k_; ++c) {
      const Lanes expected = weight * priors_[c];
      if (sums.informed) sums.information(c)[logits_.expected.first] += expected;
      sums.gradient(c)[logits_.rows.first] += differences_[c * kBatch + waiting_] = posteriors[c] - expected;
    }
  }

  // Only an M step reads the first class's.
  void addSlopes(Sums& sums) {
    const int count = std::exchange(waiting_, 0), terms = terms_;
    const Lanes* predictors = &predictors_[firstWaiting_ * terms];
    for (int c = sums.informed ? 0 : 1; c < k_; ++c) {
      const Lanes* differences = &differences_[c * kBatch];
      Lanes* gradient = sums.gradient(c) + logits_.rows.first;
      for (int j = 1; j < terms; j += 3) {
        const int places[] = {j, std::min(j + 1, terms - 1), std::min(j + 2, terms - 1)};
        for (int side = 0; side < 2; ++side) {
          LaneHalf slopes[3];
          for (int i = 0; i < 3; ++i) slopes[i] = half(gradient[places[i]], side);
          for (int pack = 0; pack < count; ++pack)
            for (int i = 0; i < 3; ++i)
              slopes[i] += half(differences[pack], side) * half(predictors[pack * terms + places[i]], side);
          for (int i = 0; i < 3; ++i) half(gradient[places[i]], side) = slopes[i];
        }
      }
    }
  }

  void setPriors(const Lanes* predictors) {
    priors_[0] = logPriors_[0] = Lanes{};
    for (int c = 1; c < k_; ++c)
      priors_[c] = logPriors_[c] = linearPredictor(predictors, terms_, &logits_.coefficients(0, c));
    const Lanes logTotal = softmax(priors_.data(), k_);
    for (Lanes& logPrior : logPriors_) logPrior -= logTotal;
  }

  const LaneVector& predictors_;
  const ClassLogits& logits_;
  int k_, terms_;
  LaneVector priors_, logPriors_, totals_;
  LaneVector differences_;  // posteriors less priors, by class and waiting pack
  int firstWaiting_ = 0, waiting_ = 0;
};

}  // namespace

MembershipData::MembershipData(const Panel& panel, const Design& design) {
  const int terms = design.membershipTerms();
  if (terms == 1) return;
  predictors_ = lanesWithinLimit(1.0 * packsFor(panel.subjects()) * terms);
  Vector row(terms);
  for (int i = 0; i < panel.subjects(); ++i) {
    design.membershipRow(panel, i, row.data());
    for (int j = 0; j < terms; ++j) predictors_[i / kLanes * terms + j][i % kLanes] = row[j];
  }
}

std::unique_ptr<Part> MembershipData::part(const Layout& layout, const Accuracy& /*accuracy*/) const {
  return std::make_unique<Membership>(predictors_, layout);
}

Vector MembershipData::meanPriors(const Layout& layout, const LaneVector& weights) const {
  Membership membership(predictors_, layout);
  membership.prepare(Purpose::description);
  LaneVector sums(layout.k), ignored(layout.k);
  for (int pack = 0; pack < (predictors_.empty() ? 1 : std::ssize(weights)); ++pack) {
    membership.addDensity(pack, ignored.data());
    for (int c = 0; c < layout.k; ++c) sums[c] += weights[pack] * membership.priors()[c];
  }
  const Vector totals = Vector::NullaryExpr(layout.k, [&](Eigen::Index c) { return sum(sums[c]); });
  return totals / totals.sum();
}

}  // namespace trajlab
