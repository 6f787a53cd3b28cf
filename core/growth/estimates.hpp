// Every estimate of a growth model in the user's own units, with its standard error.
#pragma once

#include "core/growth/layout.hpp"
#include "core/likelihood/information.hpp"

namespace trajlab {

BOOST_DEFINE_ENUM_CLASS(EstimateKind, growth, zero, covariate, residualVariance, randomCovariance, membership)

struct GrowthEstimate {
  EstimateKind kind = EstimateKind::growth;
  std::optional<int> owner;  // the class, from 1; absent when all share it
  std::optional<int> outcome;
  int term = 0;
  std::optional<int> variable;
  bool boundary = false;  // a variance at zero, or part of a covariance that is singular
  Estimate figures;
};

struct GrowthEstimates {
  std::vector<GrowthEstimate> rows;
  std::vector<std::vector<Figure>> membershipCovariance;  // of the membership rows, in their order
};

// `order` lists the layout's classes as they are to be numbered.
GrowthEstimates estimatesOf(const Design& design, const Layout& layout, const std::vector<int>& order,
                            const Vector& theta, const Curvature& curvature);

}  // namespace trajlab
