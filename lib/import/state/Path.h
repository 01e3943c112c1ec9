// The point that a translation has reached: the calls that are being inlined,
// the state of the path that leads there, and the IR so far.

#ifndef JTG_LIB_IMPORT_STATE_PATH_H
#define JTG_LIB_IMPORT_STATE_PATH_H

#include "lib/import/program/Fold.h"
#include "lib/import/state/LiveStatics.h"
#include "lib/import/state/Session.h"

namespace mlir::jtg::importer {

using Operands = MutableArrayRef<Slot>;

/// What is known of a call's arguments and all that they reach: see
/// Recursion.h.
struct Footprint {
  SmallVector<StringRef> classes;
  size_t objects = 0;
  SmallVector<Scalar> numbers;
  SmallVector<const GraphNode *> singles;
  SmallVector<const GraphNode *> tables;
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

class Path {
public:
  using Predicate = function_ref<bool(Target)>;

  Path(Session &session, Findings &findings, FunctionOpInterface function);

  Call &call() { return *calls.back(); }
  Variables &variables() { return state.frames.back(); }
  void push(Slot slot) { variables().stack.push_back(std::move(slot)); }
  void moveTo(unsigned position);
  /// The current location, with a column that tells it from other calls on its
  /// line.
  Location locationOfCall();
  void name(const Slot &slot, const Twine &variable, unsigned depth = 0);
  void nameLocals();

  Target add(Object object);
  const Object *heapObject(Target target) const;
  bool hasIdentity(const Class &type) const;

  void complain(Refusal refusal);
  /// Complains, and gives the current instruction a result that is `Refused`.
  void refuse(Refusal refusal);
  void pushRefused();

  Edge suspend();
  void schedule(unsigned target, Edge edge);
  void separate(MutableArrayRef<Edge> edges);
  void resume(std::vector<Edge> edges);
  void forgetDeadLocals(Variables &variables, unsigned position);

  void fault(FaultKind kind, StringRef detail = {});
  /// Faults unless `reference` satisfies `keep`. Gives whether it can.
  bool require(Slot &reference, Predicate keep, FaultKind kind,
               StringRef detail = {});
  bool requireNonNull(Slot &reference);
  /// Restricts `reference`, and every variable that is known to equal it.
  void assume(Edge &edge, Slot &reference, Predicate keep);

  Session &session;
  Findings &findings;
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

/// One job of the translator.
class Part {
protected:
  explicit Part(Path &path)
      : path(path), emitter(path.emitter), state(path.state),
        program(path.session.program), findings(path.findings) {}

  Path &path;
  Emitter &emitter;
  State &state;
  Program &program;
  Findings &findings;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_PATH_H
