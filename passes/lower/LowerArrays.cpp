// Each op that makes or uses an array is rewritten by itself, with casts
// between the array and its integers. Upstream's structural conversion
// then carries the integers through branches and loops, and the casts cancel.

#include "dialects/jtg/Layout.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/utils/UnitAccess.h"

#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_LOWERARRAYSPASS
#include "passes/Passes.h.inc"

static void widenBooleans(TableOp table) {
  auto values = cast<DenseElementsAttr>(table.getValues());
  if (values.getElementType().isInteger(1))
    table.setValuesAttr(
        values.mapValues(unitOf(values.getElementType()),
                         [](const APInt &bit) { return bit.zext(8); }));
}

namespace {

/// What an array value is made of.
struct Reference {
  /// Which root it points into.
  Value tag;
  /// In elements of the root.
  Value offset;
  Value length;
  /// For a part of an aggregate: the bytes from the start of the root's
  /// element, and those between its own elements, or 0 if it has one in each of
  /// the root's.
  Value inner;
  Value step;

  std::array<Value, 5> parts() const {
    return {tag, offset, length, inner, step};
  }
  static Reference from(ValueRange parts) {
    return {parts[0], parts[1], parts[2], parts[3], parts[4]};
  }

  Reference advanced(CodeBuilder &b, Value elements) const {
    Value zero = b.i32(0);
    Value outer =
        b.select(b.compare(step, Predicate::eq, zero), elements, zero);
    return {tag, b.addExact(offset, outer), length,
            b.addExact(inner, b.mulExact(elements, step)), step};
  }
};

struct Root {
  int32_t tag = 0;
  /// Null where there are no elements.
  Value pointer;
  Type element;
};

/// Memory that an access may reach, and when.
struct Way {
  Value condition;
  Value pointer;
  Type element;
};

class ArrayLowering {
public:
  explicit ArrayLowering(FunctionOpInterface function)
      : function(function), entry(function.getFunctionBody().front()),
        top(function.getLoc(), OpBuilder::atBlockBegin(&entry)) {
    bool hasAggregates = llvm::any_of(entry.getArgumentTypes(), [](Type type) {
      return isa<ArrayType>(type) && !isPrimitive(elementTypeOf(type));
    });
    partTypes.assign(hasAggregates ? 5 : 3, top.getI32Type());
  }

  LogicalResult run() {
    SmallVector<Operation *> original;
    function.getFunctionBody().walk(
        [&](Operation *op) { original.push_back(op); });
    // Roots are traced through the very ops that are about to go.
    SmallVector<std::pair<OpOperand *, ArrayRoots>> uses;
    for (Operation *op : original)
      for (OpOperand &operand : op->getOpOperands())
        if (isa<AccessOpInterface, RawOp, CopyAsyncOp>(op) &&
            isa<ArrayType>(operand.get().getType())) {
          uses.emplace_back(&operand, rootsOf(operand.get()));
          if (isa<AtomicOp, CompareExchangeOp>(op))
            updated.insert_range(uses.back().second.roots);
        }

    for (BlockArgument parameter : entry.getArguments())
      if (isa<ArrayType>(parameter.getType()))
        lowerParameter(parameter);
    SmallVector<Operation *> replaced;
    for (Operation *op : original)
      if (Value lowered = lowerValue(op)) {
        op->getResult(0).replaceAllUsesWith(lowered);
        replaced.push_back(op);
      }
    for (auto &[use, found] : uses)
      if (auto access = dyn_cast<AccessOpInterface>(use->getOwner()))
        lowerAccess(access, found.roots);
      else
        use->set(roots.at(found.roots.front()).pointer);
    for (Operation *op : replaced)
      op->erase();
    return carryThroughControlFlow();
  }

private:
  Reference unpack(CodeBuilder &b, Value array) {
    SmallVector<Value> parts =
        UnrealizedConversionCastOp::create(b, partTypes, array).getResults();
    parts.resize(5, b.i32(0));
    return Reference::from(parts);
  }

  Value pack(CodeBuilder &b, const Reference &reference, Type array) {
    return UnrealizedConversionCastOp::create(
               b, array,
               ArrayRef(reference.parts()).take_front(partTypes.size()))
        .getResult(0);
  }

  static Reference whole(CodeBuilder &b, int32_t tag, Value length) {
    Value zero = b.i32(0);
    return {b.i32(tag), zero, length, zero, zero};
  }

  PointerType pointerTo(Value array, Space space) {
    Type unit = unitOf(elementTypeOf(array.getType()));
    // Integers are all that every target can update atomically.
    if (updated.contains(array))
      unit = top.getIntegerType(unit.getIntOrFloatBitWidth());
    return PointerType::get(unit, space);
  }

  Value addRoot(CodeBuilder &b, Value array, Value pointer, Value length) {
    auto tag = static_cast<int32_t>(roots.size());
    roots[array] = {tag, pointer, elementTypeOf(array.getType())};
    return pack(b, whole(b, tag, length), array.getType());
  }

  void lowerParameter(BlockArgument array) {
    auto uses = llvm::to_vector(llvm::make_pointer_range(array.getUses()));
    // Constant memory is small on most devices, and no faster for this.
    Space space =
        spaceOf(array.getType()) == Space::Local ? Space::Local : Space::Global;
    Value pointer = AddressOp::create(top, pointerTo(array, space), array);
    Value reference =
        addRoot(top, array, pointer, LengthOp::create(top, array));
    for (OpOperand *use : uses)
      use->set(reference);
  }

  Value lowerAlloc(CodeBuilder &b, AllocOp alloc) {
    PointerType type = pointerTo(alloc, Space::Private);
    Value storage = AllocOp::create(top, alloc.getLoc(), type,
                                    std::max(alloc.getLength(), 1U));
    Value length = b.i32(alloc.getLength());
    b.repeat(b.i32(0), length, b.i32(1), [&](Value index) {
      b.store(b.zero(type.getElementType()), storage, index);
    });
    return addRoot(b, alloc, storage, length);
  }

  Value lowerTable(CodeBuilder &b, GetTableOp table) {
    Value pointer;
    if (table.getLength() > 0)
      pointer = GetTableOp::create(top, table.getLoc(),
                                   pointerTo(table, Space::Constant),
                                   table.getTable(), table.getLength());
    return addRoot(b, table, pointer, b.i32(table.getLength()));
  }

  static Value clamp(CodeBuilder &b, Value value, Value limit) {
    return b.max(b.min(value, limit), b.i32(0));
  }

  Reference lowerSlice(CodeBuilder &b, SliceOp slice) {
    Reference source = unpack(b, slice.getSource());
    Value offset = clamp(b, slice.getOffset(), source.length);
    Reference result = source.advanced(b, offset);
    result.length = clamp(b, slice.getLength(), b.sub(source.length, offset));
    return result;
  }

  Reference lowerMember(CodeBuilder &b, MemberOp op) {
    Member member =
        memberOf(elementTypeOf(op.getSource().getType()), op.getPosition());
    Reference result = unpack(b, op.getSource());
    result.inner = b.addExact(result.inner, b.i32(member.offset));
    return result;
  }

  Reference lowerRow(CodeBuilder &b, RowOp row) {
    Reference source = unpack(b, row.getSource());
    Reference result = source.advanced(
        b, clamp(b, row.getIndex(), b.sub(source.length, b.i32(1))));
    int64_t length = countMembers(elementTypeOf(row.getSource().getType()));
    result.length = b.select(b.compare(source.length, Predicate::eq, b.i32(0)),
                             b.i32(0), b.i32(length));
    result.step = b.i32(layoutOf(elementTypeOf(row.getType())).size);
    return result;
  }

  Reference lowerSelect(CodeBuilder &b, arith::SelectOp select) {
    std::array chosen = unpack(b, select.getTrueValue()).parts();
    for (auto [part, otherwise] :
         llvm::zip(chosen, unpack(b, select.getFalseValue()).parts()))
      part = b.select(select.getCondition(), part, otherwise);
    return Reference::from(chosen);
  }

  /// The replacement of an op that makes or measures an array, or null.
  Value lowerValue(Operation *op) {
    CodeBuilder b(op);
    if (auto length = dyn_cast<LengthOp>(op))
      return unpack(b, length.getArray()).length;
    if (op->getNumResults() != 1 || !isa<ArrayType>(op->getResultTypes()[0]))
      return {};
    auto packed = [&](const Reference &reference) {
      return pack(b, reference, op->getResultTypes()[0]);
    };
    return TypeSwitch<Operation *, Value>(op)
        .Case([&](AllocOp alloc) { return lowerAlloc(b, alloc); })
        .Case([&](GetTableOp table) { return lowerTable(b, table); })
        .Case([&](SliceOp slice) { return packed(lowerSlice(b, slice)); })
        .Case([&](MemberOp member) { return packed(lowerMember(b, member)); })
        .Case([&](RowOp row) { return packed(lowerRow(b, row)); })
        .Case([&](arith::SelectOp select) {
          return packed(lowerSelect(b, select));
        })
        .Case([&](CastOp cast) { return packed(unpack(b, cast.getSource())); })
        .Case([&](EmptyOp) { return packed(whole(b, 0, b.i32(0))); })
        .Default(Value());
  }

  void lowerAccess(AccessOpInterface access, ArrayRef<Value> candidates) {
    CodeBuilder b(access);
    Reference reference = unpack(b, access.getMemory());
    SmallVector<Way> ways;
    for (Value candidate : candidates) {
      const Root &root = roots.at(candidate);
      if (!root.pointer)
        continue;
      Value chosen = b.compare(reference.tag, Predicate::eq, b.i32(root.tag));
      // Global pointers are the only ones that every target can select between.
      Way *alike = llvm::find_if(ways, [&](const Way &way) {
        return way.element == root.element &&
               way.pointer.getType() == root.pointer.getType() &&
               spaceOf(way.pointer.getType()) == Space::Global;
      });
      if (alike == ways.end())
        ways.push_back({chosen, root.pointer, root.element});
      else
        *alike = {b.either(alike->condition, chosen),
                  b.select(chosen, root.pointer, alike->pointer), root.element};
    }
    access->replaceAllUsesWith(
        accessOneOf(b, access, ways, reference.advanced(b, access.getIndex())));
    access.erase();
  }

  static SmallVector<Value> accessOneOf(CodeBuilder &b,
                                        AccessOpInterface access,
                                        ArrayRef<Way> ways,
                                        const Reference &at) {
    if (ways.empty())
      return llvm::map_to_vector<6>(access->getResultTypes(),
                                    [&](Type type) { return b.zero(type); });
    const Way &way = ways.front();
    if (ways.size() > 1)
      return b
          .choose(
              access->getResultTypes(), way.condition,
              [&] { return accessOneOf(b, access, way, at); },
              [&] { return accessOneOf(b, access, ways.drop_front(), at); })
          .getResults();

    Value index = at.offset;
    if (!isPrimitive(way.element)) {
      int64_t unit = byteSizeOf(elementTypeOf(way.pointer.getType()));
      index = b.addExact(
          b.mulExact(index, b.i32(layoutOf(way.element).size / unit)),
          b.createOrFold<arith::ShRUIOp>(at.inner, b.i32(llvm::Log2_64(unit))));
    }
    return accessUnits(b, access, way.pointer, index);
  }

  LogicalResult carryThroughControlFlow() {
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([&](ArrayType, SmallVectorImpl<Type> &parts) {
      parts.append(partTypes);
      return success();
    });
    ConversionTarget target(*top.getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    RewritePatternSet patterns(top.getContext());
    scf::populateSCFStructuralTypeConversionsAndLegality(converter, patterns,
                                                         target);
    ConversionConfig config;
    config.buildMaterializations = false;
    if (failed(applyPartialConversion(function, target, std::move(patterns),
                                      config)))
      return failure();

    SmallVector<UnrealizedConversionCastOp> casts;
    function.walk(
        [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
    reconcileUnrealizedCasts(casts);
    return success();
  }

  FunctionOpInterface function;
  Block &entry;
  /// Builds at the top of the function, from where every access sees a pointer.
  CodeBuilder top;
  /// Those parts of a reference that can be other than zero.
  SmallVector<Type> partTypes;
  DenseMap<Value, Root> roots;
  /// The roots that an atomic may update.
  DenseSet<Value> updated;
};

struct LowerArrays : impl::LowerArraysPassBase<LowerArrays> {
  void runOnOperation() override {
    getOperation()->walk(widenBooleans);
    getOperation()->walk([&](FunctionOpInterface function) {
      if (!function.isExternal() && failed(ArrayLowering(function).run()))
        signalPassFailure();
    });
  }
};

} // namespace
} // namespace mlir::jtg
