#include "lib/driver/Compiler.h"

#include "dialects/utils/ValueFlow.h"
#include "jtg/Bundle.h"
#include "jtg/Error.h"
#include "lib/driver/Describe.h"
#include "lib/driver/DescribeHidden.h"
#include "lib/driver/Features.h"
#include "lib/driver/Formats.h"
#include "lib/driver/Inputs.h"
#include "lib/driver/Messages.h"
#include "lib/driver/Modules.h"
#include "lib/driver/Plugins.h"
#include "lib/driver/Reproducer.h"
#include "lib/import/Import.h"
#include "passes/Passes.h"
#include "runtime/bundle/Validate.h"
#include "runtime/support/Files.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::jtg {

static std::string unknownFormat(StringRef name, StringRef alsoKnown) {
  auto names = llvm::map_range(
      allFormats(), [](const Format &format) { return format.name; });
  return ("unknown format '" + name + "'; expected " + alsoKnown +
          llvm::join(names, ", "))
      .str();
}

std::string findUsageError(const CompileOptions &options) {
  if (!options.emit.empty() && options.emit != "mlir" &&
      !findFormat(options.emit))
    return unknownFormat(options.emit, "mlir, ");
  for (const std::string &name : options.modules)
    if (!findFormat(name))
      return unknownFormat(name, "");
  if (!options.emit.empty() && !options.modules.empty())
    return "--modules chooses what a bundle holds, but --emit writes no bundle";
  for (const std::string &input : options.inputs)
    if (llvm::sys::fs::equivalent(input, options.output) ||
        llvm::sys::fs::equivalent(input, options.validationReport))
      return "the output would overwrite the input '" + input + "'";
  return "";
}

static gpu::GPUModuleOp deviceFormOf(ModuleOp module) {
  auto found = module.getOps<gpu::GPUModuleOp>();
  return found.empty() ? nullptr : *found.begin();
}

static void buildInferAccessPipeline(OpPassManager &pm) {
  pm.addNestedPass<KernelOp>(createExpandImagesPass());
  pm.addNestedPass<KernelOp>(createInferAccessPass());
}

static DialectRegistry allDialects() {
  DialectRegistry registry;
  registerKernelDialects(registry);
  registerTargetDialects(registry);
  return registry;
}

namespace {

class Compilation {
public:
  Compilation(const CompileOptions &options, raw_ostream &stream)
      : ownContext(allDialects(), MLIRContext::Threading::DISABLED),
        options(options), messages(context, stream, options), plugins(options) {
  }

  LogicalResult ofFiles() {
    auto read = [&] { return readInputs(context, options); };
    bool done =
        succeeded(translate(read)) && succeeded(write(options.output, output));
    if (!options.validationReport.empty() &&
        failed(write(options.validationReport, messages.asProperties())))
      return failure();
    return success(done);
  }

  CompiledClass
  inMemory(function_ref<OwningOpRef<ModuleOp>(MLIRContext *, CompiledClass &)>
               import) {
    CompiledClass result;
    auto read = [&]() -> FailureOr<Inputs> {
      Inputs inputs;
      inputs.modules.push_back(import(context, result));
      if (!inputs.modules.back())
        return failure();
      return inputs;
    };
    if (succeeded(translate(read)))
      result.bundle = std::move(output);
    result.findings = messages.getFindings();
    return result;
  }

private:
  /// Sets `output`.
  LogicalResult translate(function_ref<FailureOr<Inputs>()> read) {
    if (!options.dumpFolder.empty())
      if (auto problem = llvm::sys::fs::create_directories(options.dumpFolder))
        return error() << "cannot create '" << options.dumpFolder
                       << "': " << problem.message();
    if (failed(plugins.load(context)))
      return failure();
    FailureOr<Inputs> inputs = read();
    if (failed(inputs))
      return failure();

    const Format *format = findFormat(options.emit);
    bool alone = options.inputs.size() == 1;
    if (!options.emit.empty() && !inputs->compiled.empty()) {
      if (format && alone && inputs->compiled.size() == 1)
        return extractModule(inputs->compiled.front(), *format);
      return error() << "--emit can only take a module out of one bundle of "
                        "one kernel; compile the source instead";
    }
    if (format && alone && !inputs->modules.empty() &&
        deviceFormOf(*inputs->modules.front()))
      return writeModule(*inputs->modules.front(), *format);

    if (inputs->modules.size() == 1 &&
        (*inputs->modules.front())->hasAttr(launchesAttribute)) {
      fused = fuseLaunches(*inputs->modules.front());
      if (!fused)
        return failure();
    }

    OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(context));
    bool accepted = true;
    for (OwningOpRef<ModuleOp> &input : inputs->modules)
      accepted &= succeeded(verifyAndStructure(*input)) &&
                  succeeded(mergeModules(*input, *module));
    plugins.validate(*module);
    if (!accepted || messages.hasErrors())
      return failure();
    // A JVM compiles the kernels that need it later.
    if (module->getOps<KernelOp>().empty() && inputs->compiled.empty() &&
        !options.inputs.empty())
      return error() << "found no kernel; mark a static void method with "
                        "@jtg.api.annotations.GPU";
    if (options.emit == "mlir")
      return writeMlir(*module);

    SmallVector<OwningOpRef<ModuleOp>> unoptimized;
    if (plugins.proposeAnything() && options.optimize())
      unoptimized = splitByKernel(*module);
    if (options.optimize() && !format && !fused)
      for (KernelOp kernel : module->getOps<KernelOp>())
        fusibleForms[kernel.getSymName()] = fusibleFormOf(kernel);
    if (failed(optimize(*module)))
      return failure();
    if (!format)
      return writeBundle(*module, std::move(inputs->compiled), unoptimized);
    return success(succeeded(runStep("lower", buildLowerPipeline, *module)) &&
                   succeeded(writeModule(*module, *format)));
  }

  InFlightDiagnostic error() { return emitError(UnknownLoc::get(context)); }

  LogicalResult runStep(StringRef name,
                        function_ref<void(OpPassManager &)> build,
                        ModuleOp module) {
    PassManager pm(context);
    build(pm);
    // The earlier steps fail when they refuse a kernel; these, only by a fault
    // of ours.
    if (name == "optimize" || name == "lower")
      keepReproducer(pm, options.dumpFolder);
    if (!options.dumpFolder.empty())
      pm.enableIRPrintingToFileTree(
          nullptr, [](Pass *, Operation *) { return true; },
          /*printModuleScope=*/false, /*printAfterOnlyOnChange=*/false,
          /*printAfterOnlyOnFailure=*/false,
          llvm::formatv("{0}/{1,0+2}-{2}", options.dumpFolder, ++steps, name)
              .str());
    // A dump is for finding the pass at fault; otherwise once is enough.
    pm.enableVerifier(!options.dumpFolder.empty());
    return success(succeeded(pm.run(module)) && succeeded(verify(module)));
  }

  LogicalResult verifyAndStructure(ModuleOp input) {
    if (failed(runStep("verify-input", buildVerifyInputPipeline, input)) ||
        failed(runStep("structure", buildStructurePipeline, input)))
      return failure();
    inferDimensions(input);
    return runStep("verify", buildVerifyPipeline, input);
  }

  LogicalResult optimizeForTargets(ModuleOp module) {
    SmallVector<const Format *> formats = bundledFormats();
    if (const Format *only = findFormat(options.emit))
      formats = {only};
    SmallVector<std::string> targets;
    for (const Format *format : formats)
      if (StringRef name = format->targetFor(options).name;
          !llvm::is_contained(targets, name))
        targets.emplace_back(name);
    llvm::sort(targets);
    auto build = [&](OpPassManager &pm) { buildOptimizePipeline(pm, targets); };
    if (failed(runStep("optimize", build, module)))
      return failure();
    dropDemandingEntries(module);
    dropEntriesNewerThan(options.cudaArch, module);
    return success();
  }

  LogicalResult optimize(ModuleOp module) {
    // Fusing has proved more than that there is no race.
    if ((!fused && failed(runStep("races", buildRacesPipeline, module))) ||
        failed(options.optimize()
                   ? optimizeForTargets(module)
                   : runStep("optimize", buildInferAccessPipeline, module)))
      return failure();
    std::string report;
    for (const std::string &line : messages.getAdvice())
      report += line + "\n";
    return success(succeeded(dump("optimizer-report.txt", report)) &&
                   !messages.hasErrors());
  }

  /// `module` is in the device form.
  FailureOr<::jtg::Module> emit(ModuleOp module, const Format &format) {
    if (!format.takesRawCode && contains<RawOp>(module))
      return ::jtg::Module{.format = format.format,
                           .unsupportedReason =
                               "the kernel calls raw OpenCL C code"};
    const Target &target = format.targetFor(options);
    OwningOpRef<ModuleOp> copy = module.clone();
    dropOtherTargets(deviceFormOf(*copy), target);
    PassManager pm(context);
    pm.enableVerifier(!options.dumpFolder.empty());
    pm.addPass(
        createExpandHalvesPass({.widens = format.isPtx() || format.isForCpu,
                                .narrows = format.isPtx()}));
    pm.addPass(createExpandShufflesPass({.native = format.hasShuffles}));
    pm.addPass(format.isForCpu ? createExpandTexturesPass()
                               : createExpandFloatAtomicsPass(
                                     {.native = format.addsFloats}));
    pm.addPass(createKeepHelpersPass({.calls = format.hasCalls}));
    if (!format.printsRecords)
      pm.addPass(createExpandFaultRecordsPass());
    if (failed(pm.run(*copy)))
      return failure();
    ::jtg::Module emitted = format.emit(deviceFormOf(*copy), options);
    emitted.format = format.format;
    emitted.target = target.name;
    return emitted;
  }

  LogicalResult writeCode(const ::jtg::Module &module, const Format &format) {
    if (!module.unsupportedReason.empty())
      return error() << "cannot emit " << format.name << ": "
                     << module.unsupportedReason;
    output = llvm::toStringRef(module.code);
    return success();
  }

  LogicalResult writeModule(ModuleOp module, const Format &format) {
    FailureOr<::jtg::Module> emitted = emit(module, format);
    return failed(emitted) ? failure() : writeCode(*emitted, format);
  }

  LogicalResult extractModule(const ::jtg::KernelInfo &kernel,
                              const Format &format) {
    for (const ::jtg::Module &module : kernel.modules)
      if (auto name = module.fields.find("emit");
          name != module.fields.end() && name->second == format.name)
        return writeCode(module, format);
    return error() << "the bundle holds no " << format.name
                   << " module; compile the source instead";
  }

  LogicalResult writeMlir(ModuleOp module) {
    module->setAttr(versionAttribute,
                    Builder(context).getI32IntegerAttr(dialectVersion));
    llvm::raw_string_ostream stream(output);
    // With its locations, the text still faults at the Java line.
    module->print(stream, OpPrintingFlags().enableDebugInfo());
    return success();
  }

  SmallVector<const Format *> bundledFormats() const {
    SmallVector<const Format *> chosen;
    for (const Format &format : allFormats())
      if (options.modules.empty()
              ? format.bundledByDefault
              : llvm::is_contained(options.modules, format.name))
        chosen.push_back(&format);
    return chosen;
  }

  LogicalResult compileKernel(ModuleOp module, ::jtg::KernelInfo &info) {
    KernelOp first = *module.getOps<KernelOp>().begin();
    info.analysis["optimization"] =
        options.optimize() && !first.getUnoptimized() ? "on" : "off";
    if (failed(runStep("lower", buildLowerPipeline, module)))
      return failure();
    describeLowering(module, info);
    for (const Format *format : bundledFormats())
      if (failed(addModule(module, *format, info)))
        return failure();
    return success();
  }

  LogicalResult addModule(ModuleOp module, const Format &format,
                          ::jtg::KernelInfo &info) {
    FailureOr<::jtg::Module> emitted = emit(module, format);
    if (failed(emitted))
      return failure();
    // A format asked for by name is needed; the usual ones may be left out.
    if (!emitted->unsupportedReason.empty() && !options.modules.empty())
      return writeCode(*emitted, format);
    emitted->fields["emit"] = format.name;
    const ::jtg::Module &added = info.modules.emplace_back(std::move(*emitted));
    if (added.code.empty())
      return success();
    if (failed(dump(Twine(steps) + "-" + info.entries.back().symbol + "." +
                        format.extension,
                    llvm::toStringRef(added.code))))
      return failure();
    const Format *standIn =
        format.standIn ? findFormat(format.standIn(added, options)) : nullptr;
    return standIn && !llvm::is_contained(options.modules, standIn->name)
               ? addModule(module, *standIn, info)
               : success();
  }

  static void checkVariant(const ::jtg::KernelInfo &kernel,
                           ArrayRef<::jtg::KernelInfo> earlier, Location loc) {
    for (const ::jtg::KernelInfo &other : earlier)
      if (std::optional conflict = ::jtg::findVariantConflict(other, kernel))
        return refuse(loc, conflict->blocker, conflict->summary,
                      conflict->help);
  }

  /// `module` holds the kernel as it was before it was optimized.
  void addProposal(OwningOpRef<ModuleOp> &module, ::jtg::KernelInfo &original) {
    if ((*module->getOps<KernelOp>().begin()).getUnoptimized())
      return;
    std::vector<std::string> authors =
        plugins.propose(module, [&](ModuleOp rewritten) {
          return verifyAndStructure(rewritten);
        });
    ::jtg::KernelInfo proposal;
    auto build = [&]() -> LogicalResult {
      if (failed(runStep("races", buildRacesPipeline, *module)) ||
          failed(optimizeForTargets(*module)))
        return failure();
      proposal = describeKernel(*module);
      if (!::jtg::canStandIn(proposal, original))
        return error() << "it changes the kernel's name, group shape or "
                          "parameters, or writes another array";
      return compileKernel(*module, proposal);
    };
    if (authors.empty() ||
        failed(plugins.attempt(module->getLoc(), llvm::join(authors, ", "),
                               build)))
      return;
    proposal.proposedBy = authors;
    proposal.tests = original.tests;
    original.proposal.push_back(std::move(proposal));
    emitRemark(module->getLoc()) << "a rewrite by " << llvm::join(authors, ", ")
                                 << " waits for 'jtg promote' [proposed]";
  }

  LogicalResult
  writeBundle(ModuleOp module, std::vector<::jtg::KernelInfo> kernels,
              MutableArrayRef<OwningOpRef<ModuleOp>> unoptimized) {
    SmallVector<OwningOpRef<ModuleOp>> parts = splitByKernel(module);
    size_t compiled = kernels.size();
    for (OwningOpRef<ModuleOp> &part : parts) {
      ::jtg::KernelInfo &kernel = kernels.emplace_back(describeKernel(*part));
      kernel.fusibleForm = fusibleForms.lookup(kernel.qualifiedName);
      if (fused)
        kernel.fusion = describeFusion(*fused);
    }
    llvm::StringSet<> names;
    for (const ::jtg::KernelInfo &kernel : kernels)
      if (!names.insert(kernel.qualifiedName).second)
        return error() << "two inputs define the kernel '"
                       << kernel.qualifiedName << "' [duplicate-kernel]";
    for (auto [i, kernel] : llvm::enumerate(kernels))
      checkVariant(kernel, ArrayRef(kernels).take_front(i),
                   i < compiled ? module.getLoc()
                                : parts[i - compiled]->getLoc());
    if (messages.hasErrors())
      return failure();
    for (auto [part, kernel] :
         llvm::zip(parts, llvm::drop_begin(kernels, compiled)))
      if (failed(compileKernel(*part, kernel)))
        return failure();
    for (auto [source, kernel] :
         llvm::zip(unoptimized, llvm::drop_begin(kernels, compiled)))
      addProposal(source, kernel);
    if (messages.hasErrors())
      return failure();

    auto formats = llvm::map_to_vector(
        bundledFormats(), [](const Format *format) { return format->name; });
    ::jtg::Manifest manifest{
        .compiler = JTG_VERSION,
        .kernels = std::move(kernels),
        .lowerFields = {{"optimization", options.optimize() ? "on" : "off"},
                        {"formats", llvm::join(formats, ",")}},
        .lowerDiagnostics = messages.getAdvice()};
    try {
      ::jtg::Bundle checked(std::move(manifest));
      output = llvm::toStringRef(::jtg::encodeBundle(checked.manifest()));
      return success();
    } catch (const ::jtg::Error &problem) {
      return error() << problem.details().summary;
    }
  }

  LogicalResult write(StringRef file, StringRef bytes) {
    if (file == "-")
      llvm::outs() << bytes;
    else if (std::error_code problem =
                 ::jtg::detail::replaceFile(file.str(), bytes))
      return error() << "cannot write '" << file << "': " << problem.message();
    return success();
  }

  LogicalResult dump(const Twine &name, StringRef bytes) {
    return options.dumpFolder.empty()
               ? success()
               : write((options.dumpFolder + "/" + name).str(), bytes);
  }

  MLIRContext ownContext;
  MLIRContext *context = &ownContext;
  const CompileOptions &options;
  Messages messages;
  Plugins plugins;
  /// By the kernels' names.
  llvm::StringMap<std::string> fusibleForms;
  std::optional<FusedLaunches> fused;
  unsigned steps = 0;
  std::string output;
};

} // namespace

LogicalResult compile(const CompileOptions &options, raw_ostream &messages) {
  return Compilation(options, messages).ofFiles();
}

CompiledClass compileClass(const CompileOptions &options, StringRef className,
                           ::jtg::classfile::ClassProvider provider) {
  return Compilation(options, llvm::nulls())
      .inMemory([&](MLIRContext *context, CompiledClass &result) {
        return importKernels(context, className, std::move(provider),
                             result.used);
      });
}

CompiledClass compileForGraph(const CompileOptions &options,
                              const ObjectGraph &graph,
                              ::jtg::classfile::ClassProvider provider) {
  return Compilation(options, llvm::nulls())
      .inMemory([&](MLIRContext *context, CompiledClass &result) {
        return importKernel(context, graph, std::move(provider), result.answer);
      });
}

void warmUp() { kernelApi(); }

} // namespace mlir::jtg
