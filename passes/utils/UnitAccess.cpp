#include "passes/utils/UnitAccess.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::jtg {

static Value bitcast(CodeBuilder &b, Value value, Type type) {
  return b.createOrFold<arith::BitcastOp>(type, value);
}

SmallVector<Value> splitIntoUnits(CodeBuilder &b, Value value, Type unit) {
  if (value.getType() == unit)
    return {value};
  unsigned width = value.getType().getIntOrFloatBitWidth();
  unsigned unitWidth = unit.getIntOrFloatBitWidth();
  if (width < unitWidth)
    return {width == 1 ? b.createOrFold<arith::ExtUIOp>(unit, value)
                       : b.createOrFold<arith::ExtSIOp>(unit, value)};
  Value bits = bitcast(b, value, b.getIntegerType(width));
  if (width == unitWidth)
    return {bits};
  SmallVector<Value> units;
  for (unsigned shift = 0; shift < width; shift += unitWidth)
    units.push_back(b.createOrFold<arith::TruncIOp>(
        unit, b.createOrFold<arith::ShRUIOp>(
                  bits, b.integer(shift, bits.getType()))));
  return units;
}

static Value joinUnits(CodeBuilder &b, ArrayRef<Value> units, Type type) {
  Type unit = units.front().getType();
  if (type.isInteger(1))
    return b.compare(units.front(), Predicate::ne, b.zero(unit));
  if (units.size() == 1)
    return bitcast(b, units.front(), type);
  Type wide = b.getIntegerType(type.getIntOrFloatBitWidth());
  Value bits = b.zero(wide);
  for (auto [position, piece] : llvm::enumerate(units)) {
    auto shift = static_cast<int64_t>(position * unit.getIntOrFloatBitWidth());
    Value widened = b.createOrFold<arith::ExtUIOp>(wide, piece);
    bits = b.either(
        b.createOrFold<arith::ShLIOp>(widened, b.integer(shift, wide)), bits);
  }
  return bitcast(b, bits, type);
}

/// Only schedules make vectors, and their units are as wide as their
/// elements.
static Value convertLanes(CodeBuilder &b, Value vector, Type element,
                          function_ref<Value(Value)> convert) {
  auto type = cast<VectorType>(vector.getType());
  if (type.getElementType() == element)
    return vector;
  SmallVector<Value> lanes;
  for (int64_t n = 0; n < type.getNumElements(); ++n)
    lanes.push_back(convert(b.createOrFold<vector::ExtractOp>(vector, n)));
  return vector::FromElementsOp::create(b, type.clone(element), lanes);
}

static Value load(CodeBuilder &b, Type type, Value pointer, Value index) {
  Type unit = elementTypeOf(pointer.getType());
  if (auto vector = dyn_cast<VectorType>(type)) {
    Type element = vector.getElementType();
    return convertLanes(
        b, LoadOp::create(b, vector.clone(unit), pointer, index, true), element,
        [&](Value lane) { return joinUnits(b, lane, element); });
  }
  SmallVector<Value> units;
  for (unsigned n = 0; n < byteSizeOf(type) / byteSizeOf(unit); ++n)
    units.push_back(b.load(pointer, b.addExact(index, b.i32(n))));
  return joinUnits(b, units, type);
}

static void store(CodeBuilder &b, Value value, Value pointer, Value index) {
  Type unit = elementTypeOf(pointer.getType());
  if (isa<VectorType>(value.getType()))
    return b.store(convertLanes(b, value, unit,
                                [&](Value lane) {
                                  return splitIntoUnits(b, lane, unit)[0];
                                }),
                   pointer, index);
  int64_t n = 0;
  for (Value piece : splitIntoUnits(b, value, unit))
    b.store(piece, pointer, b.addExact(index, b.i32(n++)));
}

static Value combine(CodeBuilder &b, AtomicKind kind, Value old,
                     Value operand) {
  switch (kind) {
  case AtomicKind::Min:
    return arith::MinimumFOp::create(b, old, operand);
  case AtomicKind::Max:
    return arith::MaximumFOp::create(b, old, operand);
  default:
    return arith::AddFOp::create(b, old, operand);
  }
}

Value updateFloatInLoop(CodeBuilder &b, AtomicKind kind, Value operand,
                        Value pointer, Value index, bool needsOldValue) {
  Type unit = elementTypeOf(pointer.getType());
  auto updated = [&](Value bits) {
    return bitcast(
        b, combine(b, kind, bitcast(b, bits, operand.getType()), operand),
        unit);
  };
  auto wouldChange = [&](Value bits) {
    return b.compare(updated(bits), Predicate::ne, bits);
  };
  auto attempt = [&](OpBuilder &, Location, ValueRange guess) {
    Value seen = CompareExchangeOp::create(b, unit, guess[0], updated(guess[0]),
                                           pointer, index, /*unchecked=*/true);
    Value missed = b.compare(seen, Predicate::ne, guess[0]);
    scf::ConditionOp::create(b, b.both(missed, wouldChange(seen)), seen);
  };
  auto retry = [&](OpBuilder &, Location, ValueRange seen) {
    scf::YieldOp::create(b, seen);
  };
  Value first = b.load(pointer, index);
  auto loop = [&] {
    return scf::WhileOp::create(b, unit, first, attempt, retry).getResult(0);
  };
  // A plain load may be stale, so a thread that waits for a value needs more.
  if (needsOldValue)
    return loop();
  b.when(wouldChange(first), loop);
  return first;
}

static Value update(CodeBuilder &b, AccessOpInterface access, Value pointer,
                    Value index) {
  Type unit = elementTypeOf(pointer.getType());
  if (auto exchange = dyn_cast<CompareExchangeOp>(*access)) {
    Value expected = bitcast(b, exchange.getExpected(), unit);
    return CompareExchangeOp::create(b, unit, expected,
                                     bitcast(b, exchange.getValue(), unit),
                                     pointer, index, /*unchecked=*/true);
  }
  auto op = cast<AtomicOp>(*access);
  AtomicKind kind = op.getKind();
  Value operand = op.getValue();
  if (isa<FloatType>(op.getType()) && kind != AtomicKind::Exchange) {
    if (kind == AtomicKind::Min || kind == AtomicKind::Max)
      return updateFloatInLoop(b, kind, operand, pointer, index,
                               !op->use_empty());
    if (kind == AtomicKind::Sub)
      operand = b.createOrFold<arith::NegFOp>(operand);
    kind = AtomicKind::FloatAdd;
  }
  return AtomicOp::create(b, unit, kind, bitcast(b, operand, unit), pointer,
                          index, /*unchecked=*/true);
}

SmallVector<Value> accessUnits(CodeBuilder &b, AccessOpInterface access,
                               Value pointer, Value index) {
  Type type = access.getValueType();
  if (auto op = dyn_cast<StoreOp>(*access)) {
    store(b, op.getValue(), pointer, index);
    return {};
  }
  return {isa<LoadOp>(access)
              ? load(b, type, pointer, index)
              : bitcast(b, update(b, access, pointer, index), type)};
}

} // namespace mlir::jtg
