// The module formats that the compiler can write.

#ifndef JTG_LIB_DRIVER_FORMATS_H
#define JTG_LIB_DRIVER_FORMATS_H

#include "dialects/utils/Target.h"
#include "jtg/Manifest.h"
#include "lib/driver/Compiler.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

struct Format {
  /// As `--emit` and `--modules` spell it.
  StringRef name;
  StringRef extension;
  ::jtg::ModuleFormat format;
  bool bundledByDefault;
  /// Whether the emitter takes `jtg.record` as it is.
  bool printsRecords;
  /// Whether it takes `gpu.shuffle`, and `jtg.raw`.
  bool hasShuffles;
  bool takesRawCode;
  /// Whether it takes the atomic `fadd` where NVIDIA's is exact.
  bool addsFloats;
  /// Whether a helper can be a function that takes pointers.
  bool hasCalls;
  /// Whether it takes every `fadd`, and textures only as arrays.
  bool isForCpu;
  ::jtg::Module (*emit)(gpu::GPUModuleOp, const CompileOptions &);
  /// The format that a bundle holds after a module of this one, for the devices
  /// that cannot take that. It gives "" if there are none.
  StringRef (*standIn)(const ::jtg::Module &, const CompileOptions &);
  /// Where it does not follow `--cuda-arch`.
  StringRef cudaArch;

  /// Whether it is PTX, or is assembled from that.
  bool isPtx() const;
  /// What the entry points in its modules are scheduled for.
  const Target &targetFor(const CompileOptions &options) const;
};

ArrayRef<Format> allFormats();
/// Null if there is none of that name.
const Format *findFormat(StringRef name);

/// Adds the dialects that the emitters lower to.
void registerTargetDialects(DialectRegistry &registry);

} // namespace mlir::jtg

#endif // JTG_LIB_DRIVER_FORMATS_H
