// Takes JaCoCo's probes out of a method. They record which lines the JVM has
// run, and change no result.

#include "lib/classfile/Bytecode.h"

#include "llvm/ADT/BitVector.h"

namespace jtg::classfile {

/// How many instructions at a method's start fetch the array of probes: from a
/// method, a dynamic constant or, in an interface's initializer, the agent.
static unsigned lengthOfFetch(llvm::ArrayRef<Instruction> code) {
  constexpr unsigned agentCall = 3;
  unsigned length = 0;
  if (!code.empty() && code[0].member.name.starts_with("$jacoco") &&
      (code[0].op == Op::InvokeStatic || code[0].op == Op::Opaque))
    length = 1;
  else if (code.size() > agentCall && code[agentCall].op == Op::InvokeStatic &&
           code[agentCall].member.name == "getProbes" &&
           code[agentCall].member.descriptor == "(JLjava/lang/String;I)[Z")
    length = agentCall + 1;
  else
    return 0;
  while (length < code.size() &&
         llvm::is_contained({Op::CheckCast, Op::Shuffle, Op::PutStatic},
                            code[length].op))
    ++length;
  return length;
}

void Code::removeProbes() {
  unsigned fetch = lengthOfFetch(instructions);
  if (fetch == 0 || fetch == instructions.size())
    return;
  llvm::BitVector isRemoved(instructions.size());
  isRemoved.set(0, fetch);
  if (const Instruction &keep = instructions[fetch]; keep.op == Op::Store) {
    isRemoved.set(fetch);
    // Each is `probes[n] = true`.
    constexpr unsigned probeLength = 4;
    for (unsigned at = fetch; at + probeLength < instructions.size(); ++at)
      if (instructions[at].op == Op::Load &&
          instructions[at].index == keep.index &&
          instructions[at + probeLength - 1].op == Op::ArrayStore)
        isRemoved.set(at, at + probeLength);
  }

  std::vector<Instruction> kept;
  std::vector<unsigned> moved;
  for (auto [at, instruction] : llvm::enumerate(instructions)) {
    moved.push_back(kept.size());
    if (!isRemoved[at])
      kept.push_back(std::move(instruction));
  }
  moved.push_back(kept.size());
  instructions = std::move(kept);
  for (Instruction &instruction : instructions)
    for (unsigned &target : instruction.targets)
      target = moved[target];
  for (Method::Handler &handler : handlers)
    for (unsigned *position : {&handler.start, &handler.end, &handler.target})
      *position = moved[*position];
}

} // namespace jtg::classfile
