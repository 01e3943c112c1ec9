// The shape of the objects that a running JVM calls a kernel with, and what the
// importer answers. The other half is the Java package jtg.internal.graph.
//
// The JVM describes only what it has been asked for. Where the code needs more,
// the importer answers with *requests*, and is given a fuller shape. In the end
// it says which *leaves* of the objects make up each of the kernel's
// parameters.

#ifndef JTG_LIB_IMPORT_PROGRAM_OBJECTGRAPH_H
#define JTG_LIB_IMPORT_PROGRAM_OBJECTGRAPH_H

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mlir::jtg {

/// An object, or a row of a table.
struct Referent {
  /// Negative for null.
  int32_t node = -1;
  int32_t row = 0;
};

/// What a field, or the elements of an array, refer to. It has a *place* for
/// the field of each of a node's objects, or for each element of each of its
/// arrays.
struct GraphLink {
  enum class Form {
    /// There is a referent for each place.
    Fixed,
    /// Each place refers to the row of that number, in the table that `Choice`
    /// names.
    Dense,
    /// The leaves `Choice` and `Row` say what each place refers to.
    Listed,
  };

  /// `a/B.field`, `[]`, or `#0` for an argument.
  std::string name;
  Form form = Form::Fixed;
  std::vector<Referent> referents;
};

struct GraphNode {
  enum class Form {
    /// One object or array.
    Single,
    /// Any number of one class, with a column for each field. Arrays lie end to
    /// end.
    Table,
    /// A table of arrays that are equally long.
    Rectangle,
    /// The constants of an enum. A row is an ordinal.
    Enum,
  };

  Form form = Form::Single;
  /// A class name or an array's descriptor.
  std::string type;
  /// The link that first reached it, which names it in requests.
  std::string label;
  /// Of an array that holds a collection's or a buffer's elements: the class
  /// that stands in for that object, and whose one field is the array.
  std::string view;
  /// Of arrays whose length is part of the shape; negative for any other.
  int32_t length = -1;
  std::vector<GraphLink> links;
  /// The `int` fields whose values are part of the shape. An enum's constant
  /// starts with its ordinal.
  std::vector<std::pair<std::string, int32_t>> constants;

  /// These tell the call site of a lambda, whose `type` is that of the site's
  /// class, a semicolon, and a suffix. See `defineLambda`.
  std::vector<std::string> interfaces;
  std::vector<std::string> captured;
  std::vector<std::string> mentioned;
};

struct ObjectGraph {
  /// The kernel's method.
  std::string owner;
  std::string method;
  std::string descriptor;
  /// The first has no type. Its fields are the arguments and the static fields.
  std::vector<GraphNode> nodes;
};

struct GraphRequest {
  enum class Kind {
    /// Describe the link of this name, in every object that has it.
    Follow,
    /// Describe this static field.
    Static,
    /// Put no object of this class in a table.
    Separate,
    /// Make this field's value part of the shape.
    FixValue,
    /// Likewise the length of the arrays with this label.
    FixLength,
  };

  Kind kind;
  std::string name;

  auto operator<=>(const GraphRequest &) const = default;
};

/// A column of numbers that the JVM reads from a node.
struct GraphLeaf {
  enum class Kind {
    /// Not a column: the local array, image or sampler at position `node`.
    Argument,
    /// For each row: a field, or an array's length and its first place.
    Value,
    Length,
    Start,
    /// The length of every row of a rectangle.
    Width,
    /// For each place: an element, or a link's referent and row.
    Element,
    Choice,
    Row,
    /// For each place of a link: a part of the value that the kernel has stored
    /// there. See StoredValues.h.
    Stored,
  };

  Kind kind;
  int32_t node;
  /// The field or link.
  std::string name;
  /// The descriptor of its numbers, or the alternatives of a stored state.
  std::string type;
  /// The fields that lead from a stored value to this part, each after the
  /// number of an alternative, as in `:0.a:1.b`.
  std::string part;

  char letter() const { return type.size() == 1 ? type.front() : 'I'; }
  auto operator<=>(const GraphLeaf &) const = default;
};

/// One of a kernel's parameters: a number, or its leaves end to end.
struct GraphParameter {
  bool isArray = false;
  std::vector<GraphLeaf> leaves;
};

struct GraphAnswer {
  /// If there are any, there is no kernel.
  std::set<GraphRequest> requests;
  std::vector<GraphParameter> parameters;
  /// As `KernelInfo::dimensions`.
  int32_t dimensions = 0;
};

} // namespace mlir::jtg

#endif // JTG_LIB_IMPORT_PROGRAM_OBJECTGRAPH_H
