#include "core/likelihood/planner.hpp"

#include <algorithm>
#include <cmath>

#include "core/likelihood/shared_climb.hpp"
#include "core/likelihood/shared_hessian.hpp"

namespace trajlab {
namespace {

// Where the starts of a later heat come from; nowhere means afresh.
std::optional<Solution> originOf(int heat, const Field& field, const Field& known) {
  const auto at = [&](const Field& from, int place) -> std::optional<Solution> {
    if (place >= std::ssize(from.finalists)) return std::nullopt;
    // Starts near a spurious solution only lead back to it.
    const bool avoided = from.finalists[place].spurious && !known.finalists.empty() && !known.best().spurious;
    return (avoided ? known.best() : from.finalists[place]).solution;
  };
  const int turn = heat / 6;
  const int sources = std::clamp(static_cast<int>(known.finalists.size()), 1, 4);
  switch (heat % 6) {
    case 1:
      return at(field, 1 + turn % 3);
    case 2:
      return at(known, 2 * turn % sources);
    case 3:
      return std::nullopt;
    case 5:
      return at(known, (2 * turn + 1) % sources);
    default:
      return at(field, 0);
  }
}

// Two heats in three work on the best, and the third starts afresh.
std::optional<Solution> lateOriginOf(int heat, const Field& field, const Field& known) {
  return originOf(heat % 3 == 2 ? 3 : 0, field, known);
}

// Whether predictors may separate a small class from the rest. The best optima then lie at the end of long, slow
// climbs, and far apart, so that neither a finalist's pace nor the best so far says what is left to gain.
bool isSeparable(const Candidate& best, const SearchOptions& options) {
  return best.predictors > 0 && best.subjects <= options.smallStudy;
}

// Whether a small sample is enough to show the last class, and there are few ways to add it.
bool isClear(const Field& field, double floor, const SearchOptions& options) {
  if (field.finalists.empty()) return false;
  const Candidate& best = field.best();
  if (best.subjects < options.subjectsPerPredictor * best.predictors) return false;
  const int size = briefSample(static_cast<int>(best.solution.theta.size()), options);
  const double gain = best.logLik - floor;
  // Beyond two classes, a second optimum often has near neighbours that a sample blurs.
  const bool few = std::ssize(field.finalists) <= (best.solution.k == 2 ? 3 : 1);
  return few && gain >= options.noiseGain && gain * size >= options.clearGain * best.subjects;
}

// Whether half of the finalists are spurious, though the best with a class fewer is not. A proper one may be hiding.
bool isCollapsing(const Field& field, const Field& smaller) {
  if (field.finalists.empty() || smaller.finalists.empty()) return false;
  return field.finalists[field.finalists.size() / 2].spurious && !smaller.best().spurious;
}

// Whether the last class is the first that may be fitted to noise, in a study whose heats are cheap. The choice of k
// and its tests turn on that fit, whose best optimum is often a tiny class that hardly any start reaches.
bool isFirstSurplus(const Field& field, const Field& smaller, const SearchOptions& options) {
  if (field.finalists.empty() || !field.surplus || smaller.surplus) return false;
  return !field.best().sampled && field.best().subjects <= options.smallStudy;
}

// The patience, but at least `least`, and suited to what turns on the last class.
int patienceBeside(const Field& field, const Field& smaller, double floor, int least, const SearchOptions& options) {
  const int heats = std::max(patience(field, floor, options), least);
  return isFirstSurplus(field, smaller, options) ? std::max(heats, options.surplusPatience) : heats;
}

}  // namespace

const Candidate& Field::best() const {
  if (finalists.empty()) throw Fault("no-optimum");
  return finalists.front();
}

double Field::logLik() const { return finalists.empty() ? -kInfinity : finalists.front().logLik; }

int Field::finished() const {
  int total = 0;
  for (const Candidate& finalist : finalists) total += finalist.starts;
  return total;
}

int patience(const Field& field, double floor, const SearchOptions& options) {
  if (field.finalists.empty()) return 0;
  const Candidate& best = field.best();
  const int k = best.solution.k;
  if (options.terrain == Terrain::rugged) {
    // Late heats drop the other optima, so only the share of starts that met tells of them.
    if (5 * best.starts >= 3 * field.starts) return 0;
    return (best.subjects <= options.smallStudy ? 2 : 1) * std::min(2 * k - 3, options.ruggedPatience);
  }
  const auto near = [&](const Candidate& other) { return other.logLik > best.logLik - options.nearBest; };
  // Where a class is fitted to noise, optima lie close together, and those that were hardly reached tell of others
  // that were not. In a large study, where each heat is costly, they differ by far less than such a class costs in BIC.
  if (best.logLik - floor < options.noiseGain || std::ranges::count_if(field.finalists, near) > 2) {
    const auto rare = [&](const Candidate& other) { return near(other) && other.starts <= 2; };
    const int least = isSeparable(best, options) ? options.surplusPatience : options.leastPatience;
    const int wanted = least + static_cast<int>(std::ranges::count_if(field.finalists, rare));
    return std::min({wanted, 4 * k, best.sampled ? 4 : best.subjects <= options.smallStudy ? 14 : 6});
  }
  if (best.starts > 3 && 4 * best.starts >= 3 * field.finished() && k < 5) return 0;
  return best.starts < 3 ? 8 : k < 4 ? 2 : 4;
}

Future<Found> Search::optimum(int k) {
  if (!optima_.contains(k)) optima_.emplace(k, findOptimum(k));
  return optima_.at(k);
}

Future<Field> Search::field(int k) {
  if (!fields_.contains(k)) fields_.emplace(k, findField(k));
  return fields_.at(k);
}

Future<Field> Search::race(Structure structure, std::optional<Solution> known, int starts, int firstHeat, Pace pace,
                           double bar) {
  Field field{.starts = starts, .heats = partsOf(starts, options.heatStarts)};
  std::vector<Future<std::vector<Candidate>>> heats;
  for (int i = 0; i < field.heats; ++i) {
    const Heat heat{.structure = structure,
                    .index = firstHeat + i,
                    .starts = (i + 1) * starts / field.heats - i * starts / field.heats,
                    .known = known,
                    .pace = pace,
                    .bar = bar};
    heats.push_back(crew.run<&runHeat>(structure.k, {heat, options}));
  }
  for (const auto& heat : heats) field.finalists.append_range(co_await heat);
  co_return merged({field});
}

Field Search::merged(const std::vector<Field>& fields, double floor) const {
  Field all;
  for (const Field& field : fields) {
    all.finalists.append_range(field.finalists);
    all.starts += field.starts;
    all.heats += field.heats;
  }
  const auto low = [&](const Candidate& finalist) { return finalist.logLik <= floor + options.sameOptimum; };
  if (!std::ranges::all_of(all.finalists, low)) std::erase_if(all.finalists, low);
  all.finalists = rank(std::move(all.finalists), options);
  return all;
}

Future<Field> Search::explore(Structure structure, Future<Field> known) {
  const int planned = options.starts.value_or(2 * options.heatStarts);
  const int fresh = planned / 2;
  // Where degrees differ, every order of the classes is an optimum, and a brief heat keeps too few.
  Pace pace = !options.starts && structure.degrees.empty() ? Pace::brief : Pace::full;
  if (options.terrain == Terrain::rugged) pace = Pace::late;
  const bool whole = pace == Pace::brief && options.terrain == Terrain::shallow;
  const Future<Field> first = race(structure, std::nullopt, fresh, 0, whole ? Pace::whole : pace);
  const Field sources = co_await known;
  const auto source = sources.finalists.empty() ? std::nullopt : std::optional(sources.best().solution);
  const Future<Field> second = race(structure, source, planned - fresh, partsOf(fresh, options.heatStarts), pace);
  const double floor = source && source->k < structure.k ? sources.best().logLik : -kInfinity;
  Field field = merged(co_await allOf<Field>({first, second}), floor);

  for (int idle = 0, least = 0; !options.starts && field.heats < options.mostHeats;) {
    // What brief heats cannot vouch for gets a full heat of each kind, at least.
    if (pace == Pace::brief && !isClear(field, floor, options)) {
      pace = Pace::full;
      idle = 0;
      least = 2;
    }
    if (pace != Pace::wary && isCollapsing(field, sources)) {
      pace = Pace::wary;
      idle = 0;
      least = options.waryPatience;
    }
    field.surplus = field.logLik() - floor < options.noiseGain;
    int wanted = patienceBeside(field, sources, floor, least, options) - idle;
    if (wanted <= 0) break;
    // Late heats build on each other's gains, so few run at a time.
    const bool late = pace == Pace::late;
    if (late) wanted = std::min(wanted, 3);
    std::vector<Future<Field>> more;
    const bool barred = !field.finalists.empty() && !field.best().spurious && !isSeparable(field.best(), options);
    const double bar = barred ? field.logLik() - (late && !field.best().sampled ? 0.1 : options.nearBest) : -kInfinity;
    for (int heat = field.heats; heat < field.heats + wanted; ++heat)
      more.push_back(
          race(structure, (late ? lateOriginOf : originOf)(heat, field, sources), options.heatStarts, heat, pace, bar));
    const double before = field.logLik();
    std::vector<Field> fields = co_await allOf(more);
    fields.insert(fields.begin(), field);
    field = merged(fields, floor);
    idle = std::abs(field.logLik() - before) > options.sameOptimum ? 0 : idle + wanted;
  }
  field.brief = pace == Pace::brief && !whole;
  co_return field;
}

Future<Candidate> Search::winner(Field field) {
  const Candidate chosen = co_await favourite(field);
  if (!field.best().sampled) co_return chosen;
  co_return co_await crew.run<&refine>(urgency(field.best()), {chosen, options.mostSteps});
}

Future<Found> Search::finish(Field field, std::optional<Candidate> instead) {
  const double priority = urgency(field.best());
  if (!instead) instead = co_await favourite(field);
  const int shares = field.best().shares;
  const Candidate refined = co_await (shares > 1 ? approachInShares(crew, *instead, shares, options.mostSteps, priority)
                                                 : crew.run<&approach>(priority, {*instead, options.mostSteps}));
  const Matrix hessian = co_await sharedHessian(crew, refined, shares, options, priority);
  const StartCounts counts{.run = field.starts, .finished = field.finished(), .reachedBest = refined.starts};
  Optimum polished = co_await crew.run<&polish>(priority, {refined, hessian});
  if (!polished.candidate.spurious) polished.candidate.passedOver = field.best().passedOver;
  co_return Found{.optimum = std::move(polished), .starts = counts};
}

// Finalists that a sample cannot tell apart meet on the whole data.
Future<Candidate> Search::favourite(Field field) {
  const Candidate best = field.best();
  const double blur = options.sampleBlur * std::sqrt(best.subjects);
  std::erase_if(field.finalists, [&](const Candidate& other) { return other.logLik <= best.logLik - blur; });
  if (!best.sampled || field.finalists.size() == 1) co_return best;
  // In a large study, the sample has blurred them far more than the rough form does.
  const bool large = best.subjects > 1.25 * options.finalSubjects;
  std::vector<Future<Candidate>> tried;
  for (const Candidate& rival : field.finalists)
    if (std::ssize(tried) < options.rivals)
      tried.push_back(large ? crew.run<&approach>(urgency(best), {rival, options.rivalSteps})
                            : crew.run<&refine>(urgency(best), {rival, options.rivalSteps}));
  const std::vector<Candidate> ranked = rank(co_await allOf(tried), options);
  co_return ranked.empty() ? best : ranked.front();
}

// Fits finish in the order of k. But on a large study the work on the whole data outlasts the heats, and that of the
// largest k lasts longest: it starts as soon as it can, or the other workers would wait for it at the end.
double Search::urgency(const Candidate& candidate) const {
  const int k = candidate.solution.k;
  if (!candidate.sampled || k == 1) return k + 0.5;
  return fields_.upper_bound(k) == fields_.end() ? k : 50 + k;
}

// A fault in a smaller search only leaves the larger one with nothing to grow from.
Future<Field> Search::findField(int k) {
  if (k > 1) return explore({.k = k}, orElse(field(k - 1), {}));
  return race({.k = 1}, std::nullopt, std::min(options.starts.value_or(options.oneClassStarts), options.oneClassStarts),
              0);
}

// With fewer classes than the data have, each way of joining true ones is an optimum. Where the ways are few, small
// samples may all prefer the same wrong one. That is good enough to grow from, but not to report.
Future<Field> Search::checkedField(int k) {
  constexpr int kMostWithFewWays = 3;
  const Field own = co_await field(k);
  if (!own.brief || k > kMostWithFewWays) co_return own;
  const Field check = co_await race({.k = k}, std::nullopt, options.heatStarts, own.heats, Pace::whole);
  co_return merged({own, check});
}

Future<Found> Search::findOptimum(int k) {
  if (k == 1) co_return co_await finish(co_await field(1));
  const Field own = co_await checkedField(k);
  // A class that adds this much is above k - 1 whatever the polish does, and need not wait for it.
  const Candidate& best = own.best();
  const double margin = options.noiseGain + (best.sampled ? options.sampleBlur * std::sqrt(best.subjects) : 0);
  if (best.logLik > (co_await orElse(field(k - 1), {})).logLik() + margin) co_return co_await finish(own);
  const Future<Found> fewer = orElse(optimum(k - 1), {});
  const Found found = co_await finish(own);
  const Candidate smaller = (co_await fewer).optimum.candidate;
  if (found.optimum.candidate.logLik >= smaller.logLik) co_return found;
  co_return co_await finish(own, co_await crew.run<&duplicateClass>(k, {smaller}));
}

}  // namespace trajlab
