#include "core/cluster/space.hpp"

#include <numeric>

namespace trajlab::cluster {

Pull Pull::none(const Centres& centres) {
  const Centres zeros(centres.size(), Vector::Zero(centres[0].size()));
  return {.sums = zeros, .weights = zeros, .edits = {}, .inertia = 0};
}

void Pull::add(const Pull& other) {
  for (std::size_t c = 0; c < sums.size(); ++c) {
    sums[c] += other.sums[c];
    weights[c] += other.weights[c];
  }
  for (std::size_t c = 0; c < edits.size(); ++c) edits[c] += other.edits[c];
  inertia += other.inertia;
}

Centres Space::moved(Centres centres, const Pull& pull) const {
  for (std::size_t c = 0; c < centres.size(); ++c)
    if (pull.weights[c][0] > 0) centres[c] = pull.sums[c].cwiseQuotient(pull.weights[c]);
  return centres;
}

Members rangeOf(int from, int to) {
  Members members{.index = Indices(to - from), .weight = Vector::Ones(to - from)};
  std::iota(members.index.begin(), members.index.end(), from);
  return members;
}

}  // namespace trajlab::cluster
