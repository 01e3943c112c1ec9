// Blocks, loops, branches and faults.

#include "lib/import/Merge.h"
#include "lib/import/Translator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::jtg::importer {

/// How often a loop may turn out to keep more objects alive than was guessed.
static constexpr unsigned maxGrowths = 8;
static constexpr unsigned maxUnrolledTurns = 256;
static constexpr size_t maxCarriedElements = 256;

static bool isAboutObjects(const Complaint &complaint) {
  return complaint.refusal.rule == "escaping-object";
}

static bool isNotNull(Target target) { return !target.isNull(); }

//===----------------------------------------------------------------------===//
// Paths
//===----------------------------------------------------------------------===//

Edge Translator::suspend() {
  reachable = false;
  return {emitter.getInsertionBlock(), std::move(state)};
}

bool Translator::hasIdentity(const Class &type) const {
  return !type.isImmutable() || type.isEnum() ||
         findings.compared.contains(&type);
}

void Translator::separate(MutableArrayRef<Edge> edges) {
  for (Edge &edge : edges) {
    separateValues(emitter, edge,
                   [&](const Class &type) { return hasIdentity(type); });
    // Merging costs as much as an instruction for each target of a reference.
    for (auto &[id, object] : edge.state.heap)
      for (const Slot &cell : object.cells)
        executed += cell.targets.size();
  }
}

void Translator::resume(std::vector<Edge> edges) {
  reachable = !edges.empty();
  if (edges.size() > 1) {
    separate(edges);
    Merge merge(emitter, edges[0].state);
    merge.cover(edges);
    Edge joined = merge.open();
    merge.close(edges, joined.block);
    edges[0] = std::move(joined);
  }
  if (reachable) {
    emitter.setInsertionPointToEnd(edges[0].block);
    state = std::move(edges[0].state);
  }
}

void Translator::forgetDeadLocals(Variables &variables, unsigned position) {
  const Body &body = call().body;
  // A constructor's end needs its object.
  bool keepsThis = body.method.name == constructorName;
  for (auto [local, slot] : llvm::enumerate(variables.locals))
    if (!body.flow.live[position][local] && !(keepsThis && local == 0))
      slot = {};
}

void Translator::schedule(unsigned target, Edge edge) {
  forgetDeadLocals(edge.state.frames.back(), target);
  call().pending[target].push_back(std::move(edge));
}

//===----------------------------------------------------------------------===//
// Blocks and loops
//===----------------------------------------------------------------------===//

/// Translates the waiting blocks of a loop's body, or else of the method.
void Translator::translateBlocks(const llvm::BitVector *loop) {
  const classfile::Flow &flow = call().body.flow;
  for (unsigned block : flow.order) {
    auto header = flow.loops.find(block);
    bool isHeader = header != flow.loops.end();
    if (!call().pending.contains(block) || (loop && !loop->test(block)) ||
        (isHeader && loop == &header->second))
      continue;
    moveTo(block);
    resume(std::move(call().pending.extract(block).mapped()));
    if (isHeader)
      translateLoop(block);
    else
      translateBlock(block);
  }
}

void Translator::translateBlock(unsigned position) {
  const Body &body = call().body;
  moveTo(position);
  nameLocals();
  do {
    moveTo(position);
    checkHandlers();
    execute(body.code.instructions[position++]);
  } while (reachable && !body.flow.startsBlock[position]);
  if (reachable)
    schedule(position, suspend());
}

/// A fault ends the launch, so a `finally` that goes on throwing changes
/// nothing. Nor does the handler that javac puts around a record pattern.
void Translator::checkHandlers() {
  const Body &body = call().body;
  for (const Method::Handler &handler : body.code.handlers) {
    if (call().position < handler.start || call().position >= handler.end)
      continue;
    if (body.flow.mustThrow[handler.target] &&
        (handler.caught.empty() || handler.caught == "java/lang/Throwable"))
      continue;
    Location here = emitter.getLoc();
    unsigned position = call().position;
    moveTo(handler.start);
    complain({"try-catch", "a kernel cannot catch exceptions",
              "test for the condition beforehand; a fault ends the launch"});
    call().position = position;
    emitter.setLoc(here);
  }
}

Translator::Checkpoint Translator::checkpoint() {
  Checkpoint now{&function.getFunctionBody().back(), session.complaints.size(),
                 call().returns.size()};
  for (auto &[block, edges] : call().pending)
    now.pending[block] = edges.size();
  return now;
}

void Translator::rollBack(const Checkpoint &checkpoint) {
  auto truncate = [](auto &list, size_t size) {
    list.erase(list.begin() + size, list.end());
  };
  truncate(session.complaints, checkpoint.complaints);
  truncate(call().returns, checkpoint.returns);
  std::erase_if(call().pending, [&](const auto &waiting) {
    return !checkpoint.pending.contains(waiting.first);
  });
  for (auto [block, size] : checkpoint.pending)
    truncate(call().pending.at(block), size);

  auto &blocks = function.getFunctionBody().getBlocks();
  auto first = std::next(checkpoint.lastBlock->getIterator());
  for (Block &block : llvm::make_range(first, blocks.end()))
    block.dropAllReferences();
  blocks.erase(first, blocks.end());
}

/// Translates a loop's body once, and gives its back edges.
std::vector<Edge> Translator::translateTurn(unsigned header, Edge start) {
  resume({std::move(start)});
  translateBlock(header);
  translateBlocks(&call().body.flow.loops.at(header));
  moveTo(header);
  auto back = call().pending.extract(header);
  return back ? std::move(back.mapped()) : std::vector<Edge>();
}

void Translator::translateLoop(unsigned header) {
  Edge entry = suspend();
  separate(entry);
  Checkpoint before = checkpoint();
  auto attempt = [&](auto translate) {
    // A block of its own keeps the attempt's IR out of the entry's block.
    Edge start{emitter.newBlock(), entry.state};
    (this->*translate)(header, start);
    return start.block;
  };
  auto complaints = [&] {
    return ArrayRef(session.complaints).drop_front(before.complaints);
  };

  Block *first = attempt(&Translator::generalizeLoop);
  // With a constant counter, array sizes and objects may be known turn by turn.
  if (llvm::any_of(complaints(), [](const Complaint &complaint) {
        return complaint.refusal.rule == "array-size" ||
               isAboutObjects(complaint);
      })) {
    std::vector<Complaint> original = complaints();
    rollBack(before);
    first = attempt(&Translator::unrollLoop);
    if (!complaints().empty()) {
      session.complaints.erase(session.complaints.begin() + before.complaints,
                               session.complaints.end());
      llvm::append_range(session.complaints, original);
    }
  }
  emitter.setInsertionPointToEnd(entry.block);
  cf::BranchOp::create(emitter, first);
}

static Refusal tooManyObjects() {
  return {"escaping-object",
          "this loop keeps more of the objects that it creates than a "
          "work-item can hold",
          "create arrays and objects before the loop, and fill them in it"};
}

void Translator::generalizeLoop(unsigned header, const Edge &entry) {
  const Body &body = call().body;
  Merge merge(emitter, entry.state, emitter.newId());
  // Guessing this at once saves most loops a second attempt.
  for (unsigned position : body.flow.loops.at(header).set_bits())
    if (const Instruction &instruction = body.code.instructions[position];
        instruction.op == Op::Store || instruction.op == Op::Increment)
      merge.varyLocal(instruction.index);

  Checkpoint before = checkpoint();
  for (unsigned growths = 0;; rollBack(before)) {
    Edge start = merge.open();
    Block *block = start.block;
    std::vector<Edge> edges = translateTurn(header, std::move(start));
    separate(edges);
    edges.insert(edges.begin(), entry);
    size_t objects = merge.objectCount();
    if (exhausted)
      return;
    if (!merge.cover(edges))
      return merge.close(edges, block);
    // An outer loop cannot mend what an inner one could not hold.
    if (llvm::any_of(ArrayRef(session.complaints).drop_front(before.complaints),
                     isAboutObjects))
      return;
    growths += merge.objectCount() > objects;
    if (growths > maxGrowths ||
        merge.carriedElementCount() > maxCarriedElements)
      return complain(tooManyObjects());
  }
}

void Translator::unrollLoop(unsigned header, const Edge &entry) {
  size_t complaints = session.complaints.size();
  std::vector<Edge> edges = {entry};
  for (unsigned turn = 0, unsure = 0;
       !edges.empty() && session.complaints.size() == complaints; ++turn) {
    Checkpoint before = checkpoint();
    resume(std::move(edges));
    edges = translateTurn(header, suspend());
    // A turn that may or may not be the last says that the count is not known.
    unsure += checkpoint().pending != before.pending;
    if (!edges.empty() && (turn == maxUnrolledTurns || unsure > maxGrowths))
      return complain(tooManyObjects());
  }
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

void Translator::branch(const Instruction &instruction, Operands operands,
                        int unordered) {
  if (llvm::any_of(operands, std::mem_fn(&Slot::isRefused)))
    return branchOn(instruction, emitter.placeholder(emitter.getI1Type()));

  Condition condition = instruction.condition;
  if (instruction.pops == "A")
    return branchOnNull(instruction, operands[0]);
  Scalar lhs = operands[0].scalar;
  Scalar rhs = operands.size() == 2 ? operands[1].scalar : Scalar::of(0);
  if (instruction.operandKind() == Kind::Reference) {
    std::optional<Scalar> equal = same(operands[0], operands[1]);
    if (!equal)
      return branchOn(instruction, emitter.placeholder(emitter.getI1Type()));
    lhs = *equal;
    rhs = Scalar::of(1);
  }
  if (lhs.isConstant() && rhs.isConstant()) {
    Instruction compare{.op = Op::Compare,
                        .number = Number::of<int32_t>(unordered)};
    int32_t order = fold(compare, lhs.number, rhs.number)->as<int32_t>();
    unsigned target = holds(condition, order, 0) ? instruction.targets[0]
                                                 : call().position + 1;
    return schedule(target, suspend());
  }

  branchOn(
      instruction,
      emitter.compare(jumpsBack(instruction) ? condition : opposite(condition),
                      lhs, rhs, unordered));
}

void Translator::branchOnNull(const Instruction &instruction, Slot &reference) {
  bool jumpsIfNull = instruction.condition == Condition::Eq;
  unsigned whenNull = instruction.targets[0];
  unsigned otherwise = call().position + 1;
  if (!jumpsIfNull)
    std::swap(whenNull, otherwise);
  if (Scalar known = emitter.map(reference, isNotNull);
      known.isConstant() || whenNull == otherwise)
    return schedule(known.asInt() ? otherwise : whenNull, suspend());
  bool asksIfNull = jumpsIfNull == jumpsBack(instruction);
  branchOn(instruction, emitter.test(reference, [&](Target target) {
    return target.isNull() == asksIfNull;
  }));
  assume(call().pending.at(otherwise).back(), reference, isNotNull);
}

bool Translator::jumpsBack(const Instruction &branch) {
  return branch.targets[0] <= call().position;
}

/// javac jumps where the source's condition fails, except at the end of a
/// do-while. `holds` is the source's condition, so loop bodies are true sides.
void Translator::branchOn(const Instruction &instruction, Value holds) {
  Block *whenTrue = emitter.newBlock();
  Block *whenFalse = emitter.newBlock();
  cf::CondBranchOp::create(emitter, holds, whenTrue, whenFalse);
  if (jumpsBack(instruction))
    std::swap(whenTrue, whenFalse);
  State both = suspend().state;
  schedule(call().position + 1, {whenTrue, both});
  schedule(instruction.targets[0], {whenFalse, std::move(both)});
}

void Translator::translateSwitch(const Instruction &instruction,
                                 const Slot &key) {
  if (!key.isRefused() && key.scalar.isConstant())
    return schedule(switchTarget(instruction, key.scalar.asInt()), suspend());
  llvm::MapVector<unsigned, Block *> blocks;
  for (unsigned target : instruction.targets)
    if (!blocks.contains(target))
      blocks[target] = emitter.newBlock();
  SmallVector<int32_t> keys;
  SmallVector<Block *> cases;
  for (auto [value, target] :
       llvm::zip(instruction.keys, llvm::drop_begin(instruction.targets))) {
    if (target == instruction.targets[0])
      continue;
    keys.push_back(value);
    cases.push_back(blocks[target]);
  }
  cf::SwitchOp::create(emitter, emitter.valueOf(key.scalar),
                       blocks[instruction.targets[0]], ValueRange(), keys,
                       cases, SmallVector<ValueRange>(cases.size()));
  State all = suspend().state;
  for (auto [target, block] : blocks)
    schedule(target, {block, all});
}

//===----------------------------------------------------------------------===//
// Faults
//===----------------------------------------------------------------------===//

void Translator::fault(FaultKind kind, StringRef detail) {
  ThrowOp::create(emitter, kind,
                  detail.empty() ? nullptr : emitter.getStringAttr(detail));
  reachable = false;
}

void Translator::assume(Edge &edge, Slot &reference, Predicate keep) {
  emitter.setInsertionPointToEnd(edge.block);
  Slot restricted = emitter.restrict(reference, keep);
  for (Slot *root : edge.state.roots())
    if (*root == reference)
      *root = restricted;
  reference = restricted;
}

bool Translator::require(Slot &reference, Predicate keep, FaultKind kind,
                         StringRef detail) {
  if (llvm::all_of(reference.targets, keep))
    return true;
  Scalar holds = emitter.map(reference, keep);
  if (holds == Scalar::of(0)) {
    fault(kind, detail);
    return false;
  }
  if (!holds.isConstant())
    AssertOp::create(emitter, emitter.test(reference, keep), kind,
                     detail.empty() ? nullptr : emitter.getStringAttr(detail));
  Edge edge{emitter.getInsertionBlock(), std::move(state)};
  assume(edge, reference, keep);
  state = std::move(edge.state);
  return true;
}

bool Translator::requireNonNull(Slot &reference) {
  return require(reference, isNotNull, FaultKind::Null);
}

} // namespace mlir::jtg::importer
