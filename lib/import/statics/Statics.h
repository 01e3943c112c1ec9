// Evaluates static initialisers by interpreting them.
//
// Only what a kernel reads matters, so what cannot be evaluated, such as a call
// into the JDK, is no error: its result is unknown, and so is everything that
// it could have changed. What a JVM may have otherwise is marked, so that a
// kernel takes it from the JVM at launch: see LiveStatics.h.

#ifndef JTG_LIB_IMPORT_STATICS_STATICS_H
#define JTG_LIB_IMPORT_STATICS_STATICS_H

#include "lib/import/program/ObjectGraph.h"
#include "lib/import/statics/Exposure.h"

#include "llvm/ADT/SmallBitVector.h"

#include <deque>
#include <set>

namespace mlir::jtg::importer {

inline constexpr StringLiteral initializerName = "<clinit>";

struct StaticObject;

/// Why a value is unknown, as in "it depends on ...".
using Doubt = const std::string *;

struct StaticValue {
  /// Its kind is `Reference` for an object or null.
  Number number;
  StaticObject *object = nullptr;
  Doubt doubt = nullptr;
  /// It is what the initialisers give here, but a JVM may hold another: it can
  /// be changed later, or comes from something that can, or from a function
  /// whose last bit Java leaves open.
  bool unsettled = false;

  bool isConstant() const { return !doubt && !unsettled; }
  static StaticValue of(StaticObject *object) {
    return {{Kind::Reference}, object};
  }
};

struct StaticObject {
  /// A class name or an array's descriptor.
  StringRef type;
  /// Null for an array or a string.
  const Class *instanceOf = nullptr;
  /// The fields, or the elements of an array of references.
  std::vector<StaticValue> cells;
  /// The elements of an array of primitives.
  std::vector<uint64_t> bits;
  /// A string's characters, or the field through which the object is reached.
  StringRef name;
  /// Set once code that was not evaluated can reach the object.
  Doubt doubt = nullptr;
  /// The fields that were assigned. A final one holds, whatever the doubt.
  llvm::SmallBitVector assigned;
  /// Where code can get at it after initialisation; 0 if it may change it.
  Depth exposure = beyondReach;
  /// How many objects were made before it.
  size_t serial = 0;
  /// Set if it only stands for one of the JVM's objects: see LiveObjects.h.
  const GraphNode *node = nullptr;

  size_t length() const { return cells.size() + bits.size(); }
  /// A field or an element, which is unknown if it may have changed.
  StaticValue read(size_t position) const;
  /// Whether all that it holds and reaches is constant.
  bool isFrozen() const;
};

class Statics {
public:
  explicit Statics(Program &program) : program(program), exposure(program) {}

  /// Runs the initialisers of a class and its superclasses, once.
  void initialize(const Class &type);
  StaticValue read(const Field &field);
  StaticObject *intern(StringRef text);

private:
  class Interpreter;

  static constexpr size_t maxCells = size_t(1) << 24;

  struct Variable {
    StaticValue value;
    /// Set once code that was not evaluated can read, or write, the field.
    Doubt read = nullptr;
    Doubt written = nullptr;
  };

  /// An `assert` that is being evaluated, which a JVM may skip.
  struct Assertion {
    Doubt doubt = nullptr;
    /// The serial of the first object that it makes.
    size_t firstObject = 0;
  };

  Variable &variable(const Field &field);
  void write(const Field &field, StaticValue value);
  /// Gives null once the initialisers have taken too much memory.
  StaticObject *allocate(StringRef type, size_t length);
  Doubt doubt(const Twine &why);

  /// Gives up on all that `value`, or running `instruction`, can change.
  void escape(StaticValue value, Doubt doubt);
  void escape(const Method &method, const Instruction &instruction,
              Doubt doubt);
  void escapeInstances(const Class &type);
  void escapeInitializer(const Class &type, Doubt doubt);
  void escapeEffects(const Method &method, const Instruction &instruction,
                     Doubt doubt);
  void spread(Doubt doubt);

  /// Marks the objects that code may change after initialisation.
  void markExposed(bool ofRunningClasses);
  /// Gives up on all that code can change which the interpreter never sees.
  void escapeExposed(Doubt doubt);

  Program &program;
  Exposure exposure;
  /// The classes whose initialisers chose by an unsettled value what to change.
  llvm::DenseSet<const ClassFile *> undecided;
  Assertion assertion;
  std::deque<StaticObject> objects;
  llvm::StringMap<StaticObject *> strings;
  /// By where the text lies, so that a loop hashes a long string only once.
  llvm::DenseMap<std::pair<const char *, size_t>, StaticObject *> literals;
  std::map<const Field *, Variable> variables;
  llvm::DenseSet<const Class *> started;
  SmallVector<const Class *> running;
  /// Each string that was read, as Java's chars; none if they were lost.
  llvm::DenseMap<const StaticObject *, std::optional<std::vector<uint16_t>>>
      characters;
  std::set<std::string> doubts;
  size_t allocated = 0;
  uint64_t steps = 0;
  unsigned depth = 0;

  llvm::DenseSet<const Method *> escapedMethods;
  SmallVector<const Method *> methodsToEscape;
  SmallVector<StaticObject *> objectsToEscape;
  bool mayRunAnything = false;
};

/// Names the nameless objects that `root` reaches after a static field.
void nameAfter(StringRef field, StaticObject *root);

/// Whether the importer made the class, for a lambda or a method reference.
inline bool isLambda(const Class &type) {
  return type.file->name.contains(';');
}

inline bool isBox(const Class &type) {
  return type.file->name.starts_with("java/lang/") && type.fields.size() == 1 &&
         type.fields[0]->descriptor.size() == 1;
}

inline bool isOrdinal(const Field &field) {
  return field.owner->name == "java/lang/Enum" && field.name == "ordinal";
}

/// Takes a constant of an enum.
uint64_t ordinalOf(const StaticObject &constant);

/// Whether an `assert` starts here, by testing whether assertions are on.
bool isAssertionTest(const Code &code, unsigned position);
/// The position just past the `assert` that starts at `position`.
unsigned endOfAssertion(const Code &code, unsigned position);

/// Whether a call that cannot be evaluated may run the user's code in turn.
bool canRunAnyCode(const Instruction &call, const Refusal &whyNot);

/// Whether an array instruction suits an object of this type.
bool isArrayFor(StringRef type, const Instruction &instruction);

/// Whether a call is `array.clone()`, which no class declares.
bool isArrayClone(const Instruction &call);

/// What reading an element gives after `value` is stored in it.
Number narrowTo(char elementType, Number value);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATICS_STATICS_H
