#include "dialects/utils/Builder.h"
#include "passes/Passes.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDSHUFFLESPASS
#include "passes/Passes.h.inc"

static constexpr int32_t subgroupSize = 32;

namespace {

class ShuffleExpansion {
public:
  explicit ShuffleExpansion(gpu::GPUFuncOp function)
      : function(function), top(&function.getBody().front().front()) {
    rank = top.i32(0);
    groupSize = top.i32(1);
    for (gpu::Dimension axis :
         {gpu::Dimension::z, gpu::Dimension::y, gpu::Dimension::x}) {
      Value size = ask<gpu::BlockDimOp>(axis);
      rank = top.addExact(top.mulExact(rank, size), ask<gpu::ThreadIdOp>(axis));
      groupSize = top.mulExact(groupSize, size);
    }
  }

  void expand(ShuffleOp op, bool native) {
    CodeBuilder b(op);
    Value first = b.i32(0);
    Value members = groupSize;
    bool inSubgroup = op.getScope() == Scope::Subgroup;
    if (inSubgroup) {
      first = b.both(rank, b.i32(-subgroupSize));
      members = b.min(b.sub(groupSize, first), b.i32(subgroupSize));
    }
    Value source = b.select(b.compare(op.getSource(), Predicate::ult, members),
                            op.getSource(), b.sub(rank, first));
    op.replaceAllUsesWith(
        inSubgroup && native
            ? gpu::ShuffleOp::create(b, op.getValue(), source, members,
                                     gpu::ShuffleMode::IDX)
                  .getShuffleResult()
            : exchange(b, op.getValue(), [&] {
                return b.load(offers, b.addExact(first, source));
              }));
    op.erase();
  }

  void expand(BallotOp op) {
    CodeBuilder b(op);
    Value first = b.both(rank, b.i32(-subgroupSize));
    Value members = b.min(b.sub(groupSize, first), b.i32(subgroupSize));
    Value own = arith::ShLIOp::create(
        b, arith::ExtUIOp::create(b, b.getI32Type(), op.getCondition()),
        b.sub(rank, first));
    op.replaceAllUsesWith(exchange(b, own, [&] {
      auto loop = scf::ForOp::create(b, b.i32(0), members, b.i32(1), b.i32(0));
      OpBuilder::InsertionGuard outside(b);
      b.setInsertionPointToEnd(loop.getBody());
      Value theirs = b.load(offers, b.addExact(first, loop.getInductionVar()));
      scf::YieldOp::create(b, b.either(loop.getRegionIterArg(0), theirs));
      return loop.getResult(0);
    }));
    op.erase();
  }

private:
  template <typename Query>
  Value ask(gpu::Dimension axis) {
    return arith::IndexCastOp::create(top, top.getI32Type(),
                                      Query::create(top, axis));
  }

  /// `take` reads what all have offered.
  Value exchange(CodeBuilder &b, Value value, function_ref<Value()> take) {
    if (!offers) {
      auto shape = function.getKnownBlockSize();
      auto start = OpBuilder::atBlockBegin(&function.getBody().front());
      offers = AllocOp::create(start, NameLoc::get(b.getStringAttr("offers")),
                               PointerType::get(b.getI32Type(), Space::Local),
                               shape ? llvm::product_of(*shape)
                                     : maxShuffleGroupSize);
    }
    b.store(value, offers, rank);
    gpu::BarrierOp::create(b);
    Value taken = take();
    // Nobody may offer again before everybody has taken.
    gpu::BarrierOp::create(b);
    return taken;
  }

  gpu::GPUFuncOp function;
  CodeBuilder top;
  Value rank;
  Value groupSize;
  Value offers;
};

struct ExpandShuffles : impl::ExpandShufflesPassBase<ExpandShuffles> {
  using Base::Base;

  void runOnOperation() override {
    getOperation()->walk([&](gpu::GPUFuncOp function) {
      std::optional<ShuffleExpansion> expansion;
      function.walk([&](Operation *op) {
        if (!isa<ShuffleOp>(op) && (native || !isa<BallotOp>(op)))
          return;
        if (!expansion)
          expansion.emplace(function);
        if (auto shuffle = dyn_cast<ShuffleOp>(op))
          expansion->expand(shuffle, native);
        else
          expansion->expand(cast<BallotOp>(op));
      });
    });
  }
};

} // namespace
} // namespace mlir::jtg
