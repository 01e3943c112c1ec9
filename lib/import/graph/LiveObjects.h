// The JVM's own objects, as an `ObjectGraph` describes them.
//
// A single object is a fixed target, so a call on it has one callee. A member
// of a table is an object of the state whose one cell holds its row, so the
// code for it serves any number. Where a method needs what the graph lacks, it
// makes a request and gives a value that is `Refused`.

#ifndef JTG_LIB_IMPORT_GRAPH_LIVEOBJECTS_H
#define JTG_LIB_IMPORT_GRAPH_LIVEOBJECTS_H

#include "lib/import/graph/StoredValues.h"

namespace mlir::jtg::importer {

class LiveObjects : Part {
public:
  explicit LiveObjects(Path &path);

  /// Whether the kernel is compiled for a graph. If not, nothing else is used.
  bool isPresent() const { return path.session.graph; }

  Slot argument(unsigned position, StringRef descriptor, StringRef name);
  Slot readStatic(const Field &field);
  void writeStatic(const Field &field, const Slot &value);

  /// All of these take a target that has a node.
  Slot readField(Target object, size_t cell);
  void writeField(Target object, size_t cell, const Slot &value);
  Scalar lengthOf(Target array);
  StringRef nameOf(Target object) const;
  /// The elements of all the node's arrays, and where this one's start.
  Value elementsOf(Target array);
  Scalar startOf(Target array);
  /// For an array of references, and an index that has been checked.
  Slot readElement(Target array, Scalar index);
  void writeElement(Target array, Scalar index, const Slot &value);

  /// A number that is written through a reference with several targets is read
  /// and written in one column that is chosen at run time. Only then does the
  /// race analysis see an update as one, which it can make atomic.
  bool needsChoiceOfColumns(const Slot &objects, const Field &field,
                            bool writes);
  Slot readChosen(const Slot &objects, const Field &field);
  void writeChosen(const Slot &objects, const Field &field, const Slot &value);

  /// The same reference, with one target for all that are rows of one table.
  Slot mergeRows(const Slot &reference);
  /// 1 if both are the same row of one table, or else 0.
  Scalar sameRow(const Slot &lhs, const Slot &rhs);

  bool requestConstant(Scalar value) {
    return isPresent() && parameters.requestConstant(value);
  }
  void request(GraphRequest::Kind kind, const Twine &name);
  void declareParameters() { parameters.declare(); }

private:
  /// A field of some of a node's objects, or the elements of some of its
  /// arrays.
  struct Access {
    const GraphNode &node;
    std::string link;
    StringRef descriptor;
    /// For messages.
    std::string name;
    Scalar place = Scalar::of(0);
  };

  int32_t numberOf(const GraphNode &node) const;
  Scalar rowOf(Target target) const;
  Access accessOf(const Field &field) const;
  std::optional<Access> accessOf(Target object, size_t cell);
  Access accessOf(Target array, Scalar index);
  Scalar readNumber(const Access &access, const GraphLeaf &leaf);
  Slot read(const Access &access);
  Slot follow(const Access &access, const GraphLink &link);
  Slot refer(const Access &from, int32_t number, Scalar row);
  Slot constantOf(const Class &type, Scalar ordinal);
  GraphParameters::Cell chooseCell(const Slot &objects, const Field &field);
  void write(const Access &access, const Slot &value);

  GraphParameters parameters;
  StoredValues stored;
  std::map<const GraphNode *, StaticObject> singles;
  std::map<const GraphNode *, std::string> names;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_GRAPH_LIVEOBJECTS_H
