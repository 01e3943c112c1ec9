#ifndef JTG_BENCH_CUBLAS_H
#define JTG_BENCH_CUBLAS_H

#include "bench/Workloads.h"
#include "jtg/Backend.h"

namespace jtg::bench {

class Cublas {
public:
  /// Throws an `Error` where there is no cuBLAS.
  explicit Cublas(const Context &context);
  Cublas(const Cublas &) = delete;
  ~Cublas();

  /// The time for random matrices, in the full precision of their type.
  double seconds(const Product &product) const;

private:
  using Address = std::uint64_t;
  template <typename T>
  using Gemm = int (*)(void *, int, int, int, int, int, const T *, Address, int,
                       Address, int, const T *, Address, int);

  template <typename T>
  double time(Gemm<T> gemm, const Product &product) const;

  const Context &context;
  backend::SharedLibrary library;
  int (*destroy)(void *) = nullptr;
  Gemm<float> floatGemm = nullptr;
  Gemm<double> doubleGemm = nullptr;
  void *handle = nullptr;
};

} // namespace jtg::bench

#endif // JTG_BENCH_CUBLAS_H
