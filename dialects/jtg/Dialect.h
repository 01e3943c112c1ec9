// The jtg dialect: its attributes, types and ops.

#ifndef JTG_DIALECTS_JTG_DIALECT_H
#define JTG_DIALECTS_JTG_DIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/jtg/Dialect.h.inc"
#include "dialects/jtg/Enums.h.inc"
#include "dialects/jtg/Interfaces.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialects/jtg/Attributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/jtg/Types.h.inc"

namespace mlir::jtg {

/// The attributes of a kernel's parameters.
namespace parameter {
inline constexpr StringLiteral name = "jtg.name";
/// The `i16` is a Java `char`.
inline constexpr StringLiteral isUnsigned = "jtg.unsigned";
/// The type of 16-bit float whose bits the `i16` holds.
inline constexpr StringLiteral half = "jtg.half";
/// The array stands for one vector or struct that is passed by value.
inline constexpr StringLiteral single = "jtg.single";
/// The kernel never writes, or never reads, through this parameter.
inline constexpr StringLiteral readOnly = "jtg.readonly";
inline constexpr StringLiteral writeOnly = "jtg.writeonly";
/// Nothing that is written is reached both through this and another parameter.
inline constexpr StringLiteral noAlias = "jtg.noalias";
/// An `ExprAttr` that is true when a launch replaces every element.
inline constexpr StringLiteral overwritten = "jtg.overwritten";
/// Of an image that is read or written: OpenCL's numbers for the channel types
/// that it may have.
inline constexpr StringLiteral channelTypes = "jtg.channel_types";
/// A `SlotAttr`, on the arguments of a `gpu.func`.
inline constexpr StringLiteral slot = "jtg.slot";
} // namespace parameter

/// What a check writes to. It keeps a checked op alive and in its place.
struct FaultResource : SideEffects::Resource::Base<FaultResource> {
  StringRef getName() final { return "jtg.fault"; }
};

/// Marks the ops whose result or effect depends on how work-items are grouped.
template <typename Op>
struct ObservesGroup : OpTrait::TraitBase<Op, ObservesGroup> {};

/// The element type of an array or pointer type; any other type is its own.
Type elementTypeOf(Type memory);
/// The space of an array or pointer type.
Space spaceOf(Type memory);

/// Whether `type` stands for one of Java's primitive types.
bool isPrimitive(Type type);

/// Nothing unless `type` is `f16` or `bf16`.
std::optional<HalfFormat> halfFormatOf(Type type);
/// What `jtg.widen` and `jtg.narrow` give.
float widenHalf(HalfFormat format, int16_t bits);
int16_t narrowToHalf(HalfFormat format, float value);

/// Whether an array can have elements of `type`.
bool isElementType(Type type);

/// The bytes that a scalar or a vector takes in memory; an `i1` takes one.
unsigned byteSizeOf(Type type);

/// Adds every dialect that a kernel is written in or lowered to, short of the
/// targets' own.
void registerKernelDialects(DialectRegistry &registry);

} // namespace mlir::jtg

#define GET_OP_CLASSES
#include "dialects/jtg/Ops.h.inc"

#endif // JTG_DIALECTS_JTG_DIALECT_H
