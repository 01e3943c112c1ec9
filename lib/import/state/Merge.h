// Joins the states of paths that meet.
//
// The result has a *shape*: a state in which whatever differs among the paths
// is a block argument. Each path's objects are matched with the shape's, never
// two with one. Any such matching keeps aliasing exact, since a reference that
// the paths leave at different objects gets them all as targets; a good one
// only makes that rare. Immutable objects are first copied for each reference,
// so that they always match.

#ifndef JTG_LIB_IMPORT_STATE_MERGE_H
#define JTG_LIB_IMPORT_STATE_MERGE_H

#include "lib/import/state/Emitter.h"

namespace mlir::jtg::importer {

/// Whether a program can tell the instances of a class from copies of them.
using HasIdentity = function_ref<bool(const Class &)>;

/// Readies a path for merging: drops what is unreachable, and gives each
/// reference to an object without identity its own copy.
void separateValues(Emitter &emitter, Edge &edge, HasIdentity hasIdentity);

/// Whether one object can stand for both.
bool canMatch(const Object &lhs, const Object &rhs);
/// Makes what `joined` knows of buffers true of both. Gives whether it changed.
bool addHistory(Object &joined, const Object &object);

class Merge {
public:
  /// For a loop's header, `loopStart` is an id from just before the loop.
  Merge(Emitter &emitter, State first, std::optional<ObjectId> loopStart = {})
      : emitter(emitter), shape(std::move(first)), loopStart(loopStart) {}

  /// Makes a primitive variable of the innermost call a block argument.
  void varyLocal(unsigned local);

  /// Widens the shape to cover the edges. Gives whether it changed.
  bool cover(MutableArrayRef<Edge> edges);
  size_t objectCount() const { return shape.heap.size(); }
  size_t carriedElementCount() const;

  /// Makes the block where the paths meet.
  Edge open();
  /// Ends the edges last covered with branches to that block.
  void close(ArrayRef<Edge> edges, Block *block);

private:
  class Matcher;
  using Operands = DenseMap<unsigned, Scalar>;

  void vary(Scalar &scalar, Type type);

  Emitter &emitter;
  State shape;
  std::optional<ObjectId> loopStart;
  SmallVector<Type> argumentTypes;
  std::vector<Operands> operands;
  /// An `alloc` has one place in memory however often it runs, so an array that
  /// outlives its iteration of a loop crosses the header as one argument an
  /// element. This has the first of them.
  std::map<ObjectId, unsigned> carried;
  bool changed = false;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_MERGE_H
