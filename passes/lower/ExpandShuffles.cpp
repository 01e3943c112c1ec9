#include "passes/Builder.h"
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
            : throughLocalMemory(b, op.getValue(), b.addExact(first, source)));
    op.erase();
  }

private:
  template <typename Query>
  Value ask(gpu::Dimension axis) {
    return arith::IndexCastOp::create(top, top.getI32Type(),
                                      Query::create(top, axis));
  }

  Value throughLocalMemory(CodeBuilder &b, Value value, Value sourceRank) {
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
    Value taken = b.load(offers, sourceRank);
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
      function.walk([&](ShuffleOp op) {
        if (!expansion)
          expansion.emplace(function);
        expansion->expand(op, native);
      });
    });
  }
};

} // namespace
} // namespace mlir::jtg
