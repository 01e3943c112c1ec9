#include "lib/driver/Inputs.h"

#include "jtg/Bundle.h"
#include "jtg/Error.h"
#include "lib/import/Import.h"
#include "runtime/support/Files.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlir::jtg {

/// Some editors start a file with this, and neither javac nor MLIR expects it.
static constexpr StringLiteral byteOrderMark = "\xEF\xBB\xBF";

static constexpr size_t maxSourceMiB = 64;
/// MLIR's parser recurses without a bound.
static constexpr int maxBrackets = 1024;

/// Whether brackets, outside strings and comments, are nested past the limit.
static bool nestsTooDeeply(StringRef text) {
  for (int depth = 0; !text.empty();) {
    if (text.consume_front("->"))
      continue;
    if (text.consume_front("//")) {
      text = text.substr(text.find_first_of("\r\n"));
    } else if (text.consume_front("\"")) {
      while (!text.empty() && !text.consume_front("\""))
        text = text.substr(text.starts_with('\\') ? 2 : 1);
    } else {
      depth += StringRef("([{<").contains(text.front());
      depth -= depth > 0 && StringRef(")]}>").contains(text.front());
      text = text.drop_front();
    }
    if (depth > maxBrackets)
      return true;
  }
  return false;
}

namespace {

class InputReader {
public:
  InputReader(MLIRContext *context, const CompileOptions &options)
      : context(context), classPath(options.classPath),
        javaLibrary(options.javaLibrary) {}

  LogicalResult add(const std::string &input) {
    fs::file_status status;
    if (std::error_code problem = fs::status(input, status))
      return cannotRead(input, problem);
    std::string extension = path::extension(input).lower();
    if (fs::is_directory(status) || extension == ".class" ||
        extension == ".jar")
      classes.push_back(input);
    else if (extension == ".java")
      sources.push_back(input);
    else if (extension == ".mlir")
      return addMlir(input);
    else if (extension == ".jtgb")
      return addBundle(input);
    else
      return error() << "'" << input
                     << "' is not a .java, .class, .jar, .mlir or .jtgb file, "
                        "nor a class folder";
    return success();
  }

  LogicalResult importJava() {
    SmallString<128> scratch;
    llvm::scope_exit cleanUp([&] {
      if (!scratch.empty())
        std::ignore = fs::remove_directories(scratch);
    });
    if (!sources.empty()) {
      if (std::error_code problem = fs::createUniqueDirectory("jtg", scratch))
        return error() << "cannot create a temporary folder: "
                       << problem.message();
      if (failed(runJavac(scratch.str().str())))
        return failure();
    }
    if (classes.empty())
      return success();
    inputs.modules.push_back(importKernels(context, classes, classPath));
    return success(static_cast<bool>(inputs.modules.back()));
  }

  Inputs inputs;

private:
  InFlightDiagnostic error() { return emitError(UnknownLoc::get(context)); }

  LogicalResult cannotRead(StringRef file, std::error_code problem) {
    return error() << "cannot read '" << file << "': " << problem.message();
  }

  LogicalResult createFolder(StringRef folder) {
    if (std::error_code problem = fs::create_directory(folder))
      return error() << "cannot create '" << folder
                     << "': " << problem.message();
    return success();
  }

  LogicalResult addBundle(const std::string &file) {
    try {
      ::jtg::Bundle bundle = ::jtg::Bundle::load(file);
      llvm::append_range(inputs.compiled, bundle.manifest().kernels);
      return success();
    } catch (const ::jtg::Error &problem) {
      return error() << problem.details().summary;
    }
  }

  FailureOr<std::string> readSource(const std::string &file) {
    auto buffer = llvm::MemoryBuffer::getFile(file, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
    if (!buffer)
      return cannotRead(file, buffer.getError());
    StringRef text = (*buffer)->getBuffer();
    if (text.size() > maxSourceMiB << 20)
      return error() << "'" << file << "' is too large: a source file may take "
                     << "at most " << maxSourceMiB << " MiB";
    if (text.contains('\0'))
      return error() << "'" << file << "' is not UTF-8 text; save it as that, "
                     << "and not as UTF-16";
    return text.str();
  }

  LogicalResult addMlir(const std::string &file) {
    FailureOr<std::string> source = readSource(file);
    if (failed(source))
      return failure();
    StringRef text = *source;
    text.consume_front(byteOrderMark);
    if (nestsTooDeeply(text))
      return error() << "'" << file << "' nests brackets more than "
                     << maxBrackets << " deep";
    // A bundle must not depend on where its source was.
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
        text, ParserConfig(context), path::filename(file));
    if (!module)
      return failure();
    auto version = (*module)->getAttrOfType<IntegerAttr>(versionAttribute);
    if (version && version.getValue().sgt(dialectVersion))
      return error() << "'" << file << "' is in a later version of the dialect "
                     << "than " << dialectVersion << "; use a newer jtg";
    inputs.modules.push_back(std::move(module));
    return success();
  }

  /// The file that javac is to read: `source`, or a copy in `folder`.
  FailureOr<std::string> withoutByteOrderMark(const std::string &source,
                                              const std::string &folder) {
    FailureOr<std::string> content = readSource(source);
    if (failed(content))
      return failure();
    StringRef text = *content;
    if (!text.consume_front(byteOrderMark))
      // javac reads a leading `-` as an option, and `@` as a file of options.
      return source.starts_with('-') || source.starts_with('@') ? "./" + source
                                                                : source;
    std::string copy = folder + "/" + path::filename(source).str();
    if (failed(createFolder(folder)))
      return failure();
    if (llvm::Error problem = llvm::writeToOutput(copy, [&](raw_ostream &out) {
          out << text;
          return llvm::Error::success();
        }))
      return error() << llvm::toString(std::move(problem));
    return copy;
  }

  LogicalResult runJavac(const std::string &scratch) {
    llvm::ErrorOr<std::string> javac = llvm::sys::findProgramByName("javac");
    if (!javac)
      return error() << "javac is not on the PATH; install a JDK, or give jtg "
                        "class files";
    std::string folder = scratch + "/classes";
    if (failed(createFolder(folder)))
      return failure();
    std::vector<std::string> words{
        *javac, "-g", "-parameters", "-encoding", "UTF-8",
        // Compiling never runs the user's code, and a short run suits these.
        "-proc:none", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-d",
        folder, "-cp", javaLibrary};
    for (const std::string &entry :
         llvm::concat<std::string>(classPath, classes))
      words.back() += ":" + entry;
    for (auto [number, source] : llvm::enumerate(sources)) {
      FailureOr<std::string> file =
          withoutByteOrderMark(source, scratch + "/" + std::to_string(number));
      if (failed(file))
        return failure();
      words.push_back(*file);
    }
    // In the C locale, javac cannot name a file after a non-ASCII class.
    setenv("LC_ALL", "C.UTF-8", /*replace=*/1);
    std::string problem;
    int status = llvm::sys::ExecuteAndWait(
        *javac, SmallVector<StringRef>(words.begin(), words.end()),
        std::nullopt, {}, 0, 0, &problem);
    if (status < 0)
      return error() << "javac stopped: " << problem;
    classes.push_back(folder);
    return success(status == 0);
  }

  MLIRContext *context;
  std::vector<std::string> classPath;
  std::string javaLibrary;
  std::vector<std::string> sources;
  std::vector<std::string> classes;
};

} // namespace

FailureOr<Inputs> readInputs(MLIRContext *context,
                             const CompileOptions &options) {
  InputReader reader(context, options);
  bool readable = true;
  for (const std::string &input : options.inputs)
    readable &= succeeded(reader.add(input));
  if (failed(reader.importJava()) || !readable)
    return failure();
  return std::move(reader.inputs);
}

} // namespace mlir::jtg
