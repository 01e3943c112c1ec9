// The builtin table. generate_builtins.py makes the Java classes, the importer's
// mapping and the reference page from it.
//
// Every builtin has a Java body. Unless it also names an op, that body is
// imported like user code, so the JVM and the devices share it.

include "dialects/jtg/Ops.td"

// One overload for each of `types`, which replace `T` in the signature and body.
// A body without a semicolon is the expression to return.
class Builtin<string declaration, list<string> overloads, string java, string what> {
  string signature = declaration;
  list<string> types = overloads;
  string body = java;
  string summary = what;
  string section = "";
  // Whether it belongs to jtg.lib.Intrinsics, which only jtg's own Java calls.
  bit internal = false;
}

// On a device the builtin is `mlirName`, built as `Builtin::Form` says.
class DeviceOp<string shape, string mlirName, string attributeValue = ""> {
  string form = shape;
  string deviceOp = mlirName;
  string attribute = attributeValue;
  // A C++ expression of `a`, `b` and `c` that gives the result for constants.
  string evaluate = "";
}

class PureOp<string mlirName, string cpp> : DeviceOp<"Pure", mlirName> {
  let evaluate = cpp;
}

class MathOp<NativeOp native> : PureOp<native.op, "std::" # native.name # "(" #
    !interleave(["a", "b", "c"][!range(!cast<int>(native.arity))], ", ") # ")">;

class Constant<string javaName, int number, string what> {
  string name = javaName;
  int value = number;
  string summary = what;
}

def : Constant<"CLK_LOCAL_MEM_FENCE", 1, "Names local memory to a barrier or fence.">;
def : Constant<"CLK_GLOBAL_MEM_FENCE", 2, "Names global memory to a barrier or fence.">;

defvar Floats = ["float", "double"];
defvar Integers = ["int", "long"];
defvar Narrow = ["byte", "short", "char"];
defvar Numbers = Narrow # Integers # Floats;

class Query<string name, string op, string method, int outside, string what>
    : Builtin<"int " # name # "(int dimension)", [], "JvmGrid." # method # "(dimension)",
              what # " Past the grid's dimensions it is " # outside # ".">,
      DeviceOp<"Grid", "jtg." # op, !cast<string>(outside)>;

let section = "The grid" in {
  def : Builtin<"int get_work_dim()", [], "JvmGrid.workDim()",
                "The number of dimensions in the grid.">, DeviceOp<"Plain", "jtg.work_dim">;
  def : Query<"get_global_id", "global_id", "globalId", 0, "The work-item's place in the grid.">;
  def : Query<"get_global_size", "global_size", "globalSize", 1, "The number of work-items.">;
  def : Query<"get_local_id", "local_id", "localId", 0, "The work-item's place in its group.">;
  def : Query<"get_local_size", "local_size", "localSize", 1, "The size of a group.">;
  def : Query<"get_group_id", "group_id", "groupId", 0, "The group's place in the grid.">;
  def : Query<"get_num_groups", "num_groups", "numGroups", 1, "The number of groups.">;
  def : Builtin<"int get_global_offset(int dimension)", [], "0", "Zero: a grid starts there.">;
}

let section = "Barriers and faults" in {
  def : Builtin<"void barrier(int flags)", [], "JvmGrid.barrier();",
                "Waits for the whole group, and shows it all earlier writes, whatever the flags.">,
        DeviceOp<"Plain", "jtg.barrier">;
  def : Builtin<"void mem_fence(int flags)", [], "VarHandle.fullFence();",
                "Keeps this work-item's accesses in order as others see them, whatever the flags.">,
        DeviceOp<"Plain", "jtg.fence">;
  foreach space = [["local", "1"], ["global", "2"], ["all", "3"]] in
    foreach name = ["barrier", "mem_fence"] in
      def : Builtin<"void " # space[0] # "_" # name # "()", [], name # "(" # space[1] # ");",
                    "The same as `" # name # "`.">;
  def : Builtin<"void trap()", [], [{throw new IllegalStateException("GPU.trap");}],
                "Ends the launch with a fault.">, DeviceOp<"Trap", "jtg.throw">;
  def : Builtin<"void unreachable()", [], "trap();", "The same as `trap`.">;
}

class Atomic<string name, string updated, string what>
    : Builtin<"int atomic_" # name # "(int[] array, int index, int value)", [],
              "synchronized (array) { int old = array[index]; array[index] = " # updated #
              "; return old; }", what # ", indivisibly, and gives the old value.">,
      DeviceOp<"Atomic", "jtg.atomic", name>;

let section = "Atomics" in {
  def : Atomic<"add", "old + value", "Adds to an element">;
  def : Atomic<"sub", "old - value", "Subtracts from an element">;
  def : Atomic<"xchg", "value", "Replaces an element">;
  def : Atomic<"min", "Math.min(old, value)", "Lowers an element to `value`">;
  def : Atomic<"max", "Math.max(old, value)", "Raises an element to `value`">;
  def : Atomic<"and", "old & value", "Keeps the given bits of an element">;
  def : Atomic<"or", "old | value", "Sets the given bits of an element">;
  def : Atomic<"xor", "old ^ value", "Flips the given bits of an element">;
  def : Builtin<"int atomic_inc(int[] array, int index)", [], "atomic_add(array, index, 1)",
                "Adds one to an element, indivisibly, and gives the old value.">;
  def : Builtin<"int atomic_dec(int[] array, int index)", [], "atomic_sub(array, index, 1)",
                "Subtracts one from an element, indivisibly, and gives the old value.">;
  def : Builtin<"int atomic_cmpxchg(int[] array, int index, int expected, int value)", [],
                "synchronized (array) { int old = array[index]; " #
                "array[index] = old == expected ? value : old; return old; }",
                "Replaces an element if it is `expected`, indivisibly, and gives the old value.">,
        DeviceOp<"CompareExchange", "jtg.cmpxchg">;
}

class Unary<string name, string java, string what>
    : Builtin<"T " # name # "(T x)", Floats, java, what>;
class Binary<string name, string java, string what>
    : Builtin<"T " # name # "(T x, T y)", Floats, java, what>;

let section = "Transcendental functions" in {
  foreach f = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp",
               "expm1", "log", "log10", "log1p", "cbrt"] in
    def : Unary<f, "(T) Math." # f # "(x)", "As `Math." # f # "`.">,
          MathOp<!cast<NativeOp>("Native_" # f)>;
  def : Unary<"exp2", "(T) Math.pow(2, x)", "2 to the power `x`.">, MathOp<Native_exp2>;
  def : Unary<"log2", "(T) JvmMath.log2(x)", "The logarithm to base 2.">, MathOp<Native_log2>;
  def : Unary<"rsqrt", "1 / sqrt(x)", "`1 / sqrt(x)`.">;
  def : Builtin<"T atan2(T y, T x)", Floats, "(T) Math.atan2(y, x)", "As `Math.atan2`.">,
        MathOp<Native_atan2>;
  def : Binary<"hypot", "(T) Math.hypot(x, y)", "As `Math.hypot`.">, MathOp<JTG_HypotOp>;
  def : Binary<"pow", "fabs(x) == 1 & y - y != 0 ? (T) Double.NaN : Intrinsics.pow(x, y)",
               "As `Math.pow`.">;
  def : Builtin<"T pown(T x, int n)", Floats, "(T) Intrinsics.pow((double) x, n)",
                "`x` to the power `n`.">;
  def : Binary<"powr", [{
      boolean edge = x == 0 || x == Double.POSITIVE_INFINITY;
      return x >= 0 && !(edge && y == 0) ? pow(fabs(x), y) : (T) Double.NaN;
    }], "`exp(y * log(x))`, with its special values.">;
  def : Builtin<"T rootn(T x, int n)", Floats, "(T) Numerics.root(x, n)", "The `n`th root.">;
}

let section = "Floating point" in {
  def : Unary<"sqrt", "(T) Math.sqrt(x)", "The square root, correctly rounded.">, MathOp<Native_sqrt>;
  def : Unary<"fabs", "Math.abs(x)", "The magnitude.">, MathOp<Native_fabs>;
  def : Unary<"floor", "(T) Math.floor(x)", "Rounds down.">, MathOp<Native_floor>;
  def : Unary<"ceil", "(T) Math.ceil(x)", "Rounds up.">, MathOp<Native_ceil>;
  def : Unary<"trunc", "x < 0 ? ceil(x) : floor(x)", "Rounds towards zero.">, MathOp<Native_trunc>;
  def : Unary<"rint", "(T) Math.rint(x)", "Rounds to nearest, ties to even.">, MathOp<Native_rint>;
  def : Unary<"round", "fabs(x - trunc(x)) >= 0.5 ? trunc(x) + copysign(1, x) : trunc(x)",
              "Rounds to nearest, ties away from zero.">, MathOp<Native_round>;
  def : Unary<"fract", "x - floor(x)", "`x - floor(x)`.">;
  def : Unary<"degrees", "x * (T) (180 / Math.PI)", "Radians as degrees.">;
  def : Unary<"radians", "x * (T) (Math.PI / 180)", "Degrees as radians.">;
  def : Unary<"saturate", "clamp(x, 0, 1)", "Clamps to [0, 1].">;
  def : Unary<"abs", "fabs(x)", "The magnitude.">;
  def : Unary<"sign", "x > 0 ? 1 : x < 0 ? -1 : 0", "1, -1, or 0 for a zero or NaN.">;
  def : Binary<"fmod", "x % y", "`x % y`.">;
  def : Binary<"remainder", "(T) Math.IEEEremainder(x, y)", "As `Math.IEEEremainder`.">,
        MathOp<JTG_RemainderOp>;
  def : Binary<"copysign", "Math.copySign(x, y)", "`x` with the sign of `y`.">, MathOp<Native_copysign>;
  def : Binary<"nextafter", "Math.nextAfter(x, y)", "The next value from `x` towards `y`.">;
  def : Binary<"fmin", "x != x ? y : y != y ? x : min(x, y)", "The smaller; a NaN loses.">;
  def : Binary<"fmax", "x != x ? y : y != y ? x : max(x, y)", "The larger; a NaN loses.">;
  def : Binary<"min", "Math.min(x, y)", "As `Math.min`.">, PureOp<"arith.minimumf", "minimum(a, b)">;
  def : Binary<"max", "Math.max(x, y)", "As `Math.max`.">, PureOp<"arith.maximumf", "-minimum(-a, -b)">;
  def : Binary<"minmag", "fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y)",
               "The one of smaller magnitude, or else `fmin`.">;
  def : Binary<"maxmag", "fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y)",
               "The one of larger magnitude, or else `fmax`.">;
  def : Binary<"length", "hypot(x, y)", "The same as `hypot`.">;
  def : Builtin<"T fma(T x, T y, T z)", Floats, "Math.fma(x, y, z)", "`x * y + z`, rounded once.">,
        MathOp<Native_fma>;
  def : Builtin<"T mad(T x, T y, T z)", Floats, "fma(x, y, z)", "The same as `fma`.">;
  def : Builtin<"T ldexp(T x, int n)", Floats, "Math.scalb(x, n)", "`x` times 2 to the power `n`.">;
  def : Builtin<"T clamp(T x, T low, T high)", Floats, "fmin(fmax(x, low), high)",
                "`fmin(fmax(x, low), high)`.">;
  def : Builtin<"T step(T edge, T x)", Floats, "x < edge ? 0 : 1", "0 below `edge`, or else 1.">;
  def : Builtin<"T mix(T x, T y, T weight)", Floats, "x + (y - x) * weight", "`x + (y - x) * weight`.">;
  def : Builtin<"T smoothstep(T low, T high, T x)", Floats, [{
      T t = saturate((x - low) / (high - low));
      return t * t * (3 - 2 * t);
    }], "Rises smoothly from 0 at `low` to 1 at `high`.">;
  def : Builtin<"float nan(int code)", [], "as_float(0x7fc00000 | code & 0x3fffff)", "A quiet NaN.">;
  def : Builtin<"double nan(long code)", [], "as_double(0x7ff8L << 48 | code & -1L >>> 13)",
                "A quiet NaN.">;
}

class OnIntegers<string name, string java, string what>
    : Builtin<"T " # name # "(T x, T y)", Integers, java, what>;

let section = "Integers" in {
  def : Builtin<"T abs(T x)", Integers, "max(x, -x)", "As `Math.abs`.">;
  def : Builtin<"T sign(T x)", Integers, "clamp(x, -1, 1)", "1, -1 or 0.">;
  def : OnIntegers<"min", "Math.min(x, y)", "The smaller.">, PureOp<"arith.minsi", "std::min(a, b)">;
  def : OnIntegers<"max", "Math.max(x, y)", "The larger.">, PureOp<"arith.maxsi", "std::max(a, b)">;
  def : Builtin<"T min(T x, T y)", Narrow, "(T) min((int) x, y)", "The smaller.">;
  def : Builtin<"T max(T x, T y)", Narrow, "(T) max((int) x, y)", "The larger.">;
  def : Builtin<"T clamp(T x, T low, T high)", Narrow # Integers, "min(max(x, low), high)",
                "`min(max(x, low), high)`.">;
  def : OnIntegers<"abs_diff", "max(x, y) - min(x, y)", "The distance between two values; it may wrap.">;
  def : OnIntegers<"hadd", "(x & y) + ((x ^ y) >> 1)", "The mean, rounded down, without overflow.">;
  def : OnIntegers<"rhadd", "(x | y) - ((x ^ y) >> 1)", "The mean, rounded up, without overflow.">;
  def : OnIntegers<"mul_hi", "Numerics.multiplyHigh(x, y)", "The upper half of the product.">;
  foreach f = [["add", "add", "sum"], ["sub", "subtract", "difference"], ["mul", "multiply", "product"]] in
    def : OnIntegers<f[0] # "_sat", "Numerics." # f[1] # "Saturated(x, y)",
                     "The " # f[2] # ", clamped to the type's range.">;
  def : Builtin<"T mad_hi(T x, T y, T z)", Integers, "mul_hi(x, y) + z", "`mul_hi(x, y) + z`.">;
  def : Builtin<"T mad_sat(T x, T y, T z)", Integers, "Numerics.multiplyAddSaturated(x, y, z)",
                "`x * y + z`, clamped to the type's range.">;
  def : Builtin<"int mul24(int x, int y)", [], "x * y", "`x * y`.">;
  def : Builtin<"int mad24(int x, int y, int z)", [], "x * y + z", "`x * y + z`.">;
  def : Builtin<"T rotate(T x, T distance)", Integers, "x << distance | x >>> -distance", "Rotates left.">;
  def : Builtin<"T bitselect(T x, T y, T mask)", Integers, "x & ~mask | y & mask",
                "The bits of `y` where `mask` has ones, and of `x` elsewhere.">;
  def : Builtin<"int clz(T x)", Integers, "(int) Intrinsics.leadingZeros(x)",
                "The number of leading zero bits.">;
  def : Builtin<"int popcount(T x)", Integers, "(int) Intrinsics.ones(x)", "The number of one bits.">;
  def : Builtin<"int upsample(short high, short low)", [], "high << 16 | low & 0xffff", "Joins two halves.">;
  def : Builtin<"long upsample(int high, int low)", [], "(long) high << 32 | low & 0xffffffffL",
                "Joins two halves.">;
}

class Bitcast<string to, string from, string java, string cpp>
    : Builtin<to # " as_" # to # "(" # from # " x)", [], java # "(x)", "The same bits, as `" # to # "`.">,
      PureOp<"arith.bitcast", "std::bit_cast<" # cpp # ">(a)">;

let section = "Selection and conversion" in {
  def : Builtin<"T select(T x, T y, boolean second)", Integers # Floats, "second ? y : x",
                "`second ? y : x`.">;
  def : Builtin<"T select(T x, T y, T mask)", Integers, "mask != 0 ? y : x", "`mask != 0 ? y : x`.">;
  def : Bitcast<"int", "float", "Float.floatToRawIntBits", "int32_t">;
  def : Bitcast<"long", "double", "Double.doubleToRawLongBits", "int64_t">;
  def : Bitcast<"float", "int", "Float.intBitsToFloat", "float">;
  def : Bitcast<"double", "long", "Double.longBitsToDouble", "double">;
  foreach to = [["char", "byte"], ["short", "short"], ["int", "int"], ["long", "long"],
                ["float", "float"], ["double", "double"]] in
    def : Builtin<to[1] # " convert_" # to[0] # "(T x)", Numbers, "(" # to[1] # ") x",
                  "Java's cast to `" # to[1] # "`.">;
  foreach to = [["char", "byte", "Byte"], ["short", "short", "Short"], ["int", "int", "Integer"],
                ["long", "long", "Long"]] in
    def : Builtin<to[1] # " convert_" # to[0] # "_sat(T x)", Numbers,
                  "(" # to[1] # ") clamp((long) x, " # to[2] # ".MIN_VALUE, " # to[2] # ".MAX_VALUE)",
                  "The nearest `" # to[1] # "`, after rounding towards zero; NaN gives 0.">;
}

let internal = true in {
  def : Binary<"pow", "x == 1 || x == -1 && Double.isInfinite(y) ? 1 : (T) Math.pow(x, y)",
               "C's `pow`, which gives 1 for some operands where Java's gives NaN.">, MathOp<Native_pow>;
  foreach t = [["int", "Integer"], ["long", "Long"]] in {
    def : Builtin<"T leadingZeros(T x)", [t[0]], t[1] # ".numberOfLeadingZeros(x)", "Counts bits.">,
          PureOp<"math.ctlz", "std::countl_zero(asUnsigned(a))">;
    def : Builtin<"T trailingZeros(T x)", [t[0]], t[1] # ".numberOfTrailingZeros(x)", "Counts bits.">,
          PureOp<"math.cttz", "std::countr_zero(asUnsigned(a))">;
    def : Builtin<"T ones(T x)", [t[0]], t[1] # ".bitCount(x)", "Counts bits.">,
          PureOp<"math.ctpop", "std::popcount(asUnsigned(a))">;
    def : Builtin<"T divideUnsigned(T x, T y)", [t[0]], t[1] # ".divideUnsigned(x, y)",
                  "Divides by a `y` that is not zero.">,
          PureOp<"arith.divui", "b ? asUnsigned(a) / asUnsigned(b) : 0">;
  }
}
