#include "bench/Cublas.h"

#include "bench/Measure.h"
#include "jtg/Backend.h"

namespace jtg::bench {

double cublasSeconds(const Context &context, int n) {
  using Address = std::uint64_t;
  backend::SharedLibrary library(
      "libcublas.so", "add the CUDA toolkit's libraries to LD_LIBRARY_PATH");
  int (*create)(void **) = nullptr;
  int (*destroy)(void *) = nullptr;
  int (*multiply)(void *, int, int, int, int, int, const float *, Address, int,
                  Address, int, const float *, Address, int) = nullptr;
  library.require(create, "cublasCreate_v2");
  library.require(destroy, "cublasDestroy_v2");
  library.require(multiply, "cublasSgemm_v2");

  Array left = randomArray<float>(n * n);
  Array right = randomArray<float>(n * n);
  Buffer a = context.upload(left.view());
  Buffer b = context.upload(right.view());
  Buffer c = context.allocate<float>(n * n);
  const float one = 1;
  const float zero = 0;
  void *handle = nullptr;
  if (create(&handle) != 0)
    throw std::runtime_error("cuBLAS did not start");
  // Its matrices go by columns, so it is asked for the transposed product.
  double seconds = medianSeconds(context, [&] {
    multiply(handle, 0, 0, n, n, n, &one, b.deviceAddress(), n,
             a.deviceAddress(), n, &zero, c.deviceAddress(), n);
  });
  destroy(handle);

  // It sums in another order, so the first row must only be near.
  std::vector<float> row = c.slice(0, n).toVector<float>();
  for (int column = 0; column < n; ++column) {
    double sum = 0;
    for (int k = 0; k < n; ++k)
      sum += double{left.at<float>(k)} * right.at<float>(k * n + column);
    if (!(std::abs(row[column] - sum) < 1e-3))
      throw std::runtime_error("cuBLAS gave a wrong product");
  }
  return seconds;
}

} // namespace jtg::bench
