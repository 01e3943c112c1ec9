// What an entry point does, and rough cycles for one of its work-items, alone
// and as a lane of a vector.

#ifndef JTG_LIB_EMIT_CPU_PROFILE_H
#define JTG_LIB_EMIT_CPU_PROFILE_H

#include "lib/emit/cpu/lanes/Shapes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg::cpu {

class Profile {
public:
  Profile(gpu::GPUFuncOp kernel, bool speculates);

  double scalarCycles = 0;
  double vectorCycles = 0;
  unsigned operations = 0;
  unsigned vectorOperations = 0;
  /// Of those, the ones on 64 bits.
  unsigned wideOperations = 0;
  bool hasLongLoops = false;
  bool hasOnlyBytes = true;
  bool hasRows = false;
  bool scatters = false;

private:
  /// How often code runs for a work-item, and how much more often for a vector,
  /// whose lanes wait for each other.
  struct Frequency {
    double times = 1;
    double waste = 1;
  };

  void visit(Block &block, Frequency frequency);
  void visit(Operation *op, Frequency frequency);
  void visitLoop(Operation *loop, Frequency frequency);
  double cyclesInLane(Operation *op, bool isWide);

  gpu::GPUFuncOp kernel;
  Shapes shapes;
  DenseSet<Operation *> staged;
};

} // namespace mlir::jtg::cpu

#endif // JTG_LIB_EMIT_CPU_PROFILE_H
