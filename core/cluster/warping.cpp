// DTW k-means: the least sum of squares along a warping path, and barycentre averaging.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/cluster/space.hpp"
#include "core/cluster/warp_kernel.hpp"

namespace trajlab::cluster {
namespace {

template <class Real>
class Warping final : public Space {
 public:
  Warping(const Series& series, Members members, std::optional<int> window)
      : Space(series, std::move(members)), kernel_(kernelFor(window)), byLength_(size()) {
    std::iota(byLength_.begin(), byLength_.end(), 0);
    std::ranges::stable_sort(byLength_, {}, [&](int member) { return (*this)[member].size(); });
  }

  Matrix costs(const Centres& centres, int count) override {
    Matrix result(centres.size(), count);
    forPacks([&](int member) { return member < count; },
             [&](std::span<const int> pack) {
               for (int c = 0; c < result.rows(); ++c) {
                 const auto costs = kernel_.costs(centres[c]);
                 for (std::size_t lane = 0; lane < pack.size(); ++lane) result(c, pack[lane]) = costs[lane];
               }
             });
    return result;
  }

  // Each point of a centre goes to the mean of the points that meet it.
  Pull pull(const Centres& centres, const Indices& assignment) override {
    Pull pull = Pull::none(centres);
    for (int c = 0; c < std::ssize(centres); ++c)
      forPacks([&](int member) { return assignment[member] == c; },
               [&](std::span<const int> pack) { addPull(pack, centres[c], c, pull); });
    return pull;
  }

  int movesPerStep() const override { return 3; }

  std::vector<Path> paths(const Centres& centres, const Indices& assignment) override {
    std::vector<Path> result(size());
    for (int c = 0; c < std::ssize(centres); ++c)
      forPacks([&](int member) { return assignment[member] == c; },
               [&](std::span<const int> pack) {
                 kernel_.paths(centres[c], [&](int lane, int i, int j) { result[pack[lane]].emplace_back(i, j); });
               });
    for (Path& path : result) std::ranges::reverse(path);
    return result;
  }

 private:
  static constexpr int kWidth = WarpKernel<Real>::kWidth;

  // In single precision: an origin among the values, and the farthest value at 2⁴⁰, which leaves room either way.
  WarpKernel<Real> kernelFor(std::optional<int> window) const {
    if (std::is_same_v<Real, double>) return {window, 0, 1};
    std::vector<double> firsts(std::min(series_.count(), 101));
    for (int i = 0; i < std::ssize(firsts); ++i) firsts[i] = series_[i][0];
    std::ranges::sort(firsts);
    const double origin = firsts[firsts.size() / 2];
    const double farthest = std::max({series_.highest() - origin, origin - series_.lowest(), 1e-100});
    return {window, origin, std::ldexp(1, 40 - std::ilogb(farthest))};
  }

  // Loads the chosen members into the kernel, a pack of similar lengths at a time.
  template <class Chosen, class Work>
  void forPacks(Chosen chosen, Work work) {
    std::vector<int> members;
    std::ranges::copy_if(byLength_, std::back_inserter(members), chosen);
    for (std::size_t from = 0; from < members.size(); from += kWidth) {
      const auto pack = std::span(members).subspan(from, std::min<std::size_t>(kWidth, members.size() - from));
      std::ranges::transform(pack, loaded_.begin(), [&](int member) { return (*this)[member]; });
      kernel_.setSeries(std::span(loaded_).first(pack.size()));
      work(pack);
    }
  }

  void addPull(std::span<const int> pack, const Vector& centre, int c, Pull& pull) {
    std::array<double, kWidth> weight{};
    for (std::size_t lane = 0; lane < pack.size(); ++lane) weight[lane] = weights()[pack[lane]];
    double* sums = pull.sums[c].data();
    double* masses = pull.weights[c].data();
    const auto costs = kernel_.paths(centre, [&](int lane, int i, int j) {
      sums[j] += weight[lane] * loaded_[lane][i];
      masses[j] += weight[lane];
    });
    for (std::size_t lane = 0; lane < pack.size(); ++lane) pull.inertia += weight[lane] * costs[lane];
  }

  WarpKernel<Real> kernel_;
  std::vector<int> byLength_;
  std::array<Values, kWidth> loaded_;
};

}  // namespace

std::unique_ptr<Space> warpingSpace(const Series& series, Members members, std::optional<int> window,
                                    Precision precision) {
  if (precision == Precision::search) return std::make_unique<Warping<float>>(series, std::move(members), window);
  return std::make_unique<Warping<double>>(series, std::move(members), window);
}

}  // namespace trajlab::cluster
