#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/Hidden.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;

namespace {

struct InlineEverything : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

} // namespace

/// `memory` or `memory, vector`: the moved type is written only where it is not
/// the element type.
static ParseResult parseAccessTypes(OpAsmParser &parser, Type &memory,
                                    Type &moved) {
  SMLoc where = parser.getCurrentLocation();
  if (parser.parseType(memory))
    return failure();
  if (!isa<ArrayType, PointerType>(memory))
    return parser.emitError(where, "expected an array or pointer, but found ")
           << memory;
  moved = elementTypeOf(memory);
  return succeeded(parser.parseOptionalComma()) ? parser.parseType(moved)
                                                : ParseResult::success();
}

static void printAccessTypes(OpAsmPrinter &printer, Operation *, Type memory,
                             Type moved) {
  printer << memory;
  if (moved != elementTypeOf(memory))
    printer << ", " << moved;
}

/// `(a: %x, b: %y)`
static ParseResult
parseNamedOperands(OpAsmParser &parser, ArrayAttr &names,
                   SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands) {
  SmallVector<Attribute> parsed;
  auto parseOne = [&]() -> ParseResult {
    std::string name;
    if (parser.parseKeywordOrString(&name) || parser.parseColon())
      return failure();
    parsed.push_back(parser.getBuilder().getStringAttr(name));
    return parser.parseOperand(operands.emplace_back());
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseOne))
    return failure();
  names = parser.getBuilder().getArrayAttr(parsed);
  return success();
}

static void printNamedOperands(OpAsmPrinter &printer, Operation *,
                               ArrayAttr names, OperandRange operands) {
  printer << '(';
  llvm::interleaveComma(llvm::zip(names, operands), printer, [&](auto pair) {
    printer.printKeywordOrString(cast<StringAttr>(std::get<0>(pair)));
    printer << ": " << std::get<1>(pair);
  });
  printer << ')';
}

#include "dialects/jtg/Dialect.cpp.inc"
#include "dialects/jtg/Interfaces.cpp.inc"

#define GET_OP_CLASSES
#include "dialects/jtg/Ops.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/jtg/Types.cpp.inc"

void JTGDialect::initialize() {
  registerAttributes();
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/jtg/Types.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "dialects/jtg/Ops.cpp.inc"
      >();
  addInterfaces<InlineEverything>();
}

Operation *JTGDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

LogicalResult JTGDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                   unsigned,
                                                   NamedAttribute attribute) {
  Attribute value = attribute.getValue();
  bool valid =
      llvm::StringSwitch<bool>(attribute.getName())
          .Case(parameter::name, isa<StringAttr>(value))
          .Case(parameter::overwritten, isa<ExprAttr>(value))
          .Case(parameter::channelTypes, isa<DenseI32ArrayAttr>(value))
          .Cases({hidden::staticState, hidden::identity},
                 isa<DictionaryAttr>(value))
          .Case(parameter::half,
                isa<TypeAttr>(value) &&
                    halfFormatOf(cast<TypeAttr>(value).getValue()))
          .Case(parameter::slot, isa<SlotAttr>(value))
          .Cases({parameter::isUnsigned, parameter::single, parameter::readOnly,
                  parameter::writeOnly, parameter::noAlias},
                 isa<UnitAttr>(value))
          .Default(false);
  if (!valid)
    return op->emitOpError("has an unknown or ill-typed parameter attribute ")
           << attribute.getName();
  return success();
}

LogicalResult PointerType::verify(function_ref<InFlightDiagnostic()> emitError,
                                  Type, Space space) {
  if (space == Space::Any)
    return emitError() << "a pointer needs a definite address space";
  return success();
}

Type mlir::jtg::elementTypeOf(Type memory) {
  if (auto array = dyn_cast<ArrayType>(memory))
    return array.getElementType();
  auto pointer = dyn_cast<PointerType>(memory);
  return pointer ? pointer.getElementType() : memory;
}

Space mlir::jtg::spaceOf(Type memory) {
  if (auto array = dyn_cast<ArrayType>(memory))
    return array.getSpace();
  return cast<PointerType>(memory).getSpace();
}

bool mlir::jtg::isPrimitive(Type type) {
  return type.isF32() || type.isF64() ||
         (type.isSignlessInteger() &&
          llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                             type.getIntOrFloatBitWidth()));
}

unsigned mlir::jtg::byteSizeOf(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * byteSizeOf(vector.getElementType());
  return llvm::divideCeil(type.getIntOrFloatBitWidth(), 8);
}

void mlir::jtg::registerKernelDialects(DialectRegistry &registry) {
  registry.insert<JTGDialect, arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, gpu::GPUDialect, math::MathDialect,
                  scf::SCFDialect, ub::UBDialect, vector::VectorDialect>();
  func::registerInlinerExtension(registry);
}
