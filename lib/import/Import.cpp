// Finds the methods to import, declares them, and reports what was refused.

#include "lib/import/Import.h"

#include "dialects/jtg/Source.h"
#include "lib/Embedded.h"
#include "lib/import/translate/Kernels.h"
#include "lib/import/translate/Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <set>

namespace mlir::jtg::importer {
namespace {

class Importer {
public:
  Importer(MLIRContext *context, const classfile::ClassPath &classPath)
      : module(ModuleOp::create(UnknownLoc::get(context))),
        builder(OpBuilder::atBlockEnd(module->getBody())),
        session(classPath, *module) {
    context->loadDialect<JTGDialect, arith::ArithDialect, math::MathDialect,
                         cf::ControlFlowDialect, func::FuncDialect>();
  }

  /// Imports the methods of a class that `wanted` picks, with `import`.
  void importClass(StringRef name, function_ref<bool(const Method &)> wanted,
                   void (Importer::*import)(const Method &)) {
    Found<Class> type = session.program.findClass(name);
    if (!type)
      return session.complaints.push_back({module->getLoc(), type.why()});
    for (const Method &method : type->file->methods)
      if (wanted(method))
        (this->*import)(method);
  }

  void importKernel(const Method &method) {
    if (KernelOp kernel = declareKernel(session, builder, method))
      translate(session, method, kernel);
  }

  const Method *kernelLike(const Method &method, const Twine &className) {
    Found<Class> type = session.program.findClass(className.str());
    const Method *other =
        type ? type->file->findMethod(method.name, method.descriptor) : nullptr;
    return other && isKernel(*other) ? other : nullptr;
  }

  /// Scala repeats an object's kernel as a static method of another class,
  /// which lacks the names of the parameters.
  void importKernelOnce(const Method &method) {
    StringRef name = method.owner->name;
    if (soleInstanceOf(*method.owner) && name.consume_back("$") &&
        kernelLike(method, name))
      return;
    const Method *original = kernelLike(method, name + "$");
    size_t before = session.complaints.size();
    importKernel(original && soleInstanceOf(*original->owner) ? *original
                                                              : method);
    for (Complaint &complaint : llvm::drop_begin(session.complaints, before))
      if (complaint.refusal.needsJvm)
        complaint.refusal.remedy +=
            "; or call the kernel from Java, which compiles it for the objects "
            "that it is given";
  }

  void importOrDefer(const Method &method) {
    size_t before = session.complaints.size();
    KernelOp kernel = declareKernel(session, builder, method);
    if (kernel)
      translate(session, method, kernel);
    auto own = llvm::drop_begin(session.complaints, before);
    auto reason = llvm::find_if(
        own, [](const Complaint &each) { return each.refusal.needsJvm; });
    if (reason == own.end() && (method.is(Method::Static) || !kernel))
      return;
    emitRemark(reason == own.end() ? locate(method) : reason->loc)
        << "'" << method.spell()
        << "' uses live objects, so it is compiled when it is first called "
           "[compiled-late]";
    session.complaints.erase(own.begin(), own.end());
    if (kernel)
      kernel.erase();
  }

  /// Gives null if there are requests.
  OwningOpRef<ModuleOp> importGraph(const ObjectGraph &graph,
                                    GraphAnswer &answer) {
    session.graph = &graph;
    auto isWanted = [&](const Method &method) {
      return method.name == graph.method &&
             method.descriptor == graph.descriptor;
    };
    importClass(graph.owner, isWanted, &Importer::importKernel);
    answer = std::move(session.answer);
    return answer.requests.empty() ? finish() : nullptr;
  }

  void importFunction(const Method &method) {
    const auto &[parameters, result] = method.signature;
    auto isNumber = [](StringRef type) {
      return type.size() == 1 && type != "V";
    };
    if (parameters.empty() || !llvm::all_of(parameters, isNumber) ||
        !isNumber(result))
      return complain(method, {"kernel-signature",
                               "library method '" + method.name.str() +
                                   "' must take and return primitives",
                               "make it private if it is only a helper"});
    auto typeOf = [&](StringRef type) {
      return storedType(builder.getContext(), type.front());
    };
    auto types = llvm::map_to_vector(parameters, typeOf);
    std::string name;
    llvm::raw_string_ostream(name) << method.name << '_' << types[0];
    auto function =
        func::FuncOp::create(builder, locate(method), name,
                             builder.getFunctionType(types, typeOf(result)));
    function.addEntryBlock();
    translate(session, method, function);
    function.walk([](CheckedOpInterface op) { op.setUnchecked(true); });
  }

  std::vector<UsedClass> listUsed() const { return session.program.listUsed(); }

  OwningOpRef<ModuleOp> finish() {
    report(session.warnings, warn);
    report(session.complaints, refuse);
    if (!session.complaints.empty() || failed(verify(*module)))
      return nullptr;
    // Every path had a block to itself, and most of those only branch on.
    RewritePatternSet patterns(builder.getContext());
    cf::BranchOp::getCanonicalizationPatterns(patterns, builder.getContext());
    cf::CondBranchOp::getCanonicalizationPatterns(patterns,
                                                  builder.getContext());
    cf::SwitchOp::getCanonicalizationPatterns(patterns, builder.getContext());
    (void)applyPatternsGreedily(
        *module, std::move(patterns),
        GreedyRewriteConfig()
            .enableFolding(false)
            .setUseTopDownTraversal()
            .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal));
    session.tables.eraseUnused();
    return std::move(module);
  }

private:
  Location locate(const Method &method) {
    return locationOf(builder.getContext(), method);
  }

  void complain(const Method &method, Refusal refusal) {
    session.complaints.push_back({locate(method), std::move(refusal)});
  }

  /// A helper's mistake is reported once, however often it was inlined.
  static void report(ArrayRef<Complaint> complaints, decltype(refuse) &emit) {
    std::set<std::tuple<StringRef, unsigned, StringRef>> seen;
    for (const auto &[loc, refusal] : complaints) {
      SmallVector<Frame> frames = framesOf(loc);
      Frame frame = frames.empty() ? Frame() : frames.front();
      if (seen.emplace(frame.file, frame.line, refusal.message).second)
        emit(loc, refusal.rule, refusal.message, refusal.remedy);
    }
  }

  OwningOpRef<ModuleOp> module;
  OpBuilder builder;
  Session session;
};

bool reported(MLIRContext *context, llvm::Error error) {
  if (!error)
    return false;
  emitError(UnknownLoc::get(context), toString(std::move(error)));
  return true;
}

/// The kernel API comes before them.
bool addAll(MLIRContext *context, classfile::ClassPath &classes,
            ArrayRef<std::string> paths) {
  classes.append(kernelApi());
  return llvm::none_of(paths, [&](const std::string &path) {
    return reported(context, classes.add(path));
  });
}

} // namespace
} // namespace mlir::jtg::importer

using namespace mlir;
using namespace mlir::jtg::importer;

const classfile::ClassPath &mlir::jtg::kernelApi() {
  static const classfile::ClassPath api = [] {
    classfile::ClassPath classes;
    llvm::cantFail(classes.addJar({::jtg::embedded::kernelApi(), "jtg.jar"}));
    return classes;
  }();
  return api;
}

OwningOpRef<ModuleOp>
mlir::jtg::importKernels(MLIRContext *context, ArrayRef<std::string> inputs,
                         ArrayRef<std::string> classPath) {
  classfile::ClassPath classes;
  std::set<std::string> owners;
  for (const std::string &input : inputs) {
    auto select = [&](const ClassFile &file) {
      if (llvm::any_of(file.methods, isKernel))
        owners.emplace(file.name);
    };
    if (reported(context, classes.addAndVisit(input, select)))
      return nullptr;
  }
  if (!addAll(context, classes, classPath))
    return nullptr;
  if (owners.empty()) {
    refuse(UnknownLoc::get(context), "no-kernel", "the input has no kernel",
           "mark a static void method with @jtg.api.annotations.GPU");
    return nullptr;
  }
  Importer importer(context, classes);
  for (const std::string &owner : owners)
    importer.importClass(owner, isKernel, &Importer::importKernelOnce);
  return importer.finish();
}

OwningOpRef<ModuleOp>
mlir::jtg::importKernels(MLIRContext *context, StringRef className,
                         classfile::ClassProvider provider,
                         std::vector<UsedClass> &used) {
  classfile::ClassPath classes = kernelApi();
  classes.addProvider(std::move(provider));
  Importer importer(context, classes);
  importer.importClass(className, isKernel, &Importer::importOrDefer);
  used = importer.listUsed();
  return importer.finish();
}

OwningOpRef<ModuleOp> mlir::jtg::importKernel(MLIRContext *context,
                                              const ObjectGraph &graph,
                                              classfile::ClassProvider provider,
                                              GraphAnswer &answer) {
  classfile::ClassPath classes = kernelApi();
  classes.addProvider(std::move(provider));
  return Importer(context, classes).importGraph(graph, answer);
}

OwningOpRef<ModuleOp>
mlir::jtg::importLibrary(MLIRContext *context, StringRef className,
                         ArrayRef<std::string> classPath) {
  classfile::ClassPath classes;
  if (!addAll(context, classes, classPath))
    return nullptr;
  auto isExported = [](const Method &method) {
    return method.is(Method::Public) && method.is(Method::Static);
  };
  std::string name = llvm::join(llvm::split(className, '.'), "/");
  Importer importer(context, classes);
  importer.importClass(name, isExported, &Importer::importFunction);
  return importer.finish();
}
