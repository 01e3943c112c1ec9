// The classes that can cross between host and device: vectors, structs and
// aliases of primitives.

#ifndef JTG_LIB_IMPORT_PROGRAM_SHAPES_H
#define JTG_LIB_IMPORT_PROGRAM_SHAPES_H

#include "lib/import/program/Program.h"

#include "mlir/IR/Types.h"

#include <list>

namespace mlir::jtg::importer {

/// The type of a primitive in memory, from its descriptor's letter.
Type storedType(MLIRContext *context, char descriptor);

using classfile::Annotation;
using classfile::Annotations;

/// Finds an annotation of jtg.api.annotations by its simple name.
const Annotation *findAnnotation(const Annotations &annotations,
                                 StringRef name);

/// The class's `@GPUPointerType`, if it is that of a private pointer or,
/// without `isPrivate`, of a view.
const Annotation *pointerTypeOf(const ClassFile &type, bool isPrivate);

/// One attribute from `@OpenCLAttributes` or `@GPUAttribute`.
struct RawAttribute {
  StringRef text;
  /// Whether it is meant for every OpenCL device.
  bool isGeneral = true;

  /// Its numbers, if it is `name` or `name(1, 2)`.
  std::optional<SmallVector<int32_t>> argumentsOf(StringRef name) const;
  static std::vector<RawAttribute> allIn(const Annotations &annotations);
};

/// The element of a buffer, or a part of it. No two places in an element share
/// a shape, so a shape also says where it lies.
struct Shape {
  enum class Form { Primitive, Alias, Vector, Struct, FixedArray };

  Form form = Form::Primitive;
  StringRef descriptor;
  Type type;
  /// Null for a primitive or a fixed array.
  const Class *instanceOf = nullptr;
  /// In memory's order. A fixed array has one, which stands for every element.
  std::list<Shape> parts;
  /// The descriptor's letter of each primitive in it. The leaves of an object
  /// end with its tag, which lies outside the element: see Tags.h.
  std::string leaves;
  static constexpr char tagLeaf = 'T';

  const Shape *parent = nullptr;
  /// Its place among the parent's parts, and among its class's fields.
  unsigned position = 0;
  unsigned cell = 0;
  /// Its place among the leaves of the whole element.
  unsigned firstLeaf = 0;

  const Shape &root() const { return parent ? parent->root() : *this; }
  /// A shape contains itself.
  bool contains(const Shape &other) const {
    return &other == this || (other.parent && contains(*other.parent));
  }
  const Shape &partAt(size_t fieldCell) const;
  bool hasFixedArray() const;
  size_t tagCount() const { return llvm::count(leaves, tagLeaf); }
  size_t primitiveCount() const { return leaves.size() - tagCount(); }
  /// Its own place among the tags of the whole element.
  size_t tagPosition() const {
    return StringRef(root().leaves)
        .take_front(firstLeaf + leaves.size() - 1)
        .count(tagLeaf);
  }
};

class Shapes {
public:
  Shapes(Program &program, MLIRContext *context)
      : program(program), context(context) {}

  /// Local and global memory never overlap, so each has its own shapes.
  Found<Shape> of(StringRef descriptor, bool isLocal = false);

private:
  class Builder;

  Program &program;
  MLIRContext *context;
  std::map<std::pair<StringRef, bool>, Shape> shapes;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_PROGRAM_SHAPES_H
