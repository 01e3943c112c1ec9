// Finds what a call runs, and inlines it.

#ifndef JTG_LIB_IMPORT_TRANSLATE_CALLS_H
#define JTG_LIB_IMPORT_TRANSLATE_CALLS_H

#include "lib/import/memory/Images.h"
#include "lib/import/translate/Blocks.h"
#include "lib/import/translate/Intrinsics.h"
#include "lib/import/translate/RawCode.h"
#include "lib/import/translate/Recursion.h"

namespace mlir::jtg::importer {

class Calls : Part {
public:
  Calls(Path &path, Blocks &blocks, Intrinsics &intrinsics, Images &images,
        RawCode &rawCode, Arrays &arrays, Buffers &buffers, Memory &storage,
        Recursion &recursion)
      : Part(path), blocks(blocks), intrinsics(intrinsics), images(images),
        rawCode(rawCode), arrays(arrays), buffers(buffers), storage(storage),
        recursion(recursion) {}

  void invoke(const Instruction &instruction, Operands operands);
  void inlineCall(const Body &body, Operands arguments, Footprint footprint);
  void leave(Operands result);
  /// Gives whether an access to a view's `value` has been dealt with.
  bool accessView(const Field &field, Operands operands);

private:
  void invokeVirtual(const Instruction &instruction, Operands operands);
  void invoke(const Found<Method> &callee, Operands arguments);
  void cloneArray(const Slot &array);

  Blocks &blocks;
  Intrinsics &intrinsics;
  Images &images;
  RawCode &rawCode;
  Arrays &arrays;
  Buffers &buffers;
  Memory &storage;
  Recursion &recursion;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_CALLS_H
