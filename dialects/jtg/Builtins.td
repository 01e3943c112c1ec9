// The builtin table. java/generator makes the Java classes, the importer's
// mapping and the reference page from it.
//
// Every builtin has a Java body. Unless it also names an op, that body is
// imported like user code, so the JVM and the devices share it.
//
// In a signature or a body:
//   T                  each of the builtin's types in turn
//   P, BITS, {N}       T's primitive type, that type's size, and T's width
//   {E}                P with a capital, as in a view's name
//   $x                 the unsigned alias x as a long, with zeros above its bits
//   SUM{} EACH{} DO{}  the text once for each of T's lanes, as a sum, a list or
//                      statements; in it @ is the lane's name and # its number

include "dialects/jtg/Ops.td"

// A body without a semicolon is the expression to return, cast and wrapped if the
// result is an alias. An empty summary repeats the last one for that name.
class Builtin<string declaration, list<string> overloads, string java, string what> {
  string signature = declaration;
  list<string> types = overloads;
  string body = java;
  string summary = what;
  string section = "";
  // Whether it belongs to jtg.lib.Intrinsics, which only jtg's own Java calls.
  bit internal = false;
  // Whether it also works lane by lane, at each width that all its types have.
  bit lanewise = false;
  // Parameters that may together stay scalar beside vectors.
  list<string> scalarToo = [];
  // A lane's result, where that is not the scalar overload's.
  string lane = "";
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

// Only for exact ops, which any C library computes alike.
class ExactOp<NativeOp native> : PureOp<native.op, "std::" # native.name # "(" #
    !interleave(["a", "b", "c"][!range(!cast<int>(native.arity))], ", ") # ")">;

class ScalarToo<list<string> parameters> { list<string> scalarToo = parameters; }
class Lane<string java> { string lane = java; }
class NoVectors { bit lanewise = false; }

class Constant<string javaName, int number, string what> {
  string name = javaName;
  int value = number;
  string summary = what;
}

def : Constant<"CLK_LOCAL_MEM_FENCE", 1, "Names local memory to a barrier or fence.">;
def : Constant<"CLK_GLOBAL_MEM_FENCE", 2, "Names global memory to a barrier or fence.">;
def : Constant<"CL_R", 0x10B0, "The channel order of an image with one channel.">;
def : Constant<"CL_RG", 0x10B2, "The channel order of an image with two channels.">;
def : Constant<"CL_RGBA", 0x10B5, "The channel order of an image with four channels.">;
def : Constant<"CL_DEPTH", 0x10BD, "The channel order of a depth image.">;
def : Constant<"CL_UNORM_INT8", 0x10D2, "The channel type of bytes that stand for 0 to 1.">;
def : Constant<"CL_SIGNED_INT32", 0x10D9, "The channel type `int`.">;
def : Constant<"CL_UNSIGNED_INT32", 0x10DC, "The channel type `UInt`.">;
def : Constant<"CL_FLOAT", 0x10DE, "The channel type `float`.">;

defvar Floats = ["float", "double"];
defvar Integers = ["int", "long"];
defvar Narrow = ["byte", "short", "char"];
defvar Numbers = Narrow # Integers # Floats;
defvar NarrowUnsigned = ["UByte", "UShort", "UInt"];
defvar Unsigned = NarrowUnsigned # ["ULong"];
defvar FloatVectors = !foreach(width, [2, 3, 4, 8, 16], "Float" # width);
defvar RealVectors = FloatVectors # !foreach(width, [2, 3, 4, 8, 16], "Double" # width);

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

let section = "Barriers, faults and printing" in {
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
  def : Builtin<"void printf(String format, Object... values)", [],
                "System.out.print(String.format(Locale.ROOT, format, values));",
                "Prints primitives as `String.format` would. The format must be a literal.">;
}

class Update<string updated> {
  string body = "while (true) { T old = array[index]; " #
                "if (JvmAtomics.swap(array, index, old, " # updated # ")) { return old; } }";
}

class AtomicWithBody<string name, list<string> types, string java, string what>
    : Builtin<"T atomic_" # name # "(T[] array, int index, T value)", types,
              java, what # ", indivisibly, and gives the old value.">,
      DeviceOp<"Atomic", "jtg.atomic", name>;

class Atomic<string name, list<string> types, string updated, string what>
    : AtomicWithBody<name, types, Update<updated>.body, what>;

class CompareExchange<list<string> types, string matches>
    : Builtin<"T atomic_cmpxchg(T[] array, int index, T expected, T value)", types,
              Update<matches # " ? value : old">.body,
              "Replaces an element if it has the bits of `expected`, indivisibly, " #
              "and gives the old value.">,
      DeviceOp<"CompareExchange", "jtg.cmpxchg">;

let section = "Atomics" in {
  def : AtomicWithBody<"add", Integers # Floats, "JvmAtomics.add(array, index, value)",
                       "Adds to an element">;
  def : AtomicWithBody<"sub", Integers # Floats, "JvmAtomics.add(array, index, -value)",
                       "Subtracts from an element">;
  def : Atomic<"xchg", Integers # Floats, "value", "Replaces an element">;
  def : Atomic<"min", Integers # Floats, "Math.min(old, value)", "Lowers an element to `value`">;
  def : Atomic<"max", Integers # Floats, "Math.max(old, value)", "Raises an element to `value`">;
  def : Atomic<"and", Integers, "old & value", "Keeps the given bits of an element">;
  def : Atomic<"or", Integers, "old | value", "Sets the given bits of an element">;
  def : Atomic<"xor", Integers, "old ^ value", "Flips the given bits of an element">;
  def : Builtin<"T atomic_inc(T[] array, int index)", Integers, "atomic_add(array, index, 1)",
                "Adds one to an element, indivisibly, and gives the old value.">;
  def : Builtin<"T atomic_dec(T[] array, int index)", Integers, "atomic_sub(array, index, 1)",
                "Subtracts one from an element, indivisibly, and gives the old value.">;
  def : CompareExchange<Integers, "old == expected">;
  def : CompareExchange<["float"], "as_int(old) == as_int(expected)">;
  def : CompareExchange<["double"], "as_long(old) == as_long(expected)">;
}

let section = "Subgroups and groups" in {
  def : Builtin<"int get_local_linear_id()", [],
                "(get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) " #
                "+ get_local_id(0)", "The work-item's rank in its group; x counts fastest.">;
  def : Builtin<"int get_local_linear_size()", [],
                "get_local_size(0) * get_local_size(1) * get_local_size(2)",
                "The number of work-items in a group.">;
  def : Builtin<"int get_max_sub_group_size()", [], "32",
                "32: on every device, a subgroup is that many consecutive ranks.">;
  def : Builtin<"int get_sub_group_size()", [],
                "min(32, get_local_linear_size() - 32 * get_sub_group_id())",
                "32, or fewer in a group's last subgroup.">;
  def : Builtin<"int get_num_sub_groups()", [], "get_local_linear_size() + 31 >> 5",
                "The number of subgroups in a group.">;
  def : Builtin<"int get_sub_group_id()", [], "get_local_linear_id() >> 5",
                "The subgroup's place in its group.">;
  def : Builtin<"int get_sub_group_local_id()", [], "get_local_linear_id() & 31",
                "The work-item's rank in its subgroup.">;

  foreach s = [["sub_group", "subgroup", "get_sub_group_local_id()", "get_sub_group_size()"],
               ["work_group", "group", "get_local_linear_id()", "get_local_linear_size()"]] in {
    defvar scope = s[1];
    defvar rank = s[2];
    defvar shuffle = s[0] # "_shuffle";
    defvar head = "T " # shuffle # "(T x, int rank)";
    def : Builtin<head, ["int"], "JvmGrid." # scope # "Shuffle(x, rank)",
                  "The `x` of that rank in the " # scope # ", or one's own if there is no such rank.">,
          DeviceOp<"Shuffle", "jtg.shuffle", scope>;
    def : Builtin<head, ["long"], "upsample(" # shuffle # "((int) (x >> 32), rank), " #
                  shuffle # "((int) x, rank))", "">;
    def : Builtin<head, ["float"], "as_float(" # shuffle # "(as_int(x), rank))", "">;
    def : Builtin<head, ["double"], "as_double(" # shuffle # "(as_long(x), rank))", "">;
    def : Builtin<"T " # s[0] # "_broadcast(T x, int rank)", Integers # Floats, shuffle # "(x, rank)",
                  "The same as `" # shuffle # "`.">;
    def : Builtin<"boolean " # s[0] # "_any(boolean x)", [], s[0] # "_reduce_max(x ? 1 : 0) != 0",
                  "Whether `x` holds anywhere in the " # scope # ".">;
    def : Builtin<"boolean " # s[0] # "_all(boolean x)", [], "!" # s[0] # "_any(!x)",
                  "Whether `x` holds everywhere in the " # scope # ".">;

    foreach op = [["add", "before + x", "0", "sum"],
                  ["min", "min(before, x)", "(T) Double.POSITIVE_INFINITY", "minimum"],
                  ["max", "max(before, x)", "(T) Double.NEGATIVE_INFINITY", "maximum"]] in {
      defvar scan = s[0] # "_scan_inclusive_" # op[0];
      // Each step doubles the span that x covers: first in ranks, then in whole subgroups.
      // The loop always runs, as PoCL 3.1's compile time doubles with each barrier that can be skipped.
      defvar steps = !if(!eq(scope, "subgroup"), ["x", "1", "rank", "32"],
                         ["sub_group_scan_inclusive_" # op[0] # "(x)", "32", "(rank | 31)", s[3]]);
      def : Builtin<"T " # s[0] # "_reduce_" # op[0] # "(T x)", Integers # Floats,
                    shuffle # "(" # scan # "(x), " # s[3] # " - 1)",
                    "The " # op[3] # " of `x` over the " # scope # ".">;
      def : Builtin<"T " # scan # "(T x)", Integers # Floats, [{
          int rank = }] # rank # [{;
          int step = }] # steps[1] # [{;
          x = }] # steps[0] # [{;
          do {
              T before = }] # shuffle # "(x, " # steps[2] # [{ - step);
              x = rank >= step ? }] # op[1] # [{ : x;
              step *= 2;
          } while (step < }] # steps[3] # [{);
          return x;}], "The " # op[3] # " over the ranks up to this one.">;
      def : Builtin<"T " # s[0] # "_scan_exclusive_" # op[0] # "(T x)", Integers # Floats,
                    "select(" # shuffle # "(" # scan # "(x), " # rank # " - 1), " # op[2] # ", " #
                    rank # " == 0)",
                    "The " # op[3] # " over the lower ranks; rank 0 gets `" # op[2] # "`.">;
    }
  }

  foreach f = [["xor", "^"], ["up", "-"], ["down", "+"]] in
    def : Builtin<"T sub_group_shuffle_" # f[0] # "(T x, int n)", Integers # Floats,
                  "sub_group_shuffle(x, get_sub_group_local_id() " # f[1] # " n)",
                  "Shuffles from `rank " # f[1] # " n`.">;
  def : Builtin<"int sub_group_ballot(boolean x)", [],
                "sub_group_reduce_add(x ? 1 << get_sub_group_local_id() : 0)",
                "A bit for each rank in the subgroup, set where `x` holds.">,
        DeviceOp<"Ballot", "jtg.ballot">;
}

let section = "Memory" in {
  foreach space = [["global", "Global"], ["constant", "Constant"], ["local", "Local"]] in
    def : Builtin<space[1] # "{E}Ptr " # space[0] # "(T[] array)", Numbers,
                  space[1] # "{E}Ptr.of(array)", "A view of the array's first element.">;
  def : Builtin<"float vload_half(int index, short[] array)", [], "float16ToFloat(array[index])",
                "Reads a half-precision number.">;
  def : Builtin<"T vload_half{N}(int index, short[] array)", FloatVectors,
                "new T(EACH{vload_half({N} * index + #, array)})",
                "Reads N of them, from element `N * index` on.">;
  def : Builtin<"void vstore_half(float x, int index, short[] array)", [],
                "array[index] = floatToFloat16(x);",
                "Writes the nearest half-precision number; ties go to even.">;
  def : Builtin<"void vstore_half{N}(T x, int index, short[] array)", FloatVectors,
                "DO{vstore_half(x.@, {N} * index + #, array);}",
                "Writes N of them, from element `N * index` on.">;
}

class HalfOp<string op, string format, string cpp> : DeviceOp<"Half", "jtg." # op, format> {
  let evaluate = cpp # "(HalfFormat::" # !toupper(format) # ", a)";
}

let section = "16-bit floats" in
  foreach f = [["f16", "float16", "Float16", "Half"], ["bf16", "bfloat16", "Bfloat16", "Bfloat"]] in {
    def : Builtin<"float " # f[1] # "ToFloat(short bits)", [], "Numerics.from" # f[3] # "(bits)",
                  "The `float` that equals a " # f[1] # ".">, HalfOp<"widen", f[0], "widenHalf">;
    def : Builtin<"short floatTo" # f[2] # "(float x)", [], "Numerics.to" # f[3] # "(x)",
                  "The nearest " # f[1] # "; ties go to even.">, HalfOp<"narrow", f[0], "narrowToHalf">;
  }

class Unary<string name, string java, string what>
    : Builtin<"T " # name # "(T x)", Floats, java, what>;
class Binary<string name, string java, string what>
    : Builtin<"T " # name # "(T x, T y)", Floats, java, what>;

let section = "Transcendental functions", lanewise = true in {
  foreach f = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp",
               "expm1", "log", "log10", "log1p", "cbrt"] in
    def : Unary<f, "SoftMath." # f # "(x)", "As `Math." # f # "`.">;
  def : Unary<"exp2", "SoftMath.exp2(x)", "2 to the power `x`.">;
  def : Unary<"log2", "SoftMath.log2(x)", "The logarithm to base 2.">;
  def : Unary<"rsqrt", "1 / sqrt(x)", "`1 / sqrt(x)`.">;
  def : Builtin<"T atan2(T y, T x)", Floats, "SoftMath.atan2(y, x)", "As `Math.atan2`.">;
  def : Binary<"hypot", "SoftMath.hypot(x, y)", "As `Math.hypot`.">;
  // The library gives the same square, but here the optimizer sees it.
  def : Binary<"pow", "y == 2 ? x * x : SoftMath.pow(x, y)", "As `Math.pow`.">;
  def : Builtin<"T pown(T x, int n)", Floats, "(T) pow((double) x, n)", "`x` to the power `n`.">,
        ScalarToo<["n"]>;
  def : Binary<"powr", [{
      boolean edge = x == 0 || x == Float.POSITIVE_INFINITY;
      return x >= 0 && !(edge && y == 0) ? pow(fabs(x), y) : Float.NaN;
    }], "`exp(y * log(x))`, with its special values.">;
  def : Builtin<"T rootn(T x, int n)", Floats, "(T) Numerics.root(x, n)", "The `n`th root.">,
        ScalarToo<["n"]>;
}

let section = "Floating point", lanewise = true in {
  def : Unary<"sqrt", "(T) Math.sqrt(x)", "The square root, correctly rounded.">, ExactOp<Native_sqrt>;
  def : Unary<"fabs", "Math.abs(x)", "The magnitude.">, ExactOp<Native_fabs>;
  def : Unary<"floor", "(T) Math.floor(x)", "Rounds down.">, ExactOp<Native_floor>;
  def : Unary<"ceil", "(T) Math.ceil(x)", "Rounds up.">, ExactOp<Native_ceil>;
  def : Unary<"trunc", "x < 0 ? ceil(x) : floor(x)", "Rounds towards zero.">, ExactOp<Native_trunc>;
  def : Unary<"rint", "(T) Math.rint(x)", "Rounds to nearest, ties to even.">, ExactOp<Native_rint>;
  def : Unary<"round", "fabs(x - trunc(x)) >= 0.5 ? trunc(x) + copysign(1, x) : trunc(x)",
              "Rounds to nearest, ties away from zero.">, ExactOp<Native_round>;
  def : Unary<"fract", "x - floor(x)", "`x - floor(x)`.">;
  def : Unary<"degrees", "x * (T) (180 / Math.PI)", "Radians as degrees.">;
  def : Unary<"radians", "x * (T) (Math.PI / 180)", "Degrees as radians.">;
  def : Unary<"saturate", "clamp(x, 0, 1)", "Clamps to [0, 1].">;
  def : Unary<"abs", "fabs(x)", "The magnitude.">;
  def : Unary<"sign", "x > 0 ? 1 : x < 0 ? -1 : 0", "1, -1, or 0 for a zero or NaN; a lane keeps -0.">,
        Lane<"x.@ == 0 ? x.@ : sign(x.@)">;
  def : Binary<"fmod", "x % y", "`x % y`.">;
  def : Binary<"remainder", "(T) Math.IEEEremainder(x, y)", "As `Math.IEEEremainder`.">,
        ExactOp<JTG_RemainderOp>;
  def : Binary<"copysign", "Math.copySign(x, y)", "`x` with the sign of `y`.">, ExactOp<Native_copysign>;
  def : Binary<"nextafter", "x < y ? Math.nextUp(x) : x > y ? Math.nextDown(x) : x == y ? y : x + y",
               "The next value from `x` towards `y`.">;
  def : Binary<"fmin", "x != x ? y : y != y ? x : min(x, y)", "The smaller; a NaN loses.">,
        ScalarToo<["y"]>;
  def : Binary<"fmax", "x != x ? y : y != y ? x : max(x, y)", "The larger; a NaN loses.">,
        ScalarToo<["y"]>;
  def : Binary<"min", "Math.min(x, y)", "As `Math.min`.">, PureOp<"arith.minimumf", "minimum(a, b)">;
  def : Binary<"max", "Math.max(x, y)", "As `Math.max`.">, PureOp<"arith.maximumf", "-minimum(-a, -b)">;
  def : Binary<"minmag", "fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y)",
               "The one of smaller magnitude, or else `fmin`.">;
  def : Binary<"maxmag", "fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y)",
               "The one of larger magnitude, or else `fmax`.">;
  def : Builtin<"T fma(T x, T y, T z)", Floats, "Math.fma(x, y, z)", "`x * y + z`, rounded once.">,
        ExactOp<Native_fma>;
  def : Builtin<"T mad(T x, T y, T z)", Floats, "fma(x, y, z)", "The same as `fma`.">;
  def : Builtin<"T ldexp(T x, int n)", Floats, "Math.scalb(x, n)", "`x` times 2 to the power `n`.">,
        ScalarToo<["n"]>;
  def : Builtin<"T clamp(T x, T low, T high)", Floats, "fmin(fmax(x, low), high)",
                "`fmin(fmax(x, low), high)`.">,
        ScalarToo<["low", "high"]>;
  def : Builtin<"T step(T edge, T x)", Floats, "x < edge ? 0 : 1", "0 below `edge`, or else 1.">,
        ScalarToo<["edge"]>;
  def : Builtin<"T mix(T x, T y, T weight)", Floats, "x + (y - x) * weight", "`x + (y - x) * weight`.">,
        ScalarToo<["weight"]>;
  def : Builtin<"T smoothstep(T low, T high, T x)", Floats, [{
      T t = saturate((x - low) / (high - low));
      return t * t * (3 - 2 * t);
    }], "Rises smoothly from 0 at `low` to 1 at `high`.">,
        ScalarToo<["low", "high"]>;
  def : Builtin<"float nan(int code)", [], "as_float(0x7fc00000 | code & 0x3fffff)", "A quiet NaN.">,
        NoVectors;
  def : Builtin<"double nan(long code)", [], "as_double(0x7ff8L << 48 | code & -1L >>> 13)",
                "A quiet NaN.">,
        NoVectors;
}

let section = "Geometry" in {
  def : Builtin<"P dot(T x, T y)", RealVectors, "SUM{x.@ * y.@}",
                "The lanes' products, added in order.">;
  def : Builtin<"P length(T x)", RealVectors, [{
      P squares = dot(x, x);
      P scale = Numerics.scaleFor(squares);
      if (scale == 1) {
          return sqrt(squares);
      }
      T scaled = x.mul(new T(scale));
      return sqrt(dot(scaled, scaled)) / scale;
    }], "The Euclidean length, even where its square is out of range.">;
  def : Binary<"length", "hypot(x, y)", "Of two scalars, `hypot`.">;
  def : Builtin<"P distance(T x, T y)", RealVectors, "length(x.sub(y))", "`length(x.sub(y))`.">;
  def : Builtin<"T normalize(T x)", RealVectors, [{
      P squares = dot(x, x);
      P scale = Numerics.scaleFor(squares);
      if (scale != 1) {
          x = x.mul(new T(scale));
          if (dot(x, x) == (P) Double.POSITIVE_INFINITY) {
              x = new T(EACH{copysign(fabs(x.@) == squares ? 1 : 0, x.@)});
          }
          squares = dot(x, x);
      }
      return x.div(new T(squares == 0 ? 1 : sqrt(squares)));
    }], "The same direction with length 1. Zero stays zero, and infinite lanes count equally.">;
  defvar cross = "new T(x.y * y.z - x.z * y.y, x.z * y.x - x.x * y.z, x.x * y.y - x.y * y.x";
  def : Builtin<"T cross(T x, T y)", ["Float3", "Double3"], cross # ")",
                "The cross product; a fourth lane is 0.">;
  def : Builtin<"T cross(T x, T y)", ["Float4", "Double4"], cross # ", 0)", "">;
}

class OnIntegers<string name, string java, string what>
    : Builtin<"T " # name # "(T x, T y)", Integers, java, what>;
class OnUnsigned<string name, string java> : Builtin<"T " # name # "(T x, T y)", Unsigned, java, "">;

let section = "Integers", lanewise = true in {
  def : Builtin<"T abs(T x)", Integers, "max(x, -x)", "As `Math.abs`.">;
  def : Builtin<"T sign(T x)", Integers, "clamp(x, -1, 1)", "1, -1 or 0.">;
  def : OnIntegers<"min", "Math.min(x, y)", "The smaller.">, PureOp<"arith.minsi", "std::min(a, b)">;
  def : OnIntegers<"max", "Math.max(x, y)", "The larger.">, PureOp<"arith.maxsi", "std::max(a, b)">;
  def : Builtin<"T min(T x, T y)", Narrow, "(T) min((int) x, y)", "">;
  def : Builtin<"T max(T x, T y)", Narrow, "(T) max((int) x, y)", "">;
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

  def : OnUnsigned<"min", "Long.compareUnsigned($x, $y) < 0 ? $x : $y">;
  def : OnUnsigned<"max", "Long.compareUnsigned($x, $y) < 0 ? $y : $x">;
  def : OnUnsigned<"abs_diff", "max(x, y).value - min(x, y).value">;
  def : OnUnsigned<"add_sat", "x.value + min(y, new T((P) ~x.value)).value">;
  def : OnUnsigned<"sub_sat", "x.value - min(x, y).value">;
  def : OnUnsigned<"mul_sat", "mad_sat(x, y, new T()).value">;
  def : Builtin<"T mad_sat(T x, T y, T z)", NarrowUnsigned,
                "$x * $y + $z >>> BITS == 0 ? $x * $y + $z : -1", "">;
  def : Builtin<"T mad_sat(T x, T y, T z)", ["ULong"],
                "Numerics.multiplyHighUnsigned($x, $y) == 0 ? add_sat(new T($x * $y), z).value : -1", "">;
  def : Builtin<"T clamp(T x, T low, T high)", Unsigned, "min(max(x, low), high).value", "">;
  def : Builtin<"T rotate(T x, T distance)", Unsigned,
                "$x << ($distance & BITS - 1) | $x >>> (-$distance & BITS - 1)", "">;
  def : Builtin<"T bitselect(T x, T y, T mask)", Unsigned, "bitselect(x.value, y.value, mask.value)", "">;
  def : Builtin<"int clz(T x)", Unsigned, "clz($x) - (64 - BITS)", "">;
  def : Builtin<"int popcount(T x)", Unsigned, "popcount($x)", "">;

  def : Builtin<"int upsample(short high, short low)", [], "high << 16 | low & 0xffff", "Joins two halves.">;
  def : Builtin<"long upsample(int high, int low)", [], "(long) high << 32 | low & 0xffffffffL", "">;
  foreach f = [["int", "short", "UShort", "UInt"], ["long", "int", "UInt", "ULong"]] in {
    def : Builtin<f[0] # " upsample(" # f[1] # " high, " # f[2] # " low)", [],
                  "upsample(high, low.value)", "">;
    def : Builtin<f[3] # " upsample(" # f[2] # " high, " # f[2] # " low)", [],
                  "upsample(high.value, low.value)", "">;
  }
}

class Bitcast<string to, string from, string java, string cpp>
    : Builtin<to # " as_" # to # "(" # from # " x)", [], java # "(x)", "The same bits, as `" # to # "`.">,
      PureOp<"arith.bitcast", "std::bit_cast<" # cpp # ">(a)">;

class Convert<string name, string to, list<string> from, string java, string what = "">
    : Builtin<to # " convert_" # name # "(T x)", from, java, what>;

let section = "Selection and conversion", lanewise = true in {
  def : Builtin<"T select(T x, T y, boolean second)", Integers # Floats, "second ? y : x",
                "`second ? y : x`.">;
  def : Builtin<"T select(T x, T y, T mask)", Integers, "mask != 0 ? y : x",
                "A scalar mask picks `y` unless it is zero, and a lane picks it by its top bit.">,
        Lane<"mask.@ < 0 ? y.@ : x.@">;
  def : Builtin<"T select(T x, T y, T mask)", Unsigned, "$mask != 0 ? $y : $x", "">,
        Lane<"mask.@ < 0 ? y.@ : x.@">;
  def : Bitcast<"int", "float", "Float.floatToRawIntBits", "int32_t">;
  def : Bitcast<"long", "double", "Double.doubleToRawLongBits", "int64_t">;
  def : Bitcast<"float", "int", "Float.intBitsToFloat", "float">;
  def : Bitcast<"double", "long", "Double.longBitsToDouble", "double">;
  foreach f = [["float", "int", "UInt"], ["double", "long", "ULong"]] in {
    def : Builtin<f[2] # " as_u" # f[1] # "(" # f[0] # " x)", [], "as_" # f[1] # "(x)",
                  "The same bits, as `" # f[2] # "`.">;
    def : Builtin<f[0] # " as_" # f[0] # "(" # f[2] # " x)", [], "as_" # f[0] # "(x.value)", "">;
  }

  foreach to = [["char", "byte"], ["short", "short"], ["int", "int"], ["long", "long"]] in {
    def : Convert<to[0], to[1], Numbers, "(" # to[1] # ") x", "Java's cast to `" # to[1] # "`.">;
    def : Convert<to[0], to[1], Unsigned, "(" # to[1] # ") $x">;
  }
  foreach to = [["uchar", "UByte"], ["ushort", "UShort"], ["uint", "UInt"], ["ulong", "ULong"]] in {
    def : Convert<to[0], to[1], Narrow # Integers, "x", "An integer's low bits; a float saturates.">;
    def : Convert<to[0], to[1], Floats, "convert_" # to[0] # "_sat(x).value">;
    def : Convert<to[0], to[1], Unsigned, "$x">;
  }
  foreach to = Floats in {
    def : Convert<to, to, Numbers, "(" # to # ") x", "The nearest `" # to # "`.">;
    def : Convert<to, to, NarrowUnsigned, "(" # to # ") $x">;
    // The bit that halving drops still has to break ties.
    def : Convert<to, to, ["ULong"], "$x >= 0 ? $x : 2 * (" # to # ") ($x >>> 1 | $x & 1)">;
  }

  defvar nearest = "The nearest value in range, after rounding towards zero; NaN gives 0.";
  foreach to = [["char", "byte", "(byte) ", "-128, 127"], ["short", "short", "(short) ", "-32768, 32767"],
                ["int", "int", "(int) ", "Integer.MIN_VALUE, Integer.MAX_VALUE"],
                ["uchar", "UByte", "", "0, 0xff"], ["ushort", "UShort", "", "0, 0xffff"],
                ["uint", "UInt", "", "0, 0xffffffffL"]] in
    def : Convert<to[0] # "_sat", to[1], Numbers # Unsigned,
                  to[2] # "clamp(convert_long_sat(x), " # to[3] # ")", nearest>;
  def : Convert<"long_sat", "long", Numbers, "(long) x", nearest>;
  def : Convert<"long_sat", "long", Unsigned, "$x < 0 ? Long.MAX_VALUE : $x">;
  def : Convert<"ulong_sat", "ULong", Narrow # Integers, "max((long) x, 0)", nearest>;
  def : Convert<"ulong_sat", "ULong", Floats,
                "x >= 0x1p63f ? (long) (x - 0x1p63f) | Long.MIN_VALUE : max((long) x, 0)">;
  def : Convert<"ulong_sat", "ULong", Unsigned, "$x">;
}

include "dialects/jtg/ImageBuiltins.td"

let internal = true in {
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
