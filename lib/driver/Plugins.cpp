#include "lib/driver/Plugins.h"

#include "dialects/jtg/Source.h"
#include "lib/driver/Reproducer.h"
#include "runtime/registry/Isolation.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg {

using ::jtg::Extension;
using ::jtg::detail::failureOf;

/// A rule that still fires after so many rounds is undoing itself.
constexpr int mostRounds = 16;

static bool proposes(const Extension &extension) {
  return extension.permission == ::jtg::Permission::MutationProposal &&
         isForCompiler(extension);
}

static bool areSame(ModuleOp a, ModuleOp b) {
  return OperationEquivalence::isEquivalentTo(
      a, b, OperationEquivalence::IgnoreLocations);
}

LogicalResult Plugins::load(MLIRContext *context) {
  for (const std::string &file : options.plugins) {
    try {
      registry.load(file);
    } catch (const ::jtg::Error &error) {
      return emitError(UnknownLoc::get(context))
             << ::jtg::detail::brief(error.details()) << " ["
             << error.details().blocker << "]";
    }
  }
  // A rule may make an op that its kernel had no use for.
  if (!options.plugins.empty())
    context->loadAllAvailableDialects();
  return success();
}

bool Plugins::proposeAnything() const {
  return llvm::any_of(registry.entries(), [](const auto &entry) {
    return proposes(entry->extension);
  });
}

void Plugins::report(Location loc, StringRef rule, const Twine &message) const {
  (options.exercisePlugins ? refuse : warn)(
      loc, rule, message, "repair the plug-in, or leave it out");
}

static void show(const ::jtg::Finding &finding, KernelOp kernel) {
  using enum ::jtg::LogLevel;
  Diagnostic shown(finding.at ? finding.at->getLoc() : kernel.getLoc(),
                   finding.severity == Error     ? DiagnosticSeverity::Error
                   : finding.severity == Warning ? DiagnosticSeverity::Warning
                                                 : DiagnosticSeverity::Remark);
  shown << finding.message << " (kernel=" << kernel.getSymName().str();
  for (const auto &[key, value] : finding.fields)
    shown << ", " << key << "=" << value;
  shown << ") [" << finding.rule << "]";
  kernel.getContext()->getDiagEngine().emit(std::move(shown));
}

void Plugins::validate(ModuleOp module) const {
  auto run = [&](const Extension &extension,
                 const ::jtg::Validator &validator) {
    // A copy, so that a validator cannot change what is compiled.
    OwningOpRef<ModuleOp> copy = module.clone();
    for (KernelOp kernel : copy->getOps<KernelOp>()) {
      std::vector<::jtg::Finding> findings;
      if (auto cause = failureOf(
              [&] { findings = validator.call(*kernel.getOperation()); }))
        report(kernel.getLoc(), "extension-failed",
               "the validator '" + extension.id + "' failed: " + *cause);
      if (!options.exercisePlugins)
        for (const ::jtg::Finding &finding : findings)
          show(finding, kernel);
    }
  };
  ::jtg::detail::forEach<::jtg::Validator>(registry, /*backend=*/{}, run);
}

LogicalResult Plugins::attempt(Location loc, StringRef who,
                               function_ref<LogicalResult()> work) const {
  SmallVector<std::string> causes;
  bool done = false;
  {
    ScopedDiagnosticHandler held(loc.getContext(), [&](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
        return;
      causes.push_back(diagnostic.str());
      for (Diagnostic &note : diagnostic.getNotes())
        if (StringRef(note.str()).contains("reproducer"))
          causes.back() = note.str();
    });
    if (auto thrown = failureOf([&] { done = succeeded(work()); }))
      causes.push_back(*thrown);
  }
  if (done && causes.empty())
    return success();
  report(loc, "proposal-rejected",
         "the rewrite by '" + who +
             "' is left out: " + llvm::join(causes, "; "));
  return failure();
}

LogicalResult Plugins::apply(const Extension &extension,
                             ModuleOp module) const {
  if (const auto *pass = std::get_if<::jtg::OptimizerPass>(&extension.role)) {
    PassManager pm = PassManager::on<ModuleOp>(
        module.getContext(), OpPassManager::Nesting::Implicit);
    keepReproducer(pm, options.dumpFolder);
    pass->call(pm);
    return pm.run(module);
  }
  RewritePatternSet rules(module.getContext());
  std::get<::jtg::PeepholeRule>(extension.role).call(rules);
  FrozenRewritePatternSet frozen(std::move(rules));
  // The greedy driver also folds, which would pass for the rule's own work.
  for (int round = 0; round < mostRounds; ++round) {
    OwningOpRef<ModuleOp> before = module.clone();
    walkAndApplyPatterns(module, frozen);
    if (failed(mlir::verify(module)))
      return failure();
    if (areSame(*before, module))
      return success();
  }
  return module.emitError()
         << "it still fires after " << mostRounds << " rounds";
}

std::vector<std::string>
Plugins::propose(OwningOpRef<ModuleOp> &module,
                 function_ref<LogicalResult(ModuleOp)> verify) const {
  std::vector<std::string> authors;
  for (const auto &entry : registry.entries()) {
    const Extension &extension = entry->extension;
    if (!proposes(extension))
      continue;
    OwningOpRef<ModuleOp> rewritten = module->clone();
    bool changed = false;
    auto work = [&]() -> LogicalResult {
      if (failed(apply(extension, *rewritten)))
        return failure();
      changed = !areSame(*module, *rewritten);
      if (!llvm::hasSingleElement(rewritten->getOps<KernelOp>()))
        return rewritten->emitError("it must leave one kernel");
      return changed ? verify(*rewritten) : success();
    };
    if (failed(attempt(module->getLoc(), extension.id, work))) {
      // After a crash, even to free it may not be safe.
      std::ignore = rewritten.release();
    } else if (changed) {
      module = std::move(rewritten);
      authors.push_back(extension.id + "@" + extension.version);
    }
  }
  return authors;
}

} // namespace mlir::jtg
