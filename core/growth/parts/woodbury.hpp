// With G the Gram matrix of [X y] weighted by R⁻¹, Z the first columns of X, V = R + Z LL' Z', I + L' G[z, z] L = CPC'
// (C unit triangular, P diagonal) and T = C⁻¹ L' G[z, :], Woodbury's identity gives
//
//     Q = G - T'P⁻¹T = [X y]' V⁻¹ [X y]        ln|V| = ln|R| + ln|P|
//
// for a pack of subjects, at no cost per visit.
#pragma once

#include <algorithm>

#include "core/growth/parts/part.hpp"
#include "core/parameters/linear_terms.hpp"

namespace trajlab {

// A number of random terms that the compiler knows, so that loops unroll; or, if negative, one given at run time.
template <int Known>
struct TermCount {
  static constexpr int kRoom = Known < 0 ? kMostRandomTerms : std::max(1, Known);
  int given;
  constexpr operator int() const { return Known < 0 ? given : Known; }
};

template <template <int> class Kind>
std::unique_ptr<Part> partWithTerms(const Layout& layout, const Outcome& outcome, const auto& data) {
  switch (outcome.randomTerms()) {
    case 0:
      return std::make_unique<Kind<0>>(layout, outcome, data);
    case 1:
      return std::make_unique<Kind<1>>(layout, outcome, data);
    case 2:
      return std::make_unique<Kind<2>>(layout, outcome, data);
    case 3:
      return std::make_unique<Kind<3>>(layout, outcome, data);
    default:
      return std::make_unique<Kind<-1>>(layout, outcome, data);
  }
}

template <int Terms>
class Woodbury {
 public:
  Woodbury(int terms, int width)
      : terms_(terms), width_(width), root_(terms * terms), projected_(terms * width), reduced_(triangular(width, 0)) {}

  // Returns -½ ln|P|. With `sameX`, only G's last row differs from that of the last call, and L does not.
  Lanes reduce(const Lanes* gram, bool sameX = false) {
    products = terms_ == 0 ? gram : reduced_.data();
    if (terms_ == 0) return Lanes{};
    if (!sameX) logTerm_ = -0.5 * log(factorise(gram));
    const Lanes* root = root_.data();
    Lanes *projected = projected_.data(), *reduced = reduced_.data();
    for (int width = width_, a = sameX ? width - 1 : 0; a < width; ++a) {
      Lanes column[kRoom];
      for (int i = 0; i < terms_; ++i) {
        column[i] = root[i * terms_] * gram[triangular(a, 0)];
        for (int j = 1; j < terms_; ++j) column[i] += root[i * terms_ + j] * gram[triangular(a, j)];
        projected[a * terms_ + i] = column[i] * reciprocals_[i];
      }
      for (int b = 0, entry = triangular(a, 0); b <= a; ++b, ++entry) {
        Lanes value = gram[entry];
        for (int i = 0; i < terms_; ++i) value -= column[i] * projected[b * terms_ + i];
        reduced[entry] = value;
      }
    }
    return logTerm_;
  }

  // The expected random effects LL' Z'V⁻¹r of the residuals r = [X y] contrast.
  void expect(const Lanes* contrast, Lanes* effects) const {
    std::fill_n(effects, static_cast<int>(terms_), Lanes{});
    for (int i = 0; i < terms_; ++i) {
      Lanes whitened{};
      for (int a = 0; a < width_; ++a) whitened += contrast[a] * projected_[a * terms_ + i];
      addMultiple(&root_[i * terms_], terms_, whitened, effects);
    }
  }

  // The same from s = Z'R⁻¹r; returns s'b. The factors keep digits that their product would lose to a tiny variance.
  Lanes solve(const Lanes* pulls, Lanes* effects) const {
    Lanes explained{};
    for (int i = 0; i < terms_; ++i) {
      const Lanes* root = &root_[i * terms_];
      Lanes whitened = root[0] * pulls[0];
      for (int j = 1; j < terms_; ++j) whitened += root[j] * pulls[j];
      const Lanes scaled = whitened * reciprocals_[i];
      explained += scaled * whitened;
      for (int j = 0; j < terms_; ++j) effects[j] = i == 0 ? scaled * root[j] : effects[j] + scaled * root[j];
    }
    return explained;
  }

  // Adds a multiple of their posterior covariance L (CPC')⁻¹ L' to a lower triangle.
  void addCovariance(Lanes multiple, Lanes* triangle) const {
    for (int i = 0; i < terms_; ++i) addOuterProduct(&root_[i * terms_], terms_, multiple * reciprocals_[i], triangle);
  }

  Matrix factor;                    // L
  const Lanes* products = nullptr;  // Q, a lower triangle

 private:
  static constexpr int kRoom = TermCount<Terms>::kRoom;

  // Fills C⁻¹L' and P⁻¹, and returns |P|.
  Lanes factorise(const Lanes* gram) {
    const double* l = factor.data();
    Lanes* root = root_.data();
    Lanes lower[kRoom][kRoom];  // C
    Lanes determinant = broadcast(1);
    for (int i = 0; i < terms_; ++i) {
      Lanes applied[kRoom];  // G[z, z] times column i of L
      for (int a = 0; a < terms_; ++a) {
        applied[a] = gram[triangular(a, 0)] * l[i * terms_];
        for (int b = 1; b < terms_; ++b) applied[a] += gram[triangular(a, b)] * l[i * terms_ + b];
      }
      Lanes scaled[kRoom];  // row i of CP
      for (int j = 0; j <= i; ++j) {
        scaled[j] = linearPredictor(applied, terms_, l + j * terms_);
        for (int a = 0; a < j; ++a) scaled[j] -= scaled[a] * lower[j][a];
        if (j < i) lower[i][j] = scaled[j] * reciprocals_[j];
      }
      const Lanes pivot = 1 + max(scaled[i], Lanes{});
      reciprocals_[i] = 1 / pivot;
      determinant *= pivot;
      for (int a = 0; a < terms_; ++a) {
        Lanes entry = broadcast(l[i * terms_ + a]);
        for (int j = 0; j < i; ++j) entry -= lower[i][j] * root[j * terms_ + a];
        root[i * terms_ + a] = entry;
      }
    }
    return determinant;
  }

  TermCount<Terms> terms_;
  int width_;
  LaneVector root_, projected_, reduced_;  // C⁻¹L', P⁻¹T and Q
  Lanes reciprocals_[kRoom], logTerm_;
};

}  // namespace trajlab
