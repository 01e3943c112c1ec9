#include "dialects/jtg/Layout.h"
#include "dialects/jtg/Source.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/Passes.h"
#include "passes/analysis/integers/RangeAnalysis.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_WARNOFMISTAKESPASS
#include "passes/Passes.h.inc"

/// All that OpenCL promises.
static constexpr int64_t portableLocalBytes = 32768;

namespace {

struct WarnOfMistakes : impl::WarnOfMistakesPassBase<WarnOfMistakes> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    KernelOp kernel = getOperation();
    RangeAnalysis ranges(kernel);
    DenseMap<Value, int64_t> localBytes;
    int64_t allLocalBytes = 0;

    kernel.walk([&](AccessOpInterface access) {
      Value array = withoutMembers(access.getMemory());
      if (!asParameter(array) || spaceOf(array.getType()) != Space::Local)
        return;
      std::string name = "'" + nameOfArray(array) + "'";
      int64_t elementBytes = layoutOf(elementTypeOf(array.getType())).size;
      int64_t last =
          LaunchAlgebra::constantOf(
              ranges.rangeOf(access.getIndex(), access->getBlock()).high)
              .value_or(0);
      // Such a bound says only that the index is an int, or a shifted one.
      if (!llvm::isUInt<20>(last))
        return;
      int64_t more =
          std::max<int64_t>((last + 1) * elementBytes - localBytes[array], 0);
      localBytes[array] += more;
      if (std::exchange(allLocalBytes, allLocalBytes + more) <=
              portableLocalBytes &&
          allLocalBytes > portableLocalBytes)
        warn(access.getLoc(), "local-memory-size",
             "with " + name + ", the group uses " + Twine(allLocalBytes) +
                 " bytes of local memory, but some devices have only " +
                 Twine(portableLocalBytes),
             "use smaller tiles, or a launch there will be refused");
    });
  }
};

} // namespace
} // namespace mlir::jtg
