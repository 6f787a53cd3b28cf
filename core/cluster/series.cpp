#include "core/cluster/series.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace trajlab::cluster {
namespace {

constexpr double kRounding = 1e-13;

bool alike(Values a, Values b) {
  if (a.size() != b.size()) return false;
  const double largest = vectorOf(a).cwiseAbs().maxCoeff();
  return (vectorOf(a) - vectorOf(b)).cwiseAbs().maxCoeff() <= kRounding * largest;
}

}  // namespace

void Series::add(Values series) {
  values_.insert(values_.end(), series.begin(), series.end());
  first_.push_back(static_cast<int>(values_.size()));
  longest_ = std::max(longest_, static_cast<int>(series.size()));
  lowest_ = std::min(lowest_, vectorOf(series).minCoeff());
  highest_ = std::max(highest_, vectorOf(series).maxCoeff());
}

Scaling scalingOf(Values values) {
  const auto x = vectorOf(values).array();
  const double mean = x[0] + (x - x[0]).mean();
  const double sd = std::sqrt((x - mean).square().mean());
  return {.mean = mean, .sd = sd > kRounding * std::abs(mean) ? sd : 0};
}

Vector zNormalised(Values values) {
  const auto [mean, sd] = scalingOf(values);
  if (sd == 0) return Vector::Zero(std::ssize(values));
  return (vectorOf(values).array() - mean) / sd;
}

Vector stretched(Values values, int length) {
  if (std::ssize(values) == length) return vectorOf(values);
  Vector result(length);
  for (int i = 0; i < length; ++i) result[i] = values[std::int64_t{i} * values.size() / length];
  return result;
}

Series shrunk(const Series& series, int factor) {
  Series result;
  for (int i = 0; i < series.count(); ++i) {
    const Values x = series[i];
    std::vector<double> means;
    for (int from = 0; from < std::ssize(x); from += factor)
      means.push_back(meanOf(x.subspan(from, std::min<int>(factor, x.size() - from))));
    result.add(means);
  }
  return result;
}

int countDistinct(const Series& series, int most) {
  std::vector<Values> seen;
  for (int i = 0; i < series.count() && std::ssize(seen) < most; ++i)
    if (std::ranges::none_of(seen, [&](Values other) { return alike(series[i], other); })) seen.push_back(series[i]);
  return static_cast<int>(seen.size());
}

}  // namespace trajlab::cluster
