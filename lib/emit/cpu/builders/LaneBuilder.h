// Vectors with a work-item in each lane, and the mask of the active ones. With
// one lane, a vector is a scalar.

#ifndef JTG_LIB_EMIT_CPU_BUILDERS_LANEBUILDER_H
#define JTG_LIB_EMIT_CPU_BUILDERS_LANEBUILDER_H

#include "lib/emit/cpu/builders/FlowBuilder.h"
#include "protocol/CpuConvention.h"

namespace mlir::jtg::cpu {

using ::jtg::backend::cpu::InstructionSet;

constexpr unsigned registerBytesOf(InstructionSet set) {
  return 16U << static_cast<unsigned>(set);
}

class LaneBuilder : public FlowBuilder {
public:
  LaneBuilder(llvm::BasicBlock *block, InstructionSet set, unsigned lanes)
      : FlowBuilder(block), set(set), lanes(lanes) {}

  llvm::Type *vectorOf(llvm::Type *element) const;
  Ir splat(Ir scalar);
  /// `first`, `first + stride`, and so on.
  Ir ramp(Ir first, int32_t stride);

  /// LLVM packs an `i1` vector that lives across blocks, unless there are mask
  /// registers. So such a vector is kept with 32 bits a lane. Any other value
  /// is kept as it is.
  llvm::Type *keptTypeOf(llvm::Type *type);
  Ir keep(Ir value);
  Ir unkeep(Ir kept, llvm::Type *type);

  /// An `i1` vector.
  Ir active();
  /// The mask of the active lanes for which `condition` holds.
  Ir narrowed(Ir condition);
  /// Inactive lanes get `otherwise`.
  Ir blend(Ir value, Ir otherwise);
  /// An integer with a bit for each active lane.
  Ir activeBits();
  Ir anyActive() { return mask ? CreateIsNotNull(activeBits()) : getTrue(); }
  Ir allActive();
  Ir firstActive();
  Ir lastActive();
  /// Calls `body` with the number of each active lane, in a loop.
  void forEachLane(function_ref<void(Ir)> body);
  /// The same, to fill a vector.
  Ir mapLanes(llvm::Type *element, function_ref<Ir(Ir)> body);

  // VectorAccesses.cpp. Stores touch only the active lanes' elements, and loads
  // only the pages that hold those or lie between them.
  Ir addressOf(llvm::Type *element, Ir base, Ir index);
  /// The first lane's index is `first`, even if that lane is not active.
  Ir loadStrided(llvm::Type *element, Ir base, Ir first, int32_t stride);
  void storeStrided(Ir values, Ir base, Ir first, int32_t stride);
  Ir gather(llvm::Type *element, Ir base, Ir indices);
  void scatter(Ir values, Ir base, Ir indices);
  /// Of a scalar or a vector, which need not be aligned.
  Ir load(llvm::Type *type, Ir address);
  void store(Ir value, Ir address);

  const InstructionSet set;
  const unsigned lanes;
  /// In kept form; null if all lanes are known to be active. Only cheap, pure
  /// code runs while none is.
  Ir mask = nullptr;

private:
  bool hasMaskedMoves(llvm::Type *element) const;
  Ir loadSpan(llvm::Type *element, Ir lowest, int32_t stride);
};

/// A load with a longer stride is a gather.
inline constexpr int32_t longestShuffledStride = 8;

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_BUILDERS_LANEBUILDER_H
