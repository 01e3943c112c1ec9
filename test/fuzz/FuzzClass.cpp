// Any bytes are refused, or give methods that the importer can trust.

#include "lib/classfile/Flow.h"

using namespace jtg::classfile;

/// The importer indexes with all of these, and checks none again.
static void checkPromises(const Code &code, const Flow &flow) {
  for (unsigned position = 0; position < code.instructions.size(); ++position) {
    const Instruction &instruction = code.instructions[position];
    if (!code.stacks[position])
      continue;
    assert(code.stacks[position]->ends_with(instruction.pops));
    for (unsigned next : code.successors(position))
      assert(code.stacks[next]);
    for (unsigned operand : instruction.order)
      assert(operand < instruction.pops.size());
    if (instruction.op >= Op::Load && instruction.op <= Op::Increment)
      assert(instruction.index < code.localCount);
  }
  assert(flow.order.front() == 0);
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto file = llvm::expectedToOptional(ClassFile::parse(
      {reinterpret_cast<const char *>(data), size}, "jtg/model/"));
  if (!file)
    return 0;
  for (const Field &field : (*file)->fields)
    spellType(field.descriptor);
  for (const Method &method : (*file)->methods) {
    method.spell();
    spellParameters(method.descriptor);
    for (unsigned i = 0; i < method.signature.parameters.size(); ++i)
      method.parameterName(i);
    if (auto code = llvm::expectedToOptional(Code::decode(method)))
      checkPromises(*code, Flow(*code));
  }
  return 0;
}
