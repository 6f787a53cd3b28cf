// How the states show in the indicators of one family. Indicators are independent given the state and the random
// intercept, which is integrated over a grid of nodes; without one, there is a single node at zero.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/transition/metric.hpp"
#include "core/transition/patterns.hpp"

namespace trajlab::transition {

// Sufficient statistics, or anything in proportion to them. A blend of two is again one.
struct Statistics {
  Matrix cells;     // a column for each state, occasion after occasion
  Vector loadings;  // by indicator, on the standardised scale; zero without a random intercept
};

// `theta` points at this family's own parameters: those of each occasion, and then the loadings.
class Measurement {
 public:
  virtual ~Measurement() = default;

  virtual int parameters() const = 0;

  // The M step.
  virtual void maximise(const Statistics& statistics, double* theta) const = 0;

  // Sets its own indicators' statistics to those expected of one answer in each state: `maximise` gives θ back.
  virtual void expected(const double* theta, Statistics& statistics) const = 0;

  // The most that one wave can tell about the random intercept.
  virtual double interceptInformation(const double* theta) const = 0;

  // `counts` are the visits in each column of the statistics, and `first` is the place of these parameters in θ.
  virtual void addTo(CountMetric& metric, const double* theta, int first, const Vector& counts) const = 0;

  virtual bool collapsed(const double* /*theta*/) const { return false; }

  // A pass begins with these two. With `apart`, each lane keeps its own tallies, for one pack's scores.
  virtual void prepare(const Patterns& patterns, const double* theta, const Vector& nodes) = 0;
  virtual void clear(bool apart) = 0;

  // Wave after wave, each state's density. The first family sets them, and the second multiplies them. They may be
  // divided by a factor for each subject, whose logarithm is returned.
  virtual Lanes densities(const Packs& packs, int pack, int node, Lanes* densities) = 0;

  virtual void tally(const Packs& packs, int pack, int node, const Lanes* posteriors) = 0;

  // In place of those two for all packs, where this family alone measures plain classes, if it has a quicker way.
  // Returns the log-likelihood, and sets ∂l/∂share.
  virtual std::optional<double> mix(const Patterns& /*patterns*/, std::span<const double> /*shares*/,
                                    Lanes* /*slopes*/) {
    return std::nullopt;
  }

  // A pass ends with one of these two. The lanes of the gradient add up to the whole.
  virtual void gradient(const double* theta, Lanes* gradient) = 0;
  virtual void count(const double* theta, Statistics& statistics) = 0;
};

std::unique_ptr<Measurement> categoricalMeasurement(const Spec& spec, int k);
std::unique_ptr<Measurement> normalMeasurement(const Spec& spec, int k);

}  // namespace trajlab::transition
