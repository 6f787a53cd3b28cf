// Dynamic time warping of a pack of series against one centre. The recurrence
//   D(i, j) = (xᵢ - cⱼ)² + min(D(i-1, j-1), D(i-1, j), D(i, j-1))
// is serial, so each SIMD lane holds a different series; four registers a pack hide the latency.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "core/panel/grid.hpp"

namespace trajlab::cluster {

template <class Real>
class WarpKernel {
 public:
  static constexpr int kWidth = 64 / sizeof(Real);
  using Costs = std::array<double, kWidth>;

  // Values are held as (value - origin) · scale, which keeps single precision in range.
  WarpKernel(std::optional<int> window, double origin, double scale)
      : window_(window), origin_(origin), scale_(scale) {}

  void setSeries(std::span<const Values> series) {
    used_ = static_cast<int>(series.size());
    for (int lane = 0; lane < used_; ++lane) lengths_[lane] = static_cast<int>(series[lane].size());
    shortest_ = *std::min_element(lengths_.begin(), lengths_.begin() + used_);
    x_.assign(*std::max_element(lengths_.begin(), lengths_.begin() + used_), Pack{});
    for (int lane = 0; lane < used_; ++lane)
      for (int i = 0; i < lengths_[lane]; ++i) laneOf(&x_[i], lane) = held(series[lane][i]);
  }

  Costs costs(const Vector& centre) {
    setCentre(centre);
    reserveRows(2);
    startRow(row(0));
    Costs result{};
    for (int i = 0; i < rows(); ++i) {
      advance(i, row(i % 2), row((i + 1) % 2));
      collect(i, row((i + 1) % 2), result);
    }
    return result;
  }

  // Also calls meet(lane, i, j) along each best path, from its end. Long series keep only every √n-th row of D,
  // and the strips between those are computed again on the way back.
  template <class Meet>
  Costs paths(const Vector& centre, Meet meet) {
    setCentre(centre);
    const int height = rows() <= kKeptCells / stride_ ? rows() : static_cast<int>(std::ceil(std::sqrt(rows())));
    const int strips = (rows() + height - 1) / height;
    reserveRows(height + 1 + strips);
    const auto kept = [&](int strip) { return row(height + 1 + strip); };
    Costs result{};
    const auto fill = [&](int strip) {
      std::copy_n(kept(strip), stride_, row(0));
      for (int r = 0, i = strip * height; r < height && i < rows(); ++r, ++i) {
        advance(i, row(r), row(r + 1));
        collect(i, row(r + 1), result);
      }
    };

    startRow(kept(0));
    for (int strip = 0; strip + 1 < strips; ++strip) {
      fill(strip);
      std::copy_n(row(height), stride_, kept(strip + 1));
    }
    std::array<Cell, kWidth> cells{};
    for (int lane = 0; lane < used_; ++lane) cells[lane] = {lengths_[lane] - 1, columns() - 1};
    for (int strip = strips - 1; strip >= 0; --strip) {
      fill(strip);
      walkBack(strip * height, cells, meet);
    }
    return result;
  }

 private:
  using Pack __attribute__((vector_size(64))) = Real;
  struct Cell {
    int i;
    int j;
  };
  static constexpr Real kNever = std::numeric_limits<Real>::infinity();
  static constexpr int kKeptCells = 1 << 17;

  static Pack least(Pack a, Pack b) { return b < a ? b : a; }
  static Real& laneOf(Pack* pack, int lane) { return reinterpret_cast<Real*>(pack)[lane]; }

  Real held(double value) const { return static_cast<Real>((value - origin_) * scale_); }
  int rows() const { return static_cast<int>(x_.size()); }
  int columns() const { return static_cast<int>(centre_.size()); }
  int firstColumn(int i) const { return std::max(0, i - below_); }

  // A row holds D(i, j) at j - firstColumn(i) + 1, with an infinite cell on either side.
  Pack* row(int r) { return &table_[r * stride_]; }
  void reserveRows(int count) { table_.resize(std::max<std::size_t>(table_.size(), count * stride_)); }
  void startRow(Pack* cells) const {
    std::fill_n(cells, stride_, Pack{} + kNever);
    cells[0] = Pack{};
  }

  // A series of n points may meet a centre of m when -r - max(0, n - m) ≤ j - i ≤ r + max(0, m - n). The pack runs
  // over the union of its lanes' bands, with an infinite toll on the diagonals outside a lane's own.
  void setCentre(const Vector& centre) {
    centre_.resize(centre.size());
    std::ranges::transform(centre, centre_.begin(), [&](double value) { return held(value); });
    const int m = columns();
    const int radius = std::min(window_.value_or(rows() + m), rows() + m);
    below_ = radius + std::max(0, rows() - m);
    above_ = radius + std::max(0, m - shortest_);
    stride_ = std::min(m, below_ + above_ + 1) + 2;
    tolls_.clear();
    if (!window_ || shortest_ == rows()) return;
    tolls_.assign(below_ + above_ + 1, Pack{} + kNever);
    for (int lane = 0; lane < used_; ++lane) {
      const int excess = lengths_[lane] - m;
      for (int offset = -radius - std::max(0, excess); offset <= radius + std::max(0, -excess); ++offset)
        laneOf(&tolls_[offset + below_], lane) = 0;
    }
  }

  template <bool kTolled>
  [[gnu::noinline]] static void recur(const Pack* point, const Real* centre, const Pack* tolls, const Pack* previous,
                                      Pack* __restrict current, int count) {
    const Pack x = *point;
    Pack left = current[0] = current[count + 1] = Pack{} + kNever;
    for (int j = 0; j < count; ++j) {
      const Pack difference = x - centre[j];
      Pack cost = difference * difference;
      if constexpr (kTolled) cost += tolls[j];
      current[j + 1] = left = cost + least(least(previous[j], previous[j + 1]), left);
    }
  }

  void advance(int i, const Pack* previous, Pack* current) const {
    const int from = firstColumn(i);
    const int count = std::min(columns() - 1, i + above_) - from + 1;
    previous += from - firstColumn(i - 1);
    if (tolls_.empty())
      recur<false>(&x_[i], &centre_[from], nullptr, previous, current, count);
    else
      recur<true>(&x_[i], &centre_[from], &tolls_[from - i + below_], previous, current, count);
  }

  void collect(int i, Pack* cells, Costs& result) const {
    if (i + 1 < shortest_) return;
    for (int lane = 0; lane < used_; ++lane)
      if (lengths_[lane] == i + 1) result[lane] = laneOf(cells + columns() - firstColumn(i), lane) / scale_ / scale_;
  }

  // The lanes take turns, and choose without branching, so that their loads overlap. Ties go to the diagonal.
  template <class Meet>
  void walkBack(int top, std::array<Cell, kWidth>& cells, Meet& meet) {
    for (bool walking = true; walking;) {
      walking = false;
      for (int lane = 0; lane < used_; ++lane) {
        const auto [i, j] = cells[lane];
        if (i < top) continue;
        walking = true;
        meet(lane, i, j);
        Pack* above = row(i - top) + (j - firstColumn(i - 1));
        const Real diagonal = laneOf(above, lane);
        const Real up = laneOf(above + 1, lane);
        const Real left = laneOf(row(i - top + 1) + (j - firstColumn(i)), lane);
        const int goesLeft = (left < diagonal) & (left < up);
        const int goesUp = (up < diagonal) & (up <= left);
        cells[lane] = {i - 1 + goesLeft, j - 1 + goesUp};
      }
    }
  }

  std::optional<int> window_;
  double origin_;
  double scale_;
  int used_ = 0;
  int shortest_ = 0;
  int below_ = 0;
  int above_ = 0;
  int stride_ = 0;
  std::array<int, kWidth> lengths_{};
  std::vector<Real> centre_;
  std::vector<Pack> x_;
  std::vector<Pack> tolls_;
  std::vector<Pack> table_;
};

}  // namespace trajlab::cluster
