// Finds the methods to import, declares them, and reports what was refused.

#include "lib/import/Import.h"

#include "dialects/jtg/Source.h"
#include "lib/import/Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <set>

namespace mlir::jtg::importer {
namespace {

using Elements = classfile::Annotations::mapped_type;

const Elements *findAnnotation(const classfile::Annotations &annotations,
                               StringRef name) {
  auto found = annotations.find(("jtg/api/annotations/" + name).str());
  return found == annotations.end() ? nullptr : &found->second;
}

int32_t elementOf(const Elements *annotation, StringRef name, int32_t absent) {
  return annotation && annotation->contains(name)
             ? annotation->at(name).as<int32_t>()
             : absent;
}

bool isKernel(const Method &method) {
  return findAnnotation(method.annotations, "GPU");
}

std::string kernelName(const Method &method) {
  bool overloaded =
      llvm::any_of(method.owner->methods, [&](const Method &other) {
        return &other != &method && other.name == method.name &&
               isKernel(other);
      });
  return method.spell() +
         (overloaded ? classfile::spellParameters(method.descriptor) : "");
}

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
    size_t complaints = session.complaints.size();
    if (!method.is(Method::Static) || method.signature.result != "V")
      complain(
          method,
          {"kernel-signature",
           "kernel '" + method.name.str() + "' must be 'static void'",
           "pass everything as parameters, and write results to an array"});
    SmallVector<Type> types;
    for (unsigned i = 0; i < method.signature.parameters.size(); ++i)
      types.push_back(parameterType(method, i));
    if (session.complaints.size() > complaints)
      return;

    auto kernel =
        KernelOp::create(builder, locate(method), kernelName(method), types);
    for (auto [i, type] : llvm::enumerate(method.signature.parameters)) {
      if (StringRef name = method.parameterName(i); !name.empty()) {
        StringAttr attribute = builder.getStringAttr(name);
        kernel.setArgAttr(i, parameter::name, attribute);
        kernel.getArgument(i).setLoc(NameLoc::get(attribute, kernel.getLoc()));
      }
      if (type.ends_with("C"))
        kernel.setArgAttr(i, parameter::isUnsigned, builder.getUnitAttr());
    }
    applyAnnotations(method, kernel);
    Translator::translate(session, method, kernel);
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
    Translator::translate(session, method, function);
    function.walk([](CheckedOpInterface op) { op.setUnchecked(true); });
  }

  OwningOpRef<ModuleOp> finish() {
    if (!session.complaints.empty()) {
      report();
      return nullptr;
    }
    if (failed(verify(*module)))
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

  Type parameterType(const Method &method, unsigned position) {
    StringRef type = method.signature.parameters[position];
    StringRef name = method.parameterName(position);
    std::string what =
        "parameter '" +
        (name.empty() ? "arg" + std::to_string(position) : name.str()) + "'";
    bool isArray = type.starts_with("[");
    if (type.size() > (isArray ? 2 : 1))
      complain(method,
               {"parameter-type",
                what + " must be a primitive or an array of them, but is '" +
                    classfile::spellType(type) + "'",
                "pass an object's fields one by one, and a matrix or an array "
                "of objects as one flat array"});

    const auto &annotations = method.parameterAnnotations[position];
    const Elements *global = findAnnotation(annotations, "GPUGlobal");
    bool constant = findAnnotation(annotations, "GPUConstant");
    bool local = findAnnotation(annotations, "GPULocal");
    if ((global != nullptr) + constant + local > (isArray ? 1 : 0))
      complain(
          method,
          {"address-space",
           what + (isArray ? " is in more than one address space"
                           : " has an address space, but is no array"),
           "give each array one of @GPUGlobal, @GPUConstant and @GPULocal"});

    Type element = storedType(builder.getContext(), type.back());
    if (!isArray)
      return element;
    if (constant || elementOf(global, "constant", 0))
      return ArrayType::get(element, Space::Constant);
    return ArrayType::get(element, local ? Space::Local : Space::Global);
  }

  void applyAnnotations(const Method &method, KernelOp kernel) {
    auto find = [&](StringRef name) {
      return findAnnotation(method.annotations, name);
    };
    kernel.setUnchecked(find("GPUUnchecked"));
    kernel.setAssumeUniform(find("GPUAssumeUniform"));
    kernel.setFastMath(elementOf(find("GPUOptimize"), "fastMath", 0));
    const Elements *size = find("GPUWorkGroupSize");
    if (!size)
      return;
    int32_t shape[] = {elementOf(size, "x", 1), elementOf(size, "y", 1),
                       elementOf(size, "z", 1)};
    if (*llvm::min_element(shape) < 1)
      complain(method,
               {"work-group-size",
                "the sizes in @GPUWorkGroupSize must be positive",
                "leave out the dimensions that the kernel does not use"});
    kernel.setLocalSize(ArrayRef(shape));
  }

  /// A helper's mistake is reported once, however often it was inlined.
  void report() {
    std::set<std::tuple<StringRef, unsigned, StringRef>> seen;
    for (const auto &[loc, refusal] : session.complaints) {
      SmallVector<Frame> frames = framesOf(loc);
      Frame frame = frames.empty() ? Frame() : frames.front();
      if (seen.emplace(frame.file, frame.line, refusal.message).second)
        refuse(loc, refusal.rule, refusal.message, refusal.remedy);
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

bool addAll(MLIRContext *context, classfile::ClassPath &classes,
            ArrayRef<std::string> paths) {
  return llvm::none_of(paths, [&](const std::string &path) {
    return reported(context, classes.add(path));
  });
}

} // namespace
} // namespace mlir::jtg::importer

using namespace mlir;
using namespace mlir::jtg::importer;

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
    importer.importClass(owner, isKernel, &Importer::importKernel);
  return importer.finish();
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
