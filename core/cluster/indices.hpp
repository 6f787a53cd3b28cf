// How well classes are separated. Distances here are not squared; classes count from 0.
#pragma once

#include <vector>

#include "core/cluster/space.hpp"

namespace trajlab::cluster {

// The distances from each member in [from, to) to all members before it, row after row.
Vector pairDistances(Space& space, int from, int to);

struct Silhouette {
  Figure mean;
  std::vector<Figure> byClass;
  std::vector<double> bySubject;
};

// (b - a) / max(a, b), with a the mean distance to one's own class and b the least to another; 0 when alone.
// `pairs` holds all rows of pairDistances. Undefined with fewer than two classes.
Silhouette silhouette(const Vector& pairs, const Indices& assignment, int k);

// (between / (k - 1)) / (within / (N - k)), for Euclidean sums of squares.
Figure calinskiHarabasz(const Series& series, double inertia, int k);

// The mean over classes of the largest (sₐ + s_b) / d(a, b), with s the mean distance to the centre.
Figure daviesBouldin(const Vector& scatter, const Matrix& centreDistances);

}  // namespace trajlab::cluster
