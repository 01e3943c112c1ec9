// What the compiler is asked to do. tools/flags gives each option its flag.

#ifndef JTG_PROTOCOL_COMPILEOPTIONS_H
#define JTG_PROTOCOL_COMPILEOPTIONS_H

#include <cstdint>
#include <string>
#include <vector>

namespace jtg {

/// What becomes of findings other than refusals; see docs/validation.md.
enum class Validation : std::uint8_t {
  Off,
  Warn,
  Diagnostic,
  StrictSafety,
  StrictOptimizer
};
enum class Verbosity : std::uint8_t { Quiet, Summary, Detailed };

struct CompileOptions {
  /// `.java`, `.class`, `.jar`, `.mlir` or `.jtgb` files, and class folders.
  std::vector<std::string> inputs;
  std::vector<std::string> classPath;
  /// A file, or `-` for the standard output.
  std::string output;
  /// `mlir` or a format's name; empty for a bundle.
  std::string emit;
  /// The formats that a bundle holds; empty for the usual ones.
  std::vector<std::string> modules;
  /// 0 keeps every check, in one entry point.
  int optimization = 1;
  /// Empty for the usual ones.
  std::string cudaArch;
  bool lineInfo = false;
  Validation validation = Validation::Warn;
  Verbosity verbosity = Verbosity::Summary;
  /// A properties file to list every finding in; empty for none.
  std::string validationReport;
  /// Where to write the IR after each pass; empty for nowhere.
  std::string dumpFolder;
  /// Shared libraries with validators, passes and rules.
  std::vector<std::string> plugins;
  /// Whether a plug-in that fails is an error, and what a validator finds is
  /// not.
  bool exercisePlugins = false;
  /// The jtg.jar that `.java` files are compiled against.
  std::string javaLibrary;

  bool optimize() const { return optimization > 0; }
};

} // namespace jtg

#endif // JTG_PROTOCOL_COMPILEOPTIONS_H
