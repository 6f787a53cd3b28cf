// Every setting of the search for an optimum. The recipe gives the first two, and the data and the model the next two.
#pragma once

#include <boost/describe/enum.hpp>
#include <optional>

namespace trajlab {

// What a model's likelihood is like. A small sample of a shallow one may lack the best optimum. A rugged one has many
// optima, and a start's first steps say nothing of its last.
BOOST_DEFINE_ENUM_CLASS(Terrain, steep, shallow, rugged)

struct SearchOptions {
  int seed = 1;
  std::optional<int> starts;  // for each k; without it, heats go on while the best optimum is in doubt
  double designEffect = 1;    // of a survey's weights; see criteriaOf
  Terrain terrain = Terrain::steep;

  double sameOptimum = 0.01;  // log-likelihoods closer than this belong to one optimum

  // Within a heat.
  int heatStarts = 24;
  int trackSubjects = 600;          // of the sample that starts race on, for every four classes
  int briefSubjects = 10;           // or, in a brief heat, for every parameter
  int finalSubjects = 3000;         // of the sample that they end on, at least
  int finalDivisor = 24;            // or the study divided by this, if that is more
  int mostCostlySubjects = 12'000;  // but no more than this, where a pass is costly
  int stretch = 12;                 // steps between two looks at the finalists
  int mostSteps = 600;
  int lateStretch = 5;
  double raceTolerance = 5e-5;
  double trackTolerance = 2e-3;  // on a sample that the finalists will leave

  // How many heats.
  int oneClassStarts = 4;
  int mostHeats = 40;
  int leastPatience = 3;          // heats without a gain, where a class may be fitted to noise
  int surplusPatience = 12;       // and in a small study, for the first such class or with class predictors
  int waryPatience = 10;          // and where solutions have collapsed
  int ruggedPatience = 8;         // and at most, in a rugged model
  double noiseGain = 15;          // a class that adds less than this to the log-likelihood may be fitted to noise
  double clearGain = 8;           // and one that adds less than this on a brief heat's sample may be missed there
  double nearBest = 5;            // optima within this of the best are its neighbours
  int smallStudy = 1200;          // subjects, up to which heats are cheap
  int subjectsPerPredictor = 50;  // with fewer, even a clear class may be separated at a higher optimum

  // From a sample to the whole data.
  double sampleBlur = 3;  // a sample of n subjects blurs the gap between two optima by up to this times √n
  int rivals = 4;         // finalists within that blur, which then meet on the whole data
  int rivalSteps = 5;
  int hessianJobSubjects = 100'000;  // a job on the Hessian passes about twice over this many
  int mostHessianJobs = 8;
  double firmCurvature = 0.01;  // in every direction, lets a vast study take one-sided differences; see curvedBy

  // Degrees that differ by class.
  double significance = 0.05;  // of a top term
  int neighbourStarts = 8;     // from a model with one term more or fewer
  int mixStarts = 6;           // of each kind, for each class

  // The bootstrap test.
  double level = 0.05;
  int leastReached = 5;         // replicates that reach the statistic before the test may stop
  double mostFailures = 0.2;    // as a share of the replicates
  double reachFactor = 3;       // a statistic is out of a replicate's reach if it is this many times the first round's
  double leastOutOfReach = 30;  // and at least this
};

}  // namespace trajlab
