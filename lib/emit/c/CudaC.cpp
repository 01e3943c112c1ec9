// How CUDA C spells a kernel.

#include "lib/emit/c/Language.h"

namespace mlir::jtg::c {
namespace {

class CudaC final : public Language {
public:
  std::string preamble(bool) const override { return "#include <math.h>\n"; }

  std::string kernelPrefix(gpu::GPUFuncOp kernel) const override {
    std::optional<ArrayRef<int32_t>> shape = kernel.getKnownBlockSize();
    if (!shape)
      return "extern \"C\" __global__ void ";
    return llvm::formatv(
        "extern \"C\" __global__ void __launch_bounds__({0})\n",
        llvm::product_of(*shape));
  }

  StringRef functionPrefix() const override {
    return "static __device__ inline";
  }
  StringRef calledFunctionPrefix() const override {
    return "static __device__ __noinline__";
  }

  Binding bind(const PointerArgument &argument) override {
    std::string pointer =
        pointerName(argument.type.getElementType(), argument.type.getSpace(),
                    argument.isConst, argument.aliasesAnyType);
    if (argument.type.getSpace() != Space::Local)
      return {pointer + (argument.isRestrict ? "__restrict__ " : "") +
                  argument.name,
              ""};
    std::string shared = define("jtg_shared", R"(
extern __shared__ __align__(16) char $name[];
)");
    return {"unsigned " + argument.offset,
            llvm::formatv("{0}{1} = ({0})({2} + {3});", pointer, argument.name,
                          shared, argument.offset)};
  }

  std::string imageTypeName(ImageType type) override {
    return type.getAccess() == ImageAccess::Read ? "cudaTextureObject_t"
                                                 : "cudaSurfaceObject_t";
  }

  std::string fetchName(ImageType type) override {
    return defineForTexture("fetch", type, R"(
$function $T $name(cudaTextureObject_t image, int x, int y<<, int z>>) {
  uint4 bits = tex$ND<uint4>(image, x + 0.5f, y + 0.5f<<, z + 0.5f>>);
  return {{(int)bits.x, (int)bits.y, (int)bits.z, (int)bits.w}};
}
)");
  }

  std::string storeName(ImageType type) override {
    return defineForTexture("store", type, R"(
// Unlike surf$NDwrite, this suits a surface of any format.
$function void $name(cudaSurfaceObject_t image, int x, int y<<, int z>>,
    int r, int g, int b, int a) {
  asm volatile("sust.p.$Nd.v4.b32.trap [%0, {%5, %6<<, %7, %7>>}], {%1, %2, %3, %4};"
      :: "l"(image), "r"(r), "r"(g), "r"(b), "r"(a), "r"(x), "r"(y)<<, "r"(z)>>);
}
)");
  }

  std::string typeName(Type type) override {
    if (auto vector = dyn_cast<VectorType>(type))
      return llvm::formatv("{0}<{1}, {2}>", define("jtg_vector", R"(
template <typename T, int N> struct alignas(N * sizeof(T)) $name {
  T at[N];
};
)"),
                           typeName(vector.getElementType()),
                           vector.getNumElements());
    if (type.isInteger(1))
      return "bool";
    if (type.isInteger(8))
      return "signed char";
    return type.isInteger(64) ? "long long" : javaName(type).str();
  }

  std::string unsignedName(Type type) const override {
    constexpr std::array names{"unsigned char", "unsigned short", "unsigned",
                               "unsigned long long"};
    return names[llvm::Log2_32(byteSizeOf(type))];
  }

  StringRef pointerQualifier(Space) const override { return ""; }

  StringRef storageQualifier(Space space) const override {
    // `__constant__` memory would serialise threads that differ in the index.
    if (space == Space::Constant)
      return "static __device__ const ";
    return space == Space::Local ? "__shared__ " : "";
  }

  StringRef longSuffix() const override { return "LL"; }
  StringRef constantNaN() const override { return "NAN"; }
  StringRef constantInfinity() const override { return "INFINITY"; }

  Expr toShort(const Expr &value) override {
    return call(define("jtg_short", R"(
// Keeps -x and abs(x) in 32 bits: in 16, NVIDIA's assembler (CUDA 13.0) would not wrap them.
$function short $name(unsigned x) {
  asm("" : "+r"(x));
  return (short)x;
}
)"),
                {value});
  }

  Expr query(GridQuery query, gpu::Dimension dimension) const override {
    constexpr std::array names{"threadIdx.", "blockIdx.", "blockDim."};
    return {names[llvm::to_underlying(query)] +
            gpu::stringifyDimension(dimension).str()};
  }

  Expr barrier() const override { return call("__syncthreads", {}); }
  Expr fence() override { return call("__threadfence", {}); }

  std::string atomicName(AtomicKind kind, Type type) override {
    std::string update = stringifyAtomicKind(kind).str();
    std::string name =
        kind == AtomicKind::Exchange
            ? "atomicExch"
            : llvm::convertToCamelFromSnakeCase("atomic_" + update);
    if (!type.isInteger(64) || kind == AtomicKind::Min ||
        kind == AtomicKind::Max)
      return name;
    // In 64 bits the rest are only unsigned, and there is no subtraction.
    bool negates = kind == AtomicKind::Sub;
    return define("jtg_atomic_" + update,
                  llvm::formatv(R"(
$function $T $name($T *cell, $T x) {{
  return {0}(($U *)cell, {1}($U)x);
}
)",
                                negates ? "atomicAdd" : name,
                                negates ? "0 - " : "")
                      .str(),
                  type);
  }

  std::string compareExchangeName(Type type) override {
    if (!type.isInteger(64))
      return "atomicCAS";
    return define("jtg_atomic_cmpxchg", R"(
$function $T $name($T *cell, $T expected, $T x) {
  return atomicCAS(($U *)cell, expected, x);
}
)",
                  type);
  }

  Expr makeVector(VectorType type, ArrayRef<Expr> elements) override {
    auto texts = llvm::map_range(elements, [](auto &e) { return e.text; });
    return {typeName(type) + "{{" + llvm::join(texts, ", ") + "}}"};
  }

  Expr element(const Expr &vector, VectorType, unsigned position) override {
    return postfix(vector, ".at[" + Twine(position) + "]");
  }

  Expr bitcast(const Expr &value, Type to) override {
    if (to.isFloat())
      return call(to.isF32() ? "__int_as_float" : "__longlong_as_double",
                  value);
    return call(to.isInteger(32) ? "__float_as_int" : "__double_as_longlong",
                value);
  }

  StringRef leadingZerosName(Type type) const override {
    return type.isInteger(64) ? "__clzll" : "__clz";
  }
  StringRef populationName(Type type) const override {
    return type.isInteger(64) ? "__popcll" : "__popc";
  }

  // nvcc fuses the operators by default, but never these intrinsics.
  Expr exactArithmetic(const Expr &lhs, StringRef symbol, const Expr &rhs,
                       Type type) override {
    constexpr std::array names{"add", "sub", "mul", "div"};
    return call(roundedName(names[StringRef("+-*/").find(symbol)], type),
                {lhs, rhs});
  }

  Expr multiplyAdd(const Expr &a, const Expr &b, const Expr &c) const override {
    return binary(binary(a, "*", b), "+", c);
  }

  std::string mathName(StringRef name, Type type) override {
    if (name == "sqrt")
      return roundedName(name, type);
    return name.str() + (type.isF32() ? "f" : "");
  }

private:
  static std::string roundedName(StringRef operation, Type type) {
    return (type.isF32() ? "__f" : "__d") + operation.str() + "_rn";
  }
};

} // namespace

std::unique_ptr<Language> createCudaC() { return std::make_unique<CudaC>(); }

} // namespace mlir::jtg::c
