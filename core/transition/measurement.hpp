// How the states show in the indicators, which is the same at every wave.
#pragma once

#include <memory>

#include "core/numeric/random.hpp"
#include "core/panel/panel.hpp"
#include "core/transition/simplex.hpp"
#include "core/transition/spec.hpp"

namespace trajlab::transition {

// A response is what one subject answered at one wave; response 0 is no answer at all. Each state's sufficient
// statistics fill `cells`. `theta` points at this part's own parameters.
class Measurement {
 public:
  virtual ~Measurement() = default;

  virtual int parameters(int k) const = 0;

  // Fills `table`, which has a row for each response and a column for each state. A row of densities may be divided by
  // a factor, whose logarithm goes into `logFactors`.
  virtual void densities(const double* theta, Matrix& table, Vector& logFactors) const = 0;

  // The statistics of responses weighted by state, a column for each. It may spoil the weights.
  virtual void tally(Matrix& weights, Columns statistics) const = 0;

  // Adds one response's statistics, with a weight for each state, to a row that holds state after state.
  virtual void add(int response, const Vector& weights, Columns statistics, int row) const = 0;

  // From rows of statistics as `add` lays them out.
  virtual void gradient(const double* theta, const ConstColumns& statistics, Columns gradient) const = 0;

  // The M step, from a column of statistics for each state.
  virtual void maximise(const ConstColumns& statistics, double* theta) const = 0;

  // The statistics expected of one response in each state: `maximise` gives θ back.
  virtual Matrix expected(const double* theta, int k) const = 0;

  // A column for each state: the probability of each category of each indicator, or the means and then the variances.
  virtual Matrix profiles(const double* theta, int k) const = 0;

  // From a state's profile: an indicator's mean, counting categories as 0, 1, ...; and a random value of it.
  virtual double mean(const double* profile, int indicator) const = 0;
  virtual double draw(const double* profile, int indicator, Random& random) const = 0;

  virtual bool collapsed(const double* /*theta*/, int /*k*/) const { return false; }

  int cells = 0;
  int responses = 1;
  std::vector<int> responseOf;  // by visit
};

std::unique_ptr<Measurement> categoricalMeasurement(const Panel& panel, const Spec& spec);
std::unique_ptr<Measurement> normalMeasurement(const Panel& panel, const Spec& spec);

}  // namespace trajlab::transition
