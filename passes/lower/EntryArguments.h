// The arguments of an entry point's `gpu.func`, and the caller's grid in terms
// of them.

#ifndef JTG_PASSES_LOWER_ENTRYARGUMENTS_H
#define JTG_PASSES_LOWER_ENTRYARGUMENTS_H

#include "dialects/utils/Builder.h"
#include "dialects/utils/DeviceForm.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::jtg {

/// Adds each argument when it is first asked for; `jtg-finalize-device-form`
/// puts them in order. Code goes where `b` is, which must be the top of the
/// body.
class EntryArguments {
public:
  EntryArguments(KernelOp kernel, gpu::GPUFuncOp function, CodeBuilder &b)
      : kernel(kernel), function(function), b(b) {}

  Value scalar(unsigned parameter);
  Value array(unsigned parameter, PointerType type);
  Value length(unsigned parameter);
  Value image(unsigned parameter);
  /// Of an image or a sampler.
  Value property(unsigned parameter, Property which);
  Value table(unsigned position, StringRef name, Type element);
  Value scratch(unsigned position, PointerType type, bool isReadOnly);
  Value faultRecord();
  Value printBuffer();
  Value workDim();
  Value computed(ExprAttr expression);

  Value globalSize(unsigned dimension);
  Value localSize(unsigned dimension);
  Value localId(unsigned dimension);
  Value groupId(unsigned dimension);
  Value threadId(unsigned dimension);

private:
  BlockArgument slot(SlotKind kind, unsigned index, Type type,
                     const Twine &name);
  template <typename Query>
  Value ask(unsigned dimension);

  KernelOp kernel;
  gpu::GPUFuncOp function;
  CodeBuilder &b;
  DenseMap<SlotAttr, BlockArgument> slots;
  SmallVector<Attribute> expressions;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_LOWER_ENTRYARGUMENTS_H
