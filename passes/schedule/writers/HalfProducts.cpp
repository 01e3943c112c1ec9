#include "passes/schedule/writers/HalfProducts.h"

#include "dialects/utils/ValueFlow.h"

namespace mlir::jtg {

/// Both formats hold every byte.
static bool isConvertedByte(Value value) {
  auto conversion = value.getDefiningOp<arith::SIToFPOp>();
  return conversion && (conversion.getIn().getType().isInteger(8) ||
                        isSignedByte(conversion.getIn()) ||
                        isUnsignedByte(conversion.getIn()));
}

static bool sumsProductsOfStaged(const LoopSplit &split) {
  scf::ForOp loop = split.loop;
  if (split.isOwnIteration || split.staged.size() != 2 ||
      loop.getNumResults() != 1 || !loop.getResultTypes()[0].isF32() ||
      reductionAt(loop, 0) != AtomicKind::Add)
    return false;
  auto fused = loop.getYieldedValues()[0].getDefiningOp<math::FmaOp>();
  return fused && fused.getC() == loop.getRegionIterArg(0) &&
         std::ranges::is_permutation(
             std::array<Value, 2>{fused.getA(), fused.getB()}, split.staged);
}

static ExprAttr isMultipleOfRun(LaunchAlgebra &algebra, ExprAttr value) {
  return algebra.equal(algebra.floorMod(value, algebra.constant(halvesOfRun)),
                       algebra.constant(0));
}

/// The conditions under which the runs of `load` along `axis` are aligned.
static std::optional<Assumptions> alignRuns(Source &source, LoadOp load,
                                            SymbolId axis) {
  IndexAnalysis &indices = source.indices;
  LaunchAlgebra &algebra = source.algebra();
  BlockArgument array = asParameter(load.getMemory());
  if (!array || !isReadOnly(array) ||
      dependsOn(load.getIndex(), llvm::IsaPred<LoadOp, MaskedLoadOp>))
    return std::nullopt;
  Assumptions needs{algebra.leaf(ExprKind::Aligned, array.getArgNumber(), 16)};
  Polynomial start = indices.formOf(load.getIndex()) - Polynomial::symbol(axis);
  for (const auto &[symbols, factor] : start.terms()) {
    auto fixed = llvm::filter_to_vector<3>(
        symbols, [&](SymbolId id) { return indices[id].launch; });
    if (factor % halvesOfRun == 0)
      continue;
    ExprAttr holds =
        isMultipleOfRun(algebra, indices.toLaunchExpr({fixed, factor}));
    if (fixed.empty() || !holds)
      return std::nullopt;
    needs.push_back(holds);
  }
  return needs;
}

/// Finds the direction of its runs, and whether they can be copied.
static void placeOperand(Source &source, const LoopSplit &split,
                         const Side &side, HalfProduct::Operand &operand,
                         Assumptions &alignment) {
  IndexAnalysis &indices = source.indices;
  SmallVector<Value> loads = split.firstLoadsOf(operand.value);
  auto load =
      loads.size() == 1 ? loads.front().getDefiningOp<LoadOp>() : nullptr;
  if (!load)
    return;
  Polynomial form = indices.formOf(load.getIndex());
  bool alongLoop = indices.strideAlong(form, split.loop) == Polynomial(1);
  operand.alongItems =
      !alongLoop && indices.strideAlong(form, side.front()) == Polynomial(1);
  if (!alongLoop && (!operand.alongItems || side.size() > 1))
    return;
  auto widening = operand.value.getDefiningOp<WidenOp>();
  std::optional<Assumptions> needs =
      alignRuns(source, load,
                alongLoop ? indices.iterationOf(split.loop)
                          : indices.idsOf(side.front()).back());
  if (needs && widening && widening.getBits() == load) {
    operand.copied = load;
    addAssumptions(alignment, *needs);
  } else {
    alignment.push_back(
        isMultipleOfRun(source.algebra(),
                        alongLoop ? split.iterations : source.extentOf(side)));
    operand.hasWholeRuns = true;
  }
}

std::optional<HalfProduct> HalfProduct::of(Source &source,
                                           const LoopSplit &split,
                                           const std::array<Side, 2> &sides) {
  if (!sumsProductsOfStaged(split))
    return std::nullopt;
  HalfProduct product{};
  std::optional<HalfFormat> format;
  for (Value value : split.staged) {
    auto widening = value.getDefiningOp<WidenOp>();
    if (widening ? format && format != widening.getFormat()
                 : !isConvertedByte(value))
      return std::nullopt;
    if (widening)
      format = widening.getFormat();
    unsigned side = (split.axesOfStaged.at(value) & bitsOf(sides[1])) != 0;
    product.operands[side].value = value;
    placeOperand(source, split, sides[side], product.operands[side],
                 product.alignment);
  }
  if (!format)
    return std::nullopt;
  product.format = *format;
  return product;
}

namespace {

class HalfProductWriter {
public:
  HalfProductWriter(StagedTile &tile, const LoopSplit &split,
                    HalfProduct product)
      : tile(tile), b(tile.b), schedule(tile.schedule), loop(split.loop),
        product(std::move(product)),
        iterations(b.launchValue(split.iterations)) {}

  void run() {
    int32_t running = schedule.overlapsProducts ? 1 : 0;
    int32_t ahead = schedule.buffers - 1 - running;
    {
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointToStart(&b.entry.front());
      memory =
          AllocOp::create(b, PointerType::get(b.getI16Type(), Space::Local),
                          schedule.buffers * bufferLength());
    }
    for (int32_t chunk = 0; chunk < ahead; ++chunk) {
      if (chunk > 0)
        AwaitCopiesOp::create(b, ahead - 1);
      fetch(b.i32(chunk));
    }
    auto step = [&](Value chunk, ValueRange sums) {
      AwaitCopiesOp::create(b, ahead - 1);
      BarrierOp::create(b);
      Value buffer = bufferOf(chunk);
      auto started = HalfMmaOp::create(
          b, sums.getTypes(), product.format, memory, startOf(0, buffer),
          startOf(1, buffer), product.operands[0].alongItems,
          product.operands[1].alongItems, sums);
      fetch(b.addExact(chunk, b.i32(ahead)));
      return await(running, started.getResults());
    };
    SmallVector<Value> sums =
        b.loop(b.i32(0), b.divideUp(iterations, line), b.i32(1),
               tile.values.at(loop.getInitArgs()[0]), step);
    tile.values[loop.getResult(0)] = running == 0 ? sums[0] : await(0, sums)[0];
  }

private:
  /// The elements of a line, the lines of a block, and the iterations of a
  /// chunk.
  static constexpr int32_t line = 64;
  static constexpr int32_t runsOfLine = line / halvesOfRun;

  SmallVector<Value> await(int32_t pending, ValueRange sums) {
    return AwaitMmaOp::create(b, sums.getTypes(), pending, sums).getResults();
  }

  int32_t itemsOf(unsigned side) const {
    return static_cast<int32_t>(tile.staging.sizes[side].getFirst());
  }
  int32_t bufferLength() const { return (itemsOf(0) + itemsOf(1)) * line; }
  Value bufferOf(Value chunk) {
    Value number =
        b.createOrFold<arith::RemUIOp>(chunk, b.i32(schedule.buffers));
    return b.mulExact(number, b.i32(bufferLength()));
  }
  Value startOf(unsigned side, Value buffer) {
    return b.addExact(buffer, b.i32(side == 0 ? 0 : itemsOf(0) * line));
  }

  void fetch(Value chunk) {
    Value done = b.mulExact(chunk, b.i32(line));
    auto fetchBoth = [&](bool isWhole) {
      for (unsigned side : {0, 1})
        fetch(side, done, startOf(side, bufferOf(chunk)), isWhole);
      return SmallVector<Value>();
    };
    auto fetchRest = [&] {
      b.when(b.compare(done, Predicate::slt, iterations),
             [&] { fetchBoth(/*isWhole=*/false); });
      return SmallVector<Value>();
    };
    if (!schedule.aligned || llvm::none_of(product.operands, [](auto &each) {
          return each.copied;
        })) {
      fetchRest();
      return;
    }
    // A copy of part of a run takes several times the instructions.
    Value isWhole =
        b.compare(b.add(done, b.i32(line)), Predicate::sle, iterations);
    for (unsigned side : {0, 1})
      if (product.operands[side].alongItems)
        isWhole = b.both(isWhole, b.compare(b.both(tile.windows[side].limit,
                                                   b.i32(halvesOfRun - 1)),
                                            Predicate::eq, b.i32(0)));
    b.choose(
        {}, isWhole, [&] { return fetchBoth(/*isWhole=*/true); }, fetchRest);
  }

  /// A point of the map is a run of 16 bytes. Iterations past the last are
  /// zeros. Work-items past the last may be anything, and in whole runs repeat
  /// it.
  void fetch(unsigned side, Value done, Value start, bool isWhole) {
    const HalfProduct::Operand &operand = product.operands[side];
    LaunchAlgebra &algebra = b.source.algebra();
    constexpr int32_t lines = groupThreads / runsOfLine;
    TileLayoutAttr layout = layoutOf(
        algebra.constant(runsOfLine), algebra.constant(lines), {1, 1},
        operand.alongItems ? std::array{itemsOf(side) / line, line / lines}
                           : std::array{1, itemsOf(side) / lines});
    std::array limits{isWhole ? b.i32(line) : b.sub(iterations, done),
                      tile.windows[side].limit};
    if (operand.alongItems)
      std::swap(limits[0], limits[1]);

    b.map(
        layout, Edges::Masked, {b.i32(noLimit), b.i32(noLimit)},
        [&](TilePoint &point) {
          Value first = b.mulExact(point.coordinate(0), b.i32(halvesOfRun));
          Value across = point.coordinate(1);
          Value count =
              isWhole ? b.i32(halvesOfRun)
                      : b.select(b.compare(across, Predicate::slt, limits[1]),
                                 b.min(b.max(b.sub(limits[0], first), b.i32(0)),
                                       b.i32(halvesOfRun)),
                                 b.i32(0));
          Value place =
              b.addExact(start, placeOfRun(side, point.coordinate(0), across));
          across = b.min(across, b.sub(limits[1], b.i32(1)));
          Value last = b.sub(limits[0], b.i32(1));
          Value existing = b.mulExact(
              b.min(point.coordinate(0), b.split(last, b.i32(halvesOfRun))[1]),
              b.i32(halvesOfRun));
          auto at = [&](Value along) {
            return operand.alongItems
                       ? placed(point, side, along, b.addExact(done, across))
                       : placed(point, side, across, b.addExact(done, along));
          };
          if (LoadOp load = operand.copied; load && schedule.aligned) {
            CopyAsyncOp::create(b, point[load.getMemory()],
                                at(existing)[load.getIndex()], memory, place,
                                count);
            return SmallVector<Value>();
          }
          SmallVector<Value> elements;
          for (int32_t lane = 0; lane < halvesOfRun; ++lane) {
            Value along = b.addExact(existing, b.i32(lane));
            bool exists = schedule.aligned && operand.hasWholeRuns;
            TilePoint own = at(exists ? along : b.min(along, last));
            elements.push_back(b.select(
                b.compare(b.i32(exists ? 0 : lane), Predicate::slt, count),
                bitsOf(own, operand.value), b.zero(b.getI16Type())));
          }
          for (auto [lane, element] : llvm::enumerate(elements))
            b.store(element, memory,
                    b.addExact(place, b.i32(static_cast<int64_t>(lane))));
          return SmallVector<Value>();
        });
  }

  TilePoint placed(TilePoint point, unsigned side, Value item,
                   Value iteration) {
    for (auto [each, window] : llvm::enumerate(tile.windows))
      point.place(window, each == side ? item : b.i32(0));
    point.define(loop.getInductionVar(),
                 b.addExact(point[loop.getLowerBound()], iteration));
    return point;
  }

  Value bitsOf(TilePoint &point, Value value) {
    if (auto widening = value.getDefiningOp<WidenOp>())
      return point[widening.getBits()];
    if (product.format == HalfFormat::F16)
      return NarrowOp::create(b, product.format, point[value]);
    Value bits = arith::BitcastOp::create(b, b.getI32Type(), point[value]);
    return arith::TruncIOp::create(b, b.getI16Type(),
                                   arith::ShRUIOp::create(b, bits, b.i32(16)));
  }

  /// Where `jtg.half_mma` wants it.
  Value placeOfRun(unsigned side, Value run, Value across) {
    Value eight = b.i32(halvesOfRun);
    auto reorder = [&](Value eighth) {
      auto [inHalf, half] = b.split(eighth, eight);
      return side == 0 ? eighth
                       : b.addExact(b.mulExact(inHalf, b.i32(2)), half);
    };
    auto [shift, eighth] = b.split(across, eight);
    Value lineNumber = b.addExact(b.mulExact(reorder(eighth), eight), shift);
    if (product.operands[side].alongItems) {
      auto [inLine, block] = b.split(reorder(run), b.i32(runsOfLine));
      run = inLine;
      lineNumber = b.addExact(b.mulExact(block, b.i32(line)), across);
    }
    return b.addExact(
        b.mulExact(lineNumber, b.i32(line)),
        b.mulExact(b.createOrFold<arith::XOrIOp>(run, shift), eight));
  }

  StagedTile &tile;
  EntryBuilder &b;
  const Schedule &schedule;
  scf::ForOp loop;
  HalfProduct product;
  Value iterations;
  Value memory;
};

} // namespace

void writeHalfProduct(StagedTile &tile, const LoopSplit &split) {
  if (std::optional product =
          HalfProduct::of(tile.b.source, split, tile.schedule.sides))
    HalfProductWriter(tile, split, std::move(*product)).run();
}

} // namespace mlir::jtg
