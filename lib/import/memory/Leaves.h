// Takes vectors and structs apart into their primitives, which is all that the
// IR loads and stores, and puts them together again.

#ifndef JTG_LIB_IMPORT_MEMORY_LEAVES_H
#define JTG_LIB_IMPORT_MEMORY_LEAVES_H

#include "lib/import/memory/Memory.h"
#include "lib/import/memory/Tags.h"

namespace mlir::jtg::importer {

/// Where a write to a buffer goes.
struct Place {
  const Shape &shape;
  Value root;
  Scalar index;
  /// 1 where the write happens.
  Scalar active = Scalar::of(1);
  /// The reference that it goes through, if any.
  ObjectId writer = 0;
};

/// The leaves of a new object whose primitives are all zero.
Scalars zerosOf(const Shape &shape);
/// Those that a resident keeps for when its element is replaced.
Scalars savedLeaves(const Object &resident, const Shape &part);
Refusal staleReference(StringRef use);

class Leaves : Part {
public:
  Leaves(Path &path, Memory &storage, Tags &tagging)
      : Part(path), storage(storage), tagging(tagging) {}

  Value memberOf(Value root, const Shape &shape);
  SmallVector<Value> leafArrays(Value root, const Shape &shape);
  Scalars loadLeaves(Value root, Scalar index, const Shape &shape);
  void storeLeaves(const Place &place, ArrayRef<Scalar> leaves);
  /// Those of an object that may lie in a buffer: see Buffers.h.
  Scalars readLeaves(const Object &resident, const Shape &part);
  void checkKnown(const Object &object, const Shape &part);
  /// Gives an object, whose parts may be null.
  Slot assemble(const Shape &shape, ArrayRef<Scalar> leaves,
                const Shape *origin);
  /// A new vector or alias.
  Slot assembleLanes(const Shape &shape, Scalars lanes);
  Scalars flatten(const Shape &shape, const Slot &value, Scalar active);
  Scalars flatten(const Shape &shape, Target target, Scalar active);

private:
  Memory &storage;
  Tags &tagging;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_LEAVES_H
