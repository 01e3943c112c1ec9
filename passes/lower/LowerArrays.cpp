// Each op that makes or uses an array is rewritten by itself, with casts
// between the array and its three integers. Upstream's structural conversion
// then carries the integers through branches and loops, and the casts cancel.

#include "passes/Builder.h"
#include "passes/Passes.h"
#include "passes/analysis/ValueFlow.h"

#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_LOWERARRAYSPASS
#include "passes/Passes.h.inc"

/// Memory holds a boolean as a byte.
static Type storedType(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.clone(storedType(vector.getElementType()));
  return type.isInteger(1) ? IntegerType::get(type.getContext(), 8) : type;
}

/// Converts between booleans and bytes, or vectors of them.
static Value convertTo(CodeBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (auto vector = dyn_cast<VectorType>(type)) {
    SmallVector<Value> elements;
    for (int64_t n = 0; n < vector.getNumElements(); ++n)
      elements.push_back(convertTo(b,
                                   b.createOrFold<vector::ExtractOp>(value, n),
                                   vector.getElementType()));
    return vector::FromElementsOp::create(b, type, elements);
  }
  return type.isInteger(1)
             ? b.compare(value, Predicate::ne, b.zero(value.getType()))
             : b.createOrFold<arith::ExtUIOp>(type, value);
}

static void widenBooleans(TableOp table) {
  auto values = cast<DenseElementsAttr>(table.getValues());
  if (values.getElementType().isInteger(1))
    table.setValuesAttr(
        values.mapValues(storedType(values.getElementType()),
                         [](const APInt &bit) { return bit.zext(8); }));
}

namespace {

struct Reference {
  Value tag;
  Value offset;
  Value length;

  static Reference of(CodeBuilder &b, Value array) {
    auto parts = UnrealizedConversionCastOp::create(
        b, SmallVector<Type>(3, b.getI32Type()), array);
    return {parts.getResult(0), parts.getResult(1), parts.getResult(2)};
  }
  Value as(CodeBuilder &b, Type array) const {
    return UnrealizedConversionCastOp::create(b, array, {tag, offset, length})
        .getResult(0);
  }
};

struct Root {
  int32_t tag = 0;
  /// Null where there are no elements.
  Value pointer;
};

class ArrayLowering {
public:
  explicit ArrayLowering(FunctionOpInterface function)
      : function(function), entry(function.getFunctionBody().front()),
        top(function.getLoc(), OpBuilder::atBlockBegin(&entry)) {}

  void run() {
    SmallVector<Operation *> original;
    function.getFunctionBody().walk(
        [&](Operation *op) { original.push_back(op); });
    // Roots are traced through the very ops that are about to go.
    SmallVector<std::pair<AccessOpInterface, ArrayRoots>> accesses;
    for (Operation *op : original)
      if (auto access = dyn_cast<AccessOpInterface>(op);
          access && isa<ArrayType>(access.getMemory().getType()))
        accesses.emplace_back(access, rootsOf(access.getMemory()));

    for (BlockArgument parameter : entry.getArguments())
      if (isa<ArrayType>(parameter.getType()))
        lowerParameter(parameter);
    SmallVector<Operation *> replaced;
    for (Operation *op : original)
      if (Value lowered = lowerValue(op)) {
        op->getResult(0).replaceAllUsesWith(lowered);
        replaced.push_back(op);
      }
    for (auto &[access, found] : accesses)
      lowerAccess(access, found.roots);
    for (Operation *op : replaced)
      op->erase();
  }

private:
  static PointerType pointerTo(Type array, Space space) {
    return PointerType::get(storedType(elementTypeOf(array)), space);
  }

  Value addRoot(CodeBuilder &b, Value array, Value pointer, Value length) {
    auto tag = static_cast<int32_t>(roots.size());
    roots[array] = {tag, pointer};
    return Reference{b.i32(tag), b.i32(0), length}.as(b, array.getType());
  }

  void lowerParameter(BlockArgument array) {
    auto uses = llvm::to_vector(llvm::make_pointer_range(array.getUses()));
    // Constant memory is small on most devices, and no faster for this.
    Space space =
        spaceOf(array.getType()) == Space::Local ? Space::Local : Space::Global;
    Value pointer =
        AddressOp::create(top, pointerTo(array.getType(), space), array);
    Value reference =
        addRoot(top, array, pointer, LengthOp::create(top, array));
    for (OpOperand *use : uses)
      use->set(reference);
  }

  Value lowerAlloc(CodeBuilder &b, AllocOp alloc) {
    Value length = b.i32(alloc.getLength());
    if (alloc.getLength() == 0)
      return addRoot(b, alloc, Value(), length);
    PointerType type = pointerTo(alloc.getType(), Space::Private);
    Value storage =
        AllocOp::create(top, alloc.getLoc(), type, alloc.getLength());
    b.repeat(b.i32(0), length, b.i32(1), [&](Value index) {
      b.store(b.zero(type.getElementType()), storage, index);
    });
    return addRoot(b, alloc, storage, length);
  }

  Value lowerTable(CodeBuilder &b, GetTableOp table) {
    Value pointer;
    if (table.getLength() > 0)
      pointer = GetTableOp::create(top, table.getLoc(),
                                   pointerTo(table.getType(), Space::Constant),
                                   table.getTable(), table.getLength());
    return addRoot(b, table, pointer, b.i32(table.getLength()));
  }

  static Reference lowerSlice(CodeBuilder &b, SliceOp slice) {
    Reference source = Reference::of(b, slice.getSource());
    auto clamp = [&](Value value, Value limit) {
      return b.min(b.max(value, b.i32(0)), limit);
    };
    Value offset = clamp(slice.getOffset(), source.length);
    return {source.tag, b.addExact(source.offset, offset),
            clamp(slice.getLength(), b.sub(source.length, offset))};
  }

  static Reference lowerSelect(CodeBuilder &b, arith::SelectOp select) {
    Reference x = Reference::of(b, select.getTrueValue());
    Reference y = Reference::of(b, select.getFalseValue());
    Value condition = select.getCondition();
    return {b.select(condition, x.tag, y.tag),
            b.select(condition, x.offset, y.offset),
            b.select(condition, x.length, y.length)};
  }

  /// The replacement of an op that makes or measures an array, or null.
  Value lowerValue(Operation *op) {
    CodeBuilder b(op);
    if (auto length = dyn_cast<LengthOp>(op))
      return Reference::of(b, length.getArray()).length;
    if (op->getNumResults() != 1 || !isa<ArrayType>(op->getResultTypes()[0]))
      return {};
    Type type = op->getResultTypes()[0];
    return TypeSwitch<Operation *, Value>(op)
        .Case([&](AllocOp alloc) { return lowerAlloc(b, alloc); })
        .Case([&](GetTableOp table) { return lowerTable(b, table); })
        .Case([&](SliceOp slice) { return lowerSlice(b, slice).as(b, type); })
        .Case([&](arith::SelectOp select) {
          return lowerSelect(b, select).as(b, type);
        })
        .Case([&](CastOp cast) {
          return Reference::of(b, cast.getSource()).as(b, type);
        })
        .Case([&](EmptyOp) {
          return Reference{b.i32(0), b.i32(0), b.i32(0)}.as(b, type);
        })
        .Default(Value());
  }

  void lowerAccess(AccessOpInterface access, ArrayRef<Value> candidates) {
    CodeBuilder b(access);
    Reference reference = Reference::of(b, access.getMemory());
    auto isChosen = [&](const Root &root) {
      return b.compare(reference.tag, Predicate::eq, b.i32(root.tag));
    };
    // Global pointers are the only ones that every target can select between.
    SmallVector<std::pair<Value, Value>> ways;
    Value global;
    for (Value candidate : candidates) {
      const Root &root = roots.at(candidate);
      if (!root.pointer)
        continue;
      if (spaceOf(root.pointer.getType()) != Space::Global)
        ways.emplace_back(isChosen(root), root.pointer);
      else
        global = global ? b.select(isChosen(root), root.pointer, global)
                        : root.pointer;
    }
    if (global)
      ways.emplace_back(Value(), global);
    Value index = b.addExact(reference.offset, access.getIndex());
    access->replaceAllUsesWith(accessOneOf(b, access, ways, index));
    access.erase();
  }

  /// `ways` pairs conditions with pointers; the last needs no condition.
  static SmallVector<Value> accessOneOf(CodeBuilder &b,
                                        AccessOpInterface access,
                                        ArrayRef<std::pair<Value, Value>> ways,
                                        Value index) {
    if (ways.empty())
      return llvm::map_to_vector<6>(access->getResultTypes(),
                                    [&](Type type) { return b.zero(type); });
    if (ways.size() > 1)
      return b
          .choose(
              access->getResultTypes(), ways.front().first,
              [&] { return accessOneOf(b, access, ways.take_front(), index); },
              [&] { return accessOneOf(b, access, ways.drop_front(), index); })
          .getResults();

    Value pointer = ways.front().second;
    Type moved = access.getValueType();
    if (auto store = dyn_cast<StoreOp>(*access)) {
      b.store(convertTo(b, store.getValue(), storedType(moved)), pointer,
              index);
      return {};
    }
    auto copy = cast<AccessOpInterface>(b.clone(*access));
    copy.getMemoryMutable().set(pointer);
    copy.getIndexMutable().set(index);
    copy.setUnchecked(true);
    copy->getResult(0).setType(storedType(moved));
    return {convertTo(b, copy->getResult(0), moved)};
  }

  FunctionOpInterface function;
  Block &entry;
  /// Builds at the top of the function, from where every access sees a pointer.
  CodeBuilder top;
  DenseMap<Value, Root> roots;
};

struct LowerArrays : impl::LowerArraysPassBase<LowerArrays> {
  void runOnOperation() override {
    Operation *root = getOperation();
    root->walk(widenBooleans);
    root->walk([](FunctionOpInterface function) {
      if (!function.isExternal())
        ArrayLowering(function).run();
    });

    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([](ArrayType type, SmallVectorImpl<Type> &parts) {
      parts.append(3, IntegerType::get(type.getContext(), 32));
      return success();
    });
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    RewritePatternSet patterns(&getContext());
    scf::populateSCFStructuralTypeConversionsAndLegality(converter, patterns,
                                                         target);
    ConversionConfig config;
    config.buildMaterializations = false;
    if (failed(
            applyPartialConversion(root, target, std::move(patterns), config)))
      return signalPassFailure();

    SmallVector<UnrealizedConversionCastOp> casts;
    root->walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
    reconcileUnrealizedCasts(casts);
  }
};

} // namespace
} // namespace mlir::jtg
