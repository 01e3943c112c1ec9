#include "lib/emit/cpu/builders/LaneBuilder.h"

namespace mlir::jtg::cpu {

llvm::Type *LaneBuilder::vectorOf(llvm::Type *element) const {
  return lanes == 1 ? element : llvm::FixedVectorType::get(element, lanes);
}

Ir LaneBuilder::splat(Ir scalar) {
  return lanes == 1 ? scalar : CreateVectorSplat(lanes, scalar);
}

Ir LaneBuilder::ramp(Ir first, int32_t stride) {
  if (stride == 0 || lanes == 1)
    return splat(first);
  SmallVector<uint32_t> offsets;
  for (uint32_t lane = 0; lane < lanes; ++lane)
    offsets.push_back(lane * stride);
  return CreateAdd(splat(first),
                   llvm::ConstantDataVector::get(getContext(), offsets));
}

llvm::Type *LaneBuilder::keptTypeOf(llvm::Type *type) {
  return set != InstructionSet::Avx512 && type->isVectorTy() &&
                 type->isIntOrIntVectorTy(1)
             ? vectorOf(getInt32Ty())
             : type;
}

Ir LaneBuilder::keep(Ir value) {
  return CreateSExt(value, keptTypeOf(value->getType()));
}

Ir LaneBuilder::unkeep(Ir kept, llvm::Type *type) {
  return kept->getType() == type ? kept : CreateIsNeg(kept);
}

Ir LaneBuilder::active() {
  return mask ? unkeep(mask, vectorOf(getInt1Ty())) : splat(getTrue());
}

Ir LaneBuilder::narrowed(Ir condition) {
  return mask ? CreateAnd(mask, keep(condition)) : keep(condition);
}

Ir LaneBuilder::blend(Ir value, Ir otherwise) {
  return mask ? CreateSelect(active(), value, otherwise) : value;
}

Ir LaneBuilder::activeBits() {
  llvm::Type *bits = getIntNTy(lanes);
  return mask ? CreateBitCast(active(), bits)
              : llvm::Constant::getAllOnesValue(bits);
}

Ir LaneBuilder::allActive() {
  return CreateICmpEQ(activeBits(),
                      llvm::Constant::getAllOnesValue(getIntNTy(lanes)));
}

static Ir countZeros(FlowBuilder &b, llvm::Intrinsic::ID end, Ir bits) {
  return b.CreateZExtOrTrunc(b.CreateBinaryIntrinsic(end, bits, b.getTrue()),
                             b.getInt32Ty());
}

Ir LaneBuilder::firstActive() {
  return mask ? countZeros(*this, llvm::Intrinsic::cttz, activeBits())
              : getInt32(0);
}

Ir LaneBuilder::lastActive() {
  Ir last = getInt32(lanes - 1);
  return mask ? CreateSub(last, countZeros(*this, llvm::Intrinsic::ctlz,
                                           activeBits()))
              : last;
}

void LaneBuilder::forEachLane(function_ref<void(Ir)> body) {
  if (lanes == 1)
    return body(getInt32(0));
  Variable left = variable(CreateZExt(activeBits(), getInt64Ty()));
  doWhile([&] {
    Ir bits = read(left);
    body(countZeros(*this, llvm::Intrinsic::cttz, bits));
    bits = CreateAnd(bits, CreateSub(bits, getInt64(1)));
    CreateStore(bits, left);
    return CreateIsNotNull(bits);
  });
}

Ir LaneBuilder::mapLanes(llvm::Type *element, function_ref<Ir(Ir)> body) {
  if (lanes == 1)
    return body(getInt32(0));
  Variable results = variable(llvm::Constant::getNullValue(vectorOf(element)));
  forEachLane([&](Ir lane) {
    Ir result = body(lane);
    CreateStore(CreateInsertElement(read(results), result, lane), results);
  });
  return read(results);
}

} // namespace mlir::jtg::cpu
