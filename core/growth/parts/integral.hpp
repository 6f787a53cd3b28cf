// One class's likelihood of a pack of subjects, integrated over standard normal u by adaptive Gauss-Hermite quadrature:
//
//     h(u) = Σ f(η₀ + λ'u) - u'u / 2        l = ln Σⱼ wⱼ exp h(û + S xⱼ) + ln|S|
//
// where f is a visit's log-density, λ = L'z, û is the mode of h, and SS' = -h''(û)⁻¹. The gradient is that of this very
// sum, with û and S moving too, so that the optimiser can trust it however few the nodes are.
#pragma once

#include <algorithm>
#include <array>

#include "core/family/visit_family.hpp"
#include "core/numeric/hermite.hpp"

namespace trajlab {

template <int Terms>
class Integral {
 public:
  using Effects = std::array<Lanes, Terms>;

  struct Visit {
    Lanes present;
    Lanes fixed;      // η₀
    Effects loading;  // λ
    // `adapt` fills these:
    Lanes atMode;      // η at û
    Effects whitened;  // S'λ
    Lanes curvature;   // -f'' there
  };

  // What `differentiate` gives for each visit: ∂l/∂η₀, ∂l/∂λ and the slopes in the family's inputs.
  struct Slopes {
    Lanes fixed;
    Effects loading;
    Lanes inputs[kInputs];
  };

  // The family has loaded the same visits. `mode` is the first guess at û, and is left at û.
  void adapt(const VisitFamily& family, std::span<Visit> visits, Effects& mode, double tolerance) {
    family_ = &family;
    visits_ = visits;
    etas_.resize(std::max(etas_.size(), visits.size()));
    bends_.resize(std::max(bends_.size(), visits.size()));
    expansions_.resize(bends_.size());
    findMode(mode, tolerance);
    mode_ = mode;

    for (int v = 0; Visit& visit : visits) etas_[v++] = visit.atMode = visit.fixed + dot(visit.loading, mode);
    family.expansions(count(), etas_.data(), expansions_.data());
    setScale([&](int v) { return visits[v].curvature = -expansions_[v].byEta.slope; });
    for (Visit& visit : visits) visit.whitened = transposedTimes(visit.loading);
  }

  // Returns l. `differentiate` may follow only if the densities are `kept`.
  Lanes integrate(const HermiteRule& rule, bool kept) {
    const int nodes = static_cast<int>(rule.logWeights.size());
    const double* x = nodes_ = rule.nodes.data();
    weights_.resize(nodes);
    meanNode_ = {};
    // Laplace's approximation has its one node at the mode, where the densities are known.
    if (nodes == 1) {
      Lanes value = logDeterminant_ - 0.5 * dot(mode_, mode_);
      for (int v = 0; v < count(); ++v) value += visits_[v].present * expansions_[v].at.log;
      weights_[0] = broadcast(1);
      return value;
    }
    etas_.resize(std::max<std::size_t>(etas_.size(), nodes));
    densities_.resize(std::max(densities_.size(), (kept ? visits_.size() : 1) * nodes));
    for (int j = 0; j < nodes; ++j) {
      const Effects u = nodeAt(x + j * Terms);
      weights_[j] = rule.logWeights[j] - dot(u, u) / 2;
    }
    for (int v = 0; v < count(); ++v) {
      const Visit& visit = visits_[v];
      for (int j = 0; j < nodes; ++j)
        etas_[j] = visit.atMode + linearPredictor(visit.whitened.data(), Terms, x + j * Terms);
      Density* densities = &densities_[kept ? v * nodes : 0];
      family_->densities(v, 1, etas_.data(), nodes, densities);
      for (int j = 0; j < nodes; ++j) weights_[j] += visit.present * densities[j].log;
    }
    const Lanes logSum = softmax(weights_.data(), nodes);
    for (int j = 0; j < nodes; ++j)
      for (int a = 0; a < Terms; ++a) meanNode_[a] += weights_[j] * x[j * Terms + a];
    return logSum + logDeterminant_;
  }

  // E u
  Effects expected() const {
    Effects mean = times(meanNode_);
    for (int a = 0; a < Terms; ++a) mean[a] += mode_[a];
    return mean;
  }

  // Adds Cov Lu to a lower triangle.
  void addCovariance(const Matrix& factor, Lanes* triangle) const {
    const Effects mean = expected();
    for (int j = 0; j < std::ssize(weights_); ++j) {
      const Effects u = nodeAt(nodes_ + j * Terms);
      Effects away{};
      for (int a = 0; a < Terms; ++a)
        for (int b = 0; b < Terms; ++b) away[a] += factor(a, b) * (u[b] - mean[b]);
      addOuterProduct(away.data(), Terms, weights_[j], triangle);
    }
  }

  void differentiate(const HermiteRule& rule, Slopes* slopes) const {
    for (int v = 0; v < count(); ++v) averageSlopes(rule, v, slopes[v]);

    // With m = E f' and n = E f'x for each visit, l moves with û by g and with S by K, both in the units of x.
    const Effects centre = transposedTimes(mode_);
    const Effects pull = transposedTimes(expected());
    Effects byMode;
    Effects byScale[Terms];
    for (int a = 0; a < Terms; ++a) {
      byMode[a] = -pull[a];
      for (int b = 0; b < Terms; ++b) byScale[b][a] = (a == b) - centre[a] * meanNode_[b];
    }
    for (int j = 0; j < rule.logWeights.size(); ++j) {
      Effects spread = transposedTimes(times(constant(&rule.nodes(0, j))));
      for (int b = 0; b < Terms; ++b)
        for (int a = 0; a <= b; ++a) byScale[b][a] -= weights_[j] * rule.nodes(b, j) * spread[a];
    }
    for (int v = 0; v < count(); ++v)
      for (int b = 0; b < Terms; ++b) {
        byMode[b] += slopes[v].fixed * visits_[v].whitened[b];
        for (int a = 0; a <= b; ++a) byScale[b][a] += visits_[v].whitened[a] * slopes[v].loading[b];
      }
    // S is triangular, so that only one half of K counts.
    for (int b = 0; b < Terms; ++b)
      for (int a = 0; a < b; ++a) byScale[a][b] = byScale[b][a];

    // S moves with each visit's curvature, which moves with its η and so with û.
    const auto turned = [&](int v) {
      Effects product;
      for (int a = 0; a < Terms; ++a) product[a] = dot(byScale[a], visits_[v].whitened);
      return product;
    };
    for (int v = 0; v < count(); ++v) {
      const Lanes byCurvature = -dot(turned(v), visits_[v].whitened) / 2;
      const Lanes byEta = byCurvature * expansions_[v].byEta.curvature;
      slopes[v].fixed += byEta;
      addMultiple(visits_[v].whitened.data(), Terms, byEta, byMode.data());
      for (int i = 0; i < family_->inputs(); ++i)
        slopes[v].inputs[i] += byCurvature * expansions_[v].byInputs[i].curvature;
    }

    // û moves so as to keep h'(û) = 0.
    for (int v = 0; v < count(); ++v) {
      Slopes& own = slopes[v];
      const Lanes reach = dot(visits_[v].whitened, byMode), curvature = visits_[v].curvature;
      own.fixed -= reach * curvature;
      addMultiple(turned(v).data(), Terms, -curvature, own.loading.data());
      addMultiple(byMode.data(), Terms, expansions_[v].at.slope, own.loading.data());
      own.loading = times(own.loading);
      addMultiple(mode_.data(), Terms, own.fixed, own.loading.data());
      for (int i = 0; i < family_->inputs(); ++i) own.inputs[i] += reach * expansions_[v].byInputs[i].slope;
    }
  }

 private:
  int count() const { return static_cast<int>(visits_.size()); }

  static Lanes dot(const Effects& a, const Effects& b) {
    Lanes sum = a[0] * b[0];
    for (int i = 1; i < Terms; ++i) sum += a[i] * b[i];
    return sum;
  }

  static Effects constant(const double* x) {
    Effects lanes;
    for (int a = 0; a < Terms; ++a) lanes[a] = broadcast(x[a]);
    return lanes;
  }

  // S x and S'x. S is upper triangular.
  Effects times(const Effects& x) const {
    Effects product{};
    for (int a = 0; a < Terms; ++a)
      for (int b = a; b < Terms; ++b) product[a] += scale_[a][b] * x[b];
    return product;
  }

  Effects transposedTimes(const Effects& x) const {
    Effects product{};
    for (int a = 0; a < Terms; ++a)
      for (int b = a; b < Terms; ++b) product[b] += scale_[a][b] * x[a];
    return product;
  }

  Effects nodeAt(const double* x) const {
    Effects u = times(constant(x));
    for (int a = 0; a < Terms; ++a) u[a] += mode_[a];
    return u;
  }

  // S = C'⁻¹, where CC' = I + Σ curvature λλ'. Only extra zeros can make a pivot less than 1.
  void setScale(const auto& curvatureOf, bool withDeterminant = true) {
    Lanes h[triangular(Terms, 0)] = {};
    for (int v = 0; v < count(); ++v) addOuterProduct(visits_[v].loading.data(), Terms, curvatureOf(v), h);
    Lanes determinant = scale_[0][0] = 1 / sqrt(max(1 + h[0], broadcast(0.25)));
    if constexpr (Terms == 2) {
      const Lanes lower = h[1] * scale_[0][0];
      scale_[1][1] = 1 / sqrt(max(1 + h[2] - lower * lower, broadcast(0.25)));
      scale_[0][1] = -lower * scale_[0][0] * scale_[1][1];
      determinant *= scale_[1][1];
    }
    if (withDeterminant) logDeterminant_ = log(determinant);
  }

  // Newton's method. A step moves no η by more than 3, and is halved if it ends well past the top.
  void findMode(Effects& u, double tolerance) {
    constexpr int kMostSteps = 60;
    for (Lanes& effect : u) effect = abs(effect) < 100 ? effect : Lanes{};
    Effects last{}, lastSlope{};  // the last step, and h' where it began
    for (int round = 0; round < kMostSteps; ++round) {
      for (int v = 0; v < count(); ++v) etas_[v] = visits_[v].fixed + dot(visits_[v].loading, u);
      family_->bends(count(), etas_.data(), bends_.data());
      Effects slope;
      for (int a = 0; a < Terms; ++a) slope[a] = -u[a];
      for (int v = 0; v < count(); ++v) addMultiple(visits_[v].loading.data(), Terms, bends_[v].slope, slope.data());
      setScale([&](int v) { return bends_[v].curvature; }, false);
      const Effects whitened = transposedTimes(slope), step = times(whitened);
      Lanes longest = broadcast(3);
      for (const Visit& visit : visits_) longest = max(longest, abs(dot(visit.loading, step)));

      const auto past = dot(slope, last) < -0.5 * dot(lastSlope, last) - 1e-16;
      const Lanes length = 3 / longest;
      for (int a = 0; a < Terms; ++a) {
        last[a] = past ? 0.5 * last[a] : length * step[a];
        lastSlope[a] = past ? lastSlope[a] : slope[a];
        u[a] += past ? -last[a] : last[a];
      }
      if (!any(past | (dot(whitened, whitened) > tolerance))) return;
    }
  }

  // The posterior means of f', of f'x and of the slopes in the inputs.
  void averageSlopes(const HermiteRule& rule, int v, Slopes& slopes) const {
    const int nodes = static_cast<int>(weights_.size());
    const Density* densities = nodes == 1 ? &expansions_[v].at : &densities_[v * nodes];
    const double* x = rule.nodes.data();
    Lanes mean{};
    Effects moments{};
    for (int j = 0; j < nodes; ++j) {
      const Lanes weighted = weights_[j] * densities[j].slope;
      mean += weighted;
      for (int a = 0; a < Terms; ++a) moments[a] += weighted * x[j * Terms + a];
    }
    slopes.fixed = mean;
    slopes.loading = moments;
    for (int i = 0; i < family_->inputs(); ++i) {
      mean = Lanes{};
      for (int j = 0; j < nodes; ++j) mean += weights_[j] * densities[j].inputSlopes[i];
      slopes.inputs[i] = mean;
    }
  }

  static_assert(Terms == 1 || Terms == 2);

  const VisitFamily* family_ = nullptr;
  std::span<Visit> visits_;
  const double* nodes_ = nullptr;  // of the last rule
  Effects mode_, meanNode_;        // û and E x
  Lanes scale_[Terms][Terms];
  Lanes logDeterminant_;
  LaneVector etas_, weights_;
  std::vector<Bend> bends_;            // by visit
  std::vector<Expansion> expansions_;  // by visit, at the mode
  std::vector<Density> densities_;     // by visit and then by node
};

}  // namespace trajlab
