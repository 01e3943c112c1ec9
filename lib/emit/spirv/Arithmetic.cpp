// The ops that are one SPIR-V instruction, or a few for vectors and bit counts.

#include "lib/emit/spirv/Translate.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;

namespace {

constexpr unsigned wordBits = 32;

/// By an op's name, or by a comparison's name and predicate.
StringRef instructionFor(StringRef key) {
  static const llvm::StringMap<StringRef> instructions = {
      {"arith.addi", "IAdd"},
      {"arith.subi", "ISub"},
      {"arith.muli", "IMul"},
      {"arith.divsi", "SDiv"},
      {"arith.divui", "UDiv"},
      {"arith.remui", "UMod"},
      {"arith.andi", "BitwiseAnd"},
      {"arith.ori", "BitwiseOr"},
      {"arith.xori", "BitwiseXor"},
      {"arith.shli", "ShiftLeftLogical"},
      {"arith.shrsi", "ShiftRightArithmetic"},
      {"arith.shrui", "ShiftRightLogical"},
      {"arith.minsi", "GL.SMin"},
      {"arith.maxsi", "GL.SMax"},
      {"arith.minui", "GL.UMin"},
      {"arith.maxui", "GL.UMax"},
      {"arith.select", "Select"},
      {"arith.extsi", "SConvert"},
      {"arith.extui", "UConvert"},
      {"arith.trunci", "UConvert"},
      {"math.absi", "GL.SAbs"},
      {"math.ctpop", "BitCount"},

      {"arith.addf", "FAdd"},
      {"arith.subf", "FSub"},
      {"arith.mulf", "FMul"},
      {"arith.divf", "FDiv"},
      {"arith.negf", "FNegate"},
      {"arith.extf", "FConvert"},
      {"arith.truncf", "FConvert"},
      {"arith.sitofp", "ConvertSToF"},
      {"arith.uitofp", "ConvertUToF"},
      {"arith.fptosi", "ConvertFToS"},
      {"arith.bitcast", "Bitcast"},
      {"math.absf", "GL.FAbs"},
      {"math.floor", "GL.Floor"},
      {"math.ceil", "GL.Ceil"},
      {"math.roundeven", "GL.RoundEven"},
      {"math.sqrt", "GL.Sqrt"},
      {"math.rsqrt", "GL.InverseSqrt"},
      {"math.fma", "GL.Fma"},

      {"arith.cmpi eq", "IEqual"},
      {"arith.cmpi ne", "INotEqual"},
      {"arith.cmpi slt", "SLessThan"},
      {"arith.cmpi sle", "SLessThanEqual"},
      {"arith.cmpi sgt", "SGreaterThan"},
      {"arith.cmpi sge", "SGreaterThanEqual"},
      {"arith.cmpi ult", "ULessThan"},
      {"arith.cmpi ule", "ULessThanEqual"},
      {"arith.cmpi ugt", "UGreaterThan"},
      {"arith.cmpi uge", "UGreaterThanEqual"},
      {"arith.cmpf oeq", "FOrdEqual"},
      {"arith.cmpf one", "FOrdNotEqual"},
      {"arith.cmpf olt", "FOrdLessThan"},
      {"arith.cmpf ole", "FOrdLessThanEqual"},
      {"arith.cmpf ogt", "FOrdGreaterThan"},
      {"arith.cmpf oge", "FOrdGreaterThanEqual"},
      {"arith.cmpf ueq", "FUnordEqual"},
      {"arith.cmpf une", "FUnordNotEqual"},
      {"arith.cmpf ult", "FUnordLessThan"},
      {"arith.cmpf ule", "FUnordLessThanEqual"},
      {"arith.cmpf ugt", "FUnordGreaterThan"},
      {"arith.cmpf uge", "FUnordGreaterThanEqual"},

      {"i1 arith.andi", "LogicalAnd"},
      {"i1 arith.ori", "LogicalOr"},
      {"i1 arith.xori", "LogicalNotEqual"},
      {"i1 arith.select", "Select"},
      {"i1 arith.cmpi eq", "LogicalEqual"},
      {"i1 arith.cmpi ne", "LogicalNotEqual"},
  };
  return instructions.lookup(key);
}

std::string keyOf(Operation *op) {
  std::string key = op->getName().getStringRef().str();
  if (op->getOperands().back().getType().isInteger(1))
    key = "i1 " + key;
  if (auto comparison = dyn_cast<arith::CmpIOp>(op))
    key += " " + stringifyEnum(comparison.getPredicate()).str();
  if (auto comparison = dyn_cast<arith::CmpFOp>(op))
    key += " " + stringifyEnum(comparison.getPredicate()).str();
  return key;
}

/// Without NoContraction a driver may fuse, reorder and simplify float ops.
bool mustStayExact(Operation *op) {
  if (!isa<FloatType>(op->getResult(0).getType()) ||
      isa<arith::SelectOp, arith::BitcastOp>(op))
    return false;
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  return !flagged || !flagged.getFastMathFlagsAttr() ||
         !arith::bitEnumContainsAny(flagged.getFastMathFlagsAttr().getValue(),
                                    arith::FastMathFlags::contract);
}

class ArithmeticTranslator {
public:
  ArithmeticTranslator(ImplicitLocOpBuilder &builder, ValueRange operands)
      : builder(builder), operands(operands) {}

  Value translate(Operation *op) {
    if (op->getNumOperands() == 0 || op->getNumResults() != 1)
      return {};
    StringRef instruction = instructionFor(keyOf(op));
    if (instruction.empty())
      return {};
    Operation *result = builder.create(
        builder.getLoc(), builder.getStringAttr("spirv." + instruction),
        operands, spirVTypeOf(op->getResult(0).getType()));
    if (mustStayExact(op))
      result->setAttr("no_contraction", builder.getUnitAttr());
    return result->getResult(0);
  }

  Value translate(arith::IndexCastOp) { return operands[0]; }

  Value translate(ub::PoisonOp op) {
    return spirVConstant(builder,
                         builder.getZeroAttr(spirVTypeOf(op.getType())));
  }

  Value translate(arith::ConstantOp op) {
    auto elements = dyn_cast<DenseElementsAttr>(op.getValue());
    if (!elements || spirVTypeOf(op.getType()) == op.getType())
      return spirVConstant(builder, op.getValue());
    return pack(op.getType(),
                llvm::map_to_vector(elements.getValues<TypedAttr>(),
                                    [&](TypedAttr element) {
                                      return spirVConstant(builder, element);
                                    }));
  }

  Value translate(arith::CmpFOp op) {
    using enum arith::CmpFPredicate;
    arith::CmpFPredicate predicate = op.getPredicate();
    if (predicate == AlwaysFalse || predicate == AlwaysTrue)
      return spirVConstant(builder,
                           builder.getBoolAttr(predicate == AlwaysTrue));
    if (predicate != UNO && predicate != ORD)
      return translate(op.getOperation());
    Value first = spirv::IsNanOp::create(builder, operands[0]);
    Value unordered = spirv::LogicalOrOp::create(
        builder, first, spirv::IsNanOp::create(builder, operands[1]));
    if (predicate == UNO)
      return unordered;
    return spirv::LogicalNotOp::create(builder, unordered);
  }

  // Both searches give -1 for zero.
  Value translate(math::CountLeadingZerosOp op) {
    Value highest = spirv::GLFindUMsbOp::create(builder, operands[0]);
    return spirv::ISubOp::create(builder, word(wordBits - 1), highest);
  }

  Value translate(math::CountTrailingZerosOp op) {
    Value lowest = spirv::GLFindILsbOp::create(builder, operands[0]);
    return spirv::GLUMinOp::create(builder, lowest, word(wordBits));
  }

  Value translate(vector::FromElementsOp op) {
    if (spirVTypeOf(op.getType()) != op.getType())
      return pack(op.getType(), operands);
    return spirv::CompositeConstructOp::create(builder, op.getType(), operands);
  }

  Value translate(vector::ExtractOp op) {
    int32_t position = op.getStaticPosition().front();
    if (operands[0].getType() == op.getSourceVectorType())
      return spirv::CompositeExtractOp::create(builder, operands[0], position);
    unsigned bit = position * op.getType().getIntOrFloatBitWidth();
    Value holder = spirv::CompositeExtractOp::create(
        builder, operands[0], static_cast<int32_t>(bit / wordBits));
    Value shifted = spirv::ShiftRightLogicalOp::create(builder, holder,
                                                       word(bit % wordBits));
    return spirv::UConvertOp::create(builder, op.getType(), shifted);
  }

private:
  Value word(unsigned value) {
    return spirVConstant(builder, builder.getI32IntegerAttr(value));
  }

  Value pack(Type vector, ValueRange elements) {
    SmallVector<Value> words;
    unsigned bit = 0;
    for (Value element : elements) {
      Value wide =
          spirv::UConvertOp::create(builder, builder.getI32Type(), element);
      if (bit == 0)
        words.push_back(wide);
      else
        words.back() = spirv::BitwiseOrOp::create(
            builder, words.back(),
            spirv::ShiftLeftLogicalOp::create(builder, wide, word(bit)));
      bit = (bit + element.getType().getIntOrFloatBitWidth()) % wordBits;
    }
    return spirv::CompositeConstructOp::create(builder, spirVTypeOf(vector),
                                               words);
  }

  ImplicitLocOpBuilder &builder;
  ValueRange operands;
};

} // namespace

Type mlir::jtg::spirVTypeOf(Type type) {
  Builder builder(type.getContext());
  if (isa<PointerType>(type))
    return builder.getI64Type();
  auto vector = dyn_cast<VectorType>(type);
  if (vector && vector.getNumElements() > 4)
    return VectorType::get(byteSizeOf(vector) / 4, builder.getI32Type());
  return type;
}

Value mlir::jtg::spirVConstant(ImplicitLocOpBuilder &builder, TypedAttr value) {
  return spirv::ConstantOp::create(builder, value.getType(), value);
}

Value mlir::jtg::translateArithmetic(ImplicitLocOpBuilder &builder,
                                     Operation *op, ValueRange operands) {
  ArithmeticTranslator translator(builder, operands);
  auto translate = [&](auto typed) { return translator.translate(typed); };
  return TypeSwitch<Operation *, Value>(op)
      .Case<arith::IndexCastOp, ub::PoisonOp, arith::ConstantOp, arith::CmpFOp,
            math::CountLeadingZerosOp, math::CountTrailingZerosOp,
            vector::FromElementsOp, vector::ExtractOp>(translate)
      .Default(translate);
}
