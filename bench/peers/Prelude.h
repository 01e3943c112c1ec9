// Goes before each peer, so that one body is both CUDA C and OpenCL C.

#ifdef __CUDACC__

#define KERNEL extern "C" __global__
#define HELPER static __device__
#define BUILTIN __device__ __forceinline__
#define TABLE static __device__ const
#define IN_TABLE const
#define GLOBAL
#define ARRAY(T, name) T *name

// A local array arrives as its offset in here.
extern __shared__ char localMemory[];
#define LOCAL_ARRAY(T, name) int name##_offset
#define FIND_LOCAL_ARRAY(T, name) T *name = (T *)(localMemory + name##_offset)

#define ALONG(d, v) ((d) == 0 ? v.x : (d) == 1 ? v.y : v.z)
#define get_local_id(d) ALONG(d, threadIdx)
#define get_local_size(d) ALONG(d, blockDim)
#define get_group_id(d) ALONG(d, blockIdx)
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_global_size(d) (ALONG(d, gridDim) * get_local_size(d))
#define barrier(flags) __syncthreads()

#define atomic_add atomicAdd
#define atomic_max atomicMax
#define addFloat atomicAdd
#define addDouble atomicAdd

#else

#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define KERNEL __kernel
#define HELPER static
#define BUILTIN static inline
#define TABLE __constant
#define IN_TABLE __constant
#define GLOBAL __global
// The runtime passes each array's offset, which is always 0 here.
#define ARRAY(T, name) __global T *name, ulong name##_offset
#define LOCAL_ARRAY(T, name) __local T *name
#define FIND_LOCAL_ARRAY(T, name)

// OpenCL C has no atomics on floats, but NVIDIA's compiler takes PTX.
#ifdef cl_nv_pragma_unroll
BUILTIN float addFloat(__global float *place, float value) {
  float old;
  __asm__ volatile("atom.global.add.f32 %0, [%1], %2;"
                   : "=f"(old)
                   : "l"(place), "f"(value)
                   : "memory");
  return old;
}

BUILTIN double addDouble(__global double *place, double value) {
  double old;
  __asm__ volatile("atom.global.add.f64 %0, [%1], %2;"
                   : "=d"(old)
                   : "l"(place), "d"(value)
                   : "memory");
  return old;
}
#else
BUILTIN float addFloat(__global float *place, float value) {
  int expected, found = as_int(*place);
  do {
    expected = found;
    found = atomic_cmpxchg((__global int *)place, expected,
                           as_int(as_float(expected) + value));
  } while (found != expected);
  return as_float(found);
}

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
BUILTIN double addDouble(__global double *place, double value) {
  long expected, found = as_long(*place);
  do {
    expected = found;
    found = atom_cmpxchg((__global long *)place, expected,
                         as_long(as_double(expected) + value));
  } while (found != expected);
  return as_double(found);
}
#endif
#endif

#endif

typedef signed char byte;
typedef bool boolean;

// Only a private array knows its length.
#define LENGTH(array) ((int)(sizeof array / sizeof array[0]))

// Java's methods, as Class_method, or Class_method_type where they are
// overloaded. Each is what a C programmer would write in its place, so it need
// not treat NaN or subnormals as Java does.

#define GPU_get_global_id(d) ((int)get_global_id(d))
#define GPU_get_global_size(d) ((int)get_global_size(d))
#define GPU_get_local_id(d) ((int)get_local_id(d))
#define GPU_get_local_size(d) ((int)get_local_size(d))
#define GPU_get_group_id(d) ((int)get_group_id(d))
#define GPU_barrier(flags) barrier(flags)
#define GPU_CLK_LOCAL_MEM_FENCE CLK_LOCAL_MEM_FENCE

#define GPU_atomic_add_int(array, i, value) atomic_add(&array[i], value)
#define GPU_atomic_add_float(array, i, value) addFloat(&array[i], value)
#define GPU_atomic_add_double(array, i, value) addDouble(&array[i], value)
#define GPU_atomic_inc_int(array, i) atomic_add(&array[i], 1)
#define GPU_atomic_max_int(array, i, value) atomic_max(&array[i], value)

BUILTIN float GPU_exp_float(float x) { return exp(x); }
BUILTIN float GPU_sin_float(float x) { return sin(x); }

BUILTIN int Byte_toUnsignedInt(byte x) { return x & 0xFF; }
BUILTIN int Math_abs_int(int x) { return abs(x); }
BUILTIN int Math_min_int(int x, int y) { return min(x, y); }
BUILTIN int Math_max_int(int x, int y) { return max(x, y); }
BUILTIN float Math_max_float(float x, float y) { return fmax(x, y); }
BUILTIN double Math_sqrt(double x) { return sqrt(x); }
BUILTIN int Math_floorDiv_int(int x, int y) {
  return x / y - (x % y != 0 && (x ^ y) < 0);
}
