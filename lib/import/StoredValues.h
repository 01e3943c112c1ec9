// The immutable objects that a kernel stores in the JVM's fields and arrays.
//
// Such a link has columns of its own, with a row for each of its places. One
// holds each place's *state*, and the others the fields of what was stored
// there. After the launch, the JVM makes an object for each place that has
// changed.

#ifndef JTG_LIB_IMPORT_STOREDVALUES_H
#define JTG_LIB_IMPORT_STOREDVALUES_H

#include "lib/import/GraphParameters.h"

namespace mlir::jtg::importer {

class StoredValues : Part {
public:
  /// Reads a field of any object, and gives the constants of an enum.
  struct Reader {
    std::function<Slot(Target, size_t cell)> field;
    std::function<Slot(const Class &, Scalar ordinal)> constant;
  };

  StoredValues(Path &path, GraphParameters &parameters, Reader reader)
      : Part(path), parameters(parameters), reader(std::move(reader)) {}

  /// What a place refers to now, if it referred to `original` at the launch.
  Slot read(int32_t node, StringRef link, Scalar place, const Slot &original);
  void write(int32_t node, StringRef link, const Twine &name, Scalar place,
             const Slot &value);

private:
  const Class *classOfStored(const Slot &value, const Twine &name);
  Slot load(GraphLeaf leaf, Scalar place, const Slot &original, unsigned depth);
  void store(GraphLeaf leaf, const Twine &name, Scalar place, const Slot &value,
             unsigned depth);

  GraphParameters &parameters;
  Reader reader;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STOREDVALUES_H
