#include "core/growth/simulate.hpp"

#include <algorithm>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <cstdint>
#include <utility>

namespace trajlab {
namespace {

bool drawEvent(double logit, Random& random) { return random.uniform() * (1 + std::exp(-logit)) < 1; }

double drawCount(double eta, Random& random) {
  const double mean = std::exp(std::clamp(eta, -50.0, 35.0));
  return static_cast<double>(boost::random::poisson_distribution<std::int64_t>(mean)(random.engine));
}

}  // namespace

Panel simulatePanel(Panel panel, const Design& design, const Solution& truth, Random& random) {
  const Layout layout(design, truth.structure());
  const Matrix values = layout.unpack(truth.vector());
  const int q = design.spec.randomTerms;
  Vector row(design.width()), predictors(design.membershipTerms());
  for (int i = 0; i < panel.subjects(); ++i) {
    design.membershipRow(panel, i, predictors.data());
    const Vector logits = layout.membership.of(values).transpose() * predictors;
    const int c = random.weighted((logits.array() - logits.maxCoeff()).exp().matrix());

    for (int outcome = 0; std::cmp_less(outcome, layout.outcomes.size()); ++outcome) {
      const OutcomeRows& rows = layout.outcomes[outcome];
      const OutcomeSpec& spec = design.spec.outcomes[outcome];
      const auto [centre, scale] = design.scaling.outcomes[outcome];
      Vector coefficients = rows.mean.of(values).col(c);
      Vector effects(q);
      for (double& effect : effects) effect = random.normal();
      coefficients.head(q) += layout.factorOf(values, outcome, c) * effects;

      for (int visit = panel.first[i]; visit < panel.first[i + 1]; ++visit) {
        double& y = panel.outcomes[outcome][visit];
        if (std::isnan(y)) continue;
        design.row(panel, visit, row.data());
        const double eta = row.dot(coefficients), time = panel.time[visit];
        if (spec.hasVariance()) {
          const double sd = std::sqrt(varianceOf(values(rows.residual.first + design.stratumOf(time), c)));
          y = std::clamp(centre + scale * (eta + sd * random.normal()), spec.lower.value_or(-kInfinity),
                         spec.upper.value_or(kInfinity));
        } else if (spec.family == Family::bernoulli) {
          y = drawEvent(eta, random) ? 1 : 0;
        } else {
          const bool extraZero =
              rows.zero.count > 0 && drawEvent(design.zeroRow(time).dot(rows.zero.of(values).col(c)), random);
          y = extraZero ? 0 : drawCount(eta, random);
        }
      }
    }
  }
  return panel;
}

}  // namespace trajlab
