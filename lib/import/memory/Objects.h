// Objects, their fields, and static fields.

#ifndef JTG_LIB_IMPORT_MEMORY_OBJECTS_H
#define JTG_LIB_IMPORT_MEMORY_OBJECTS_H

#include "lib/import/memory/Buffers.h"

namespace mlir::jtg::importer {

class Objects : Part {
public:
  Objects(Path &path, Buffers &buffers, Memory &storage, LiveObjects &graph)
      : Part(path), buffers(buffers), storage(storage), graph(graph) {}

  void createObject(const Instruction &instruction);
  void accessStatic(const Instruction &instruction, Operands operands);
  /// Gives null if the instruction cannot go ahead, and has been dealt with.
  const Field *checkField(const Instruction &instruction, Slot &reference);
  void accessField(const Field &field, Operands operands);
  Slot readCell(Target target, size_t cell);
  /// Writes a cell of `reference`'s object where `condition` is not zero.
  void writeCell(const Slot &reference, size_t cell, const Slot &value,
                 Scalar condition = Scalar::of(1));
  bool checkWritable(const Slot &reference);
  void refuseEffectOfAssertion();
  void testType(const Instruction &instruction, Slot &reference);
  /// 1 if both refer to one object, or else 0; nothing after a complaint.
  std::optional<Scalar> same(const Slot &lhs, const Slot &rhs);

private:
  void throwNew(const Instruction &instruction);

  Buffers &buffers;
  Memory &storage;
  LiveObjects &graph;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_OBJECTS_H
