#ifndef JTG_BENCH_CUBLAS_H
#define JTG_BENCH_CUBLAS_H

#include "jtg/Runtime.h"

namespace jtg::bench {

/// The time of cuBLAS's FP32 product of two random `n` by `n` matrices. Throws
/// an `Error` where there is no cuBLAS.
double cublasSeconds(const Context &context, int n);

} // namespace jtg::bench

#endif // JTG_BENCH_CUBLAS_H
