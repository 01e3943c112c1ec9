// How OpenCL C spells a kernel.

#include "lib/emit/c/Language.h"
#include "lib/emit/workarounds/PoclFaults.h"

namespace mlir::jtg::c {
namespace {

constexpr unsigned wordBits = 32;

/// NVIDIA's compiler (driver 580) would move a `char16` or a `short8` four
/// elements at a time.
bool isHeldInWords(VectorType type) { return type.getNumElements() > 4; }

class OpenClC : public Language {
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

  StringRef functionPrefix() const override { return "static inline"; }
  StringRef calledFunctionPrefix() const override {
    return "static __attribute__((noinline))";
  }

  Binding bind(const PointerArgument &argument) override {
    Type element = argument.type.getElementType();
    std::string pointer =
        pointerName(element, argument.type.getSpace(), argument.isConst,
                    argument.aliasesAnyType) +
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
    return defineForTexture("fetch", type, R"(
$function $T $name(__read_only image$Nd_t image, int x, int y<<, int z>>) {
  return as_int4(read_imageui(image, (int4)(x, y, <<z + >>0, 0).xy<<zw>>));
}
)");
  }

  std::string storeName(ImageType type) override {
    return defineForTexture("store", type, R"(<<
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable>>
$function void $name(__write_only image$Nd_t image, int x, int y<<, int z>>,
    int r, int g, int b, int a) {
  write_imageui(image, (int4)(x, y, <<z + >>0, 0).xy<<zw>>, (uint4)(r, g, b, a));
}
)");
  }

  std::string typeName(Type type) override {
    if (auto vector = dyn_cast<VectorType>(type))
      return isHeldInWords(vector)
                 ? "uint" + std::to_string(byteSizeOf(vector) / 4)
                 : typeName(vector.getElementType()) +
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
// The offset is 0. It hides -x from NVIDIA's compiler (driver 580), which would not wrap it.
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

  /// PoCL 3.1 adds barriers of its own at loops and branches. It has the group
  /// take the first work-item's way at a branch that comes straight after a
  /// barrier.
  std::string stretchStart() override {
    return define("jtg_start_stretch", R"(
// Keeps PoCL 3.1 from finding a branch straight after a barrier.
$function void $name(void) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  volatile int kept = 0;
#endif
}
)") + "();";
  }

  Expr fence() override {
    return call(define("jtg_fence", R"(
// Keeps accesses in order for other groups too, which mem_fence does not.
$function void $name(void) {
#if defined(JTG_INLINE_PTX)
  __asm__ volatile("membar.gl;" ::: "memory");
#elif defined(JTG_DEVICE_FENCE)
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE,
                         memory_order_seq_cst, memory_scope_device);
#else
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}
)"),
                {});
  }

  std::string atomicName(AtomicKind kind, Type type) override {
    return atomicPrefix(type) + stringifyAtomicKind(kind).str();
  }
  std::string compareExchangeName(Type type) override {
    return atomicPrefix(type) + "cmpxchg";
  }

  /// `jtg-expand-float-atomics` has left only what NVIDIA's add does exactly.
  /// In local memory that add is itself a loop.
  std::string floatAddName(Type type, Space space) override {
    bool isLong = type.isInteger(64);
    StringRef real = isLong ? "double" : "float";
    std::string loop = llvm::formatv(R"(  $T guess, seen = *cell;
  do {{
    guess = seen;
    seen = {1}(cell, guess, as_$T(as_{0}(guess) + as_{0}(x)));
  } while (seen != guess);
  return seen;
)",
                                     real, compareExchangeName(type));
    std::string body = loop;
    if (space == Space::Global)
      body =
          llvm::formatv(R"(#ifdef JTG_INLINE_PTX
  {0} old;
  __asm__ volatile("atom.global.add.{1} %0, [%1], %2;"
                   : "={2}"(old) : "l"(cell), "{2}"(as_{0}(x)) : "memory");
  return as_$T(old);
#else
{3}#endif
)",
                        real, isLong ? "f64" : "f32", isLong ? "d" : "f", loop);
    return define("jtg_atomic_add_" + stringifySpace(space) + "_" + real,
                  ("\n$function $T $name(volatile " + storageQualifier(space) +
                   "$T *cell, $T x) {\n" + body + "}\n")
                      .str(),
                  type);
  }

  Expr makeVector(VectorType type, ArrayRef<Expr> elements) override {
    if (!isHeldInWords(type))
      return convert(typeName(type), call("", elements));
    SmallVector<Expr> words;
    for (auto [position, each] : llvm::enumerate(elements)) {
      Expr bits =
          convert("uint", convert(unsignedName(type.getElementType()), each));
      if (size_t shift = position * type.getElementTypeBitWidth() % wordBits)
        words.back() = binary(words.back(), "|",
                              binary(bits, "<<", {std::to_string(shift)}));
      else
        words.push_back(bits);
    }
    return convert(typeName(type), call("", words));
  }

  Expr element(const Expr &vector, VectorType type,
               unsigned position) override {
    if (!isHeldInWords(type))
      return postfix(vector, ".s" + Twine(position));
    unsigned bit = position * type.getElementTypeBitWidth();
    Expr word = postfix(vector, ".s" + Twine(bit / wordBits));
    if (unsigned shift = bit % wordBits)
      word = binary(word, ">>", {std::to_string(shift)});
    return convert(typeName(type.getElementType()), word);
  }

  Expr bitcast(const Expr &value, Type to) override {
    return call("as_" + typeName(to), value);
  }

  StringRef leadingZerosName(Type) const override { return "clz"; }
  StringRef populationName(Type) const override { return "popcount"; }

  /// Quotients of floats are calls of the library by now.
  Expr exactArithmetic(const Expr &lhs, StringRef symbol, const Expr &rhs,
                       Type) override {
    return binary(lhs, symbol, rhs);
  }

  /// Some devices round these correctly themselves.
  std::string shortcutFor(StringRef function,
                          ArrayRef<std::string> operands) const override {
    auto under = [](StringRef macro, const Twine &own) {
      return ("#ifdef " + macro + "\n  return " + own + ";\n#endif\n").str();
    };
    if (function == "math.divide_f32")
      return under("JTG_EXACT_DIVIDE", operands[0] + " / " + operands[1]);
    if (function == "math.sqrt_f32")
      return under("JTG_EXACT_DIVIDE", "sqrt(" + operands[0] + ")");
    if (function == "math.fma_f32" || function == "math.moderateFma_f32")
      return under("JTG_NATIVE_FMA",
                   "fma(" + llvm::join(operands.take_front(3), ", ") + ")");
    return "";
  }

  Expr multiplyAdd(const Expr &a, const Expr &b, const Expr &c) const override {
    return call("mad", {a, b, c});
  }

  std::string mathName(StringRef name, Type) override { return name.str(); }

  Expr mathArgument(StringRef name, const Expr &value, Type type) override {
    if (!poclMisfolds(name))
      return value;
    return call(define("jtg_opaque_" + typeName(type), R"(
// Keeps PoCL 3.1's optimizer from folding its library on a known argument.
$function $T $name($T x) {
#ifdef POCL_DEVICE_ADDRESS_BITS
  $U unknown_zero = ($U)((long)get_group_id(0) >> 32);
  x = as_$T(as_$U(x) ^ unknown_zero);
#endif
  return x;
}
)",
                       type),
                {value});
  }

private:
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
};

/// Llvmpipe ends loops early. lib/emit/spirv/LoopWatch.mlir explains the watch.
class OpenClCForMesa final : public OpenClC {
public:
  std::optional<Binding> bindLast() override {
    define("jtg_check_loops", R"(
// Llvmpipe ends all loops after 65,535 iterations. One more shows if it has.
$function void $name(__global int *watch) {
#ifdef JTG_WATCH_LOOPS
  int ran = 0;
  for (int i = 0; i < watch[0]; i++)
    ran |= 1 << i;
  if (ran < watch[0])
    watch[1] = 1;
#endif
}

// The lanes that fill up its vectors read zeros, and would use them all up.
$function bool jtg_is_spare_lane(__global int *watch) {
#ifdef JTG_WATCH_LOOPS
  return get_local_size(0) % 16 != 0 && atomic_max(watch, 0) == 0;
#else
  return false;
#endif
}
)");
    return Binding{"__global int *jtg_watch",
                   "if (jtg_is_spare_lane(jtg_watch)) return;"};
  }

  std::string kernelEnd() const override {
    return "jtg_end: jtg_check_loops(jtg_watch);";
  }

  /// A loop that is cut short may leave by any of its exits.
  StringRef kernelExit() const override { return "goto jtg_end;"; }
};

} // namespace

std::unique_ptr<Language> createOpenClC(bool isForMesa) {
  if (isForMesa)
    return std::make_unique<OpenClCForMesa>();
  return std::make_unique<OpenClC>();
}

} // namespace mlir::jtg::c
