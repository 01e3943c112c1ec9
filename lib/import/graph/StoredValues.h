// The references that a kernel stores in the JVM's fields and arrays.
//
// Such a link has columns of its own, with a row for each of its places. One
// holds each place's *state*, which says what was stored there. Each
// *alternative* is a node of the graph, an enum, or an immutable class that the
// kernel makes instances of. Further columns hold the row, the ordinal or the
// fields. After the launch, the JVM fills each place that has changed.

#ifndef JTG_LIB_IMPORT_GRAPH_STOREDVALUES_H
#define JTG_LIB_IMPORT_GRAPH_STOREDVALUES_H

#include "lib/import/graph/GraphParameters.h"

namespace mlir::jtg::importer {

class StoredValues : Part {
public:
  /// Reads a field of any object, and gives the members of enums and nodes.
  struct Reader {
    std::function<Slot(Target, size_t cell)> field;
    std::function<Slot(const Class &, Scalar ordinal)> constant;
    std::function<Slot(const GraphNode &, Scalar row)> member;
    std::function<Scalar(Target)> row;
  };

  StoredValues(Path &path, GraphParameters &parameters, Reader reader)
      : Part(path), parameters(parameters), reader(std::move(reader)) {}

  /// What a place refers to now, if it referred to `original` at the launch.
  Slot read(int32_t node, StringRef link, Scalar place, const Slot &original);
  void write(int32_t node, StringRef link, const Twine &name, Scalar place,
             const Slot &value);

private:
  using Alternative = Findings::Alternative;

  std::optional<Alternative> alternativeFor(Target target, const Twine &name);
  std::string spell(ArrayRef<Alternative> alternatives) const;
  Slot load(GraphLeaf leaf, Scalar place, const Slot &original);
  Slot loadAlternative(const GraphLeaf &leaf, Alternative alternative,
                       Scalar place, Scalar isChosen);
  void store(GraphLeaf leaf, const Twine &name, Scalar place,
             const Slot &value);
  void storeAlternative(const GraphLeaf &leaf, Alternative alternative,
                        const Twine &name, Scalar place, const Slot &value);

  GraphParameters &parameters;
  Reader reader;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_GRAPH_STOREDVALUES_H
