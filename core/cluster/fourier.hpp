// A fast Fourier transform whose numbers may be SIMD vectors, so that each lane transforms its own series.
// The spectrum stays in bit-reversed order: products of spectra do not care, and the inverse undoes it.
#pragma once

#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

namespace trajlab::cluster {

template <class T>
struct Complex {
  T re;
  T im;

  Complex operator+(const Complex& b) const { return {re + b.re, im + b.im}; }
  Complex operator-(const Complex& b) const { return {re - b.re, im - b.im}; }
  Complex plusI(const Complex& b) const { return {re - b.im, im + b.re}; }
  Complex minusI(const Complex& b) const { return {re + b.im, im - b.re}; }
  template <class Real>
  Complex times(const Complex<Real>& w) const {
    return {re * w.re - im * w.im, re * w.im + im * w.re};
  }
  template <class Real>
  Complex timesConjugate(const Complex<Real>& w) const {
    return {re * w.re + im * w.im, im * w.re - re * w.im};
  }
};

template <class Real>
class Fourier {
 public:
  explicit Fourier(int least) : size_(static_cast<int>(std::bit_ceil<unsigned>(least < 4 ? 4 : least))) {
    for (int i = 0; i < size_; ++i) {
      const double angle = -2 * std::numbers::pi * i / size_;
      roots_.push_back({static_cast<Real>(std::cos(angle)), static_cast<Real>(std::sin(angle))});
    }
  }

  int size() const { return size_; }

  // Radix 4, by decimation in frequency; one radix-2 pass comes last if the size is an odd power of two.
  template <class T>
  void forward(Complex<T>* x) const {
    int span = size_;
    for (; span >= 4; span /= 4) {
      const int q = span / 4;
      for (int j = 0; j < q; ++j) {
        const int root = j * (size_ / span);
        for (Complex<T>* p = x + j; p < x + size_; p += span) {
          const auto sum02 = p[0] + p[2 * q], less02 = p[0] - p[2 * q];
          const auto sum13 = p[q] + p[3 * q], less13 = p[q] - p[3 * q];
          p[0] = sum02 + sum13;
          p[q] = (sum02 - sum13).times(roots_[2 * root]);
          p[2 * q] = less02.minusI(less13).times(roots_[root]);
          p[3 * q] = less02.plusI(less13).times(roots_[3 * root]);
        }
      }
    }
    if (span == 2) pairUp(x);
  }

  // The inverse, times the size.
  template <class T>
  void inverse(Complex<T>* x) const {
    const bool odd = std::countr_zero<unsigned>(size_) % 2 == 1;
    if (odd) pairUp(x);
    for (int span = odd ? 8 : 4; span <= size_; span *= 4) {
      const int q = span / 4;
      const int step = size_ / span;
      for (Complex<T>* p = x; p < x + size_; p += span) {
        join(p, q, p[q], p[2 * q], p[3 * q]);
        for (int j = 1; j < q; ++j)
          join(p + j, q, p[j + q].timesConjugate(roots_[2 * j * step]), p[j + 2 * q].timesConjugate(roots_[j * step]),
               p[j + 3 * q].timesConjugate(roots_[3 * j * step]));
      }
    }
  }

 private:
  template <class T>
  static void join(Complex<T>* p, int q, Complex<T> b, Complex<T> c, Complex<T> d) {
    const auto sumAB = p[0] + b, lessAB = p[0] - b;
    const auto sumCD = c + d, lessCD = c - d;
    p[0] = sumAB + sumCD;
    p[q] = lessAB.plusI(lessCD);
    p[2 * q] = sumAB - sumCD;
    p[3 * q] = lessAB.minusI(lessCD);
  }

  template <class T>
  void pairUp(Complex<T>* x) const {
    for (Complex<T>* p = x; p < x + size_; p += 2) {
      const auto less = p[0] - p[1];
      p[0] = p[0] + p[1];
      p[1] = less;
    }
  }

  int size_;
  std::vector<Complex<Real>> roots_;
};

}  // namespace trajlab::cluster
