// The part of the builtin table that the targets share: each math op of the
// input, and what C calls it. Special values are C's.

include "llvm/TableGen/SearchableTable.td"

class NativeOp<string mlirName, string cName, int operands = 1> {
  string op = mlirName;
  bits<2> arity = operands;
  // OpenCL C overloads this name, and CUDA C adds `f` for float.
  string name = cName;
  // An op that has more than one right answer stands for this function of the
  // math library, so that it has the same one everywhere.
  string function = "";
}

class Inexact<string name> { string function = name; }

foreach f = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
             "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt"] in
  def Native_#f : NativeOp<"math." # f, f>, Inexact<f>;
def Native_atan2 : NativeOp<"math.atan2", "atan2", 2>, Inexact<"atan2">;
def Native_pow : NativeOp<"math.powf", "pow", 2>, Inexact<"powAsInC">;

foreach f = ["sqrt", "floor", "ceil", "trunc", "round"] in
  def Native_#f : NativeOp<"math." # f, f>;
def Native_rint : NativeOp<"math.roundeven", "rint">;
def Native_fabs : NativeOp<"math.absf", "fabs">;
def Native_copysign : NativeOp<"math.copysign", "copysign", 2>;
def Native_fmod : NativeOp<"arith.remf", "fmod", 2>;
def Native_fma : NativeOp<"math.fma", "fma", 3>;

def JTG_HypotOp : JTG_BinaryMathOp<"hypot", "sqrt(x² + y²), without overflow on the way">,
                  NativeOp<"jtg.hypot", "hypot", 2>, Inexact<"hypot">;
def JTG_RemainderOp : JTG_BinaryMathOp<"remainder", "The IEEE 754 remainder">,
                      NativeOp<"jtg.remainder", "remainder", 2>;

def JTG_MathOp : JTG_Op<"math", [Pure, SameOperandsAndResultType]> {
  let summary = "A function of the math library";
  let description = [{
    Calls the public method of `jtg.lib.SoftMath` that has this name and these
    operands. Unlike the ops of `math`, it is never folded with the host's C
    library, and `fastMath` does not reach into it.

    ```mlir
    %y = jtg.math "sin"(%x) : f64
    ```
  }];
  let arguments = (ins StrAttr:$function, Variadic<JTG_Float>:$values);
  let results = (outs JTG_Float:$result);
  let assemblyFormat = "$function `(` $values `)` attr-dict `:` type($result)";
}

def nativeOps : GenericTable {
  let FilterClass = "NativeOp";
  let Fields = ["op", "name", "arity", "function"];
}
