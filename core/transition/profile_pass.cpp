#include "core/transition/profile_pass.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/numeric/log_sum.hpp"

namespace trajlab::transition {
namespace {

constexpr int kBlock = 16;  // packs
constexpr double kBits = std::numbers::log2e;

// The answers' presence, values or squares. Classes' lists go class after class, with kBlock entries each.
class Feature {
 public:
  Feature(const ClassTerms& terms, double NormalTerms::* term)
      : k_(static_cast<int>(terms.shares.size())),
        count_(static_cast<int>(terms.gaps.size()) / k_),
        coefficients_(Matrix::NullaryExpr(count_, k_,
                                          [&](auto j, auto c) { return kBits * (terms.gaps[c * count_ + j].*term); })),
        sums_(terms.gaps.size()) {}

  // What it adds to a class's gap where every answer's is 1.
  double ofAll(int c) const { return coefficients_.col(c).sum(); }

  [[gnu::noinline]] void addTo(Lanes* __restrict gaps, const Lanes* __restrict values, int packs) const {
    const int k = k_, count = count_;
    for (int c = 1; c < k; ++c) {
      const double* coefficients = &coefficients_(0, c);
      for (int pack = 0; pack < packs; ++pack) {
        Lanes gap = gaps[c * kBlock + pack];
        for (int j = 0; j < count; ++j) gap += coefficients[j] * values[pack * count + j];
        gaps[c * kBlock + pack] = gap;
      }
    }
  }

  [[gnu::noinline]] void tally(const Lanes* __restrict posteriors, const Lanes* __restrict values, int packs) {
    const int k = k_, count = count_;
    LanePair* __restrict sums = sums_.data();
    for (int pack = 0; pack < packs; ++pack)
      for (int c = 0; c < k; ++c) {
        const Lanes weight = posteriors[c * kBlock + pack];
        for (int j = 0; j < count; ++j) sums[c * count + j] += folded(weight * values[pack * count + j]);
      }
  }

  Matrix sums() const {
    return Matrix::NullaryExpr(count_, k_, [&](auto j, auto c) { return sum(sums_[c * count_ + j]); });
  }

 private:
  int k_, count_;
  Matrix coefficients_;  // in bits
  std::vector<LanePair> sums_;
};

// Turns each class's gap to the first, in bits, into its weighted posterior.
[[gnu::noinline]] void normalise(Lanes* __restrict classes, int k, const Lanes* weights, int packs, bool mild,
                                 LogSum& logLik) {
  Lanes tops[kBlock];
  for (int pack = 0; pack < packs; ++pack) {
    Lanes top{};
    for (int c = 1; c < k && !mild; ++c) top = max(top, classes[c * kBlock + pack]);
    for (int c = 0; c < k && !mild; ++c)
      classes[c * kBlock + pack] = max(classes[c * kBlock + pack] - top, broadcast(-kBits * kWidestGap));
    if (mild) classes[pack] = broadcast(1);
    tops[pack] = top;
  }
  for (int c = mild; c < k; ++c)
    for (Lanes& own : std::span(classes + c * kBlock, packs)) own = exp2Within(own);
  for (int pack = 0; pack < packs; ++pack) {
    Lanes total = classes[pack];
    for (int c = 1; c < k; ++c) total += classes[c * kBlock + pack];
    logLik.add(weights[pack], {.mantissa = total, .logScale = std::numbers::ln2 * tops[pack]});
    tops[pack] = weights[pack] / total;
  }
  for (int c = 0; c < k; ++c)
    for (int pack = 0; pack < packs; ++pack) classes[c * kBlock + pack] *= tops[pack];
}

}  // namespace

ProfileSums passOverProfiles(const Patterns& patterns, const ClassTerms& terms) {
  const Packs& packs = patterns.packs;
  const int k = static_cast<int>(terms.shares.size()), count = packs.normals;
  Feature presence(terms, &NormalTerms::constant), values(terms, &NormalTerms::linear),
      squares(terms, &NormalTerms::square);
  const Vector odds = Vector::NullaryExpr(k, [&](auto c) { return std::log2(terms.shares[c] / terms.shares[0]); });
  std::vector<Lanes> classes(k * kBlock), squared(terms.curved ? kBlock * count : 0);
  ProfileSums sums{.sizes = Vector::Zero(k)};
  Vector ofComplete = sums.sizes;
  LogSum logLik;
  for (int first = 0; first < packs.count(); first += kBlock) {
    const int size = std::min(kBlock, packs.count() - first);
    const bool complete = std::ranges::all_of(std::span(&packs.complete[first], size), std::identity());
    const Lanes* answers = packs.valuesAt(first);
    for (int j = 0; terms.curved && j < size * count; ++j) squared[j] = answers[j] * answers[j];
    for (int c = terms.mild; c < k; ++c)
      std::fill_n(&classes[c * kBlock], size, broadcast(odds[c] + (complete && c > 0 ? presence.ofAll(c) : 0)));
    const auto eachFeature = [&](auto use) {
      use(values, answers);
      if (terms.curved) use(squares, squared.data());
      if (!complete) use(presence, packs.seenAt(first));
    };
    eachFeature([&](const Feature& feature, const Lanes* own) { feature.addTo(classes.data(), own, size); });
    normalise(classes.data(), k, &packs.weights[first], size, terms.mild, logLik);
    eachFeature([&](Feature& feature, const Lanes* own) { feature.tally(classes.data(), own, size); });
    for (int c = 0; c < k; ++c) {
      Lanes members{};
      for (const Lanes& posterior : std::span(&classes[c * kBlock], size)) members += posterior;
      sums.sizes[c] += sum(members);
      if (complete) ofComplete[c] += sum(members);
    }
  }
  sums.counts = presence.sums().rowwise() + ofComplete.transpose();
  sums.totals = values.sums();
  sums.squares = squares.sums();
  if (!terms.curved) sums.squares.col(0) = patterns.squares;

  // The first class's own log-density, which the gaps leave out.
  sums.logLik = logLik.total() + sums.sizes.sum() * std::log(terms.shares[0]);
  for (int j = 0; const auto [square, linear, constant] : terms.gaps.first(count)) {
    sums.logLik +=
        square * patterns.squares[j] + linear * sums.totals.row(j).sum() + constant * sums.counts.row(j).sum();
    ++j;
  }
  return sums;
}

}  // namespace trajlab::transition
