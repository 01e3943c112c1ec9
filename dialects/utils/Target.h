// What a schedule may ask of the devices that will run it.

#ifndef JTG_DIALECTS_UTILS_TARGET_H
#define JTG_DIALECTS_UTILS_TARGET_H

#include "llvm/ADT/StringRef.h"

namespace mlir::jtg {

struct Target {
  llvm::StringLiteral name;
  /// For one group. The runtime passes over an entry point that needs more than
  /// its device has.
  int32_t localBytes;
  /// For one thread, in groups of 256.
  int32_t registers;
  /// The widest access to global and to local memory; 0 for one element.
  int32_t globalAccessBytes;
  int32_t localAccessBytes;
  /// Whether it has `jtg.mma`.
  bool multipliesBytes;
  /// Whether it has `jtg.half_mma`, whose tiles may exceed `localBytes`.
  bool multipliesHalves;
  /// Whether `jtg.shuffle` is one instruction.
  bool shuffles;
  /// Whether an atomic add of floats in global memory is one instruction.
  bool addsFloatsAtomically;
};

/// PTX for Turing and later.
inline constexpr Target cudaTarget{.name = "cuda",
                                   .localBytes = 48 << 10,
                                   .registers = 128,
                                   .globalAccessBytes = 16,
                                   .localAccessBytes = 16,
                                   .multipliesBytes = true,
                                   .multipliesHalves = true,
                                   .shuffles = true,
                                   .addsFloatsAtomically = true};

/// Every other format.
inline constexpr Target portableTarget{.name = "portable",
                                       .localBytes = 32 << 10,
                                       .registers = 128,
                                       .globalAccessBytes = 16};

/// It has no schedules: its emitter puts work-items in vector lanes itself.
inline constexpr Target cpuTarget{.name = "cpu"};

inline const Target &findTarget(llvm::StringRef name) {
  return name == cudaTarget.name ? cudaTarget : portableTarget;
}

} // namespace mlir::jtg

#endif // JTG_DIALECTS_UTILS_TARGET_H
