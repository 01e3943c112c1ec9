// The part of the builtin table that the targets share: each math op that
// device libraries have, and what they call it. Special values are C's.

include "llvm/TableGen/SearchableTable.td"

class NativeOp<string mlirName, string cName, int operands = 1> {
  string op = mlirName;
  bits<2> arity = operands;
  // OpenCL C overloads this name. CUDA C adds `f` for float, and libdevice
  // puts `__nv_` before that.
  string name = cName;
}

foreach f = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
             "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt",
             "sqrt", "floor", "ceil", "trunc", "round"] in
  def Native_#f : NativeOp<"math." # f, f>;

def Native_rint : NativeOp<"math.roundeven", "rint">;
def Native_fabs : NativeOp<"math.absf", "fabs">;
def Native_atan2 : NativeOp<"math.atan2", "atan2", 2>;
def Native_pow : NativeOp<"math.powf", "pow", 2>;
def Native_copysign : NativeOp<"math.copysign", "copysign", 2>;
def Native_fmod : NativeOp<"arith.remf", "fmod", 2>;
def Native_fma : NativeOp<"math.fma", "fma", 3>;

def JTG_HypotOp : JTG_BinaryMathOp<"hypot", "sqrt(x² + y²), without overflow on the way">,
                  NativeOp<"jtg.hypot", "hypot", 2>;
def JTG_RemainderOp : JTG_BinaryMathOp<"remainder", "The IEEE 754 remainder">,
                      NativeOp<"jtg.remainder", "remainder", 2>;

def nativeOps : GenericTable {
  let FilterClass = "NativeOp";
  let Fields = ["op", "name", "arity"];
}
