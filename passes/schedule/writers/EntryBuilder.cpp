#include "passes/schedule/writers/EntryBuilder.h"

#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/schedule/source/CheckMasks.h"
#include "passes/utils/Entries.h"

namespace mlir::jtg {

TileLayoutAttr layoutOf(ExprAttr width, ExprAttr height,
                        std::array<int32_t, 2> run,
                        std::array<int32_t, 2> repeats, int32_t strip) {
  return TileLayoutAttr::get(width.getContext(), width, height, run, repeats,
                             strip);
}

/// Unlike `LaunchAlgebra`, this sets no limit to the size of a result.
static ExprAttr apply(ExprKind kind, ExprAttr a, ExprAttr b) {
  LaunchAlgebra algebra(a.getContext());
  std::optional<int64_t> x = LaunchAlgebra::constantOf(a);
  std::optional<int64_t> y = LaunchAlgebra::constantOf(b);
  if (x && y)
    return algebra.constant(LaunchAlgebra::apply(kind, *x, *y));
  return y == (kind == ExprKind::Add ? 0 : 1) ? a : ExprAttr::get(kind, a, b);
}

ExprAttr sizeOf(TileLayoutAttr layout, unsigned dimension) {
  return apply(
      ExprKind::Mul, layout.getThreads(dimension),
      LaunchAlgebra(layout.getContext()).constant(layout.getLanes(dimension)));
}

EntryBuilder::EntryBuilder(Source &source, KernelOp fast, StringRef name)
    : CodeBuilder(fast), source(source), fast(fast) {
  start(source.kernel());
  nameAsEntry(entry, name);
}

void EntryBuilder::start(KernelOp like) {
  setInsertionPoint(fast);
  entry = cloneWithoutRegions(like);
  createBlock(&entry.getBody(), {}, like.getArgumentTypes(),
              SmallVector<Location>(like.getNumArguments(), like.getLoc()));
  setInsertionPoint(ReturnOp::create(*this));
}

void EntryBuilder::startNextDispatch() {
  finish();
  StringRef name = *entry.getEntry();
  start(entry);
  nameAsEntry(entry, name);
  entry.setFollows(true);
  entry.removeGuardAttr();
  entry.removeAdviceAttr();
  entry.removeScratchAttr();
  entry->removeAttr(alignedAttribute);
}

void EntryBuilder::finish() { addReplay(*this, entry, fast); }

void EntryBuilder::setThreads(std::array<ExprAttr, 3> threads) {
  entry.setThreadsAttr(getArrayAttr({threads[0], threads[1], threads[2]}));
}

Window EntryBuilder::windowAt(const Side &side, Value origin) {
  return {side, origin, sub(launchValue(source.extentOf(side)), origin)};
}

SmallVector<Window, 3>
EntryBuilder::placeGroups(ArrayRef<std::pair<Side, ExprAttr>> sidesAndSizes,
                          int32_t rowsOfBand) {
  LaunchAlgebra &algebra = source.algebra();
  ExprAttr one = algebra.constant(1);
  std::array threads{one, one, one};
  SmallVector<Value, 3> places;
  for (auto [axis, each] : llvm::enumerate(sidesAndSizes)) {
    auto [side, size] = each;
    ExprAttr extent = source.extentOf(side);
    threads[axis] =
        apply(ExprKind::Add,
              apply(ExprKind::FloorDiv, algebra.add(extent, -1), size), one);
    entry.addGuard(algebra.lessEqual(extent, algebra.constant(1 << 30)));
    places.push_back(side.empty() ? i32(0) : GroupIdOp::create(*this, axis));
  }
  if (rowsOfBand > 1) {
    auto [row, band] = split(places[1], i32(rowsOfBand));
    Value top = mulExact(band, i32(rowsOfBand));
    Value rows = min(sub(launchValue(threads[1]), top), i32(rowsOfBand));
    Value number = addExact(mulExact(row, launchValue(threads[0])), places[0]);
    places[0] = arith::DivUIOp::create(*this, number, rows);
    places[1] = addExact(top, arith::RemUIOp::create(*this, number, rows));
  }
  SmallVector<Window, 3> windows;
  for (auto [place, each] : llvm::zip_equal(places, sidesAndSizes))
    windows.push_back(
        windowAt(each.first, mulExact(place, launchValue(each.second))));
  threads[0] = apply(ExprKind::Mul, threads[0], algebra.constant(groupThreads));
  entry.addGuard(ExprAttr::get(ExprKind::LessEqual, threads[0],
                               algebra.constant(INT32_MAX)));
  setThreads(threads);
  entry.setLocalSize(ArrayRef{groupThreads, 1, 1});
  return windows;
}

SmallVector<Value>
EntryBuilder::map(TileLayoutAttr layout, Edges edges,
                  std::array<Value, 2> limits,
                  function_ref<SmallVector<Value>(TilePoint &)> body) {
  // The body shows which tiles it takes and gives, so it is written first.
  auto draft = TileMapOp::create(*this, TypeRange(), layout, edges, limits[0],
                                 limits[1], ValueRange());
  Block &block = draft.getRegion().emplaceBlock();
  block.addArguments({getI32Type(), getI32Type()}, {getLoc(), getLoc()});
  SmallVector<Value> inputs;
  SmallVector<Type> types;
  inside(&block, [&] {
    TilePoint point(*this, block, inputs);
    SmallVector<Value> results = body(point);
    for (Value result : results)
      types.push_back(getType<TileType>(result.getType(), layout));
    TileYieldOp::create(*this, results);
  });
  auto op = TileMapOp::create(*this, types, layout, edges, limits[0], limits[1],
                              inputs);
  op.getRegion().takeBody(draft.getRegion());
  draft.erase();
  return op.getResults();
}

void markOwned(EntryBuilder &b, BlockArgument array, const Polynomial &form) {
  auto isSmall = [](const Polynomial::Term &term) {
    return term.symbols.size() <= 3 && llvm::isInt<14>(term.factor);
  };
  auto isPlain = [&](SymbolId id) {
    return b.source.indices[id].launch || b.source.indices[id].isId() ||
           b.source.indices[id].loop;
  };
  if (form.terms().size() > 6 || !llvm::all_of(form.terms(), isSmall) ||
      !form.allSymbols(isPlain) || isReadOnly(array))
    return;
  SetVector<int32_t> owned;
  if (auto earlier = b.entry->getAttrOfType<DenseI32ArrayAttr>(ownedAttribute))
    owned.insert_range(earlier.asArrayRef());
  owned.insert(static_cast<int32_t>(array.getArgNumber()));
  b.entry->setAttr(ownedAttribute, b.getDenseI32ArrayAttr(owned.getArrayRef()));
}

void unrollInnerLoops(TileMapOp map, bool aligned) {
  constexpr int64_t maxWeight = 512;
  SmallVector<scf::ForOp> loops;
  map.walk([&](scf::ForOp loop) {
    // A filter's inner loop often has too few iterations.
    if (loop.getOps<scf::ForOp>().empty() &&
        contains<LoadOp, MaskedLoadOp>(loop) &&
        (aligned || loop->getParentOp() == map))
      loops.push_back(loop);
  });
  for (scf::ForOp loop : loops) {
    unsigned factor = aligned ? 16 : 4;
    while (factor > 1 && factor * weightOf(loop) * map.getLayout().getLanes() >
                             maxWeight * (factor > 4 ? 1 : 2))
      factor /= 2;
    if (factor > 1)
      unroll(loop, factor);
  }
}

void TilePoint::place(const Window &window, Value offset) {
  Value rest = b.addExact(window.origin, offset);
  for (unsigned axis : window.side) {
    if (axis == window.side.back()) {
      ids[axis] = rest;
      break;
    }
    Value extent = b.launchValue(b.source.domain->extents[axis]);
    ids[axis] = b.createOrFold<arith::RemSIOp>(rest, extent);
    rest = b.createOrFold<arith::DivSIOp>(rest, extent);
  }
}

Value TilePoint::element(Value tile) {
  size_t position = llvm::find(inputs, tile) - inputs.begin();
  if (position == inputs.size()) {
    inputs.push_back(tile);
    body.addArgument(cast<TileType>(tile.getType()).getElementType(),
                     tile.getLoc());
  }
  return body.getArgument(2 + position);
}

Value TilePoint::operator[](Value value) {
  if (Value known = mapping.lookupOrNull(value))
    return known;
  if (BlockArgument parameter = asParameter(value))
    return b.parameter(parameter);
  if (Value given = supply ? supply(*this, value) : Value())
    define(value, given);
  else
    copy(value.getDefiningOp());
  return mapping.lookup(value);
}

void TilePoint::copy(Operation *op) {
  if (auto id = dyn_cast<GlobalIdOp>(op)) {
    define(id, ids[id.getDimension()]);
    return;
  }
  for (Value used : valuesUsedBy(op))
    mapping.map(used, (*this)[used]);
  b.clone(*op, mapping);
}

} // namespace mlir::jtg
