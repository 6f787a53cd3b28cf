#include "core/numeric/linear.hpp"

#include <gtest/gtest.h>

#include "core/numeric/random.hpp"

namespace trajlab {

// Sizes that end inside a block of the products, and that take several bands of the inverse.
TEST(Linear, ProductsAndTheirInverseMatchPlainOnes) {
  for (const int size : {1, 2, 7, 50}) {
    Random random{size};
    const Matrix scores = Matrix::NullaryExpr(2 * size + size % 2, size, [&] { return random.normal(); });
    const Matrix plain = scores.transpose().lazyProduct(scores);
    Matrix products = Matrix::Zero(size, size);
    addProducts(scores, products);
    EXPECT_LT((Matrix(products.selfadjointView<Eigen::Lower>()) - plain).norm(), 1e-10);
    EXPECT_LT((inversePositive(plain).value().lazyProduct(plain) - Matrix::Identity(size, size)).norm(), 1e-10);
    EXPECT_FALSE(inversePositive(-plain));
  }
}

}  // namespace trajlab
