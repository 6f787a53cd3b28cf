#include "core/outcomes/contingency.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "core/numeric/distributions.hpp"
#include "core/numeric/random.hpp"

namespace trajlab::outcomes {
namespace {

using Counts = std::vector<int>;

// A table's probability is exp(constant - cost), where its cost is Σ ln nᵢⱼ!.
struct Margins {
  explicit Margins(const Eigen::MatrixXi& counts) : logFactorial(counts.sum() + 1) {
    for (int n = 0; n < std::ssize(logFactorial); ++n) logFactorial[n] = std::lgamma(n + 1.0);
    for (const auto row : counts.rowwise()) rows.push_back(row.sum());
    for (const auto column : counts.colwise()) columns.push_back(column.sum());
    if (rows.size() > columns.size()) rows.swap(columns);
    constant = costOf(rows) + costOf(columns) - logFactorial.back();
    threshold = costOf({counts.data(), static_cast<std::size_t>(counts.size())}) - 1e-7;
  }

  double costOf(std::span<const int> cells) const {
    double cost = 0;
    for (const int n : cells) cost += logFactorial[n];
    return cost;
  }
  double logChoose(int n, int k) const { return logFactorial[n] - logFactorial[k] - logFactorial[n - k]; }

  std::vector<double> logFactorial;
  Counts rows, columns;
  double constant = 0;
  double threshold = 0;  // the observed cost, less rounding
};

int totalOf(std::span<const int> counts) { return std::accumulate(counts.begin(), counts.end(), 0); }

// Lists tables until the budget is spent.
struct Lister {
  const Margins& margins;
  int budget;

  // Takes `count` from the cells of `rest` in every possible way, and visits each with the cost of what was taken.
  void take(std::span<int> rest, int count, double cost, const std::function<void(double)>& visit) {
    if (rest.empty()) {
      --budget;
      return visit(cost);
    }
    const int most = std::min(count, rest[0]);
    for (int n = std::max(0, count - totalOf(rest.subspan(1))); n <= most && budget > 0; ++n) {
      rest[0] -= n;
      take(rest.subspan(1), count - n, cost + margins.logFactorial[n], visit);
      rest[0] += n;
    }
  }

  void list(Counts& rows, std::span<const int> columns, double cost, std::vector<double>& costs) {
    if (columns.size() == 1) return costs.push_back(cost + margins.costOf(rows));
    take(rows, columns[0], cost, [&](double sum) { list(rows, columns.subspan(1), sum, costs); });
  }
};

// How many of `marked` among `total` are in a sample of `drawn`: by inversion, outwards from the mode.
int hypergeometric(const Margins& margins, int total, int marked, int drawn, Random& random) {
  const int others = total - marked;
  const int mode = static_cast<int>((drawn + 1.0) * (marked + 1.0) / (total + 2.0));
  double above = std::exp(margins.logChoose(marked, mode) + margins.logChoose(others, drawn - mode) -
                          margins.logChoose(total, drawn));
  double below = above;
  double rest = random.uniform() - above;
  for (double up = mode, down = mode; rest > 0 && above + below > 0; ++up, --down) {
    above *= (marked - up) * (drawn - up) / ((up + 1) * (others - drawn + up + 1));
    rest -= above;
    if (rest <= 0) return static_cast<int>(up) + 1;
    below *= down * (others - drawn + down) / ((marked - down + 1) * (drawn - down + 1));
    rest -= below;
    if (rest <= 0) return static_cast<int>(down) - 1;
  }
  return mode;
}

}  // namespace

Eigen::MatrixXi crossTable(const Classes& classes, const Variable& variable) {
  Eigen::MatrixXi counts = Eigen::MatrixXi::Zero(classes.count, variable.levels);
  for (int i = 0; i < variable.values.size(); ++i)
    if (!std::isnan(variable.values[i])) ++counts(classes.assigned[i], static_cast<int>(variable.values[i]));
  return counts;
}

// Given how each row divides between the left and right columns, the two halves are independent. So each half is
// listed on its own, and the sorted lists are merged.
std::optional<double> fisherExact(const Eigen::MatrixXi& counts, int budget) {
  const Margins margins(counts);
  const std::span<const int> columns = margins.columns;
  const auto leftColumns = columns.first(columns.size() / 2);
  Lister lister{.margins = margins, .budget = budget};
  Counts rightRows = margins.rows;
  Counts leftRows = margins.rows;
  std::vector<double> left, right;
  double p = 0;
  lister.take(rightRows, totalOf(leftColumns), 0, [&](double) {
    std::ranges::transform(margins.rows, rightRows, leftRows.begin(), std::minus());
    left.clear();
    right.clear();
    lister.list(leftRows, leftColumns, 0, left);
    lister.list(rightRows, columns.subspan(leftColumns.size()), 0, right);
    if (lister.budget <= 0) return;
    std::ranges::sort(left);
    std::ranges::sort(right);
    double tail = 0;
    auto next = right.rbegin();
    for (const double cost : left) {
      for (; next != right.rend() && cost + *next >= margins.threshold; ++next) tail += std::exp(right[0] - *next);
      p += tail * std::exp(margins.constant - cost - right[0]);
    }
  });
  return lister.budget > 0 ? std::optional(std::min(p, 1.0)) : std::nullopt;
}

double fisherSimulated(const Eigen::MatrixXi& counts) {
  constexpr int kTables = 20'000;
  const Margins margins(counts);
  Random random{1};
  Counts rows;
  int reached = 0;
  for (int table = 0; table < kTables; ++table) {
    rows = margins.rows;
    double cost = 0;
    for (int wanted : margins.columns) {
      int total = totalOf(rows);
      for (int& row : rows) {
        const int n = hypergeometric(margins, total, row, wanted, random);
        cost += margins.logFactorial[n];
        total -= row;
        row -= n;
        wanted -= n;
      }
    }
    reached += cost >= margins.threshold;
  }
  return (reached + 1.0) / (kTables + 1.0);
}

std::optional<Test> independenceTest(const Eigen::MatrixXi& counts) {
  Counts rows, columns;
  for (int i = 0; i < counts.rows(); ++i)
    if (counts.row(i).sum() > 0) rows.push_back(i);
  for (int j = 0; j < counts.cols(); ++j)
    if (counts.col(j).sum() > 0) columns.push_back(j);
  if (rows.size() < 2 || columns.size() < 2) return std::nullopt;

  const Eigen::MatrixXi kept = counts(rows, columns);
  const Matrix observed = kept.cast<double>();
  const Matrix expected = observed.rowwise().sum() * observed.colwise().sum() / observed.sum();
  if (expected.minCoeff() < 1 || 5 * (expected.array() < 5).count() > expected.size()) {
    if (const auto p = fisherExact(kept)) return Test{.name = TestName::fisher, .p = *p};
    return Test{.name = TestName::fisherSimulated, .p = fisherSimulated(kept)};
  }
  const double statistic = ((observed - expected).array().square() / expected.array()).sum();
  const auto df = static_cast<double>((kept.rows() - 1) * (kept.cols() - 1));
  return Test{.name = TestName::chiSquare, .statistic = statistic, .df = df, .p = chiSquareTail(statistic, df)};
}

}  // namespace trajlab::outcomes
