// The classes' expected courses, at the mean of the covariates.
#pragma once

#include "core/growth/layout.hpp"
#include "core/likelihood/information.hpp"

namespace trajlab {

// What expectedOutcome takes beside η: the zero-inflation logit, or the residual variance (between waves,
// interpolated).
double secondParameter(const Design& design, const OutcomeRows& rows, const Matrix& values, int c, double time);

// The layout's classes from the lowest mean level of the first outcome to the highest.
std::vector<int> classOrder(const Design& design, const Layout& layout, const Matrix& values);

struct Band {
  std::vector<Figure> mean, lower, upper;
};

// The expected outcome with its 95% band, for each class of the layout. The delta method works on the log of a count
// and the logit of what is bounded, so a band stays within the outcome's range.
std::vector<Band> bandsOf(const Design& design, const Layout& layout, int outcome, const std::vector<double>& times,
                          const Vector& theta, const Curvature& curvature);

// Posterior-weighted means: at each wave or, for irregular visits, in bins of about equal counts.
struct ObservedMeans {
  std::vector<double> time, mean, weight;
};
std::vector<ObservedMeans> observedMeans(const Panel& panel, int outcome, const Matrix& posteriors);

}  // namespace trajlab
