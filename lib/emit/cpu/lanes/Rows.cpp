#include "lib/emit/cpu/lanes/Rows.h"

#include "dialects/utils/DeviceForm.h"
#include "dialects/utils/Unroll.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/emit/cpu/lanes/Functions.h"

#include "llvm/Analysis/VectorUtils.h"

namespace mlir::jtg::cpu {

bool hasDistinctArrays(Operation *kernel) {
  auto function = cast<gpu::GPUFuncOp>(kernel);
  auto isArray = [&](unsigned position) {
    auto slot = function.getArgAttrOfType<SlotAttr>(position, parameter::slot);
    return slot && slot.getKind() == SlotKind::Array;
  };
  return kernel->hasAttr(guardedAttribute) ||
         llvm::count_if(llvm::seq(function.getNumArguments()), isArray) <= 1;
}

/// How `index` moves with the counter, if it is a sum of that and of values
/// from outside the loop.
static std::optional<int> stepOf(Value index, scf::ForOp loop,
                                 unsigned depth = 4) {
  if (index == loop.getInductionVar())
    return 1;
  if (loop.isDefinedOutsideOfLoop(index))
    return 0;
  Operation *op = index.getDefiningOp();
  if (depth == 0 || !isa_and_present<arith::AddIOp, arith::SubIOp>(op))
    return std::nullopt;
  std::optional<int> lhs = stepOf(op->getOperand(0), loop, depth - 1);
  std::optional<int> rhs = stepOf(op->getOperand(1), loop, depth - 1);
  if (!lhs || !rhs)
    return std::nullopt;
  return isa<arith::AddIOp>(op) ? *lhs + *rhs : *lhs - *rhs;
}

SmallVector<StagedRows> findStagedRows(scf::ForOp loop, const Shapes &shapes) {
  constexpr int64_t fewIterations = 8;
  // A check would leave the later iterations' elements in doubt.
  if (!countsByOnes(loop) ||
      constantIterationsOf(loop).value_or(fewIterations) < fewIterations ||
      contains<RecordOp, ExitOp, FenceOp, CompareExchangeOp, gpu::BarrierOp>(
          loop))
    return {};
  SmallVector<AccessOpInterface> shared;
  loop.walk([&](AccessOpInterface access) {
    if (spaceOf(access.getMemory().getType()) == Space::Global)
      shared.push_back(access);
  });
  bool areDistinct = hasDistinctArrays(loop->getParentOfType<gpu::GPUFuncOp>());

  SmallVector<StagedRows> found;
  DenseSet<std::pair<Value, Value>> seen;
  for (AccessOpInterface access : shared) {
    Value array = access.getMemory();
    Value index = access.getIndex();
    Stride stride = shapes.strideOf(index);
    if (access->getParentOp() != loop || !isa<LoadOp, StoreOp>(access) ||
        !isa<BlockArgument>(array) || stepOf(index, loop) != 1 ||
        (stride && std::abs(int64_t{*stride}) <= longestShuffledStride) ||
        !seen.insert({array, index}).second)
      continue;
    StagedRows rows;
    bool othersRead = false;
    bool othersWrite = false;
    for (AccessOpInterface other : shared) {
      Value memory = other.getMemory();
      if (memory == array && other.getIndex() == index &&
          other->getParentOp() == loop && isa<LoadOp, StoreOp>(other))
        rows.accesses.push_back(other);
      else if (memory == array || !areDistinct || !isa<BlockArgument>(memory))
        (isa<LoadOp>(other) ? othersRead : othersWrite) = true;
    }
    if (!othersWrite && !(othersRead && rows.isStored()))
      found.push_back(rows);
  }
  return found;
}

/// After the vectors comes a row for the inactive lanes, then the lanes'
/// indices.
unsigned StagedRows::bufferBytes(unsigned lanes) const {
  AccessOpInterface access = accesses.front();
  return (lanes + 1) * stagedIterations * byteSizeOf(access.getValueType()) +
         lanes * sizeof(int32_t);
}

namespace {

/// Writes a function that moves the rows of `b.lanes` lanes.
class Transposer {
public:
  Transposer(LaneBuilder &b, unsigned elementBytes, bool stores)
      : b(b), element(b.getIntNTy(8 * elementBytes)),
        side(std::min(b.lanes, 16 / elementBytes)), stores(stores) {}

  void write(Ir array, Ir starts, Ir activeBits, Ir spare, Ir count, Ir buffer,
             Ir pitch) {
    for (unsigned lane = 0; lane < b.lanes; ++lane) {
      Ir start =
          b.load(b.getInt32Ty(), b.byteOffset(starts, lane * sizeof(int32_t)));
      rows.push_back(
          b.CreateSelect(b.CreateIsNotNull(b.CreateAnd(activeBits, 1 << lane)),
                         b.addressOf(element, array, start), spare));
    }
    prefetchNextStrip();
    this->buffer = buffer;
    this->pitch = b.CreateZExt(pitch, b.getInt64Ty());
    count = b.CreateZExt(count, b.getInt64Ty());
    Ir whole = b.CreateAnd(count, -int64_t{side});
    b.when(b.CreateIsNotNull(whole), [&] {
      b.repeat(b.getInt64(0), whole, b.getInt64(side),
               [&](Ir k) { stores ? storeSquares(k) : loadSquares(k); });
    });
    b.when(b.CreateICmpNE(whole, count), [&] {
      b.repeat(whole, count, b.getInt64(1), [&](Ir k) { moveColumn(k); });
    });
    b.CreateRetVoid();
  }

private:
  Ir inRow(unsigned lane, Ir k) { return b.addressOf(element, rows[lane], k); }
  Ir inBuffer(Ir k, unsigned later = 0) {
    return b.addressOf(element, buffer,
                       b.CreateMul(b.CreateAdd(k, b.getInt64(later)), pitch));
  }

  /// Transposes each square of `side` by `side` elements. They fit in 16 bytes,
  /// within which x86 interleaves quickly.
  void transpose(SmallVector<Ir> &vectors) {
    std::array<SmallVector<int>, 2> halves;
    for (auto [half, picks] : llvm::enumerate(halves))
      for (unsigned i = 0; i < b.lanes; ++i)
        picks.push_back(static_cast<int>(i - i % side + half * side / 2 +
                                         i % side / 2 + i % 2 * b.lanes));
    for (unsigned done = 1; done < side; done *= 2) {
      SmallVector<Ir> next;
      for (unsigned i = 0; i < side; ++i)
        next.push_back(b.CreateShuffleVector(
            vectors[i / 2], vectors[i / 2 + side / 2], halves[i % 2]));
      vectors = next;
    }
  }

  /// So many rows at once are too many for the processor's own prefetcher.
  void prefetchNextStrip() {
    constexpr uint64_t leastDistance = 256;
    uint64_t bytes = stagedIterations * element->getIntegerBitWidth() / 8;
    for (Ir row : rows)
      for (uint64_t line = 0; line < bytes;
           line += ::jtg::backend::cpu::cacheLine)
        b.prefetch(b.byteOffset(row, std::max(bytes, leastDistance) + line));
  }

  void loadSquares(Ir k) {
    SmallVector<Ir> vectors;
    for (unsigned i = 0; i < side; ++i) {
      SmallVector<Ir> pieces;
      for (unsigned lane = i; lane < b.lanes; lane += side)
        pieces.push_back(
            b.load(llvm::FixedVectorType::get(element, side), inRow(lane, k)));
      vectors.push_back(pieces.size() == 1
                            ? pieces.front()
                            : llvm::concatenateVectors(b, pieces));
    }
    transpose(vectors);
    for (auto [i, vector] : llvm::enumerate(vectors))
      b.store(vector, inBuffer(k, i));
  }

  void storeSquares(Ir k) {
    SmallVector<Ir> vectors;
    for (unsigned i = 0; i < side; ++i)
      vectors.push_back(b.load(b.vectorOf(element), inBuffer(k, i)));
    transpose(vectors);
    for (unsigned lane = 0; lane < b.lanes; ++lane)
      b.store(b.CreateShuffleVector(
                  vectors[lane % side],
                  llvm::createSequentialMask(lane - lane % side, side, 0)),
              inRow(lane, k));
  }

  void moveColumn(Ir k) {
    Ir column = inBuffer(k);
    for (unsigned lane = 0; lane < b.lanes; ++lane) {
      Ir from = inRow(lane, k);
      Ir to = b.addressOf(element, column, b.getInt32(lane));
      if (stores)
        std::swap(from, to);
      b.store(b.load(element, from), to);
    }
  }

  LaneBuilder &b;
  llvm::Type *element;
  unsigned side;
  bool stores;
  SmallVector<Ir> rows;
  Ir buffer = nullptr;
  Ir pitch = nullptr;
};

} // namespace

void transposeRows(LaneBuilder &b, unsigned elementBytes, Ir array, Ir starts,
                   Ir count, Ir buffer, bool stores) {
  unsigned rowBytes = stagedIterations * elementBytes;
  Ir spare = b.byteOffset(buffer, uint64_t{b.lanes} * rowBytes);
  Ir indices = b.byteOffset(spare, rowBytes);
  b.store(starts, indices);
  Ir bits = b.CreateZExt(b.activeBits(), b.getInt64Ty());

  // More rows than this would not have a register each.
  bool isBaseline = b.set == InstructionSet::Baseline;
  LaneBuilder part(b.GetInsertBlock(), std::min(b.set, InstructionSet::Avx2),
                   std::min(b.lanes, isBaseline ? 4U : 8U));
  for (uint64_t lane = 0; lane < b.lanes; lane += part.lanes)
    callShared(part,
               (stores ? "rows.store" : "rows.load") + Twine(elementBytes),
               b.getVoidTy(),
               {array, b.byteOffset(indices, lane * sizeof(int32_t)),
                b.CreateLShr(bits, lane), spare, count,
                b.byteOffset(buffer, lane * elementBytes), b.getInt32(b.lanes)},
               [&](LaneBuilder &inside, ArrayRef<Ir> given) {
                 Transposer(inside, elementBytes, stores)
                     .write(given[0], given[1], given[2], given[3], given[4],
                            given[5], given[6]);
               });
}

} // namespace mlir::jtg::cpu
