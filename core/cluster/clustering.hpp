// The jobs of a search for classes, small enough to spread over workers that each hold one of these objects.
#pragma once

#include <map>

#include "core/cluster/lloyd.hpp"
#include "core/cluster/prepare.hpp"

namespace trajlab::cluster {

// The data that a part of the search sees: a sample of the series, each perhaps shrunk.
struct Stage {
  int size;
  int shrink;
  int seed;

  auto operator<=>(const Stage&) const = default;
};

struct Block {
  int from;
  int to;
};

struct Sweep {
  Pull pull;
  Indices assignment;
};

class Clustering {
 public:
  Clustering(Panel panel, Model model, const std::optional<Frame>& frame)
      : data(std::move(panel), std::move(model), frame) {}

  Description describe() const { return data.description; }

  // The starts numbered in `starts`, each drawn from its own stream.
  std::vector<Run> start(const Stage& stage, int k, const Block& starts, const Effort& effort);
  Run resume(const Stage& stage, const Centres& centres, const Effort& effort);

  // One Lloyd step in blocks of a stage's series: `sweep` assigns, unless told the classes, and pulls; `move` adds up.
  Sweep sweep(const Stage& stage, const Block& block, const Centres& centres, const std::optional<Indices>& given);
  Centres move(const Stage& stage, const Centres& centres, const std::vector<Pull>& pulls);

  // A block's costs in double precision, series after series, and the balanced assignment of all blocks' costs.
  Vector costs(const Stage& stage, const Block& block, const Centres& centres);
  Indices balance(const std::vector<Vector>& costs, int k) const;

  // Rows of the distances among a sample; see pairDistances.
  Vector pairs(const Indices& sample, const Block& rows) const;

  const Prepared data;

 private:
  const Series& seriesAt(int shrink);
  const Members& membersAt(const Stage& stage);
  Space& spaceAt(const Stage& stage);
  std::unique_ptr<Space> spaceOf(const Stage& stage, const Block& block, Precision precision);

  std::map<int, Series> shrunk_;
  std::map<Stage, Members> members_;
  std::map<Stage, std::unique_ptr<Space>> spaces_;
};

// Blocks of costs as one matrix, with a row for each class.
Matrix joinCosts(const std::vector<Vector>& blocks, int k);

}  // namespace trajlab::cluster
