// The subcommands of `jtg`. docs/command-line.md is the manual.

#ifndef JTG_TOOLS_JTG_COMMANDS_H
#define JTG_TOOLS_JTG_COMMANDS_H

#include "jtg/MethodTests.h"
#include "protocol/CompileOptions.h"
#include "tools/jtg/files/Values.h"

namespace jtg::cli {

/// How a device is chosen.
struct ChoiceOptions {
  std::string backend;
  std::string device;
  std::vector<std::string> prefer;
  std::vector<std::string> exclude;
  std::vector<std::string> requirements;
  std::vector<std::string> hints;
  bool rankByScore = false;
  std::string profile;
  bool useEvidence = false;
  std::string tokens;
  std::vector<std::string> plugins;
};

struct RunOptions {
  std::string input;
  CompileOptions compile;
  std::string kernel;
  ChoiceOptions choice;
  std::string journal;
  std::optional<std::string> global;
  std::optional<std::string> local;
  std::vector<std::string> arguments;
  std::vector<std::string> saves;
  bool diagnose = false;
  std::uint64_t memoryBudget = 0;
  std::vector<std::string> otherDevices;
};

struct TestingOptions {
  std::vector<std::string> tags;
  bool allDevices = false;
  std::string junit;
  bool record = false;
  std::string acceptedBy;
};

struct DevicesOptions {
  bool json = false;
  bool explain = false;
  bool providers = false;
};

struct ExtensionsOptions {
  std::vector<std::string> plugins;
  bool json = false;
  bool exercise = false;
};

struct JournalOptions {
  std::string file;
  std::string trace;
  bool json = false;
};

/// Loads the plug-ins too.
ContextOptions contextOptionsOf(const RunOptions &options);

/// Fixtures are beside the input, in it, or on the class path.
TestOptions testOptionsOf(const RunOptions &options);

/// Runs a program and waits for it. `role` names it in a failure.
int runProgram(const std::vector<std::string> &words, std::string_view role,
               std::string_view help);
void compile(const CompileOptions &options);
/// Becomes the compiler, in the form that Java talks to.
[[noreturn]] void serveCompiler();
/// Reads a bundle, or compiles source into one.
Bundle bundleOf(const std::string &input, CompileOptions options);
void run(const RunOptions &options);
void bench(const RunOptions &options, std::size_t samples);
void tune(const RunOptions &options);
void test(const RunOptions &options, const TestingOptions &testing);
struct ChosenTest {
  const KernelInfo *kernel;
  const MethodTest *test;
};
/// Writes what the JVM gives as the tests' expected outputs.
void record(const RunOptions &options, const std::vector<ChosenTest> &tests);
void promote(const RunOptions &options, const TestingOptions &testing);
void printDevices(const RunOptions &options, const DevicesOptions &view);
void printExtensions(const ExtensionsOptions &options);
void summarizeJournal(const JournalOptions &options);
void inspect(const Bundle &bundle);

/// `saxpy(float a, global float[] x)`.
std::string signatureOf(const KernelInfo &kernel);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_COMMANDS_H
