// The methods of `GPU` that are ops and not Java.

#ifndef JTG_LIB_IMPORT_TRANSLATE_INTRINSICS_H
#define JTG_LIB_IMPORT_TRANSLATE_INTRINSICS_H

#include "lib/import/memory/Arrays.h"

namespace mlir::jtg::importer {

class Intrinsics : Part {
public:
  Intrinsics(Path &path, Arrays &arrays, Objects &objects, Memory &storage)
      : Part(path), arrays(arrays), objects(objects), storage(storage) {}

  void emitBuiltin(const Builtin &builtin, const Method &method,
                   Operands arguments);
  /// Gives whether the call was of `printf`.
  bool invokePrintf(const Method &method, Operands arguments);

private:
  Value emitNamed(StringRef op, ValueRange operands, TypeRange results,
                  ArrayRef<NamedAttribute> attributes = {});

  Arrays &arrays;
  Objects &objects;
  Memory &storage;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_INTRINSICS_H
