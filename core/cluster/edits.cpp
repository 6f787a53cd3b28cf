#include "core/cluster/edits.hpp"

#include <algorithm>
#include <cmath>

namespace trajlab::cluster {
namespace {

enum Edit { kDrop, kDouble, kHalfway };

double square(double x) { return x * x; }

}  // namespace

void addEditCosts(Values x, std::span<const Meeting> path, const Vector& centre, double weight, Vector& costs) {
  const int last = static_cast<int>(centre.size()) - 1;
  const int steps = static_cast<int>(path.size());
  const auto at = [&](int n) { return n < 0 || n >= steps ? Meeting(-1, -1) : path[n]; };
  for (int n = 0; n < steps; ++n) {
    const auto [i, j] = path[n];
    const Meeting before = at(n - 1);
    const Meeting after = at(n + 1);
    double* cost = &costs[kEditKinds * j];
    const double own = square(x[i] - centre[j]);

    // Without point j, a value that meets no other point goes to the nearer neighbour.
    const double neighbour =
        std::min(square(x[i] - centre[j > 0 ? j - 1 : j + 1]), square(x[i] - centre[j < last ? j + 1 : j - 1]));
    cost[kDrop] += weight * ((before.first == i || after.first == i ? 0 : neighbour) - own);
    if (after.second == j) continue;

    // A new point after j takes a value from either side, which its old point gives up if it has another.
    const bool spare = before.second == j;
    const auto taken = [&](double value) {
      const double fromHere = square(x[i] - value) - (spare ? own : 0);
      if (j == last) return fromHere;
      const double next = x[after.first];
      return std::min(fromHere, square(next - value) - (at(n + 2).second == j + 1 ? square(next - centre[j + 1]) : 0));
    };
    cost[kDouble] += weight * taken(centre[j]);
    cost[kHalfway] += weight * taken((centre[j] + centre[std::min(j + 1, last)]) / 2);
  }
}

Vector edited(const Vector& centre, const Vector& costs) {
  const int m = static_cast<int>(centre.size());
  std::vector<std::pair<double, int>> drops;
  std::vector<std::pair<double, int>> additions;
  for (int edit = 0; edit < costs.size(); ++edit)
    (edit % kEditKinds == kDrop ? drops : additions).emplace_back(costs[edit], edit);
  std::ranges::sort(drops);
  std::ranges::sort(additions);

  // The costs hold only for edits that are not neighbours.
  std::vector<int> chosen(m, -1);
  const auto isFree = [&](const std::pair<double, int>& edit) {
    const int j = edit.second / kEditKinds;
    return chosen[j] < 0 && chosen[std::max(0, j - 1)] < 0 && chosen[std::min(m - 1, j + 1)] < 0;
  };
  auto addition = additions.begin();
  for (const auto& drop : drops) {
    if (!isFree(drop)) continue;
    chosen[drop.second / kEditKinds] = kDrop;
    addition = std::find_if(addition, additions.end(), isFree);
    if (addition == additions.end() || drop.first + addition->first >= 0) {
      chosen[drop.second / kEditKinds] = -1;
      break;
    }
    chosen[addition->second / kEditKinds] = addition->second % kEditKinds;
  }

  Vector result(m);
  for (int j = 0, filled = 0; j < m; ++j) {
    if (chosen[j] != kDrop) result[filled++] = centre[j];
    if (chosen[j] == kDouble) result[filled++] = centre[j];
    if (chosen[j] == kHalfway) result[filled++] = (centre[j] + centre[std::min(j + 1, m - 1)]) / 2;
  }
  return result;
}

}  // namespace trajlab::cluster
