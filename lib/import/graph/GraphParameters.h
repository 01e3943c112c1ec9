// Turns the leaves of an object graph that a kernel uses into its parameters.

#ifndef JTG_LIB_IMPORT_GRAPH_GRAPHPARAMETERS_H
#define JTG_LIB_IMPORT_GRAPH_GRAPHPARAMETERS_H

#include "lib/import/state/Path.h"

namespace mlir::jtg::importer {

class GraphParameters : Part {
public:
  explicit GraphParameters(Path &path) : Part(path) {}

  /// These give placeholders, which `declare` replaces. Faults use the name.
  Value column(const GraphLeaf &leaf, const Twine &name);
  Scalar number(const GraphLeaf &leaf, const Twine &name);

  /// The JVM makes columns from the objects that it has described, so these
  /// need no check for a place that those have.
  Scalar load(const GraphLeaf &leaf, const Twine &name, Scalar place);
  void store(const GraphLeaf &leaf, const Twine &name, Scalar place,
             Scalar value);
  /// The same for a place in any column of fields.
  struct Cell {
    Value column;
    Scalar place;
  };
  Scalar load(Cell cell);
  void store(Cell cell, Scalar value);

  /// If `value` follows from leaves that could be part of the shape, requests
  /// that, and gives true.
  bool requestConstant(Scalar value);

  void declare();

private:
  struct Input {
    GraphLeaf leaf;
    std::string name;
    Value placeholder;

    bool isArray() const { return isa<ArrayType>(placeholder.getType()); }
  };

  Value input(const GraphLeaf &leaf, const Twine &name, bool isArray);
  std::optional<GraphRequest> requestFor(const Input &input) const;
  Value addParameter(StringRef name, Type type, GraphParameter contents);
  void pack(ArrayRef<const Input *> numbers);

  std::deque<Input> inputs;
  std::map<std::pair<GraphLeaf, bool>, Value> placeholders;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_GRAPH_GRAPHPARAMETERS_H
