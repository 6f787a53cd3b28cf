#include "core/cluster/assign.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace trajlab::cluster {
namespace {

// A transport problem on k + 1 nodes, by successive shortest paths from the nearest assignment. An arc between two
// classes moves the series that minds least. The last node hands out the N mod k places beyond ⌊N/k⌋, one a class.
class Transport {
 public:
  explicit Transport(const Matrix& costs)
      : costs_(costs),
        k_(static_cast<int>(costs.rows())),
        assignment_(assignNearest(costs)),
        excess_(k_ + 1),
        hasSpare_(k_),
        movers_(k_ * k_),
        potential_(Vector::Zero(k_ + 1)),
        distance_(k_ + 1),
        parent_(k_ + 1),
        settled_(k_ + 1) {
    const int n = static_cast<int>(costs.cols());
    excess_ << classSizes(assignment_, k_).array() - n / k_, -(n % k_);
    for (int i = 0; i < n; ++i)
      for (int to = 0; to < k_; ++to)
        if (to != assignment_[i]) movers(assignment_[i], to).push_back(moverOf(i, to));
    for (auto& heap : movers_) std::ranges::make_heap(heap, std::greater());
  }

  Indices solve() {
    while (excess_.maxCoeff() > 0) augment(nearestShortage());
    return assignment_;
  }

 private:
  using Mover = std::pair<double, int>;

  std::vector<Mover>& movers(int from, int to) { return movers_[from * k_ + to]; }
  Mover moverOf(int i, int to) const { return {costs_(to, i) - costs_(assignment_[i], i), i}; }

  double arc(int from, int to) {
    if (to == k_) return hasSpare_[from] ? kInfinity : 0;
    if (from == k_) return hasSpare_[to] ? 0 : kInfinity;
    auto& heap = movers(from, to);
    while (!heap.empty() && assignment_[heap.front().second] != from) {
      std::ranges::pop_heap(heap, std::greater());
      heap.pop_back();
    }
    return heap.empty() ? kInfinity : heap.front().first;
  }

  // Dijkstra's search from every class with too many series, on costs that the potentials keep from being negative.
  int nearestShortage() {
    distance_ = (excess_.array() > 0).select(Vector::Zero(k_ + 1), kInfinity);
    parent_.setConstant(-1);
    settled_.setZero();
    while (true) {
      int node = -1;
      for (int other = 0; other <= k_; ++other)
        if (!settled_[other] && (node < 0 || distance_[other] < distance_[node])) node = other;
      if (excess_[node] < 0) {
        potential_ += distance_.cwiseMin(distance_[node]);
        return node;
      }
      settled_[node] = 1;
      for (int to = 0; to <= k_; ++to) {
        if (settled_[to]) continue;
        const double through = distance_[node] + std::max(0.0, arc(node, to) + potential_[node] - potential_[to]);
        if (through >= distance_[to]) continue;
        distance_[to] = through;
        parent_[to] = node;
      }
    }
  }

  void augment(int to) {
    ++excess_[to];
    for (; parent_[to] >= 0; to = parent_[to]) {
      const int from = parent_[to];
      if (to == k_ || from == k_)
        hasSpare_[std::min(from, to)] = to == k_;
      else
        move(movers(from, to).front().second, to);
    }
    --excess_[to];
  }

  void move(int i, int to) {
    assignment_[i] = to;
    for (int next = 0; next < k_; ++next) {
      if (next == to) continue;
      movers(to, next).push_back(moverOf(i, next));
      std::ranges::push_heap(movers(to, next), std::greater());
    }
  }

  const Matrix& costs_;
  int k_;
  Indices assignment_;
  Indices excess_;
  std::vector<bool> hasSpare_;
  std::vector<std::vector<Mover>> movers_;
  Vector potential_;
  Vector distance_;
  Indices parent_;
  Indices settled_;
};

}  // namespace

Indices assignNearest(const Matrix& costs) {
  Indices assignment(costs.cols());
  for (int i = 0; i < costs.cols(); ++i) {
    const double* column = costs.col(i).data();
    int nearest = 0;
    for (int c = 1; c < costs.rows(); ++c) nearest = column[c] < column[nearest] ? c : nearest;
    assignment[i] = nearest;
  }
  return assignment;
}

Indices assignBalanced(const Matrix& costs) { return Transport(costs).solve(); }

// Offsets need pₐ - p_b ≤ the cheapest move from a to b. Shortest distances to any one class satisfy that, and their
// mean over the classes leaves no series on a boundary that could be avoided.
Vector balancingOffsets(const Matrix& costs, const Indices& assignment) {
  const int k = static_cast<int>(costs.rows());
  Matrix cheapest = Matrix::Constant(k, k, kInfinity);
  for (int i = 0; i < costs.cols(); ++i)
    for (int from = assignment[i], to = 0; to < k; ++to)
      cheapest(from, to) = std::min(cheapest(from, to), costs(to, i) - costs(from, i));
  for (int via = 0; via < k; ++via)
    for (int from = 0; from < k; ++from)
      for (int to = 0; to < k; ++to)
        cheapest(from, to) = std::min(cheapest(from, to), cheapest(from, via) + cheapest(via, to));
  const Vector offsets = cheapest.rowwise().mean();
  return offsets.array() - offsets.minCoeff();
}

Vector assignedCosts(const Matrix& costs, const Indices& assignment) {
  Vector own(assignment.size());
  for (int i = 0; i < own.size(); ++i) own[i] = costs(assignment[i], i);
  return own;
}

Indices classSizes(const Indices& assignment, int k) {
  Indices sizes = Indices::Zero(k);
  for (const int c : assignment) ++sizes[c];
  return sizes;
}

std::vector<Indices> membersByClass(const Indices& assignment, int k) {
  Indices left = classSizes(assignment, k);
  std::vector<Indices> members(left.begin(), left.end());
  for (int i = static_cast<int>(assignment.size()) - 1; i >= 0; --i) members[assignment[i]][--left[assignment[i]]] = i;
  return members;
}

}  // namespace trajlab::cluster
