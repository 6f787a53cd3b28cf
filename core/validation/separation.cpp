#include "core/validation/separation.hpp"

#include <algorithm>
#include <cmath>

#include "core/cluster/indices.hpp"
#include "core/cluster/sample.hpp"
#include "core/panel/grid.hpp"

namespace trajlab::validation {
namespace {

constexpr int kMostPoints = 1000;
constexpr int kLeastSample = 100;
constexpr int kMostSample = 2000;
constexpr double kMostWork = 4e8;  // coordinates × subjects²

// A column for each subject. One who never has the outcome gets the others' mean.
Matrix onGrid(const Panel& panel, const Vector& outcome, Values grid) {
  Matrix series(grid.size(), panel.subjects());
  Vector total = Vector::Zero(series.rows());
  std::vector<int> lacking;
  for (int i = 0; i < panel.subjects(); ++i) {
    std::vector<double> times, values;
    for (int visit = panel.first[i], repeats = 0; visit < panel.first[i + 1]; ++visit) {
      if (std::isnan(outcome[visit])) continue;
      if (times.empty() || times.back() < panel.time[visit]) {
        times.push_back(panel.time[visit]);
        values.push_back(repeats = 0);
      }
      values.back() += (outcome[visit] - values.back()) / ++repeats;
    }
    if (times.empty())
      lacking.push_back(i);
    else
      total += series.col(i) = interpolate(times, values, grid);
  }
  for (const int i : lacking) series.col(i) = total / std::max<double>(1, panel.subjects() - std::ssize(lacking));
  return series;
}

// Measurements are divided by their SD, and each category is an indicator, so that outcomes weigh alike.
Matrix coordinatesOf(const Panel& panel, const std::vector<int>& categories, Values grid, int width) {
  Matrix coordinates(width, panel.subjects());
  const auto points = std::ssize(grid);
  for (int j = 0, row = 0; const Vector& outcome : panel.outcomes) {
    for (int category = 0; category < std::max(1, categories[j]); ++category, row += points) {
      const auto indicator = [&](double y) { return std::isnan(y) ? y : static_cast<double>(y == category); };
      auto block = coordinates.middleRows(row, points);
      block = onGrid(panel, categories[j] > 0 ? Vector(outcome.unaryExpr(indicator)) : outcome, grid);
      const double sd = std::sqrt((block.array() - block.mean()).square().mean());
      if (categories[j] == 0 && sd > 0) block /= sd;
    }
    ++j;
  }
  return coordinates;
}

Figure dunn(const Vector& pairs, const Indices& labels) {
  double between = kInfinity, within = 0;
  for (int i = 0, pair = 0; i < labels.size(); ++i)
    for (int j = 0; j < i; ++j, ++pair) {
      if (labels[i] == labels[j])
        within = std::max(within, pairs[pair]);
      else
        between = std::min(between, pairs[pair]);
    }
  return between / within;
}

}  // namespace

std::vector<Separation> separationOf(const Panel& panel, const std::vector<int>& categories,
                                     const std::vector<Indices>& classifications, int seed) {
  std::vector<int> labelled;
  for (int i = 0; i < panel.subjects(); ++i)
    if (std::ranges::all_of(classifications, [&](const Indices& labels) { return labels[i] > 0; }))
      labelled.push_back(i);
  if (labelled.empty()) return std::vector<Separation>(classifications.size());

  const std::vector<double> times = commonGrid(panel).times;
  std::vector<double> grid;
  for (std::size_t at = 0; at < times.size(); at += (times.size() - 1) / kMostPoints + 1) grid.push_back(times[at]);
  int width = 0;
  for (const int count : categories) width += std::max(1, count) * static_cast<int>(grid.size());
  const int total = static_cast<int>(labelled.size());
  const int size =
      std::min(total, std::clamp(static_cast<int>(std::sqrt(kMostWork / width)), kLeastSample, kMostSample));
  const Indices sample = cluster::simpleSample(total, size, seed).unaryExpr([&](int at) { return labelled[at]; });

  const Matrix coordinates = coordinatesOf(selectSubjects(panel, sample), categories, grid, width);
  Vector pairs(size * (size - 1) / 2);
  for (int i = 0, pair = 0; i < size; ++i)
    for (int j = 0; j < i; ++j) pairs[pair++] = (coordinates.col(i) - coordinates.col(j)).norm();

  std::vector<Separation> separations;
  for (const Indices& labels : classifications) {
    const Indices own = labels(sample).array() - 1;
    separations.push_back({.silhouette = cluster::silhouette(pairs, own, own.maxCoeff() + 1).mean,
                           .dunn = dunn(pairs, own),
                           .subjects = size});
  }
  return separations;
}

}  // namespace trajlab::validation
