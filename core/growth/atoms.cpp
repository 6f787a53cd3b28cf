#include "core/growth/atoms.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>

namespace trajlab {
namespace {

double markOf(const OutcomeSpec& spec, double y) {
  if (spec.family != Family::censored) return -std::lgamma(y + 1);
  return spec.lower && y <= *spec.lower ? -1 : 1;
}

void describeAtoms(const Panel& panel, const Design& design, int outcome, const std::vector<int>& visits,
                   AtomBlock& block) {
  const OutcomeSpec& spec = design.spec.outcomes[outcome];
  const int zeroTerms = spec.family == Family::zip ? design.spec.zeroDegree + 1 : 0;
  const int width = design.width() + zeroTerms;
  block.packs = packsFor(static_cast<int>(visits.size()));
  block.design.resize(block.packs * width);
  block.outcome.resize(block.packs);
  block.marks.resize(block.packs);
  block.stratum.resize(block.packs * kLanes);
  Vector row(width);
  for (int atom = 0; const int visit : visits) {
    const int pack = atom / kLanes, lane = atom % kLanes;
    const double y = panel.outcomes[outcome][visit];
    design.row(panel, visit, row.data());
    if (zeroTerms > 0) row.tail(zeroTerms) = design.zeroRow(panel.time[visit]);
    for (int j = 0; j < width; ++j) block.design[pack * width + j][lane] = row[j];
    block.outcome[pack][lane] = design.scaling.outcomes[outcome](y);
    block.marks[pack][lane] = markOf(spec, y);
    block.stratum[atom++] = spec.hasVariance() ? design.stratumOf(panel.time[visit]) : 0;
  }
}

}  // namespace

std::vector<AtomBlock> mergeVisits(const Panel& panel, const Design& design, int outcome) {
  const OutcomeSpec& spec = design.spec.outcomes[outcome];
  const Vector& values = panel.outcomes[outcome];
  std::vector<const double*> keys = {panel.time.data(), values.data()};
  for (const Vector& column : panel.covariates) keys.push_back(column.data());
  const auto hash = [&](int visit) {
    std::size_t seed = 0;
    for (const double* key : keys) boost::hash_combine(seed, key[visit]);
    return seed;
  };
  const auto equal = [&](int a, int b) {
    return std::ranges::all_of(keys, [&](auto key) { return key[a] == key[b]; });
  };
  boost::unordered_flat_map<int, int, decltype(hash), decltype(equal)> atoms(0, hash, equal);

  std::vector<AtomBlock> blocks;
  for (int start = 0; start < panel.subjects(); start += AtomBlock::kSubjects) {
    AtomBlock& block = blocks.emplace_back(AtomBlock{.first = {0}});
    std::vector<int> distinct;
    atoms.clear();
    const int end = std::min(start + AtomBlock::kSubjects, panel.subjects());
    for (int i = start; i < end; ++i) {
      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
        if (std::isnan(values[visit]) || (spec.hasVariance() && !spec.atBound(values[visit]))) continue;
        const auto [atom, added] = atoms.try_emplace(visit, static_cast<int>(distinct.size()));
        if (added) distinct.push_back(visit);
        block.atomOf.push_back(atom->second);
      }
      block.first.push_back(static_cast<int>(block.atomOf.size()));
    }
    block.first.resize(packsFor(end - start) * kLanes + 1, block.first.back());

    // Zeros go first, so that the other packs can skip what only zeros need.
    const std::vector<int> found = distinct;
    const auto others = std::ranges::stable_partition(distinct, [&](int visit) { return values[visit] == 0; });
    block.zeroPacks = packsFor(static_cast<int>(others.begin() - distinct.begin()));
    for (int atom = 0; const int visit : distinct) atoms[visit] = atom++;
    std::vector<int> moved(found.size());
    std::ranges::transform(found, moved.begin(), [&](int visit) { return atoms[visit]; });
    for (int& atom : block.atomOf) atom = moved[atom];
    describeAtoms(panel, design, outcome, distinct, block);
  }
  return blocks;
}

}  // namespace trajlab
