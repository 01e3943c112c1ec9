// The instructions on arrays. Indexing an array of references chooses among its
// cells.

#ifndef JTG_LIB_IMPORT_MEMORY_ARRAYS_H
#define JTG_LIB_IMPORT_MEMORY_ARRAYS_H

#include "lib/import/memory/Objects.h"

namespace mlir::jtg::importer {

class Arrays : Part {
public:
  Arrays(Path &path, Objects &objects, Buffers &buffers, Leaves &layout,
         Memory &storage, LiveObjects &graph)
      : Part(path), objects(objects), buffers(buffers), layout(layout),
        storage(storage), graph(graph) {}

  void createArray(StringRef type, ArrayRef<Slot> operands);
  bool checkArray(const Instruction &instruction, Slot &array);
  void loadElement(const Slot &array, Scalar index);
  void storeElement(const Slot &array, Scalar index, const Slot &value);
  /// Takes an array of references.
  void cloneArray(const Slot &array);

private:
  void storeReference(const Slot &array, Scalar index, const Slot &value);

  Objects &objects;
  Buffers &buffers;
  Leaves &layout;
  Memory &storage;
  LiveObjects &graph;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_ARRAYS_H
