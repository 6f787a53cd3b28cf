// The contract between a likelihood model and the driver that searches, polishes and tests it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "core/numeric/random.hpp"
#include "core/numeric/types.hpp"
#include "core/panel/survey.hpp"

namespace trajlab {

// Which of a problem's models: the number of classes and, where they differ by class, the degrees.
struct Structure {
  int k = 1;
  std::vector<int> degrees;
};

struct Solution {
  int k = 1;
  std::vector<int> degrees;
  std::vector<double> theta;

  Structure structure() const { return {.k = k, .degrees = degrees}; }
  Vector vector() const { return Eigen::Map<const Vector>(theta.data(), static_cast<int>(theta.size())); }
};

inline Solution solutionOf(const Structure& structure, const Vector& theta) {
  return {.k = structure.k, .degrees = structure.degrees, .theta = {theta.begin(), theta.end()}};
}

struct Slope {
  double logLik = -kInfinity;
  Vector gradient;
};

// One of several runs of subjects, which together are all.
struct Share {
  int index = 0, of = 1;
};

// A likelihood in unconstrained parameters θ, scaled so that a change of 1 in any of them is large.
class Model {
 public:
  virtual ~Model() = default;

  virtual int subjects() const = 0;
  virtual int parameters() const = 0;

  // The full log-likelihood, constants included. Under a survey it is Σ wᵢ lᵢ.
  virtual double logLik(const Vector& theta, Vector& gradient) = 0;

  Slope slopeAt(const Vector& theta) {
    Slope slope;
    slope.logLik = logLik(theta, slope.gradient);
    return slope;
  }

  // Moves θ by one EM step, and returns the log-likelihood before the move.
  virtual double improve(Vector& theta) = 0;

  // Multiplies by the inverse of the complete data's information, at the θ of the last call of logLik. That turns the
  // gradient into about an EM step. An ascent on a model that has it needs no matrix.
  using Metric = std::function<Vector(const Vector&)>;
  virtual Metric metric() const { return {}; }

  // The gradients of `count` subjects' own wᵢ lᵢ, one a row, in the order of Problem::seating. `first` is a multiple of
  // kScoreBlock.
  virtual Matrix scores(const Vector& theta, int first, int count) = 0;
  static constexpr int kScoreBlock = 256;

  // A start of the kind that `index` picks.
  virtual Vector start(Random& random, int index) = 0;

  // A start near a solution with one class fewer, or with as many.
  virtual Vector startFrom(const Solution& known, Random& random, int index) = 0;

  // A solution with one class fewer, with one of its classes halved: the same likelihood.
  virtual Vector duplicate(const Solution& smaller) = 0;

  // Whether only a variance's floor keeps the likelihood finite here.
  virtual bool collapsed(const Vector& theta) = 0;

  // Whether it has collapsed onto so few subjects that any proper solution is better.
  virtual bool spurious(const Vector& theta) { return collapsed(theta); }

  // Where classes have degrees: the place in θ of each one's top term, in the order of Structure::degrees.
  virtual std::vector<int> topTerms() const { return {}; }
};

// Data, and the models that can be fitted to it. θ means the same in a problem and in those made from it.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual int subjects() const = 0;

  // Those whom a pass visits, where subjects with the same data cost no more than one.
  virtual int distinctSubjects() const { return subjects(); }

  // The panel's subject in each row of a model's scores.
  virtual Indices seating() const { return Indices::LinSpaced(subjects(), 0, subjects() - 1); }

  // In the panel's order; null for a simple random sample.
  virtual const Survey* survey() const { return nullptr; }

  // How many terms predict a subject's class.
  virtual int predictors() const { return 0; }

  // Whether a pass costs far more than on a sample of as many subjects. Starts then race on samples at any size.
  virtual bool costly() const { return false; }

  // Into how many jobs a pass is worth dividing, and the model that passes over just one of those shares.
  virtual int shares() const { return 1; }
  virtual std::unique_ptr<Model> modelOfShare(const Structure& structure, Share /*share*/) const {
    return model(structure);
  }

  // The model refers to this problem, and must not outlive it.
  virtual std::unique_ptr<Model> model(const Structure& structure) const = 0;

  // New outcomes drawn from a solution, with the same times, gaps and covariates.
  virtual std::unique_ptr<Problem> simulate(const Solution& truth, Random& random) const = 0;

  // A stand-in of about `size` subjects, which is kept for later calls.
  const Problem& sample(int size, int seed, int index) const {
    auto& kept = samples_[{size, seed, index}];
    if (!kept) {
      Random random{seed, -size, index};
      kept = drawSample(size, random);
    }
    return *kept;
  }

 protected:
  virtual std::unique_ptr<Problem> drawSample(int size, Random& random) const = 0;

 private:
  mutable std::map<std::tuple<int, int, int>, std::unique_ptr<Problem>> samples_;
};

}  // namespace trajlab
