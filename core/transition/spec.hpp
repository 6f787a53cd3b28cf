// A model of latent transitions. With one wave it is a model of latent classes or profiles.
#pragma once

#include <vector>

#include "core/numeric/standardiser.hpp"

namespace trajlab::transition {

struct Indicator {
  int categories = 0;  // 0 for a normal indicator
  double centre = 0;   // a normal indicator is fitted as (y - centre) / scale
  double scale = 1;

  // Its sufficient statistics: a count for each category; or the count, the sum and the sum of squares.
  int cells() const { return categories > 0 ? categories : 3; }
};

// An indicator's number, and the place of its cells among all indicators'.
struct Item {
  int indicator, first, size;
};

struct Spec {
  std::vector<double> waves;  // rising; a visit at any other time is passed over
  std::vector<Indicator> indicators;
  std::vector<Standardiser> predictors;
  bool sharedTransitions = false;
  bool varianceByState = false;
  bool moverStayer = false;
  bool randomIntercept = false;  // for binary and normal indicators
  bool measuredByWave = false;

  int waveCount() const { return static_cast<int>(waves.size()); }
  int indicatorCount() const { return static_cast<int>(indicators.size()); }
  // One wave, whose classes nothing predicts and nothing blurs.
  bool plainClasses() const {
    return waveCount() == 1 && matrices() == 0 && terms() == 0 && !moverStayer && !randomIntercept;
  }
  int terms() const { return static_cast<int>(predictors.size()); }
  int matrices() const { return sharedTransitions ? 1 : waveCount() - 1; }
  int matrixOf(int step) const { return sharedTransitions ? 0 : step; }

  // The indicators have one set of parameters for each occasion.
  int occasions() const { return measuredByWave ? waveCount() : 1; }
  int occasionOf(int wave) const { return measuredByWave ? wave : 0; }

  int cells() const {
    int total = 0;
    for (const Indicator& indicator : indicators) total += indicator.cells();
    return total;
  }

  std::vector<Item> items() const {
    std::vector<Item> all;
    for (int j = 0, first = 0; j < indicatorCount(); first += indicators[j++].cells())
      all.push_back({.indicator = j, .first = first, .size = indicators[j].cells()});
    return all;
  }

  std::vector<Item> itemsThatAre(bool categorical) const {
    std::vector<Item> some = items();
    std::erase_if(some, [&](const Item& item) { return (indicators[item.indicator].categories > 0) != categorical; });
    return some;
  }
};

}  // namespace trajlab::transition
