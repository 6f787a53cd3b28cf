#include "core/transition/sequences.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace trajlab::transition {

Sequences::Sequences(int count, int waves)
    : count_(count), waves_(waves), responses_(packsFor(count) * waves * kLanes), weights_(packsFor(count)) {
  for (int i = 0; i < count; ++i) weights_[i / kLanes][i % kLanes] = 1;
}

Sequences Sequences::merged() const {
  // Subjects share a group while their sequences agree, and groups are numbered as they are first met.
  std::vector<int> groups(count_);
  boost::unordered_flat_map<std::pair<int, int>, int> numbers;
  for (int wave = 0; wave < waves_; ++wave) {
    numbers.clear();
    for (int i = 0; i < count_; ++i)
      groups[i] = numbers.try_emplace({groups[i], at(i, wave)}, static_cast<int>(numbers.size())).first->second;
  }
  Sequences distinct(static_cast<int>(numbers.size()), waves_);
  distinct.weights_.assign(distinct.packs(), Lanes{});
  for (int i = 0; i < count_; ++i) {
    distinct.weights_[groups[i] / kLanes][groups[i] % kLanes] += 1;
    for (int wave = 0; wave < waves_; ++wave) distinct.at(groups[i], wave) = at(i, wave);
  }
  return distinct;
}

}  // namespace trajlab::transition
