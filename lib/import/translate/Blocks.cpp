#include "lib/import/translate/Blocks.h"

#include "lib/import/state/Merge.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::jtg::importer {

/// How often a loop may turn out to keep more objects alive than was guessed.
static constexpr unsigned maxGrowths = 8;
static constexpr unsigned maxUnrolledIterations = 256;
static constexpr size_t maxCarriedElements = 256;

static bool isAboutObjects(const Complaint &complaint) {
  return complaint.refusal.rule == "escaping-object";
}

/// Translates the waiting blocks of a loop's body, or else of the method.
void Blocks::translateBlocks(const llvm::BitVector *loop) {
  const classfile::Flow &flow = path.call().body.flow;
  for (unsigned block : flow.order) {
    auto header = flow.loops.find(block);
    bool isHeader = header != flow.loops.end();
    if (!path.call().pending.contains(block) || (loop && !loop->test(block)) ||
        (isHeader && loop == &header->second))
      continue;
    path.moveTo(block);
    path.resume(std::move(path.call().pending.extract(block).mapped()));
    if (isHeader)
      translateLoop(block);
    else
      translateBlock(block);
  }
}

void Blocks::translateBlock(unsigned position) {
  const Body &body = path.call().body;
  path.moveTo(position);
  path.nameLocals();
  do {
    path.moveTo(position);
    checkHandlers();
    execute(body.code.instructions[position++]);
  } while (path.reachable && !body.flow.startsBlock[position]);
  if (path.reachable)
    path.schedule(position, path.suspend());
}

/// A fault ends the launch, so a `finally` that goes on throwing changes
/// nothing. Nor does the handler that javac puts around a record pattern.
void Blocks::checkHandlers() {
  const Body &body = path.call().body;
  for (const Method::Handler &handler : body.code.handlers) {
    if (path.call().position < handler.start ||
        path.call().position >= handler.end)
      continue;
    if (body.flow.mustThrow[handler.target] &&
        (handler.caught.empty() || handler.caught == "java/lang/Throwable"))
      continue;
    Location here = emitter.getLoc();
    unsigned position = path.call().position;
    path.moveTo(handler.start);
    path.complain(
        {"try-catch", "a kernel cannot catch exceptions",
         "test for the condition beforehand; a fault ends the launch"});
    path.call().position = position;
    emitter.setLoc(here);
  }
}

Blocks::Checkpoint Blocks::checkpoint() {
  Checkpoint now{&path.function.getFunctionBody().back(),
                 path.session.complaints.size(), path.call().returns.size()};
  for (auto &[block, edges] : path.call().pending)
    now.pending[block] = edges.size();
  return now;
}

void Blocks::rollBack(const Checkpoint &checkpoint) {
  auto truncate = [](auto &list, size_t size) {
    list.erase(list.begin() + size, list.end());
  };
  truncate(path.session.complaints, checkpoint.complaints);
  truncate(path.call().returns, checkpoint.returns);
  std::erase_if(path.call().pending, [&](const auto &waiting) {
    return !checkpoint.pending.contains(waiting.first);
  });
  for (auto [block, size] : checkpoint.pending)
    truncate(path.call().pending.at(block), size);

  auto &blocks = path.function.getFunctionBody().getBlocks();
  auto first = std::next(checkpoint.lastBlock->getIterator());
  for (Block &block : llvm::make_range(first, blocks.end()))
    block.dropAllReferences();
  blocks.erase(first, blocks.end());
}

/// Translates a loop's body once, and gives its back edges.
std::vector<Edge> Blocks::translateIteration(unsigned header, Edge start) {
  path.resume({std::move(start)});
  translateBlock(header);
  translateBlocks(&path.call().body.flow.loops.at(header));
  path.moveTo(header);
  auto back = path.call().pending.extract(header);
  return back ? std::move(back.mapped()) : std::vector<Edge>();
}

void Blocks::translateLoop(unsigned header) {
  Edge entry = path.suspend();
  path.separate(entry);
  Checkpoint before = checkpoint();
  auto attempt = [&](auto translate) {
    // A block of its own keeps the attempt's IR out of the entry's block.
    Edge start{emitter.newBlock(), entry.state};
    (this->*translate)(header, start);
    return start.block;
  };
  auto complaints = [&] {
    return ArrayRef(path.session.complaints).drop_front(before.complaints);
  };

  Block *first = attempt(&Blocks::generalizeLoop);
  // With a constant counter, array sizes and objects may be known iteration by
  // iteration.
  if (llvm::any_of(complaints(), [](const Complaint &complaint) {
        return complaint.refusal.rule == "array-size" ||
               complaint.refusal.rule == unrollRule ||
               isAboutObjects(complaint);
      })) {
    std::vector<Complaint> original = complaints();
    rollBack(before);
    first = attempt(&Blocks::unrollLoop);
    if (!complaints().empty()) {
      path.session.complaints.erase(path.session.complaints.begin() +
                                        before.complaints,
                                    path.session.complaints.end());
      llvm::append_range(path.session.complaints, original);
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

void Blocks::generalizeLoop(unsigned header, const Edge &entry) {
  const Body &body = path.call().body;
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
    std::vector<Edge> edges = translateIteration(header, std::move(start));
    path.separate(edges);
    edges.insert(edges.begin(), entry);
    size_t objects = merge.objectCount();
    if (path.exhausted)
      return;
    if (!merge.cover(edges))
      return merge.close(edges, block);
    // An outer loop cannot mend what an inner one could not hold.
    if (llvm::any_of(
            ArrayRef(path.session.complaints).drop_front(before.complaints),
            isAboutObjects))
      return;
    growths += merge.objectCount() > objects;
    if (growths > maxGrowths ||
        merge.carriedElementCount() > maxCarriedElements)
      return path.complain(tooManyObjects());
  }
}

void Blocks::unrollLoop(unsigned header, const Edge &entry) {
  size_t complaints = path.session.complaints.size();
  std::vector<Edge> edges = {entry};
  for (unsigned iteration = 0, unsure = 0;
       !edges.empty() && path.session.complaints.size() == complaints;
       ++iteration) {
    Checkpoint before = checkpoint();
    path.resume(std::move(edges));
    edges = translateIteration(header, path.suspend());
    // An iteration that may or may not be the last says that the count is not
    // known.
    unsure += checkpoint().pending != before.pending;
    if (!edges.empty() &&
        (iteration == maxUnrolledIterations || unsure > maxGrowths))
      return path.complain(tooManyObjects());
  }
}

} // namespace mlir::jtg::importer
