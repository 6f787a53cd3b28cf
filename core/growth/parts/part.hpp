// One factor of the joint density of a subject and a class, such as the membership model or an outcome's visits.
#pragma once

#include <cstring>
#include <memory>

#include "core/growth/layout.hpp"

namespace trajlab {

enum class Purpose { gradient, emStep, description };

// Sums over subjects, kept lane by lane.
class Sums {
 public:
  explicit Sums(const Parameters& parameters);

  void clear(Purpose purpose);
  Moments moments() const;

  // A class's cells, by row.
  Lanes* gradient(int c) { return gradient_.data() + c * rows_; }
  Lanes* information(int c) { return information_.data() + c * informationRows_; }

  bool informed = false;  // whether the information is wanted too

 private:
  int k_, rows_, informationRows_;
  LaneVector gradient_, information_;
};

// What a part knows of a pack of subjects, given their class.
struct Particulars {
  Lanes effects[kMostRandomEffects] = {};  // expected random effects, outcome after outcome
  Lanes covariance[3] = {};                // their posterior one as a lower triangle, where they are integrated
  Lanes weight = broadcast(1);             // below 1 if heavy tails discount the subject
};

// Subjects come in packs of kLanes, in order. A part reads its parameters from the layout's blocks.
class Part {
 public:
  virtual ~Part() = default;

  // Follows the blocks' `prepare`.
  virtual void prepare(Purpose purpose) = 0;

  // Adds each class's log-density.
  virtual void addDensity(int pack, Lanes* logDensities) = 0;

  // Follows addDensity for the same pack, and packs follow each other until `finish`. The posteriors are multiplied by
  // the subjects' weights.
  virtual void accumulate(int pack, const Lanes* posteriors, Sums& sums) = 0;

  // Hands over whatever `accumulate` kept to itself.
  virtual void finish(Sums& /*sums*/) {}

  // In place of those two: adds each subject's own gradient to their lane.
  virtual void scores(int pack, const Lanes* posteriors, Sums& sums) {
    accumulate(pack, posteriors, sums);
    finish(sums);
  }

  // Follows addDensity.
  virtual void describe(int /*c*/, Particulars& /*particulars*/) const {}
};

// How finely integrals are taken.
struct Accuracy {
  std::optional<int> nodes;  // in each dimension; otherwise as many as the first values that the part meets need
  double tolerance = 1e-10;  // of the search for a mode
  bool filters = false;      // in place of nodes, where the family allows it
};

// A part's data, which is the same for any number of classes.
class PartData {
 public:
  virtual ~PartData() = default;

  // The part refers to this data and to the layout.
  virtual std::unique_ptr<Part> part(const Layout& layout, const Accuracy& accuracy) const = 0;
};

// For each pack, the first of the run of packs that begin with the same `count` values.
std::vector<int> runsOfPacks(int packs, int count, auto valuesOf) {
  std::vector<int> runs(packs);
  for (int pack = 1; pack < packs; ++pack)
    runs[pack] = std::memcmp(valuesOf(pack), valuesOf(pack - 1), count * sizeof(Lanes)) == 0 ? runs[pack - 1] : pack;
  return runs;
}

// Refuses what would not fit in memory: "too-large" (megabytes).
LaneVector lanesWithinLimit(double count);

}  // namespace trajlab
