#include "core/validation/agreement.hpp"

#include <algorithm>
#include <stdexcept>

namespace trajlab::validation {
namespace {

double pairsIn(const Matrix& counts) { return (counts.array() * (counts.array() - 1)).sum() / 2; }

// Hubert and Arabie's index: (pairs together in both - expected) / (most - expected).
double adjustedRand(const Matrix& table) {
  const double units = table.sum();
  const double inRows = pairsIn(table.rowwise().sum()), inColumns = pairsIn(table.colwise().sum());
  const double expected = inRows * (inColumns / (units * (units - 1) / 2));
  return (pairsIn(table) - expected) / ((inRows + inColumns) / 2 - expected);
}

// The largest total of cells that share no row and no column, by the Hungarian method. Needs rows ≤ columns.
double bestPairing(const Matrix& gains) {
  const int columns = static_cast<int>(gains.cols());
  Vector rowPrices = Vector::Zero(gains.rows()), columnPrices = Vector::Zero(columns + 1);
  // The extra column holds the row that is being placed.
  Indices rowOf = Indices::Constant(columns + 1, -1);
  for (int row = 0; row < gains.rows(); ++row) {
    Vector slack = Vector::Constant(columns, kInfinity);
    Indices cameFrom(columns);
    std::vector<bool> reached(columns + 1);
    int column = columns;
    for (rowOf[column] = row; rowOf[column] >= 0;) {
      reached[column] = true;
      int next = -1;
      for (int j = 0; j < columns; ++j) {
        if (reached[j]) continue;
        if (const double cost = -gains(rowOf[column], j) - rowPrices[rowOf[column]] - columnPrices[j];
            cost < slack[j]) {
          slack[j] = cost;
          cameFrom[j] = column;
        }
        if (next < 0 || slack[j] < slack[next]) next = j;
      }
      const double rise = slack[next];
      for (int j = 0; j <= columns; ++j) {
        if (reached[j]) {
          rowPrices[rowOf[j]] += rise;
          columnPrices[j] -= rise;
        } else {
          slack[j] -= rise;
        }
      }
      column = next;
    }
    for (; column != columns; column = cameFrom[column]) rowOf[column] = rowOf[cameFrom[column]];
  }
  double total = 0;
  for (int j = 0; j < columns; ++j)
    if (rowOf[j] >= 0) total += gains(rowOf[j], j);
  return total;
}

}  // namespace

Agreement agreementOf(const Indices& first, const Indices& second, int rows, int columns) {
  if (first.size() != second.size() || (first.array() > rows || second.array() > columns).any())
    throw std::invalid_argument("the labels do not fit the table");
  Matrix table = Matrix::Zero(rows, columns);
  for (int i = 0; i < first.size(); ++i)
    if (first[i] > 0 && second[i] > 0) ++table(first[i] - 1, second[i] - 1);

  Agreement agreement{.units = static_cast<int>(table.sum()),
                      .adjustedRand = adjustedRand(table),
                      .matched = bestPairing(rows <= columns ? table : table.transpose()) / table.sum()};
  const Eigen::ArrayXd columnTotals = table.colwise().sum();
  for (const auto row : table.rowwise()) {
    const Eigen::ArrayXd shared = row;
    agreement.table.emplace_back(shared.begin(), shared.end());
    agreement.jaccard.push_back(row.sum() > 0 ? Figure((shared / (row.sum() + columnTotals - shared)).maxCoeff())
                                              : std::nullopt);
  }
  return agreement;
}

}  // namespace trajlab::validation
