// Decides whether a method that is being inlined may be inlined again.
//
// It may as long as something that is known when compiling has changed: a
// constant, such as a depth, or the objects, as in a tree.

#ifndef JTG_LIB_IMPORT_TRANSLATE_RECURSION_H
#define JTG_LIB_IMPORT_TRANSLATE_RECURSION_H

#include "lib/import/graph/LiveObjects.h"

namespace mlir::jtg::importer {

class Recursion : Part {
public:
  Recursion(Path &path, LiveObjects &graph) : Part(path), graph(graph) {}

  Footprint footprintOf(ArrayRef<Slot> arguments) const;
  /// Refuses the call unless inlining it is likely to come to an end.
  bool allows(const Body &callee, const Footprint &footprint);

private:
  bool requestKnowledge(const Call &outer, const Footprint &inner);
  std::string spellLink(const Footprint &footprint) const;
  void refuseDepth(const Body &callee, const Footprint &footprint);

  LiveObjects &graph;
  DenseMap<const Body *, unsigned> visitsAfterRequest;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_RECURSION_H
