#include "passes/utils/Checks.h"

#include "dialects/utils/ValueFlow.h"

namespace mlir::jtg {

Check extractCheck(CodeBuilder &b, Operation *op) {
  Value zero = b.i32(0);
  if (auto assertion = dyn_cast<AssertOp>(op)) {
    SmallVector<Value, 2> reported(assertion.getReported());
    reported.resize(2, zero);
    return {b.negate(assertion.getCondition()), assertion.getKind(),
            assertion.getDetailAttr(), reported[0], reported[1]};
  }
  cast<CheckedOpInterface>(op).setUnchecked(true);
  if (auto access = dyn_cast<AccessOpInterface>(op)) {
    Value length = b.createOrFold<LengthOp>(access.getMemory());
    std::string name = nameOfArray(access.getMemory());
    // A negative index is a huge one when unsigned.
    return {b.compare(access.getIndex(), Predicate::uge, length),
            FaultKind::Bounds, name.empty() ? nullptr : b.getStringAttr(name),
            access.getIndex(), length};
  }
  Value divisor = op->getOperand(1);
  return {b.compare(divisor, Predicate::eq, b.zero(divisor.getType())),
          FaultKind::Divisor, nullptr, zero, zero};
}

void exitOnFailedChecks(
    Operation *root,
    function_ref<void(CodeBuilder &, const Check &)> onFailure) {
  root->walk([&](Operation *op) {
    if (!mayFault(op))
      return;
    CodeBuilder b(op);
    Check check = extractCheck(b, op);
    b.when(check.fails, [&] {
      onFailure(b, check);
      ExitOp::create(b);
    });
    if (isa<AssertOp>(op))
      op->erase();
  });
}

} // namespace mlir::jtg
