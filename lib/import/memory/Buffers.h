// References to the vectors and structs in buffers.
//
// In Java, `p = all[i]` refers to an object: writes through `p` show in the
// array, and `p` keeps its values when `all[i]` is assigned. A buffer has only
// values. If a kernel never writes through such a reference, a copy does.
//
// Otherwise `p` is a *resident*: a buffer and an index. Before an assignment
// that may hit its element, its values are saved in its cells, and `Linked`
// says whether it missed. Where that cannot be told (the assignment is to a
// parameter that may be the same array, or is another work-item's), `p` is
// *frozen*: the saved values are right either way, until someone writes that
// field. Any use whose result would hang on the answer is refused.
//
// An object that the kernel made becomes a resident when it is stored. One that
// lay in a buffer before is then in two places, and a change to either would
// have to show in both, so from there on such a change is refused.

#ifndef JTG_LIB_IMPORT_MEMORY_BUFFERS_H
#define JTG_LIB_IMPORT_MEMORY_BUFFERS_H

#include "lib/import/memory/Leaves.h"

namespace mlir::jtg::importer {

class Buffers : Part {
public:
  Buffers(Path &path, Leaves &layout, Memory &storage, Tags &tagging)
      : Part(path), layout(layout), storage(storage), tagging(tagging) {}

  Slot loadObject(const Shape &shape, Value root, Scalar index);
  void storeObject(const Shape &shape, const Slot &array, Scalar index,
                   const Slot &value);
  Slot readField(const Object &resident, size_t cell);
  void writeField(ObjectId resident, size_t cell, const Slot &value,
                  Scalar active);
  bool checkHeld(const Object &object);
  void noteBarrier();

private:
  SmallVector<ObjectId> liveInBuffers();
  void noteWrite(const Place &place, const Slot &value = {});
  void detach(Object &object, Scalar missed, Object::Hold hold);
  Scalars storePart(const Place &place, const Slot &value, Scalar assigned);
  void evict(const Place &place, Scalar replacement);
  bool isAlreadyAt(const Place &place, const Slot &value) const;
  void moveIn(const Place &place, const Shape &part, const Slot &value,
              Scalar active);

  Leaves &layout;
  Memory &storage;
  Tags &tagging;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_BUFFERS_H
