#include "bench/Cublas.h"

#include "bench/Measure.h"

namespace jtg::bench {

Cublas::Cublas(const Context &context)
    : context(context),
      library("libcublas.so",
              "add the CUDA toolkit's libraries to LD_LIBRARY_PATH") {
  int (*create)(void **) = nullptr;
  library.require(create, "cublasCreate_v2");
  library.require(destroy, "cublasDestroy_v2");
  library.require(floatGemm, "cublasSgemm_v2");
  library.require(doubleGemm, "cublasDgemm_v2");
  if (create(&handle) != 0)
    throw std::runtime_error("cuBLAS did not start");
}

Cublas::~Cublas() { destroy(handle); }

template <typename T>
double Cublas::time(Gemm<T> gemm, const Product &product) const {
  const std::size_t m = product.m;
  const std::size_t n = product.n;
  const std::size_t k = product.k;
  Array left = RandomArray{product.type, m * k}.draw();
  Array right = RandomArray{product.type, k * n}.draw();
  Buffer a = context.allocate<T>(m * k);
  Buffer b = context.allocate<T>(k * n);
  Buffer c = context.allocate<T>(m * n);
  fillRepeating(a, left);
  fillRepeating(b, right);
  const T one = 1;
  const T zero = 0;
  // Its matrices go by columns, so it is asked for the transposed product.
  auto multiply = [&] {
    gemm(handle, 0, 0, n, m, k, &one, b.deviceAddress(), n, a.deviceAddress(),
         k, &zero, c.deviceAddress(), n);
  };
  context.time(multiply);
  double seconds = medianSeconds(context, multiply);

  // It sums in another order, so the first row must only be near.
  std::vector<T> row = c.slice(0, n).template toVector<T>();
  std::vector<double> sums(n);
  for (std::size_t i = 0; i < k; ++i)
    for (std::size_t column = 0; column < n; ++column)
      sums[column] += double{left.at<T>(i)} *
                      right.at<T>((i * n + column) % right.length());
  for (std::size_t column = 0; column < n; ++column)
    if (!(std::abs(row[column] - sums[column]) < 1e-3))
      throw std::runtime_error("cuBLAS gave a wrong product");
  return seconds;
}

double Cublas::seconds(const Product &product) const {
  if (product.type == ScalarType::Float)
    return time(floatGemm, product);
  if (product.type == ScalarType::Double)
    return time(doubleGemm, product);
  throw std::runtime_error("cuBLAS multiplies only floats and doubles");
}

} // namespace jtg::bench
