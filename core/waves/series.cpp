#include "core/waves/series.hpp"

#include <algorithm>
#include <cmath>

#include "core/waves/search.hpp"

namespace trajlab::waves {
namespace {

// k waves need more bins than parameters, and a bin with cases each.
int mostWaves(const Bins& bins) {
  return std::min((bins.observed() - 1) / 3, static_cast<int>((bins.counts.array() > 0).count()));
}

// Each added wave must cut the deviance by a fifth, which overdispersion does not help it to do; and, for the sake of
// short or sparse series, by more than BIC asks at a dispersion between the two fits', since a wave that only
// chases a noisy day lowers its own.
bool isWorthMoreWaves(const Bins& bins, const Estimates& fewer, const Estimates& more) {
  const auto added = static_cast<double>(more.waves.size() - fewer.waves.size());
  const double dispersion = std::sqrt(fewer.dispersion * more.dispersion);
  return more.deviance <= std::pow(0.8, added) * fewer.deviance &&
         fewer.deviance - more.deviance > 3 * added * std::log(bins.observed()) * dispersion;
}

SeriesWaves fitSeries(const Vector& times, const Vector& values, const Options& options) {
  const auto [bins, repairs] = binSeries(times, values, options.cumulative);
  SeriesWaves series{.edges = {bins.edges.begin(), bins.edges.end()},
                     .step = bins.step,
                     .total = bins.counts.sum(),
                     .repairs = repairs};
  if (values.size() == 1 && !options.cumulative) series.total = std::max(values[0], 0.0);
  for (int i = 0; i < bins.size(); ++i) series.counts.push_back(bins.seen[i] > 0 ? bins.counts[i] : kNaN);

  const auto found = searchWaves(bins, std::min(options.k.back(), mostWaves(bins)), options.randomStarts, options.seed);
  const double saturated = saturatedLogLik(bins);
  series.fits.resize(options.k.size());
  const Estimates* chosen = nullptr;
  for (std::size_t i = 0; i < options.k.size() && options.k[i] <= std::ssize(found); ++i) {
    const Estimates& fit = series.fits[i].emplace(estimate(bins, found[options.k[i] - 1], saturated));
    if (chosen != nullptr && !isWorthMoreWaves(bins, *chosen, fit)) continue;
    chosen = &fit;
    series.recommended = options.k[i];
  }
  return series;
}

}  // namespace

std::vector<SeriesWaves> fitWaves(const Panel& panel, const Options& options) {
  std::vector<SeriesWaves> all;
  all.reserve(panel.subjects());
  for (int i = 0; i < panel.subjects(); ++i) {
    const auto visits = Eigen::seqN(panel.first[i], panel.visitsOf(i));
    all.push_back(fitSeries(panel.time(visits), panel.outcomes[0](visits), options));
  }
  return all;
}

}  // namespace trajlab::waves
