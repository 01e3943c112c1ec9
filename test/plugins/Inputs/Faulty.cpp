// Plug-ins that go wrong, each in its own way. FAULT names the one to add.

#include "dialects/jtg/Dialect.h"
#include "jtg/Extension.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

#include <csignal>

namespace {

namespace arith = mlir::arith;
using mlir::PatternRewriter;
using mlir::jtg::KernelOp;
using mlir::jtg::RemOp;

/// Wrong for a negative dividend.
mlir::LogicalResult wrong(RemOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::RemUIOp>(op, op.getLhs(), op.getRhs());
  return mlir::success();
}

mlir::LogicalResult invalid(RemOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::AddFOp>(op, op.getLhs(), op.getRhs());
  return mlir::success();
}

mlir::LogicalResult endless(RemOp op, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(op, [&] { op.setUnchecked(!op.getUnchecked()); });
  return mlir::success();
}

mlir::LogicalResult renaming(KernelOp op, PatternRewriter &rewriter) {
  if (op.getSymName() == "other")
    return mlir::failure();
  rewriter.modifyOpInPlace(op, [&] { op.setSymName("other"); });
  return mlir::success();
}

struct Crash : mlir::PassWrapper<Crash, mlir::OperationPass<KernelOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Crash)
  llvm::StringRef getArgument() const override { return "crash"; }
  void runOnOperation() override { std::raise(SIGSEGV); }
};

template <typename Op>
jtg::PeepholeRule rule(mlir::LogicalResult (*rewrite)(Op, PatternRewriter &)) {
  return {[=](mlir::RewritePatternSet &rules) { rules.add(rewrite); }};
}

std::vector<jtg::Finding> meddle(mlir::Operation &kernel) {
  kernel.walk([](mlir::jtg::StoreOp store) { store.erase(); });
  return {};
}

} // namespace

JTG_PLUGIN(registry) {
  const std::map<std::string, jtg::Extension::Role> roles{
      {"wrong", rule(wrong)},
      {"invalid", rule(invalid)},
      {"endless", rule(endless)},
      {"renaming", rule(renaming)},
      {"read-only", rule(wrong)},
      {"crashing", jtg::OptimizerPass{[](mlir::OpPassManager &passes) {
         passes.addPass(std::make_unique<Crash>());
       }}},
      {"throwing",
       jtg::Validator{[](mlir::Operation &) -> std::vector<jtg::Finding> {
         throw std::runtime_error("no luck");
       }}},
      {"meddling", jtg::Validator{meddle}},
      {"forbidding", jtg::Validator{[](mlir::Operation &) {
         return std::vector<jtg::Finding>{{jtg::LogLevel::Error,
                                           "faulty.no-kernels",
                                           "kernels are forbidden"}};
       }}}};
  std::string fault = std::getenv("FAULT");
  jtg::Extension extension = jtg::makeExtension(fault, roles.at(fault));
  if (fault == "read-only")
    extension.permission = jtg::Permission::ReadOnly;
  registry.add(extension);
}
