#include "lib/classfile/Flow.h"

#include "llvm/ADT/STLExtras.h"

namespace jtg::classfile {
namespace {

struct Search {
  std::vector<unsigned> postOrder;
  /// From and to.
  std::vector<std::pair<unsigned, unsigned>> backEdges;
};

Search searchDepthFirst(const Code &code) {
  Search search;
  llvm::BitVector seen(code.instructions.size());
  llvm::BitVector active(code.instructions.size());
  std::vector<std::pair<unsigned, SmallVector<unsigned, 2>>> path;
  auto enter = [&](unsigned position) {
    seen.set(position);
    active.set(position);
    // Visiting later code first keeps the blocks in the source's order.
    path.emplace_back(position, code.successors(position));
    llvm::sort(path.back().second);
  };
  for (enter(0); !path.empty();) {
    auto &[position, successors] = path.back();
    if (successors.empty()) {
      search.postOrder.push_back(position);
      active.reset(position);
      path.pop_back();
    } else if (unsigned next = successors.pop_back_val(); active[next]) {
      search.backEdges.emplace_back(position, next);
    } else if (!seen[next]) {
      enter(next);
    }
  }
  return search;
}

void findLoops(const Code &code, const Search &search, Flow &flow) {
  std::vector<SmallVector<unsigned, 2>> predecessors(code.instructions.size());
  for (unsigned position : search.postOrder)
    for (unsigned next : code.successors(position))
      predecessors[next].push_back(position);
  for (auto [latch, header] : search.backEdges) {
    llvm::BitVector &loop =
        flow.loops.try_emplace(header, predecessors.size()).first->second;
    loop.set(header);
    for (SmallVector<unsigned> pending = {latch}; !pending.empty();)
      if (unsigned position = pending.pop_back_val(); !loop[position]) {
        loop.set(position);
        pending.append(predecessors[position]);
      }
    flow.reducible &= header == 0 || !loop[0];
  }
}

void findLiveLocals(const Code &code, const Search &search, Flow &flow) {
  flow.live.assign(code.instructions.size(), llvm::BitVector(code.localCount));
  for (bool changed = true; std::exchange(changed, false);) {
    for (unsigned position : search.postOrder) {
      const Instruction &instruction = code.instructions[position];
      llvm::BitVector live(code.localCount);
      for (unsigned next : code.successors(position))
        live |= flow.live[next];
      if (instruction.op == Op::Store)
        live.reset(instruction.index);
      else if (instruction.op == Op::Load || instruction.op == Op::Increment)
        live.set(instruction.index);
      changed |= live != std::exchange(flow.live[position], live);
    }
  }
}

/// Covers the handlers too, which the search leaves out.
void findThrows(const Code &code, Flow &flow) {
  for (unsigned position = code.instructions.size(); position-- > 0;)
    flow.mustThrow[position] =
        code.stacks[position] && code.instructions[position].op != Op::Return &&
        llvm::all_of(code.successors(position),
                     [&](unsigned next) { return flow.mustThrow.test(next); });
}

} // namespace

Flow::Flow(const Code &code)
    : startsBlock(code.instructions.size()),
      mustThrow(code.instructions.size()) {
  Search search = searchDepthFirst(code);
  startsBlock.set(0);
  for (unsigned position : search.postOrder)
    if (code.instructions[position].endsBlock())
      for (unsigned next : code.successors(position))
        startsBlock.set(next);
  llvm::copy_if(llvm::reverse(search.postOrder), std::back_inserter(order),
                [&](unsigned position) { return startsBlock.test(position); });
  findLoops(code, search, *this);
  findLiveLocals(code, search, *this);
  findThrows(code, *this);
}

} // namespace jtg::classfile
