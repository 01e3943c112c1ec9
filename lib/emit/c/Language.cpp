#include "lib/emit/c/Language.h"

namespace mlir::jtg::c {
namespace {

std::string replaced(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::to_vector(llvm::split(text, from)), to);
}

/// Defines a function for textures of one rank. In `pattern`, `$N` is the rank,
/// and what stands between `<<` and `>>` is there only if that is 3.
std::string defineForTexture(Language &language, StringRef verb,
                             ImageType image, StringRef pattern) {
  std::string rank = std::to_string(image.getTextureRank());
  std::string text;
  for (StringRef rest = pattern; !rest.empty();) {
    auto [common, tail] = rest.split("<<");
    auto [third, next] = tail.split(">>");
    text += (common + (rank == "3" ? third : "")).str();
    rest = next;
  }
  return language.define(
      "jtg_" + verb + rank + "d", replaced(text, "$N", rank),
      VectorType::get(4, IntegerType::get(image.getContext(), 32)));
}

class OpenClC final : public Language {
public:
  std::string preamble(bool usesDouble) const override {
    std::string text = "#pragma OPENCL FP_CONTRACT OFF\n";
    if (usesDouble)
      text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
    return text;
  }

  std::string kernelPrefix(gpu::GPUFuncOp kernel) const override {
    std::string text;
    if (std::optional<ArrayRef<int32_t>> shape = kernel.getKnownBlockSize())
      text = llvm::formatv("__attribute__((reqd_work_group_size({0})))\n",
                           llvm::make_range(shape->begin(), shape->end()));
    if (auto attributes =
            kernel->getAttrOfType<ArrayAttr>("jtg.opencl_attributes"))
      for (StringRef attribute : attributes.getAsValueRange<StringAttr>())
        text += "__attribute__((" + attribute.str() + "))\n";
    return text + "__kernel void ";
  }

  Binding bind(const PointerArgument &argument) override {
    Type element = argument.type.getElementType();
    std::string pointer =
        pointerName(element, argument.type.getSpace(), argument.isConst) +
        (argument.isRestrict ? "restrict " : "") + argument.name;
    if (argument.type.getSpace() == Space::Local)
      return {pointer, ""};
    return {pointer + ", ulong " + argument.offset,
            llvm::formatv("{0} += {1} / sizeof({2});", argument.name,
                          argument.offset, typeName(element))};
  }

  std::string imageTypeName(ImageType type) override {
    return llvm::formatv("__{0}_only image{1}d_t",
                         stringifyImageAccess(type.getAccess()),
                         type.getTextureRank());
  }

  std::string fetchName(ImageType type) override {
    return defineForTexture(*this, "fetch", type, R"(
$function $T $name(__read_only image$Nd_t image, int x, int y<<, int z>>) {
  return as_int4(read_imageui(image, (int4)(x, y, <<z + >>0, 0).xy<<zw>>));
}
)");
  }

  std::string storeName(ImageType type) override {
    return defineForTexture(*this, "store", type, R"(<<
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable>>
$function void $name(__write_only image$Nd_t image, int x, int y<<, int z>>,
    int r, int g, int b, int a) {
  write_imageui(image, (int4)(x, y, <<z + >>0, 0).xy<<zw>>, (uint4)(r, g, b, a));
}
)");
  }

  std::string typeName(Type type) override {
    if (auto vector = dyn_cast<VectorType>(type))
      return typeName(vector.getElementType()) +
             std::to_string(vector.getNumElements());
    if (type.isInteger(1))
      return "bool";
    return type.isInteger(8) ? "char" : javaName(type).str();
  }

  std::string unsignedName(Type type) const override {
    return type.isInteger(8) ? "uchar" : "u" + javaName(type).str();
  }

  StringRef pointerQualifier(Space space) const override {
    return storageQualifier(space);
  }

  StringRef storageQualifier(Space space) const override {
    switch (space) {
    case Space::Global:
      return "__global ";
    case Space::Constant:
      return "__constant ";
    case Space::Local:
      return "__local ";
    default:
      return "";
    }
  }

  StringRef longSuffix() const override { return "L"; }
  // Some compilers define NAN through `as_float`, which is no constant.
  StringRef constantNaN() const override { return "0.0f / 0.0f"; }
  StringRef constantInfinity() const override { return "1.0f / 0.0f"; }

  Expr toShort(const Expr &value) override {
    return call(define("jtg_short", R"(
// The offset is 0. It hides -x from NVIDIA's compiler, which would not wrap it.
$function short $name(uint x) { return (short)(x + (uint)get_global_offset(0)); }
)"),
                {value});
  }

  Expr query(GridQuery query, gpu::Dimension dimension) const override {
    constexpr std::array names{"get_local_id", "get_group_id",
                               "get_local_size"};
    return call(names[llvm::to_underlying(query)],
                Expr{std::to_string(llvm::to_underlying(dimension))});
  }

  Expr barrier() const override { return call("barrier", allMemory()); }
  Expr fence() const override { return call("mem_fence", allMemory()); }

  std::string atomicName(AtomicKind kind, Type type) override {
    return atomicPrefix(type) + stringifyAtomicKind(kind).str();
  }
  std::string compareExchangeName(Type type) override {
    return atomicPrefix(type) + "cmpxchg";
  }

  Expr makeVector(VectorType type, ArrayRef<Expr> elements) override {
    return convert(typeName(type), call("", elements));
  }

  Expr element(const Expr &vector, unsigned position) const override {
    return postfix(vector,
                   ".s" + llvm::utohexstr(position, /*LowerCase=*/true));
  }

  Expr bitcast(const Expr &value, Type to) override {
    return call("as_" + typeName(to), value);
  }

  StringRef leadingZerosName(Type) const override { return "clz"; }
  StringRef populationName(Type) const override { return "popcount"; }

  Expr exactArithmetic(const Expr &lhs, StringRef symbol, const Expr &rhs,
                       Type type) override {
    if (symbol != "/" || type.isF64())
      return binary(lhs, symbol, rhs);
    defineExactType();
    return call(define("jtg_divide", R"(
$function float $name(float a, float b) { return (jtg_exact)a / b; }
)"),
                {lhs, rhs});
  }

  Expr multiplyAdd(const Expr &a, const Expr &b, const Expr &c) const override {
    return call("mad", {a, b, c});
  }

  std::string mathName(StringRef name, Type type) override {
    if (name != "sqrt" || type.isF64())
      return name.str();
    defineExactType();
    return define("jtg_sqrt", R"(
$function float $name(float x) { return sqrt((jtg_exact)x); }
)");
  }

  /// PoCL's functions convert a NaN or a huge argument to an integer. If its
  /// optimizer knows that argument, it drops the code around the call.
  Expr mathArgument(StringRef name, const Expr &value, Type type) override {
    if (llvm::is_contained({"sqrt", "fma", "fabs", "copysign"}, name))
      return value;
    return call(define("jtg_opaque_" + typeName(type), R"(
// Keeps PoCL's optimizer from folding its library on a known argument.
$function $T $name($T x) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  volatile
#endif
  $T hidden = x;
  return hidden;
}
)",
                       type),
                {value});
  }

private:
  StringRef functionPrefix() const override { return "static inline"; }

  static Expr allMemory() {
    return {"CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
  }

  std::string atomicPrefix(Type type) {
    if (!type.isInteger(64))
      return "atomic_";
    return define("atom_", R"(
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
)");
  }

  void defineExactType() {
    define("jtg_exact", R"(
// A type in which the quotients and square roots of floats round correctly.
#if defined(JTG_EXACT_DIVIDE)
typedef float $name;
#elif defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double $name;
#else
#error "this device has neither correctly rounded float division nor double"
#endif
)");
  }
};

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

  Binding bind(const PointerArgument &argument) override {
    std::string pointer = pointerName(argument.type.getElementType(),
                                      Space::Global, argument.isConst);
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
    return defineForTexture(*this, "fetch", type, R"(
$function $T $name(cudaTextureObject_t image, int x, int y<<, int z>>) {
  uint4 bits = tex$ND<uint4>(image, x + 0.5f, y + 0.5f<<, z + 0.5f>>);
  return {{(int)bits.x, (int)bits.y, (int)bits.z, (int)bits.w}};
}
)");
  }

  std::string storeName(ImageType type) override {
    return defineForTexture(*this, "store", type, R"(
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
// Keeps -x and abs(x) in 32 bits: in 16, NVIDIA's assembler would not wrap them.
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
  Expr fence() const override { return call("__threadfence", {}); }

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

  Expr element(const Expr &vector, unsigned position) const override {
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
  StringRef functionPrefix() const override {
    return "static __device__ inline";
  }

  static std::string roundedName(StringRef operation, Type type) {
    return (type.isF32() ? "__f" : "__d") + operation.str() + "_rn";
  }
};

} // namespace

std::string Language::pointerName(Type element, Space space, bool isConst) {
  return pointerQualifier(space).str() + (isConst ? "const " : "") +
         typeName(element) + " *";
}

std::string Language::define(const Twine &name, StringRef pattern, Type type) {
  std::string spelled = name.str();
  if (!definedNames.insert(spelled).second)
    return spelled;
  std::string text = replaced(pattern, "$name", spelled);
  text = replaced(text, "$function", functionPrefix());
  if (type)
    text = replaced(text, "$T", typeName(type));
  if (isa_and_present<IntegerType>(type))
    text = replaced(text, "$U", unsignedName(type));
  defined += text;
  return spelled;
}

std::string Language::defineRaw(StringRef result, StringRef parameters,
                                StringRef body) {
  std::string rest = llvm::formatv(
      "({0}) {{\n{1}\n}\n", parameters.empty() ? "void" : parameters, body);
  auto [entry, isNew] = rawNames.try_emplace(
      result.str() + rest, "jtg_raw_" + std::to_string(rawNames.size() + 1));
  if (isNew)
    defined += llvm::formatv("\n{0} {1} {2}{3}", functionPrefix(), result,
                             entry->second, rest);
  return entry->second;
}

std::unique_ptr<Language> createOpenClC() {
  return std::make_unique<OpenClC>();
}
std::unique_ptr<Language> createCudaC() { return std::make_unique<CudaC>(); }

StringRef javaName(Type type) {
  if (type.isFloat())
    return type.isF32() ? "float" : "double";
  constexpr std::array names{"byte", "short", "int", "long"};
  return names[llvm::Log2_32(byteSizeOf(type))];
}

} // namespace mlir::jtg::c
