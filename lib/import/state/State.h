// What the translator knows at one point of a kernel: the variables of every
// inlined call, and the objects that they reach. Objects exist only here; the
// IR sees their fields as separate values.

#ifndef JTG_LIB_IMPORT_STATE_STATE_H
#define JTG_LIB_IMPORT_STATE_STATE_H

#include "lib/import/program/Shapes.h"
#include "lib/import/statics/Statics.h"

#include "mlir/IR/Value.h"

namespace mlir::jtg::importer {

/// An SSA value, or else a constant.
struct Scalar {
  Scalar() = default;
  Scalar(Value value) : value(value) {}
  Scalar(Number number) : number(number) {}
  static Scalar of(int32_t value) { return Number::of<int32_t>(value); }

  Value value;
  Number number;
  /// Only in the shape of a merge: the block argument that this stands for.
  std::optional<unsigned> argument;

  bool isConstant() const { return !value && !argument; }
  int32_t asInt() const { return number.as<int32_t>(); }
  bool operator==(const Scalar &) const = default;
};

/// The tags of an object that no host has yet, and of null. Tags.h has
/// the others.
inline const Scalar newTag = Scalar::of(0);
inline const Scalar nullTag = Scalar::of(-1);

using Scalars = SmallVector<Scalar, 4>;
using ObjectId = unsigned;

/// What a reference may refer to: a static object, one of the state's, or null.
struct Target {
  const StaticObject *fixed = nullptr;
  ObjectId id = 0;

  bool isNull() const { return !fixed && !id; }
  auto operator<=>(const Target &) const = default;
};

inline bool isNotNull(Target target) { return !target.isNull(); }

/// The content of a variable, a stack entry or a field.
struct Slot {
  enum class Form {
    /// Nothing will read it.
    Dead,
    Primitive,
    Reference,
    /// It comes from code that was refused; using it is no further error.
    Refused,
  };

  Slot() = default;
  Slot(Scalar scalar) : form(Form::Primitive), scalar(scalar) {}
  Slot(Target target) : form(Form::Reference), targets{target} {}
  static Slot refused() {
    Slot slot;
    slot.form = Form::Refused;
    return slot;
  }
  /// Zero or null.
  static Slot initial(Kind kind) {
    return kind == Kind::Reference ? Slot(Target()) : Slot(Number{kind});
  }

  Form form = Form::Dead;
  /// The primitive, or which of `targets` the reference refers to.
  Scalar scalar;
  SmallVector<Target, 1> targets;

  bool isRefused() const { return form == Form::Refused; }
  bool operator==(const Slot &) const = default;
};

struct Object {
  /// The cells of an array of primitives, whose elements are in memory.
  enum Cell : unsigned { Root, Offset, Length, Tag };
  /// Those of an object in a buffer, after `Root`. Buffers.h explains them.
  enum ResidentCell : unsigned { Index = 1, Linked, FirstLeaf };
  /// What is known of the place in a buffer that an object was read from.
  enum class Hold { Attached, MaybeDetached, Frozen };

  /// A class name or an array's descriptor.
  StringRef type;
  /// Null for an array.
  const Class *instanceOf = nullptr;
  /// The fields and then the tag, the elements of an array of references, or as
  /// `Cell` says.
  std::vector<Slot> cells;
  bool constructing = false;

  /// Of an array of primitives: the type of its root, whether it is only a
  /// part of that, and when the kernel made it.
  Type memory;
  bool isRow = false;
  ObjectId birth = 0;

  /// Of a buffer of objects, its elements; of what lies in one, itself.
  const Shape *shape = nullptr;
  Hold hold = Hold::Attached;
  /// The parts whose values cannot be known any more.
  SmallVector<const Shape *, 0> lost;
  /// Of a copy of an object in a buffer, or one that was copied there: the
  /// buffer's elements.
  const Shape *origin = nullptr;
  bool wasInVariable = false;
  /// It is a parameter that is no array, or a part of one.
  bool isValueParameter = false;
  /// The table that it is a row of: see LiveObjects.h.
  const GraphNode *node = nullptr;

  bool isResident() const { return shape && instanceOf; }
};

struct Variables {
  std::vector<Slot> locals;
  std::vector<Slot> stack;
};

struct State {
  /// Outermost call first.
  std::vector<Variables> frames;
  std::map<ObjectId, Object> heap;
  /// The parts of buffers' elements whose objects may lie somewhere else too.
  llvm::SmallSetVector<const Shape *, 2> shared;

  SmallVector<Slot *> roots() {
    SmallVector<Slot *> slots;
    for (Variables &frame : frames)
      for (Slot &slot : llvm::concat<Slot>(frame.locals, frame.stack))
        slots.push_back(&slot);
    return slots;
  }

  const GraphNode *nodeOf(Target target) const {
    return target.fixed ? target.fixed->node
           : target.id  ? heap.at(target.id).node
                        : nullptr;
  }

  /// These two take a target that is not null.
  StringRef typeOf(Target target) const {
    return target.fixed ? target.fixed->type : heap.at(target.id).type;
  }
  const Class *classOf(Target target) const {
    return target.fixed ? target.fixed->instanceOf
                        : heap.at(target.id).instanceOf;
  }
};

/// Takes a constant value.
inline Slot slotOf(StaticValue value) {
  return value.number.kind == Kind::Reference ? Slot(Target{value.object})
                                              : Slot(value.number);
}

/// A path that has yet to be translated further. Its block has no terminator.
struct Edge {
  Block *block;
  State state;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_STATE_H
