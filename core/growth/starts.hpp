// Starting values, as tables in the sense of parameters.hpp.
#pragma once

#include "core/growth/layout.hpp"

namespace trajlab {

// A subject whose own curve is too wild for the ridge, such as one who falls from top to bottom in two visits.
struct Outlier {
  int subject = 0;   // in the whole study; every sample has them
  Vector deviation;  // with next to no ridge
  double gain = 0;   // the squared residuals that this saves, in those of an average visit
};

// What starts are made from.
struct Seeds {
  Matrix pooled;      // the values of a rough one-class fit
  Matrix deviations;  // a column for each subject: their own ridge curve minus the pooled one, outcome after outcome
  Matrix whitening;   // makes the deviations uncorrelated, with unit variance
  std::vector<Outlier> outliers;
};

// Each block's own rough start, for a layout of one class.
Matrix roughValues(const Layout& layout);

// `values` with curves from least squares on the link scale.
Matrix pooledValues(const Panel& panel, const Layout& layout, Matrix values);

// The subjects' curves are measured from those of pooledValues(linking), which lie on their own scale.
Seeds measureSeeds(const Panel& panel, const Layout& layout, const Matrix& linking, const Matrix& pooled);

// In turn: the curves of random subjects, of subjects far from each other, and of k-means on the subjects' curves.
Matrix freshStart(const Seeds& seeds, const Layout& layout, Random& random, int index);

// In turn: a class is split, or one is added at a subject whom no class fits, or for an outlier alone. If `known`
// already has k classes, one is removed first.
Matrix grownStart(const Seeds& seeds, const Layout& layout, Matrix known, Random& random, int index);

// The classes in an order that suits the layout's degrees: the best for index 0, and less carefully after that.
Matrix reordered(const Matrix& known, const Layout& layout, Random& random, int index);

// With a copy of class c as a new last class, each having half its share.
Matrix withClassHalved(const Layout& layout, Matrix values, int c);

}  // namespace trajlab
