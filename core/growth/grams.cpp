#include "core/growth/grams.hpp"

#include <cmath>

#include "core/numeric/refusal.hpp"

namespace trajlab {

Grams::Grams(const Panel& panel, const Design& design, int outcome)
    : width(design.width() + 1), size(triangular(width, 0)), strata(design.strata()) {
  const double count = 1.0 * packsFor(panel.subjects()) * strata * size;
  if (const double megabytes = count * sizeof(Lanes) / 1e6; megabytes > 1000) throw Refusal("too-large", {megabytes});
  entries_.resize(static_cast<std::size_t>(count));

  Vector row(width);
  for (int i = 0; i < panel.subjects(); ++i)
    for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
      const double y = panel.outcomes[outcome][visit];
      if (std::isnan(y) || design.spec.outcomes[outcome].atBound(y)) continue;
      design.row(panel, visit, row.data());
      row[width - 1] = design.scaling.outcomes[outcome](y);
      const std::size_t matrix = static_cast<std::size_t>(i / kLanes) * strata + design.stratumOf(panel.time[visit]);
      double* entry = reinterpret_cast<double*>(&entries_[matrix * size]) + i % kLanes;
      for (int a = 0; a < width; ++a)
        for (int b = 0; b <= a; ++b, entry += kLanes) *entry += row[a] * row[b];
    }
}

}  // namespace trajlab
