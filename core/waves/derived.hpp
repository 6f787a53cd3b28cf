// Series that follow from fitted waves.
#pragma once

#include <boost/describe/enum.hpp>
#include <vector>

#include "core/panel/panel.hpp"

namespace trajlab::waves {

BOOST_DEFINE_ENUM_CLASS(Derived, transmissibility, share, fitted)

struct Wave {
  double size = 0;
  double rate = 0;
  double midpoint = 0;
};

struct Curve {
  std::vector<Wave> waves;
  std::vector<double> times;  // the ends of the series' bins
  double step = 0;
};

struct Derivation {
  Derived series = Derived::fitted;
  int earlier = 0;  // from 0
  int later = 0;
  double generationTime = 1;
};

// The outcomes are: ln(relative transmissibility); each wave's share of a step's cases; or the cases expected in a
// step. Where the series share a calendar, each also gets the others' times within its window, which fills missing
// steps.
Panel deriveSeries(const std::vector<Curve>& curves, const Derivation& derivation);

}  // namespace trajlab::waves
