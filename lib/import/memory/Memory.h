// Where an array lies. One of primitives is a run of memory. One of references
// is an object with a cell for each element.

#ifndef JTG_LIB_IMPORT_MEMORY_MEMORY_H
#define JTG_LIB_IMPORT_MEMORY_MEMORY_H

#include "lib/import/graph/LiveObjects.h"

namespace mlir::jtg::importer {

inline bool holdsPrimitives(StringRef arrayType) {
  return arrayType.size() == 2;
}

class Memory : Part {
public:
  Memory(Path &path, LiveObjects &graph) : Part(path), graph(graph) {}

  Target addArray(StringRef type, Value root, Scalar length);
  Target addNested(StringRef type, ArrayRef<int32_t> lengths, Value root,
                   int32_t &offset);
  /// A cell of anything but an object that lies in a buffer.
  Slot cellOf(Target target, size_t cell);
  size_t cellCount(Target array) const;
  /// Null unless `array` is a buffer of objects.
  const Shape *elementsOf(const Slot &array) const;
  Scalar lengthOf(const Slot &array);
  Value memoryOf(const Slot &array);
  void checkIndex(const Slot &array, Scalar index);

  struct Element {
    Value memory;
    Value index;
    bool isChecked;
  };
  /// Takes an array of primitives.
  Element elementOf(const Slot &array, Scalar index);

private:
  Scalar declaredLengthOf(const Slot &array);

  LiveObjects &graph;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_MEMORY_H
