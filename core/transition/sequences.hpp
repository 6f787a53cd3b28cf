#pragma once

#include <vector>

#include "core/numeric/lanes.hpp"

namespace trajlab::transition {

// Subjects' responses, wave after wave, in packs of kLanes. Those who only fill up the last pack weigh nothing.
class Sequences {
 public:
  Sequences(int count, int waves);

  int packs() const { return static_cast<int>(weights_.size()); }
  const int* pack(int pack) const { return &responses_[pack * waves_ * kLanes]; }
  Lanes weights(int pack) const { return weights_[pack]; }

  int& at(int subject, int wave) { return responses_[place(subject, wave)]; }
  int at(int subject, int wave) const { return responses_[place(subject, wave)]; }

  // Identical sequences as one, weighted by their number.
  Sequences merged() const;

 private:
  int place(int subject, int wave) const { return (subject / kLanes * waves_ + wave) * kLanes + subject % kLanes; }

  int count_;
  int waves_;
  std::vector<int> responses_;
  std::vector<Lanes> weights_;
};

}  // namespace trajlab::transition
