// Loads and stores, by the space and the shape of their addresses. A private
// array has one vector for each element.

#include "lib/emit/cpu/lanes/Body.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::jtg::cpu {

static bool isPrivate(Value memory) {
  return spaceOf(memory.getType()) == Space::Private;
}

void Body::emitAlloc(AllocOp alloc) {
  Type element = elementTypeOf(alloc.getType());
  uint32_t bytes = alloc.getLength() * byteSizeOf(element);
  auto indexOf = [](Operation *user) {
    return getConstantIntValue(cast<AccessOpInterface>(user).getIndex());
  };
  if (!isPrivate(alloc)) {
    addresses[alloc] = place.thread->allocateLocal(b, bytes);
  } else if (llvm::all_of(alloc->getUsers(), indexOf)) {
    Ir zero = llvm::Constant::getNullValue(
        b.vectorOf(convertType(b.getContext(), element)));
    for (Operation *user : alloc->getUsers())
      if (Variable &variable = elements[alloc][*indexOf(user)]; !variable)
        variable = b.variable(zero);
  } else if (place.thread) {
    addresses[alloc] = place.thread->allocateInFrame(b, bytes * b.lanes);
  } else {
    addresses[alloc] = b.variable(
        llvm::ArrayType::get(b.getInt8Ty(), uint64_t{bytes} * b.lanes));
  }
}

/// `memory` is uniform.
Ir Body::baseOf(Value memory) {
  if (Ir address = addresses.lookup(memory))
    return address;
  auto argument = dyn_cast<BlockArgument>(memory);
  return argument ? place.thread->argument(b, argument.getArgNumber())
                  : place.thread->arrayAt(b, scalar(memory));
}

Ir Body::addressAt(AccessOpInterface access, Ir lane) {
  Value memory = access.getMemory();
  Ir base = shapes.isUniform(memory)
                ? baseOf(memory)
                : place.thread->arrayAt(b, laneOf(memory, lane));
  return b.addressOf(convertType(b.getContext(), access.getValueType()), base,
                     laneOf(access.getIndex(), lane));
}

Ir Body::privateIndices(Value index) {
  return b.CreateAdd(b.CreateMul(vector(index), b.splat(b.getInt32(b.lanes))),
                     b.ramp(b.getInt32(0), 1));
}

/// How far `index` moves in an iteration, if that is a constant.
static std::optional<int64_t> advanceOf(Value index, scf::ForOp loop) {
  if (loop.isDefinedOutsideOfLoop(index))
    return 0;
  if (index == loop.getInductionVar())
    return getConstantIntValue(loop.getStep());
  Operation *op = index.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::MulIOp>(op))
    return std::nullopt;
  bool adds = isa<arith::AddIOp>(op);
  std::optional<int64_t> lhs = advanceOf(op->getOperand(0), loop);
  std::optional<int64_t> rhs = adds ? advanceOf(op->getOperand(1), loop)
                                    : getConstantIntValue(op->getOperand(1));
  return lhs && rhs ? std::optional(adds ? *lhs + *rhs : *lhs * *rhs)
                    : std::nullopt;
}

/// Whether the access is in no loop, or in one that goes on to the next
/// vectors.
static bool movesAlong(AccessOpInterface access, unsigned lanes) {
  constexpr int64_t longestAdvance = 64;
  Operation *outer = access->getParentOfType<LoopLikeOpInterface>();
  auto loop = dyn_cast_if_present<scf::ForOp>(outer);
  int64_t advance = loop ? advanceOf(access.getIndex(), loop).value_or(0) : 0;
  return !outer || (advance >= lanes && advance <= longestAdvance);
}

/// A processor's own prefetcher stops at the end of each page.
void Body::prefetchAhead(AccessOpInterface access, int32_t stride) {
  using ::jtg::backend::cpu::cacheLine;
  constexpr uint64_t distance = 1024;
  Value memory = access.getMemory();
  if (!place.restart || stride <= 0 || stride > longestShuffledStride ||
      spaceOf(memory.getType()) != Space::Global ||
      !movesAlong(access, b.lanes) || !prefetched.insert(memory).second)
    return;
  Ir first = addressAt(access, b.getInt32(0));
  uint64_t bytes =
      uint64_t{b.lanes} * stride * byteSizeOf(access.getValueType());
  for (uint64_t offset = 0; offset < bytes; offset += cacheLine)
    b.prefetch(b.byteOffset(first, distance + offset));
}

Ir Body::emitLoad(LoadOp load) {
  Value memory = load.getMemory();
  Value index = load.getIndex();
  llvm::Type *element = scalarTypeOf(load);
  llvm::Type *whole = b.vectorOf(element);
  Stride stride = shapes.strideOf(index);
  if (Ir address = staged.lookup(load))
    return b.load(whole, address);
  if (auto found = elements.find(memory); found != elements.end())
    return b.read(found->second[*getConstantIntValue(index)]);
  if (isPrivate(memory))
    return stride == 0
               ? b.load(whole,
                        b.addressOf(whole, baseOf(memory), scalar(index)))
               : b.gather(element, baseOf(memory), privateIndices(index));

  auto loadLane = [&](Ir lane) {
    return b.load(element, addressAt(load, lane));
  };
  if (!shapes.isUniform(memory))
    return b.mapLanes(element, loadLane);
  if (stride == 0)
    return loadLane(b.getInt32(0));
  prefetchAhead(load, stride.value_or(0));
  return stride ? b.loadStrided(element, baseOf(memory), scalar(index), *stride)
                : b.gather(element, baseOf(memory), vector(index));
}

void Body::emitStore(StoreOp store) {
  Value memory = store.getMemory();
  Value index = store.getIndex();
  Value value = store.getValue();
  llvm::Type *whole = b.vectorOf(scalarTypeOf(value));
  Stride stride = shapes.strideOf(index);
  if (Ir address = staged.lookup(store))
    return b.store(vector(value), address);
  if (auto found = elements.find(memory); found != elements.end()) {
    Variable variable = found->second[*getConstantIntValue(index)];
    return b.store(b.blend(vector(value), b.read(variable)), variable);
  }
  if (isPrivate(memory)) {
    if (stride != 0)
      return b.scatter(vector(value), baseOf(memory), privateIndices(index));
    Ir address = b.addressOf(whole, baseOf(memory), scalar(index));
    return b.store(b.blend(vector(value), b.load(whole, address)), address);
  }

  auto storeLane = [&](Ir lane) {
    b.store(laneOf(value, lane), addressAt(store, lane));
  };
  if (!shapes.isUniform(memory))
    return b.forEachLane(storeLane);
  prefetchAhead(store, stride.value_or(0));
  if (stride == 0)
    storeLane(b.lastActive());
  else if (stride)
    b.storeStrided(vector(value), baseOf(memory), scalar(index), *stride);
  else
    b.scatter(vector(value), baseOf(memory), vector(index));
}

} // namespace mlir::jtg::cpu
