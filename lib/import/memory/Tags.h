// Which of the host's objects lies where in a buffer, and where null does.
//
// A buffer holds only primitives. For a Java array, a second array holds a
// *tag* for each object of each element:
//
//   above 0    one of the host's objects
//   0          a new object, which is in no other place
//   -1         null
//   below -1   a new object, by the count of those that were stored before it
//
// Tags move with their objects, so the host can tell a field that was changed
// from an element that was replaced. Any other memory has no tags: the second
// array is empty, and the fast entry points drop all that is built here.

#ifndef JTG_LIB_IMPORT_MEMORY_TAGS_H
#define JTG_LIB_IMPORT_MEMORY_TAGS_H

#include "lib/import/state/Path.h"

namespace mlir::jtg::importer {

class Tags : Part {
public:
  explicit Tags(Path &path) : Part(path) {}

  Scalar hasTags(Value root);
  Scalars loadTags(Value root, Scalar index, const Shape &shape);
  void storeTags(Value root, Scalar index, const Shape &shape,
                 ArrayRef<Scalar> tags);
  Slot orNull(const Slot &object, Scalar tag);
  Scalar tagOf(Target target);
  void identify(Value root, const Shape &shape, const Slot &value,
                Scalar active);
  void requireInArray(const Object &resident, Scalar active);

private:
  Value tagsOf(Value root);
  Scalar tagIndex(Scalar index, const Shape &shape, size_t tag);
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_MEMORY_TAGS_H
