// Image and sampler parameters, and the methods of jtg.lib.Texels that are ops.
//
// An image is an object whose one cell holds the position of its parameter. So
// it can be stored and chosen like any object, while each op names a parameter.

#ifndef JTG_LIB_IMPORT_MEMORY_IMAGES_H
#define JTG_LIB_IMPORT_MEMORY_IMAGES_H

#include "lib/import/memory/Leaves.h"

namespace mlir::jtg::importer {

/// The type of an image or a sampler; null for any other descriptor.
Type imageTypeOf(MLIRContext *context, StringRef descriptor);

class Images : Part {
public:
  Images(Path &path, Leaves &layout, Memory &storage)
      : Part(path), layout(layout), storage(storage) {}

  Slot receiveImage(StringRef descriptor, BlockArgument argument);
  /// Gives whether the method is one of those.
  bool invokeImage(const Method &method, Operands arguments);

private:
  Leaves &layout;
  Memory &storage;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_IMAGES_H
