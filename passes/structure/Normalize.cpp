#include "dialects/jtg/NativeOps.h"
#include "dialects/utils/Builder.h"
#include "passes/Passes.h"
#include "passes/structure/LoopPatterns.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_NORMALIZEPASS
#define GEN_PASS_DEF_APPLYOPTIONSPASS
#include "passes/Passes.h.inc"

static void replace(Operation *op, Value with) {
  op->getResult(0).replaceAllUsesWith(with);
  op->erase();
}

static void maskShiftCount(Operation *shift) {
  CodeBuilder b(shift);
  Value count = shift->getOperand(1);
  Type type = count.getType();
  Value mask = b.integer(type.getIntOrFloatBitWidth() - 1, type);
  shift->setOperand(1, b.both(count, mask));
}

static void checkDivisor(Operation *division) {
  CodeBuilder b(division);
  Value divisor = division->getOperand(1);
  AssertOp::create(b,
                   b.compare(divisor, Predicate::ne, b.zero(divisor.getType())),
                   FaultKind::Divisor, StringAttr());
}

/// Each of these is a promise that the compiler has not checked.
static void dropPromises(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp,
            arith::TruncIOp>([](auto wrapping) {
        wrapping.setOverflowFlags(arith::IntegerOverflowFlags::none);
      })
      .Case<arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [](auto inexact) { inexact.setIsExact(false); });
  if (auto kernel = dyn_cast<KernelOp>(op))
    for (unsigned position = 0; position < kernel.getNumArguments(); ++position)
      for (StringRef promise :
           {parameter::readOnly, parameter::writeOnly, parameter::noAlias,
            parameter::overwritten, parameter::slot})
        kernel.removeArgAttr(position, promise);
}

static void normalize(Operation *op) {
  CodeBuilder b(op);
  // Upstream would fold these with the C library of the machine that compiles.
  if (const NativeOp *native = findNativeOp(op); native && !native->isExact())
    return replace(op, MathOp::create(b, op->getResult(0).getType(),
                                      native->function, op->getOperands()));
  TypeSwitch<Operation *>(op)
      .Case([&](ub::PoisonOp poison) { replace(op, b.zero(poison.getType())); })
      .Case([&](arith::FPToSIOp cast) {
        replace(op, SaturateOp::create(b, cast.getType(), cast.getIn()));
      })
      .Case([&](arith::DivSIOp division) {
        replace(op, DivOp::create(b, division.getLhs(), division.getRhs()));
      })
      .Case([&](arith::RemSIOp division) {
        replace(op, RemOp::create(b, division.getLhs(), division.getRhs()));
      })
      .Case<arith::DivUIOp, arith::RemUIOp>(checkDivisor)
      .Case<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(maskShiftCount)
      .Case([&](scf::ForOp loop) {
        // Any other step might be negative, or carry the counter past its end.
        if (getConstantIntValue(loop.getStep()) != 1)
          convertToWhile(loop);
      });
}

namespace {

struct Normalize : impl::NormalizePassBase<Normalize> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      dropPromises(op);
      normalize(op);
    });
  }
};

struct ApplyOptions : impl::ApplyOptionsPassBase<ApplyOptions> {
  void runOnOperation() override {
    KernelOp kernel = getOperation();
    if (kernel.getUnchecked())
      kernel.walk([](CheckedOpInterface op) { op.setUnchecked(true); });
    if (!kernel.getFastMath())
      return;
    // Sums and products get no flag: fusing them is up to `mad-fma`.
    using enum arith::FastMathFlags;
    kernel.walk([](Operation *op) {
      TypeSwitch<Operation *>(op)
          .Case<arith::DivFOp, math::SqrtOp>(
              [](auto approximate) { approximate.setFastmath(afn | arcp); })
          .Case([](math::FmaOp fused) { fused.setFastmath(contract); });
    });
  }
};

} // namespace
} // namespace mlir::jtg
