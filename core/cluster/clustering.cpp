#include "core/cluster/clustering.hpp"

#include "core/cluster/assign.hpp"
#include "core/cluster/indices.hpp"
#include "core/cluster/sample.hpp"

namespace trajlab::cluster {
namespace {

// Centres from a stage of shrunk series grow to this one's length.
Centres centresFor(const Space& space, Centres centres) {
  for (Vector& centre : centres) centre = stretched(valuesOf(centre), space.centreLength());
  return centres;
}

}  // namespace

std::vector<Run> Clustering::start(const Stage& stage, int k, const Block& starts, const Effort& effort) {
  Space& space = spaceAt(stage);
  std::vector<Run> runs;
  for (int start = starts.from; start < starts.to; ++start) {
    Random random({stage.seed, k, start});
    runs.push_back(descend(space, drawCentres(space, k, random), data.model.balanced, effort));
  }
  return runs;
}

Run Clustering::resume(const Stage& stage, const Centres& centres, const Effort& effort) {
  Space& space = spaceAt(stage);
  return descend(space, centresFor(space, centres), data.model.balanced, effort);
}

Sweep Clustering::sweep(const Stage& stage, const Block& block, const Centres& centres,
                        const std::optional<Indices>& given) {
  const auto space = spaceOf(stage, block, Precision::search);
  const Centres grown = centresFor(*space, centres);
  const Indices assignment = given ? *given : assignNearest(space->costs(grown, space->size()));
  return {.pull = space->pull(grown, assignment), .assignment = assignment};
}

Centres Clustering::move(const Stage& stage, const Centres& centres, const std::vector<Pull>& pulls) {
  const auto space = spaceOf(stage, {0, 0}, Precision::search);
  Pull total = pulls[0];
  for (std::size_t i = 1; i < pulls.size(); ++i) total.add(pulls[i]);
  return space->moved(centresFor(*space, centres), total);
}

Vector Clustering::costs(const Stage& stage, const Block& block, const Centres& centres) {
  const auto space = spaceOf(stage, block, Precision::report);
  return space->costs(centresFor(*space, centres), space->size()).reshaped();
}

Indices Clustering::balance(const std::vector<Vector>& costs, int k) const {
  return assignBalanced(joinCosts(costs, k));
}

Vector Clustering::pairs(const Indices& sample, const Block& rows) const {
  const Members members{.index = sample.head(rows.to), .weight = Vector::Ones(rows.to)};
  return pairDistances(*data.space(data.series, members, Precision::search), rows.from, rows.to);
}

const Series& Clustering::seriesAt(int shrink) {
  if (shrink == 1) return data.series;
  if (!shrunk_.contains(shrink)) shrunk_.emplace(shrink, shrunk(data.series, shrink));
  return shrunk_.at(shrink);
}

const Members& Clustering::membersAt(const Stage& stage) {
  if (!members_.contains(stage))
    members_.emplace(stage, searchSample(data.series, stage.size, stage.seed, data.model.balanced));
  return members_.at(stage);
}

Space& Clustering::spaceAt(const Stage& stage) {
  auto& space = spaces_[stage];
  if (!space) space = spaceOf(stage, {0, stage.size}, Precision::search);
  return *space;
}

std::unique_ptr<Space> Clustering::spaceOf(const Stage& stage, const Block& block, Precision precision) {
  const auto& [index, weight] = membersAt(stage);
  const int count = block.to - block.from;
  Members members{.index = index.segment(block.from, count), .weight = weight.segment(block.from, count)};
  return data.space(seriesAt(stage.shrink), std::move(members), precision, stage.shrink);
}

Matrix joinCosts(const std::vector<Vector>& blocks, int k) {
  Eigen::Index count = 0;
  for (const Vector& block : blocks) count += block.size();
  Matrix costs(k, count / k);
  double* next = costs.data();
  for (const Vector& block : blocks) next = std::copy_n(block.data(), block.size(), next);
  return costs;
}

}  // namespace trajlab::cluster
