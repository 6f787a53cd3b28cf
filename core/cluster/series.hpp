#pragma once

#include <vector>

#include "core/panel/grid.hpp"

namespace trajlab::cluster {

// Series of any lengths, end to end.
class Series {
 public:
  void reserve(int points) { values_.reserve(points); }
  void add(Values series);

  int count() const { return static_cast<int>(first_.size()) - 1; }
  int points() const { return first_.back(); }
  int longest() const { return longest_; }
  double lowest() const { return lowest_; }
  double highest() const { return highest_; }
  int length(int i) const { return first_[i + 1] - first_[i]; }
  Values operator[](int i) const { return {values_.data() + first_[i], static_cast<std::size_t>(length(i))}; }

 private:
  std::vector<int> first_{0};
  std::vector<double> values_;
  int longest_ = 0;
  double lowest_ = kInfinity;
  double highest_ = -kInfinity;
};

struct Scaling {
  double mean;
  double sd;  // of the population; exactly 0 when the values differ only by rounding
};
Scaling scalingOf(Values values);

// Mean 0 and SD 1. A constant series becomes all zeros.
Vector zNormalised(Values values);

// The same course in `length` points, each point repeated equally often: at no distance under time warping.
Vector stretched(Values values, int length);

// Each series with every `factor` points averaged into one.
Series shrunk(const Series& series, int factor);

// How many series differ by more than rounding, counting no further than `most`.
int countDistinct(const Series& series, int most);

}  // namespace trajlab::cluster
