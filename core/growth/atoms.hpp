#pragma once

#include "core/growth/part.hpp"

namespace trajlab {

// The visits of a block of subjects, with those that share time, covariates and outcome merged into one atom.
// Counts on shared waves make few atoms, so the costly functions are computed rarely. Of a censored outcome,
// only the visits at a bound are here.
struct AtomBlock {
  static constexpr int kSubjects = 1024;

  int packs = 0;             // of atoms
  int zeroPacks = 0;         // the first so many hold all the zeros
  LaneVector design;         // by pack and then by column: the mean's, then the zero-inflation logit's
  LaneVector outcome;        // standardised
  LaneVector marks;          // -ln y! for a count; for a censored outcome, -1 and 1 at the bounds
  std::vector<int> stratum;  // of each atom
  std::vector<int> first;    // subject i of the block has the visits from first[i] up to first[i + 1]
  std::vector<int> atomOf;   // each visit
};

std::vector<AtomBlock> mergeVisits(const Panel& panel, const Design& design, int outcome);

}  // namespace trajlab
