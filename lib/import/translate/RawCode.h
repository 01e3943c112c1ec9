// Helpers that are written in OpenCL C.

#ifndef JTG_LIB_IMPORT_TRANSLATE_RAWCODE_H
#define JTG_LIB_IMPORT_TRANSLATE_RAWCODE_H

#include "lib/import/memory/Arrays.h"

namespace mlir::jtg::importer {

class RawCode : Part {
public:
  RawCode(Path &path, Arrays &arrays, Objects &objects, Buffers &buffers,
          Leaves &layout, Memory &storage)
      : Part(path), arrays(arrays), objects(objects), buffers(buffers),
        layout(layout), storage(storage) {}

  /// The method to call in place of one whose code is too new for OpenCL C 1.2,
  /// or else the method itself.
  static Found<Method> supported(const Method &method);
  /// Gives whether the method is such a helper.
  bool invokeRaw(const Method &method, Operands arguments);

private:
  class RawCall;

  Arrays &arrays;
  Objects &objects;
  Buffers &buffers;
  Leaves &layout;
  Memory &storage;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_RAWCODE_H
