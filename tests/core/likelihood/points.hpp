// The plainest problem for the driver: points from a mixture of unit normals with equal shares. θ holds the means.
#pragma once

#include <cmath>
#include <utility>

#include "core/likelihood/model.hpp"

namespace trajlab {

class PointModel final : public Model {
 public:
  PointModel(Vector points, int k, int& passes) : points_(std::move(points)), k_(k), passes_(passes) {}

  int subjects() const override { return static_cast<int>(points_.size()); }
  int parameters() const override { return k_; }
  bool collapsed(const Vector&) override { return false; }

  double logLik(const Vector& theta, Vector& gradient) override {
    gradient = scores(theta, 0, subjects()).colwise().sum();
    return logLik_;
  }

  double improve(Vector& theta) override {
    Vector gradient;
    logLik(theta, gradient);
    theta.array() += gradient.array() / (sizes_.array() + 1e-9);
    return logLik_;
  }

  Matrix scores(const Vector& theta, int first, int count) override {
    ++passes_;
    Matrix scores(count, k_);
    std::vector<double> densities(k_);
    sizes_.setZero(k_);
    logLik_ = 0;
    for (int i = 0; i < count; ++i) {
      const double y = points_.data()[first + i];
      const double* mean = theta.data();
      double total = 0;
      for (int c = 0; c < k_; ++c) total += densities[c] = std::exp(-(y - mean[c]) * (y - mean[c]) / 2);
      for (int c = 0; c < k_; ++c) {
        scores.data()[c * count + i] = densities[c] / total * (y - mean[c]);
        sizes_.data()[c] += densities[c] / total;
      }
      logLik_ += std::log(total / k_);
    }
    return scores;
  }

  Vector start(Random& random, int) override {
    return Vector::NullaryExpr(k_, [&] { return points_[random.below(subjects())]; });
  }

  Vector startFrom(const Solution& known, Random& random, int index) override {
    Vector theta = start(random, index);
    theta.head(k_ - 1) = known.vector().tail(k_ - 1);
    return theta;
  }

  // Exact only from one class, since the shares are equal.
  Vector duplicate(const Solution& smaller) override { return Vector::Constant(k_, smaller.theta[0]); }

 private:
  Vector points_;
  int k_;
  int& passes_;
  Vector sizes_;
  double logLik_ = 0;
};

class Points final : public Problem {
 public:
  Points(const std::vector<double>& means, int count, Random random) : points(count) {
    for (int i = 0; i < count; ++i) points[i] = means[i % means.size()] + random.normal();
  }

  int subjects() const override { return static_cast<int>(points.size()); }
  int predictors() const override { return predicting; }
  bool costly() const override { return dear; }

  std::unique_ptr<Model> model(const Structure& structure) const override {
    return std::make_unique<PointModel>(points, structure.k, passes);
  }

  int shares() const override { return divided; }

  std::unique_ptr<Model> modelOfShare(const Structure& structure, Share share) const override {
    const int each = subjects() / share.of;
    return std::make_unique<PointModel>(points.segment(share.index * each, each), structure.k, passes);
  }

  std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const override {
    return std::make_unique<Points>(truth.theta, subjects(), random);
  }

  Vector points;
  bool dear = false;
  int divided = 1, predicting = 0;
  mutable int passes = 0;

 private:
  // The coarse stand-in has its points rounded.
  std::unique_ptr<Problem> drawSample(int size, Random& random) const override {
    auto sample = std::make_unique<Points>(std::vector{0.0}, size, random);
    sample->points = points(random.sample(subjects(), size)).array().round();
    return sample;
  }
};

}  // namespace trajlab
