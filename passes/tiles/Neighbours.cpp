#include "passes/tiles/Neighbours.h"

#include "dialects/utils/Target.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/tiles/Tiles.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numeric>

namespace mlir::jtg {

/// Moves what `value` is computed from to before `place`, if that is legal.
static bool hoistAbove(Value value, Operation *place, unsigned depth = 12) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != place->getBlock() || op->isBeforeInBlock(place))
    return true;
  if (depth == 0 || !mayRunAnywhere(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return hoistAbove(operand, place, depth - 1);
      }))
    return false;
  op->moveBefore(place);
  return true;
}

static bool isEarlier(const ElementAccess &a, const ElementAccess &b) {
  return a.op != b.op && a.op->isBeforeInBlock(b.op);
}

namespace {

class Widener {
public:
  Widener(Neighbours &accesses, IndexAnalysis &indices,
          SmallVectorImpl<Operation *> &replaced)
      : accesses(accesses), indices(indices), algebra(indices.getAlgebra()),
        entry(indices.getKernel()), replaced(replaced),
        memory(accesses.loads.empty()
                   ? accesses.stores.begin()->second.memory
                   : accesses.loads.begin()->second.front().memory),
        array(asParameter(memory)), element(elementTypeOf(memory.getType())) {}

  void run() {
    int64_t width = widestAccess();
    auto forEachBlock = [&](auto &byOffset, auto visit) {
      std::optional<int64_t> done;
      for (int64_t offset : llvm::make_first_range(byOffset))
        if (int64_t first = offset - llvm::mod(offset, width); first != done)
          visit(*(done = first));
    };
    forEachBlock(accesses.stores, [&](int64_t at) { store(at, width); });
    forEachBlock(accesses.loads, [&](int64_t at) { load(at, width); });
  }

private:
  int64_t widestAccess() {
    const Target &target = findTarget(entry.getTarget().value_or(""));
    int32_t bytes = 0;
    if (array && entry->hasAttr(alignedAttribute))
      bytes = target.globalAccessBytes;
    else if (spaceOf(memory.getType()) == Space::Local)
      bytes = target.localAccessBytes;
    return element.isInteger(1)
               ? 1
               : std::max<int64_t>(bytes / byteSizeOf(element), 1);
  }

  /// The conditions under which the base is a multiple of `width`. The length
  /// of a row may well be one; an offset that only a load has is not expected
  /// to be.
  std::optional<Assumptions> alignTo(int64_t width, bool isStore) {
    Assumptions needs;
    if (width == 1)
      return needs;
    SmallVector<Polynomial> rowLengths;
    SmallVector<Polynomial> multiples;
    auto isMultipleOfAny = [](const Polynomial &value,
                              ArrayRef<Polynomial> of) {
      return llvm::any_of(of, [&](const Polynomial &each) {
        return value.divide(each).second == 0;
      });
    };
    for (bool ofRows : {true, false})
      for (const auto &[symbols, factor] :
           llvm::reverse(accesses.base.terms())) {
        auto fixed = llvm::filter_to_vector<3>(
            symbols, [&](SymbolId id) { return indices[id].launch; });
        if (ofRows != (fixed.size() < symbols.size()))
          continue;
        if (ofRows && !fixed.empty())
          rowLengths.emplace_back(fixed, 1);
        Polynomial pitch(fixed, std::gcd(factor, width));
        if (factor % width == 0 || isMultipleOfAny(pitch, multiples))
          continue;
        ExprAttr holds = isMultiple(indices.toLaunchExpr({fixed, 1}),
                                    width / std::gcd(factor, width));
        if (fixed.empty() || !array || !holds ||
            !(isStore || isMultipleOfAny(pitch, rowLengths)))
          return std::nullopt;
        multiples.push_back(pitch);
        needs.push_back(holds);
      }
    if (array)
      needs.push_back(algebra.leaf(ExprKind::Aligned, array.getArgNumber(),
                                   width * byteSizeOf(element)));
    return needs;
  }

  ExprAttr isMultiple(ExprAttr value, int64_t width) {
    return algebra.equal(algebra.floorMod(value, algebra.constant(width)),
                         algebra.constant(0));
  }
  ExprAttr length() {
    return algebra.leaf(ExprKind::Length, array.getArgNumber());
  }

  /// Whether `width` elements from `first` lie between two that are loaded
  /// whenever `mask` is set.
  bool isEnclosed(int64_t first, int64_t width, Value mask) const {
    bool below = false;
    bool above = false;
    for (const auto &[offset, loads] : accesses.loads)
      for (const ElementAccess &each : loads)
        if (!each.mask || operandsOf(each).mask == mask) {
          below |= offset <= first;
          above |= offset >= first + width - 1;
        }
    return below && above;
  }

  void load(int64_t first, int64_t width) {
    SmallVector<std::pair<ElementAccess, int64_t>> members;
    int64_t used = 0;
    for (auto each = accesses.loads.lower_bound(first);
         each != accesses.loads.lower_bound(first + width); ++each, ++used)
      for (const ElementAccess &access : each->second)
        members.emplace_back(operandsOf(access), each->first - first);
    if (members.empty())
      return;
    llvm::sort(members, [](const auto &a, const auto &b) {
      return isEarlier(a.first, b.first);
    });
    bool pays = used == width || (2 * used > width && isReadOnly(memory));
    if (pays && loadTogether(members, first, width))
      return;
    if (width == 1) {
      for (const auto &member : members)
        loadTogether(member, first, 1);
      return;
    }
    load(first, width / 2);
    load(first + width / 2, width / 2);
  }

  bool loadTogether(ArrayRef<std::pair<ElementAccess, int64_t>> members,
                    int64_t first, int64_t width) {
    std::optional<Assumptions> needs = alignTo(width, /*isStore=*/false);
    if (!needs)
      return false;
    auto [leader, place] = members.front();
    SetVector<Value> masks;
    for (const ElementAccess &each : llvm::make_first_range(members))
      masks.insert(each.mask);
    if (isEnclosed(first, width, Value())) {
      masks.clear();
    } else if (width > 1 && !llvm::all_of(masks, [&](Value mask) {
                 return isEnclosed(first, width, mask);
               })) {
      // The array then has all of an aligned block, or none.
      if (!array || members.size() < static_cast<size_t>(width) ||
          (masks.size() == 1 && !masks.front()))
        return false;
      needs->push_back(isMultiple(length(), width));
    }
    if (masks.contains(Value()))
      masks.clear();
    if (!llvm::all_of(masks,
                      [&](Value mask) { return hoistAbove(mask, leader.op); }))
      return false;

    CodeBuilder b(leader.op);
    Value mask;
    for (Value each : masks)
      mask = mask ? b.either(mask, each) : each;
    Value index = b.add(leader.index, b.i32(-place));
    // A load of the first element costs less than a branch.
    if (mask && array) {
      index = b.select(mask, index, b.i32(0));
      needs->push_back(algebra.lessEqual(algebra.constant(width), length()));
    }
    Operation *wide = LoadOp::create(
        b, width == 1 ? element : VectorType::get(width, element), memory,
        index, /*unchecked=*/true);
    if (Attribute cached = leader.op->getAttr(cachedAttribute))
      wide->setAttr(cachedAttribute, cached);
    if (mask && !array)
      wide = runOnlyIf(wide, mask);
    for (const auto &[each, lane] : members) {
      // Until it is used, an element stays packed, and nothing waits for it.
      for (OpOperand &use : llvm::make_early_inc_range(each.op->getUses())) {
        CodeBuilder here(use.getOwner());
        use.set(width == 1
                    ? wide->getResult(0)
                    : vector::ExtractOp::create(here, wide->getResult(0), lane)
                          .getResult());
      }
      replaced.push_back(each.op);
    }
    for (ExprAttr condition : *needs)
      entry.addGuard(condition);
    return true;
  }

  /// An earlier rewrite may have replaced what `access` remembers.
  static ElementAccess operandsOf(const ElementAccess &access) {
    return ElementAccess::of(access.op).value_or(access);
  }

  /// A store waits for the last load: a driver that cannot tell the two apart
  /// would make that load wait for it.
  Operation *placeOfStore(ArrayRef<ElementAccess> members) const {
    Operation *place = llvm::max_element(members, isEarlier)->op;
    for (const auto &loads : llvm::make_second_range(accesses.loads))
      if (place->isBeforeInBlock(loads.back().op))
        place = loads.back().op->getNextNode();
    return place;
  }

  void store(int64_t first, int64_t width) {
    SmallVector<ElementAccess> members;
    for (auto each = accesses.stores.lower_bound(first);
         each != accesses.stores.lower_bound(first + width); ++each)
      members.push_back(each->second);
    if (members.empty())
      return;
    std::optional<Assumptions> needs = alignTo(width, /*isStore=*/true);
    if (static_cast<int64_t>(members.size()) < width || !needs) {
      store(first, width / 2);
      return store(first + width / 2, width / 2);
    }

    CodeBuilder b(placeOfStore(members));
    SetVector<Value> masks;
    for (ElementAccess &each : members) {
      each = operandsOf(each);
      masks.insert(each.mask);
      replaced.push_back(each.op);
    }
    auto when = [&](Value mask, function_ref<void()> write) {
      mask ? b.when(mask, write) : write();
    };
    auto writeAll = [&] {
      auto values = llvm::map_to_vector(
          members, [](const ElementAccess &each) { return each.stored; });
      b.store(width == 1 ? values.front()
                         : vector::FromElementsOp::create(
                               b, VectorType::get(width, element), values)
                               .getResult(),
              memory, members.front().index);
    };
    for (ExprAttr condition : *needs)
      entry.addGuard(condition);
    if (masks.size() == 1)
      return when(masks.front(), writeAll);

    Value all = b.boolean(true);
    for (Value mask : masks)
      all = mask ? b.both(mask, all) : all;
    auto branch = scf::IfOp::create(b, all, /*withElseRegion=*/true);
    b.inside(branch.thenBlock(), writeAll);
    b.inside(branch.elseBlock(), [&] {
      for (const ElementAccess &each : members)
        when(each.mask, [&] { b.store(each.stored, memory, each.index); });
    });
  }

  Neighbours &accesses;
  IndexAnalysis &indices;
  LaunchAlgebra &algebra;
  KernelOp entry;
  SmallVectorImpl<Operation *> &replaced;
  Value memory;
  /// Null unless the memory is a parameter.
  BlockArgument array;
  Type element;
};

} // namespace

void widen(Neighbours &accesses, IndexAnalysis &indices,
           SmallVectorImpl<Operation *> &replaced) {
  Widener(accesses, indices, replaced).run();
}

} // namespace mlir::jtg
