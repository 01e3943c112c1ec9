// Writes a scheduled entry point, out of pieces of its source.

#ifndef JTG_PASSES_SCHEDULE_WRITERS_ENTRYBUILDER_H
#define JTG_PASSES_SCHEDULE_WRITERS_ENTRYBUILDER_H

#include "passes/schedule/writers/Schedule.h"
#include "passes/tiles/Tiles.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::jtg {

TileLayoutAttr layoutOf(ExprAttr width, ExprAttr height,
                        std::array<int32_t, 2> run,
                        std::array<int32_t, 2> repeats, int32_t strip = 0);

/// The points of a tile along one dimension.
ExprAttr sizeOf(TileLayoutAttr layout, unsigned dimension);

/// Where a tile lies along a side.
struct Window {
  Side side;
  Value origin;
  /// How many of its points are in the domain, or more if all are.
  Value limit;
};

class TilePoint;

class EntryBuilder : public CodeBuilder {
public:
  /// Starts an empty entry point just before `fast`.
  EntryBuilder(Source &source, KernelOp fast, StringRef name);

  void setThreads(std::array<ExprAttr, 3> threads);
  /// Gives each tile a group of its own, whose threads lie along x. The groups
  /// go through bands of `rowsOfBand` tiles, a column at a time.
  SmallVector<Window, 3>
  placeGroups(ArrayRef<std::pair<Side, ExprAttr>> sidesAndSizes,
              int32_t rowsOfBand = 1);
  Window windowAt(const Side &side, Value origin);

  /// Writes a `jtg.tile_map`, whose `body` gives the results.
  SmallVector<Value> map(TileLayoutAttr layout, Edges edges,
                         std::array<Value, 2> limits,
                         function_ref<SmallVector<Value>(TilePoint &)> body);

  Value parameter(BlockArgument ofSource) {
    return entry.getArgument(ofSource.getArgNumber());
  }
  /// Starts the next dispatch of the same entry point, and builds in that.
  void startNextDispatch();
  /// Ends this dispatch.
  void finish();

  Source &source;
  KernelOp fast;
  KernelOp entry;

private:
  void start(KernelOp like);
};

/// Gives `array` the `ownedAttribute`, if `form` is short enough to stay a form
/// once the lanes are written out.
void markOwned(EntryBuilder &b, BlockArgument array, const Polynomial &form);

/// Writes out several iterations of the innermost loops that load, so that
/// neighbouring loads can merge, or at least overlap.
void unrollInnerLoops(TileMapOp map, bool aligned);

/// Copies code of the source for one point of a tile, as it is asked for.
class TilePoint {
public:
  TilePoint(EntryBuilder &b, Block &body, SmallVectorImpl<Value> &inputs)
      : b(b), body(body), inputs(inputs) {}

  Value coordinate(unsigned dimension) const {
    return body.getArgument(dimension);
  }
  /// Makes this the work-item `offset` after the start of `window`.
  void place(const Window &window, Value offset);
  /// This point's element of `tile`.
  Value element(Value tile);

  /// Gives the copy of `value`, and first copies what that takes.
  Value operator[](Value value);
  void copy(Operation *op);
  void define(Value value, Value copy) { mapping.map(value, copy); }

  /// Asked before a value is copied; null leaves it to that.
  std::function<Value(TilePoint &, Value)> supply;

private:
  EntryBuilder &b;
  Block &body;
  SmallVectorImpl<Value> &inputs;
  std::array<Value, 3> ids;
  IRMapping mapping;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_SCHEDULE_WRITERS_ENTRYBUILDER_H
