// Loads and stores of whole vectors, by what each instruction set has.

#include "lib/emit/cpu/builders/LaneBuilder.h"

#include "llvm/Analysis/VectorUtils.h"

namespace mlir::jtg::cpu {

static unsigned bytesOf(llvm::Type *type) {
  return type->getScalarSizeInBits() / 8;
}

static llvm::Align alignmentOf(llvm::Type *type) {
  return llvm::Align(bytesOf(type));
}

Ir LaneBuilder::load(llvm::Type *type, Ir address) {
  return CreateAlignedLoad(type, address, alignmentOf(type));
}

void LaneBuilder::store(Ir value, Ir address) {
  CreateAlignedStore(value, address, alignmentOf(value->getType()));
}

Ir LaneBuilder::addressOf(llvm::Type *element, Ir base, Ir index) {
  return CreateGEP(element, base, index);
}

bool LaneBuilder::hasMaskedMoves(llvm::Type *element) const {
  return set == InstructionSet::Avx512 ||
         (set == InstructionSet::Avx2 && bytesOf(element) >= 4);
}

/// Loads from the lowest lane's element to the highest's, and picks the lanes.
Ir LaneBuilder::loadSpan(llvm::Type *element, Ir lowest, int32_t stride) {
  int count = static_cast<int>(lanes);
  int step = std::abs(stride);
  int lastStart = (step - 1) * (count - 1);
  SmallVector<Ir> pieces;
  for (int start = 0; start < lastStart + count; start += count)
    pieces.push_back(
        load(vectorOf(element),
             addressOf(element, lowest, getInt32(std::min(start, lastStart)))));
  if (stride == 1)
    return pieces.front();

  // The last piece overlaps the one before it, so as not to pass the end.
  int inLastPiece = count * (static_cast<int>(pieces.size()) - 1);
  SmallVector<int> picks;
  for (int lane = 0; lane < count; ++lane) {
    int position = step * (stride < 0 ? count - 1 - lane : lane);
    picks.push_back(
        position < inLastPiece ? position : position - lastStart + inLastPiece);
  }
  return CreateShuffleVector(pieces.size() == 1
                                 ? pieces.front()
                                 : llvm::concatenateVectors(*this, pieces),
                             picks);
}

Ir LaneBuilder::loadStrided(llvm::Type *element, Ir base, Ir first,
                            int32_t stride) {
  auto scattered = [&] { return gather(element, base, ramp(first, stride)); };
  if (std::abs(int64_t{stride}) > longestShuffledStride)
    return scattered();
  Ir lowest = addressOf(
      element, base,
      stride > 0 ? first : CreateAdd(first, getInt32(stride * (lanes - 1))));
  if (!mask)
    return loadSpan(element, lowest, stride);
  if (stride == 1 && hasMaskedMoves(element))
    return CreateMaskedLoad(vectorOf(element), lowest, alignmentOf(element),
                            active(),
                            llvm::Constant::getNullValue(vectorOf(element)));
  Ir ends = getIntN(lanes, 1 | uint64_t{1} << (lanes - 1));
  // A span on one page cannot fault either, as an active lane's element is
  // there.
  constexpr uint64_t page = 4096;
  uint64_t span =
      (std::abs(stride) * (lanes - 1) + 1) * uint64_t{bytesOf(element)};
  Ir isOnOnePage =
      CreateICmpULE(CreateAnd(CreatePtrToInt(lowest, getInt64Ty()), page - 1),
                    getInt64(page - span));
  return chooseValue(
      CreateOr(isOnOnePage, CreateICmpEQ(CreateAnd(activeBits(), ends), ends)),
      [&] { return loadSpan(element, lowest, stride); },
      [&] {
        return mapLanes(element, [&](Ir lane) {
          Ir index = CreateAdd(first, CreateMul(lane, getInt32(stride)));
          return load(element, addressOf(element, base, index));
        });
      },
      Odds::Likely);
}

void LaneBuilder::storeStrided(Ir values, Ir base, Ir first, int32_t stride) {
  llvm::Type *element = values->getType()->getScalarType();
  auto addressAt = [&](Ir lane) {
    return addressOf(element, base,
                     CreateAdd(first, CreateMul(lane, getInt32(stride))));
  };
  Ir start = addressOf(element, base, first);
  auto storeAll = [&] {
    if (stride == 1)
      return store(values, start);
    if (stride == -1)
      return store(CreateVectorReverse(values), addressAt(getInt32(lanes - 1)));
    for (int64_t lane = 0; lane < lanes; ++lane)
      store(CreateExtractElement(values, lane),
            addressOf(element, start, getInt64(lane * stride)));
  };
  auto storeSome = [&] {
    if (stride == 1 && hasMaskedMoves(element))
      CreateMaskedStore(values, start, alignmentOf(element), active());
    else
      forEachLane([&](Ir lane) {
        store(CreateExtractElement(values, lane), addressAt(lane));
      });
  };
  if (mask && stride == 1 && set == InstructionSet::Avx512)
    return storeSome();
  choose(allActive(), storeAll, storeSome, Odds::Likely);
}

Ir LaneBuilder::gather(llvm::Type *element, Ir base, Ir indices) {
  Ir values = llvm::Constant::getNullValue(vectorOf(element));
  // AVX2's gather is slower than single loads on AMD's processors, and on many
  // of Intel's.
  if (set == InstructionSet::Avx512 && bytesOf(element) >= 4)
    return CreateMaskedGather(vectorOf(element),
                              addressOf(element, base, indices),
                              alignmentOf(element), active(), values);
  // The others take an active lane's element, since a piece of a split launch
  // has only a part of the array.
  if (mask)
    indices = blend(
        indices, splat(CreateIntMaxReduce(blend(indices, splat(getInt32(0))))));
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Ir index = CreateZExt(CreateExtractElement(indices, lane), getInt64Ty());
    values = CreateInsertElement(
        values, load(element, addressOf(element, base, index)), lane);
  }
  return values;
}

void LaneBuilder::scatter(Ir values, Ir base, Ir indices) {
  llvm::Type *element = values->getType()->getScalarType();
  auto storeLane = [&](Ir lane) {
    Ir index = CreateZExt(CreateExtractElement(indices, lane), getInt64Ty());
    store(CreateExtractElement(values, lane), addressOf(element, base, index));
  };
  if (set == InstructionSet::Avx512 && bytesOf(element) >= 4)
    CreateMaskedScatter(values, addressOf(element, base, indices),
                        alignmentOf(element), active());
  else if (mask)
    forEachLane(storeLane);
  else
    for (unsigned lane = 0; lane < lanes; ++lane)
      storeLane(getInt32(lane));
}

} // namespace mlir::jtg::cpu
