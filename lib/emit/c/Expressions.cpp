#include "lib/emit/c/Expressions.h"

#include "dialects/jtg/NativeOps.h"
#include "lib/emit/c/Literals.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg::c {
namespace {

using Switch = llvm::TypeSwitch<Operation *, Expr>;

constexpr StringLiteral minimumPattern = R"(
// Math.min: a NaN wins, and -0.0 is less than 0.0.
$function $T $name($T a, $T b) {
  return a != a || a < b || (a == b && signbit(a)) ? a : b;
}
)";

constexpr StringLiteral maximumPattern = R"(
// Math.max: a NaN wins, and 0.0 is greater than -0.0.
$function $T $name($T a, $T b) {
  return a != a || a > b || (a == b && signbit(b)) ? a : b;
}
)";

constexpr StringLiteral absolutePattern = R"(
// Math.abs: the least value is its own result.
$function $T $name($T x) {
  return x < 0 ? ($T)(0 - ($U)x) : x;
}
)";

constexpr StringLiteral negativeZeroPattern = R"(
// In a choice, a compiler that sees -0.0 may put 0.0 in its place.
$function float $name(void) {
  volatile float zero = -0.0f;
  return zero;
}
)";

/// C computes with anything narrower than `int` as an `int`.
bool isNarrow(Type type) { return type.getIntOrFloatBitWidth() < 32; }

bool allows(Operation *op, arith::FastMathFlags flag) {
  auto fastMath =
      cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  return fastMath && arith::bitEnumContainsAll(fastMath.getValue(), flag);
}

} // namespace

bool pointsToConst(Value pointer) {
  llvm::SetVector<Value> sources;
  sources.insert(pointer);
  for (unsigned i = 0; i < sources.size(); ++i) {
    if (auto select = sources[i].getDefiningOp<arith::SelectOp>())
      sources.insert_range(select->getOperands().drop_front());
    auto argument = dyn_cast<BlockArgument>(sources[i]);
    if (argument &&
        cast<FunctionOpInterface>(argument.getOwner()->getParentOp())
            .getArgAttr(argument.getArgNumber(), parameter::readOnly))
      return true;
  }
  return false;
}

Expr Expressions::of(Value value) {
  return toSigned(eitherSignOf(value), value.getType());
}

Expr Expressions::evaluate(Operation *op) {
  Expr expr = spell(op);
  return op->getNumResults() ? toSigned(expr, op->getResult(0).getType())
                             : expr;
}

Expr Expressions::negationOf(Value condition) {
  if (auto op = inlined<arith::CmpIOp>(condition))
    return compare(op, arith::invertPredicate(op.getPredicate()));
  auto flip = inlined<arith::XOrIOp>(condition);
  if (flip && matchPattern(flip.getRhs(), m_One()))
    return of(flip.getLhs());
  if (auto both = inlined<arith::AndIOp>(condition))
    return binary(negationOf(both.getLhs()), "||", negationOf(both.getRhs()));
  if (auto either = inlined<arith::OrIOp>(condition))
    return binary(negationOf(either.getLhs()), "&&",
                  negationOf(either.getRhs()));
  return prefix("!", of(condition));
}

Expr Expressions::eitherSignOf(Value value) {
  if (const Variable *variable = variables.find(value))
    return {variable->name};
  return spell(value.getDefiningOp());
}

Expr Expressions::toSigned(const Expr &expr, Type type) {
  return expr.isUnsigned ? convert(language.typeName(type), expr) : expr;
}

Expr Expressions::unsignedOf(Value value) {
  Type type = value.getType();
  if (type.isInteger(1))
    return of(value);
  if (APInt constant; matchPattern(value, m_ConstantInt(&constant)))
    return unsignedLiteral(language, constant);
  Expr expr = eitherSignOf(value);
  return expr.isUnsigned ? expr : convert(language.unsignedName(type), expr);
}

Expr Expressions::besideUnsigned(Value value) {
  // C would convert a negative literal too, but nvcc warns of it.
  APInt constant;
  return matchPattern(value, m_ConstantInt(&constant)) && constant.isNegative()
             ? unsignedOf(value)
             : eitherSignOf(value);
}

Expr Expressions::integerOf(Value value, bool isUnsigned) {
  if (isUnsigned)
    return unsignedOf(value);
  // As a signed integer, true is -1.
  return value.getType().isInteger(1) ? prefix("-", convert("int", of(value)))
                                      : of(value);
}

Expr Expressions::result(Operation *op, Expr expr, bool isUnsigned) {
  Type type = op->getResult(0).getType();
  if (type.isInteger(1))
    return binary(binary(expr, "&", {"1"}), "!=", {"0"});
  if (isNarrow(type))
    return convert(language.typeName(type), expr);
  expr.isUnsigned = isUnsigned;
  return expr;
}

Expr Expressions::spell(Operation *op) {
  for (auto family : {&Expressions::spellBoolean, &Expressions::spellInteger,
                      &Expressions::spellFloat, &Expressions::spellConversion,
                      &Expressions::spellMemory, &Expressions::spellTexel})
    if (Expr expr = (this->*family)(op); !expr.text.empty())
      return expr;
  if (!firstUnsupported)
    firstUnsupported = op;
  return {};
}

Expr Expressions::spellTexel(Operation *op) {
  auto callWith = [&](const std::string &function, ArrayRef<Value> operands) {
    return call(function, llvm::map_to_vector(operands, [&](Value operand) {
                  return of(operand);
                }));
  };
  SmallVector<Value> operands(op->getOperands());
  if (auto fetch = dyn_cast<FetchTexelOp>(op))
    return callWith(language.fetchName(fetch.getImage().getType()), operands);
  auto store = dyn_cast<StoreTexelOp>(op);
  if (!store)
    return {};
  std::ranges::rotate(operands, operands.begin() + store.getChannels().size());
  return callWith(language.storeName(store.getImage().getType()), operands);
}

Expr Expressions::spellBoolean(Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isInteger(1))
    return {};
  auto logical = [&](StringRef symbol) {
    return binary(of(op->getOperand(0)), symbol, of(op->getOperand(1)));
  };
  return Switch(op)
      .Case<arith::CmpIOp, arith::CmpFOp>(
          [&](auto op) { return compare(op, op.getPredicate()); })
      .Case([&](arith::AndIOp) { return logical("&&"); })
      .Case([&](arith::OrIOp) { return logical("||"); })
      .Case([&](arith::XOrIOp op) {
        return matchPattern(op.getRhs(), m_One()) ? negationOf(op.getLhs())
                                                  : logical("!=");
      })
      .Default(Expr{});
}

Expr Expressions::compare(arith::CmpIOp op, arith::CmpIPredicate predicate) {
  constexpr std::array symbols{"==", "!=", "<",  "<=", ">",
                               ">=", "<",  "<=", ">",  ">="};
  StringRef symbol = symbols[llvm::to_underlying(predicate)];
  if (predicate <= arith::CmpIPredicate::ne)
    return binary(of(op.getLhs()), symbol, of(op.getRhs()));
  bool isUnsigned = predicate >= arith::CmpIPredicate::ult;
  return binary(integerOf(op.getLhs(), isUnsigned), symbol,
                integerOf(op.getRhs(), isUnsigned));
}

Expr Expressions::compare(arith::CmpFOp op, arith::CmpFPredicate predicate) {
  using enum arith::CmpFPredicate;
  Expr lhs = of(op.getLhs());
  Expr rhs = of(op.getRhs());
  auto test = [&](StringRef symbol) { return binary(lhs, symbol, rhs); };
  auto isNaN = [](const Expr &x) { return binary(x, "!=", x); };
  // clang-format off
  switch (predicate) {
  case AlwaysFalse: return {"false"};
  case AlwaysTrue: return {"true"};
  case OEQ: return test("==");
  case OGT: return test(">");
  case OGE: return test(">=");
  case OLT: return test("<");
  case OLE: return test("<=");
  case UNE: return test("!=");
  case ONE: return binary(test("<"), "||", test(">"));
  case UNO:
    return op.getLhs() == op.getRhs() ? isNaN(lhs) : binary(isNaN(lhs), "||", isNaN(rhs));
  case ORD: return prefix("!", compare(op, UNO));
  case UEQ: return prefix("!", compare(op, ONE));
  case UGT: return prefix("!", test("<="));
  case UGE: return prefix("!", test("<"));
  case ULT: return prefix("!", test(">="));
  case ULE: return prefix("!", test(">"));
  }
  // clang-format on
  llvm_unreachable("unknown predicate");
}

Expr Expressions::spellInteger(Operation *op) {
  return Switch(op)
      .Case([&](arith::AddIOp) { return wrapping(op, "+"); })
      .Case([&](arith::SubIOp) { return wrapping(op, "-"); })
      .Case([&](arith::MulIOp) { return wrapping(op, "*"); })
      .Case([&](arith::DivSIOp) { return division(op, "/", false); })
      .Case([&](arith::RemSIOp) { return division(op, "%", false); })
      .Case([&](arith::DivUIOp) { return division(op, "/", true); })
      .Case([&](arith::RemUIOp) { return division(op, "%", true); })
      .Case([&](arith::AndIOp) { return bitwise(op, "&"); })
      .Case([&](arith::OrIOp) { return bitwise(op, "|"); })
      .Case([&](arith::XOrIOp) { return bitwise(op, "^"); })
      .Case([&](arith::ShLIOp) { return shift(op, "<<", true); })
      .Case([&](arith::ShRSIOp) { return shift(op, ">>", false); })
      .Case([&](arith::ShRUIOp) { return shift(op, ">>", true); })
      .Case([&](arith::MinSIOp) { return extreme(op, "min", false); })
      .Case([&](arith::MaxSIOp) { return extreme(op, "max", false); })
      .Case([&](arith::MinUIOp) { return extreme(op, "min", true); })
      .Case([&](arith::MaxUIOp) { return extreme(op, "max", true); })
      .Case(
          [&](math::AbsIOp) { return callHelper(op, "abs", absolutePattern); })
      .Case([&](math::CountLeadingZerosOp) { return countBits(op, true); })
      .Case([&](math::CtPopOp) { return countBits(op, false); })
      .Case([&](math::CountTrailingZerosOp zeros) {
        return callHelper(
            op, "trailing_zeros",
            llvm::formatv(R"(
$function $T $name($U x) {{
  return {0}(($U)(~x & (x - 1)));
}
)",
                          language.populationName(zeros.getType()))
                .str());
      })
      .Default(Expr{});
}

Expr Expressions::wrapping(Operation *op, StringRef symbol) {
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  bool mayWrap =
      !isNarrow(lhs.getType()) &&
      !cast<arith::ArithIntegerOverflowFlagsInterface>(op).hasNoSignedWrap();
  Expr left = mayWrap ? unsignedOf(lhs) : of(lhs);
  // One unsigned operand is enough: C converts the other.
  Expr right = mayWrap ? besideUnsigned(rhs) : of(rhs);
  APInt constant;
  if (symbol == "+" && matchPattern(rhs, m_ConstantInt(&constant)) &&
      constant.isNegative() && !constant.isMinSignedValue())
    return result(op, binary(left, "-", integerLiteral(language, -constant)),
                  mayWrap);
  return result(op, binary(left, symbol, right), mayWrap);
}

Expr Expressions::bitwise(Operation *op, StringRef symbol) {
  Expr lhs = eitherSignOf(op->getOperand(0));
  Value other = op->getOperand(1);
  if (APInt mask; symbol == "^" && matchPattern(other, m_ConstantInt(&mask)) &&
                  mask.isAllOnes())
    return result(op, prefix("~", lhs), lhs.isUnsigned);
  Expr rhs = lhs.isUnsigned ? besideUnsigned(other) : eitherSignOf(other);
  return result(op, binary(lhs, symbol, rhs), lhs.isUnsigned || rhs.isUnsigned);
}

Expr Expressions::division(Operation *op, StringRef symbol, bool isUnsigned) {
  return result(op,
                binary(integerOf(op->getOperand(0), isUnsigned), symbol,
                       integerOf(op->getOperand(1), isUnsigned)),
                isUnsigned);
}

Expr Expressions::shift(Operation *op, StringRef symbol, bool isUnsigned) {
  return result(op,
                binary(integerOf(op->getOperand(0), isUnsigned), symbol,
                       eitherSignOf(op->getOperand(1))),
                isUnsigned);
}

Expr Expressions::extreme(Operation *op, StringRef function, bool isUnsigned) {
  // Overloading needs both operands to have the very same type.
  auto operand = [&](Value value) {
    Expr expr = integerOf(value, isUnsigned);
    return isNarrow(value.getType()) ? convert("int", expr) : expr;
  };
  return result(op,
                call(function, llvm::map_to_vector(op->getOperands(), operand)),
                isUnsigned);
}

Expr Expressions::countBits(Operation *op, bool leadingZeros) {
  Type type = op->getResult(0).getType();
  Expr bits = unsignedOf(op->getOperand(0));
  if (isNarrow(type))
    bits = convert("int", bits);
  Expr count = call(leadingZeros ? language.leadingZerosName(type)
                                 : language.populationName(type),
                    bits);
  if (leadingZeros && isNarrow(type))
    count =
        binary(count, "-", {std::to_string(32 - type.getIntOrFloatBitWidth())});
  return convert(language.typeName(type), count);
}

Expr Expressions::callHelper(Operation *op, StringRef name, StringRef pattern) {
  Type type = op->getOperand(0).getType();
  return call(
      language.define("jtg_" + name + "_" + javaName(type), pattern, type),
      llvm::map_to_vector(op->getOperands(), [&](Value v) { return of(v); }));
}

Expr Expressions::spellFloat(Operation *op) {
  if (auto fused = dyn_cast<math::FmaOp>(op);
      fused && allows(op, arith::FastMathFlags::contract))
    return language.multiplyAdd(of(fused.getA()), of(fused.getB()),
                                of(fused.getC()));
  if (const NativeOp *native = findNativeOp(op))
    return call(language.mathName(native->name, op->getResult(0).getType()),
                llvm::map_to_vector(op->getOperands(), [&](Value v) {
                  return language.mathArgument(native->name, of(v),
                                               v.getType());
                }));
  return Switch(op)
      .Case([&](func::CallOp op) {
        return call(globalNames.at(op.getCallee()),
                    llvm::map_to_vector(op.getOperands(),
                                        [&](Value v) { return of(v); }));
      })
      .Case([&](arith::AddFOp) { return floatArithmetic(op, "+"); })
      .Case([&](arith::SubFOp) { return floatArithmetic(op, "-"); })
      .Case([&](arith::MulFOp) { return floatArithmetic(op, "*"); })
      .Case([&](arith::DivFOp) { return floatArithmetic(op, "/"); })
      .Case([&](arith::NegFOp op) { return prefix("-", of(op.getOperand())); })
      .Case([&](arith::MinimumFOp) {
        return callHelper(op, "min", minimumPattern);
      })
      .Case([&](arith::MaximumFOp) {
        return callHelper(op, "max", maximumPattern);
      })
      .Default(Expr{});
}

Expr Expressions::floatArithmetic(Operation *op, StringRef symbol) {
  using enum arith::FastMathFlags;
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  // NVIDIA's compiler (driver 580) would make this product itself, and then
  // fuse it.
  FloatAttr divisor;
  if (symbol == "/" && matchPattern(rhs, m_Constant(&divisor)))
    if (APFloat inverse = divisor.getValue();
        divisor.getValue().getExactInverse(&inverse))
      return language.exactArithmetic(
          of(lhs), "*",
          literal(language, FloatAttr::get(rhs.getType(), inverse)),
          lhs.getType());
  if (!allows(op, symbol == "/" ? arcp : contract))
    return language.exactArithmetic(of(lhs), symbol, of(rhs), lhs.getType());
  for (auto [term, addend] : {std::pair(lhs, rhs), std::pair(rhs, lhs)}) {
    auto product = inlined<arith::MulFOp>(term);
    if (symbol == "+" && product && allows(product, contract))
      return language.multiplyAdd(of(product.getLhs()), of(product.getRhs()),
                                  of(addend));
  }
  return binary(of(lhs), symbol, of(rhs));
}

Expr Expressions::spellConversion(Operation *op) {
  auto to = [&](const Expr &source) {
    return convert(language.typeName(op->getResult(0).getType()), source);
  };
  auto query = [&](GridQuery query, auto op) {
    return language.query(query, op.getDimension());
  };
  return Switch(op)
      .Case([&](arith::ConstantOp op) {
        if (auto real = dyn_cast<FloatAttr>(op.getValue());
            real && real.getValue().isNegZero())
          return to(call(
              language.define("jtg_negative_zero", negativeZeroPattern), {}));
        return literal(language, op.getValue());
      })
      .Case([&](ub::PoisonOp op) {
        return literal(language, Builder(op).getZeroAttr(op.getType()));
      })
      .Case<arith::ExtSIOp, arith::SIToFPOp>(
          [&](auto op) { return to(integerOf(op.getIn(), false)); })
      .Case<arith::ExtUIOp, arith::UIToFPOp>(
          [&](auto op) { return to(unsignedOf(op.getIn())); })
      .Case<arith::ExtFOp, arith::TruncFOp, arith::IndexCastOp>(
          [&](auto op) { return to(of(op.getIn())); })
      .Case([&](arith::TruncIOp op) {
        Expr source = eitherSignOf(op.getIn());
        if (op.getType().isInteger(16))
          return language.toShort(source);
        return op.getType().isInteger(1) ? result(op, source, false)
                                         : to(source);
      })
      .Case([&](arith::BitcastOp op) {
        return language.bitcast(of(op.getIn()), op.getType());
      })
      .Case([&](SaturateOp op) { return saturate(op); })
      .Case([&](arith::SelectOp op) {
        return conditional(of(op.getCondition()), of(op.getTrueValue()),
                           of(op.getFalseValue()));
      })
      .Case([&](vector::ExtractOp op) {
        return language.element(of(op.getSource()), op.getSourceVectorType(),
                                op.getStaticPosition()[0]);
      })
      .Case([&](vector::FromElementsOp op) {
        return language.makeVector(
            op.getType(), llvm::map_to_vector(op.getElements(),
                                              [&](Value v) { return of(v); }));
      })
      .Case([&](gpu::ThreadIdOp op) { return query(GridQuery::ThreadId, op); })
      .Case([&](gpu::BlockIdOp op) { return query(GridQuery::BlockId, op); })
      .Case([&](gpu::BlockDimOp op) { return query(GridQuery::BlockDim, op); })
      .Default(Expr{});
}

Expr Expressions::saturate(SaturateOp op) {
  Type source = op.getSource().getType();
  unsigned width = op.getType().getIntOrFloatBitWidth();
  std::string pattern = llvm::formatv(
      R"(
// Java's cast: it clamps, and turns NaN into 0.
$function $T $name({0} x) {{
  if (x >= 0x1p{1}f)
    return {2};
  if (x <= -0x1p{1}f)
    return {3};
  return x == x ? ($T)x : 0;
}
)",
      javaName(source), width - 1,
      integerLiteral(language, APInt::getSignedMaxValue(width)).text,
      integerLiteral(language, APInt::getSignedMinValue(width)).text);
  return call(language.define("jtg_" + javaName(source) + "_to_" +
                                  javaName(op.getType()),
                              pattern, op.getType()),
              of(op.getSource()));
}

Expr Expressions::spellMemory(Operation *op) {
  return Switch(op)
      .Case([&](GetTableOp op) { return Expr{globalNames.at(op.getTable())}; })
      .Case([&](LoadOp op) { return place(op); })
      .Case([&](StoreOp op) {
        return Expr{place(op).text + " = " + of(op.getValue()).text};
      })
      .Case([&](AtomicOp op) {
        std::string name =
            op.getKind() == AtomicKind::FloatAdd
                ? language.floatAddName(op.getType(),
                                        spaceOf(op.getMemory().getType()))
                : language.atomicName(op.getKind(), op.getType());
        return name.empty()
                   ? Expr{}
                   : call(name, {prefix("&", place(op)), of(op.getValue())});
      })
      .Case([&](CompareExchangeOp op) {
        return call(
            language.compareExchangeName(op.getType()),
            {prefix("&", place(op)), of(op.getExpected()), of(op.getValue())});
      })
      .Case([&](RawOp op) { return callRaw(op); })
      .Case([&](RecordOp op) { return recordFault(op); })
      .Case([&](gpu::BarrierOp) { return language.barrier(); })
      .Case([&](FenceOp) { return language.fence(); })
      .Default(Expr{});
}

Expr Expressions::place(AccessOpInterface access) {
  Value memory = access.getMemory();
  // An index is never negative, so it reads the same with either sign.
  Expr element =
      postfix(of(memory), "[" + eitherSignOf(access.getIndex()).text + "]");
  if (!isa<VectorType>(access.getValueType()))
    return element;
  return prefix("*", convert(language.pointerName(access.getValueType(),
                                                  spaceOf(memory.getType()),
                                                  isa<LoadOp>(*access),
                                                  /*aliasesAnyType=*/false),
                             prefix("&", element)));
}

std::string Expressions::declarator(Value value, StringRef name) {
  if (auto pointer = dyn_cast<PointerType>(value.getType()))
    return language.pointerName(pointer.getElementType(), pointer.getSpace(),
                                pointsToConst(value), aliasesAnyType) +
           name.str();
  return language.typeName(value.getType()) + " " + name.str();
}

Expr Expressions::callRaw(RawOp op) {
  SmallVector<std::string> parameters;
  SmallVector<Expr> arguments;
  for (auto [name, value] : llvm::zip_equal(
           op.getNames().getAsValueRange<StringAttr>(), op.getValues())) {
    parameters.push_back(declarator(value, name));
    arguments.push_back(of(value));
  }
  std::string result =
      op.getResult() ? language.typeName(op.getResult().getType()) : "void";
  return call(
      language.defineRaw(result, llvm::join(parameters, ", "), op.getCode()),
      arguments);
}

Expr Expressions::recordFault(RecordOp op) {
  std::string pattern =
      llvm::formatv(R"(
// Tells the host of a failed check, unless another work-item was first.
$function void $name({0}int *record, int site,
    int x, int y, int z, int index, int length) {{
  if ({1}(record, 0, site) == 0) {{
    record[1] = x;
    record[2] = y;
    record[3] = z;
    record[4] = index;
    record[5] = length;
  }
}
)",
                    language.pointerQualifier(Space::Global),
                    language.compareExchangeName(op.getX().getType()));
  Expr site{std::to_string(op.getSite())};
  if (op.getSiteOffset())
    site = binary(site, "+", of(op.getSiteOffset()));
  return call(language.define("jtg_fault", pattern),
              {of(op.getRecord()), site, of(op.getX()), of(op.getY()),
               of(op.getZ()), of(op.getIndex()), of(op.getLength())});
}

} // namespace mlir::jtg::c
