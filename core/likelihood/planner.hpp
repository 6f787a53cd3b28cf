// Plans the search for each k. The plan depends on the options and the data, never on who does the jobs, or when.
#pragma once

#include <map>

#include "core/likelihood/jobs.hpp"

namespace trajlab {

// Distinct finalists, best first, and what was run for them.
struct Field {
  std::vector<Candidate> finalists;
  int starts = 0;
  int heats = 0;
  bool brief = false;    // whether every start was judged on a small sample
  bool surplus = false;  // whether the last class adds so little that it may be fitted to noise

  // Throws the fault "no-optimum" if no start reached a finite likelihood.
  const Candidate& best() const;
  double logLik() const;  // of the best, if any
  int finished() const;
};

struct StartCounts {
  int run = 0, finished = 0, reachedBest = 0;
};

struct Found {
  Optimum optimum;
  StartCounts starts;
};

// Inside a job: `SearchCrew crew(problem); Search(crew, options).optimum(k).get()`.
class Search {
 public:
  Search(SearchCrew& crew, const SearchOptions& options) : crew(crew), options(options) {}

  // The best optimum with k classes. Those with fewer are searched too: they seed it, and bound it from below.
  Future<Found> optimum(int k);

  // The finalists with k classes, unpolished: enough to start others from.
  Future<Field> field(int k);

  // Races `starts` starts, near `known` or fresh, in heats numbered from `firstHeat`.
  Future<Field> race(Structure structure, std::optional<Solution> known, int starts, int firstHeat,
                     Pace pace = Pace::full, double bar = -kInfinity);

  // The whole search for one structure: brief heats of fresh starts and of starts near the best of `known`; then, while
  // the best is in doubt, heats that grow the finalists of `known`, start afresh, and exchange one class of the best or
  // of a runner-up.
  Future<Field> explore(Structure structure, Future<Field> known);

  // Joins fields, leaving out finalists that do not beat `floor`.
  Field merged(const std::vector<Field>& fields, double floor = -kInfinity) const;

  // The best finalist, at an optimum of the whole data.
  Future<Candidate> winner(Field field);

  // Polishes the best finalist, or another candidate instead.
  Future<Found> finish(Field field, std::optional<Candidate> instead = std::nullopt);

  SearchCrew& crew;
  const SearchOptions options;

 private:
  Future<Field> findField(int k);
  Future<Field> checkedField(int k);
  Future<Found> findOptimum(int k);
  Future<Candidate> favourite(Field field);
  double urgency(const Candidate& candidate) const;

  std::map<int, Future<Field>> fields_;
  std::map<int, Future<Found>> optima_;
};

// How many heats without a gain it takes to trust the best finalist. `floor` is the log-likelihood of k - 1.
int patience(const Field& field, double floor, const SearchOptions& options);

}  // namespace trajlab
