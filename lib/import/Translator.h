// Evaluates a method as far as is possible when compiling, and leaves the rest
// as IR. Calls are inlined, branches on constants are taken, and objects live
// only in the translator's `State`.
//
// A loop is translated on the guess that little changes in it. Where the back
// edges disagree, the blocks are thrown away and the guess is widened.

#ifndef JTG_LIB_IMPORT_TRANSLATOR_H
#define JTG_LIB_IMPORT_TRANSLATOR_H

#include "lib/import/Emitter.h"
#include "lib/import/Fold.h"
#include "lib/import/LiveStatics.h"

namespace mlir::jtg::importer {

struct Complaint {
  Location loc;
  Refusal refusal;
};

/// What the translations into one module share.
struct Session {
  Session(const classfile::ClassPath &classPath, ModuleOp module)
      : program(classPath), statics(program),
        shapes(program, module.getContext()), tables(module) {}

  Program program;
  Statics statics;
  Shapes shapes;
  Tables tables;
  std::vector<Complaint> complaints;
  std::vector<Complaint> warnings;
};

/// What a kernel turned out to do. Translation assumes that it does none of
/// this, and starts again when it learns better.
struct Findings {
  /// The immutable classes whose instances are compared by `==`.
  DenseSet<const Class *> compared;
  /// The kinds of buffer element that are changed through references.
  DenseSet<const Shape *> mutated;
  /// The parts of buffers' elements that are written.
  llvm::SetVector<const Shape *> written;
  /// Whether it needs, when compiling, the value of static state that is live.
  bool pinsStatics = false;

  size_t size() const {
    return compared.size() + mutated.size() + written.size() + pinsStatics;
  }
};

/// The leaves of a new object whose primitives are all zero.
Scalars zerosOf(const Shape &shape);

/// The type of an image or a sampler; null for any other descriptor.
Type imageTypeOf(MLIRContext *context, StringRef descriptor);

class Translator {
public:
  /// Fills in a kernel or function that has only its empty entry block.
  static void translate(Session &session, const Method &method,
                        FunctionOpInterface function);

private:
  using Operands = MutableArrayRef<Slot>;
  using Predicate = function_ref<bool(Target)>;

  /// What a call's arguments refer to. A method that is entered again with
  /// other classes or with fewer objects, as by nested lambdas, will come to an
  /// end.
  struct Footprint {
    SmallVector<StringRef> classes;
    size_t objects = 0;
  };

  /// A call that is being inlined.
  struct Call {
    const Body &body;
    /// Where it is called from; the outermost call has nothing.
    LocationAttr site;
    /// Whether its operations take the site's location and no names.
    bool hidden;
    Footprint footprint;
    /// The paths that wait at each block.
    std::map<unsigned, std::vector<Edge>> pending;
    std::vector<Edge> returns;
    unsigned position = 0;
    /// The last `assert` that was entered, and an id from just before it.
    unsigned assertionStart = 0;
    unsigned assertionEnd = 0;
    ObjectId beforeAssertion = 0;

    bool isInAssertion() const {
      return assertionStart < position && position < assertionEnd;
    }
    const Instruction &instruction() const {
      return body.code.instructions[position];
    }
  };

  /// What a failed attempt at a loop goes back to.
  struct Checkpoint {
    Block *lastBlock;
    size_t complaints;
    size_t returns;
    std::map<unsigned, size_t> pending;
  };

  /// Where a write to a buffer goes.
  struct Place {
    const Shape &shape;
    Value root;
    Scalar index;
    /// 1 where the write happens.
    Scalar active = Scalar::of(1);
    /// The reference that it goes through, if any.
    ObjectId writer = 0;
  };

  Translator(Session &session, Findings &findings,
             FunctionOpInterface function);

  // Translator.cpp: instructions and variables.
  void run(const Method &method);
  void completeKernel();
  Slot receive(StringRef type, BlockArgument argument);
  Call &call() { return *calls.back(); }
  Variables &variables() { return state.frames.back(); }
  void push(Slot slot) { variables().stack.push_back(std::move(slot)); }
  void moveTo(unsigned position);
  void execute(const Instruction &instruction);
  void dispatch(const Instruction &instruction, Operands operands);
  void name(const Slot &slot, const Twine &variable, unsigned depth = 0);
  void nameLocals();
  void complain(Refusal refusal);
  /// Complains, and gives the current instruction a result that is `Refused`.
  void refuse(Refusal refusal);
  void pushRefused();

  // Control.cpp: blocks, loops and faults.
  void translateBlocks(const llvm::BitVector *loop);
  void translateBlock(unsigned position);
  void checkHandlers();
  void translateLoop(unsigned header);
  void generalizeLoop(unsigned header, const Edge &entry);
  void unrollLoop(unsigned header, const Edge &entry);
  std::vector<Edge> translateTurn(unsigned header, Edge start);
  Checkpoint checkpoint();
  void rollBack(const Checkpoint &checkpoint);
  bool hasIdentity(const Class &type) const;
  void separate(MutableArrayRef<Edge> edges);
  void resume(std::vector<Edge> edges);
  Edge suspend();
  void forgetDeadLocals(Variables &variables, unsigned position);
  void schedule(unsigned target, Edge edge);
  void branch(const Instruction &instruction, Operands operands,
              int unordered = 0);
  void branchOnNull(const Instruction &instruction, Slot &reference);
  bool jumpsBack(const Instruction &branch);
  void branchOn(const Instruction &instruction, Value holds);
  void translateSwitch(const Instruction &instruction, const Slot &key);
  void fault(FaultKind kind, StringRef detail = {});
  /// Faults unless `reference` satisfies `keep`. Gives whether it can.
  bool require(Slot &reference, Predicate keep, FaultKind kind,
               StringRef detail = {});
  bool requireNonNull(Slot &reference);
  /// Restricts `reference`, and every variable that is known to equal it.
  void assume(Edge &edge, Slot &reference, Predicate keep);

  // Calls.cpp
  void invoke(const Instruction &instruction, Operands operands);
  void invokeVirtual(const Instruction &instruction, Operands operands);
  void invoke(const Found<Method> &callee, Operands arguments);
  Footprint footprintOf(ArrayRef<Slot> arguments) const;
  void inlineCall(const Body &body, Operands arguments);
  void leave(Operands result);
  void emitBuiltin(const Builtin &builtin, const Method &method,
                   Operands arguments);
  Value emitNamed(StringRef op, ValueRange operands, TypeRange results,
                  ArrayRef<NamedAttribute> attributes = {});

  // Objects.cpp
  Target add(Object object);
  void createObject(const Instruction &instruction);
  void throwNew(const Instruction &instruction);
  void accessStatic(const Instruction &instruction);
  void accessField(const Instruction &instruction, Operands operands);
  Slot readCell(Target target, size_t cell);
  /// Writes a cell of `reference`'s object where `condition` is not zero.
  void writeCell(const Slot &reference, size_t cell, const Slot &value,
                 Scalar condition = Scalar::of(1));
  bool checkWritable(const Slot &reference);
  void refuseEffectOfAssertion();
  void testType(const Instruction &instruction, Slot &reference);
  /// 1 if both refer to one object, or else 0; nothing after a complaint.
  std::optional<Scalar> same(const Slot &lhs, const Slot &rhs);

  // Arrays.cpp
  Target addArray(StringRef type, Value root, Scalar length);
  void createArray(StringRef type, ArrayRef<Slot> operands);
  Target addNested(StringRef type, ArrayRef<int32_t> lengths, Value root,
                   int32_t &offset);
  bool checkArray(const Instruction &instruction, Slot &array);
  size_t cellCount(Target array) const;
  Scalar lengthOf(const Slot &array);
  Value memoryOf(const Slot &array);
  void checkIndex(const Slot &array, Scalar index);
  void loadElement(const Slot &array, Scalar index);
  void storeElement(const Slot &array, Scalar index, const Slot &value);
  void storeReference(const Slot &array, Scalar index, const Slot &value);
  void cloneArray(const Slot &array);

  // Leaves.cpp: objects as lists of primitives.
  Value memberOf(Value root, const Shape &shape);
  SmallVector<Value> leafArrays(Value root, const Shape &shape);
  Scalars loadLeaves(Value root, Scalar index, const Shape &shape);
  void storeLeaves(const Place &place, ArrayRef<Scalar> leaves);
  /// Gives an object, whose parts may be null.
  Slot assemble(const Shape &shape, ArrayRef<Scalar> leaves,
                const Shape *origin);
  /// A new vector or alias.
  Slot assembleLanes(const Shape &shape, Scalars lanes);
  Scalars flatten(const Shape &shape, const Slot &value, Scalar active);
  Scalars flatten(const Shape &shape, Target target, Scalar active);

  // Buffers.cpp: references to objects in buffers.
  const Object *heapObject(Target target) const;
  /// Null unless `array` is a buffer of objects.
  const Shape *elementsOf(const Slot &array) const;
  Slot loadObject(const Shape &shape, Value root, Scalar index);
  void storeObject(const Shape &shape, const Slot &array, Scalar index,
                   const Slot &value);
  Scalars readLeaves(const Object &resident, const Shape &part);
  void checkKnown(const Object &object, const Shape &part);
  Slot readField(const Object &resident, size_t cell);
  void writeField(ObjectId resident, size_t cell, const Slot &value,
                  Scalar active);
  bool checkHeld(const Object &object);
  SmallVector<ObjectId> liveInBuffers();
  void noteWrite(const Place &place, const Slot &value = {});
  void detach(Object &object, Scalar missed, Object::Hold hold);
  void noteBarrier();
  Scalars storePart(const Place &place, const Slot &value, Scalar assigned);
  bool isAlreadyAt(const Place &place, const Slot &value) const;
  void moveIn(const Place &place, const Shape &part, const Slot &value,
              Scalar active);

  // Identities.cpp: which of the host's objects lies where.
  Value tagsOf(Value root);
  Scalar hasTags(Value root);
  Scalar tagIndex(Scalar index, const Shape &shape, size_t tag);
  Scalars loadTags(Value root, Scalar index, const Shape &shape);
  void storeTags(Value root, Scalar index, const Shape &shape,
                 ArrayRef<Scalar> tags);
  Slot orNull(const Slot &object, Scalar tag);
  Scalar tagOf(Target target);
  void identify(Value root, const Shape &shape, const Slot &value,
                Scalar active);
  void evict(const Place &place, Scalar replacement);
  void requireInArray(const Object &resident, Scalar active);

  // Foreign.cpp: what is not Java. Each gives whether the call was its own.
  bool invokePrintf(const Method &method, Operands arguments);
  bool invokeRaw(const Method &method, Operands arguments);
  bool accessView(const Field &field, Operands operands);
  class RawCall;

  // Images.cpp
  Slot receiveImage(StringRef descriptor, BlockArgument argument);
  bool invokeImage(const Method &method, Operands arguments);

  Session &session;
  Findings &findings;
  Program &program;
  FunctionOpInterface function;
  Emitter emitter;
  HiddenParameters hidden;
  LiveStatics live;
  /// As `KernelInfo::dimensions`, of what has been translated.
  int32_t dimensions = 0;
  /// Whether the code being inlined has tested its own indices.
  bool indicesAreTested = false;
  SmallVector<Call *> calls;
  /// These describe the current path, if there is one.
  State state;
  bool reachable = true;
  size_t executed = 0;
  bool exhausted = false;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATOR_H
