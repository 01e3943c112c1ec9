#include "tools/flags/CompilerFlags.h"

#include "runtime/support/Text.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace jtg {
namespace {

/// The commands that have a flag.
enum class Audience : std::uint8_t { AllCommands, Compile, CompilerOnly };

struct Flag {
  Audience audience;
  /// With the short name first, if it has both.
  std::string_view names;
  /// What the help calls its value.
  const char *form;
  const char *help;
  /// What separates the items of a list, which may also repeat the flag.
  char delimiter = '\0';
};

/// Calls `visit` with each flag, and with its member of `options`.
template <typename Options, typename Visit>
void forEachFlag(Options &options, const Visit &visit) {
  using enum Audience;
  visit({Compile, "-o,--output", "OUT", "The file to write"}, options.output);
  visit({Compile, "--emit", "FORMAT",
         "Write mlir or one module format instead of a bundle"},
        options.emit);
  visit({Compile, "--plugin", "LIB",
         "Load validators, passes and rules from a shared library"},
        options.plugins);
  visit({AllCommands, "-O", "LEVEL", "-O0 turns the optimizer off"},
        options.optimization);
  visit({AllCommands, "--class-path", "PATH",
         "Where to find the classes that the input uses", ':'},
        options.classPath);
  visit({AllCommands, "--modules", "F,F",
         "The formats that the bundle holds (default opencl-c,ptx,spir-v,cpu)",
         ','},
        options.modules);
  visit(
      {AllCommands, "--cuda-arch", "ARCH",
       "The oldest NVIDIA GPU (default: sm_60 in a bundle's PTX, else sm_75)"},
      options.cudaArch);
  visit({AllCommands, "--line-info", "",
         "Put source lines in PTX, for a profiler"},
        options.lineInfo);
  visit({AllCommands, "--dump", "DIR",
         "Write the IR after each pass and the modules here"},
        options.dumpFolder);
  visit({AllCommands, "--validation", "MODE",
         "What becomes of findings other than refusals"},
        options.validation);
  visit({AllCommands, "--validation-diagnostics", "LEVEL",
         "How much is shown of the findings that are not errors"},
        options.verbosity);
  visit({AllCommands, "--validation-report", "FILE",
         "Write the findings as properties"},
        options.validationReport);
  visit({CompilerOnly, "--exercise", "",
         "Fail if a plug-in does, and ignore its findings"},
        options.exercisePlugins);
}

/// The values of a flag, in the order of the enumerators.
std::vector<std::string> choicesOf(Validation) {
  return {"off", "warn", "diagnostic", "strictSafety", "strictOptimizer"};
}
std::vector<std::string> choicesOf(Verbosity) {
  return {"quiet", "summary", "detailed"};
}

template <typename Value>
void declare(CLI::App &command, const Flag &flag, Value &value) {
  std::string names(flag.names);
  CLI::Option *option = nullptr;
  if constexpr (std::is_same_v<Value, bool>) {
    option = command.add_flag(names, value, flag.help);
  } else if constexpr (std::is_enum_v<Value>) {
    auto choose = [&value](const std::string &name) {
      std::vector<std::string> choices = choicesOf(value);
      value = static_cast<Value>(std::ranges::find(choices, name) -
                                 choices.begin());
    };
    option = command.add_option_function<std::string>(names, choose, flag.help)
                 ->check(CLI::IsMember(choicesOf(value)));
  } else {
    option = command.add_option(names, value, flag.help);
  }
  option->type_name(flag.form);
  if constexpr (std::is_same_v<Value, std::vector<std::string>>)
    option->delimiter(flag.delimiter)->allow_extra_args(false);
  else
    option->take_last();
  if constexpr (std::is_same_v<Value, int>)
    option->check(CLI::Range(0, 1));
}

template <typename Value>
void spell(const Flag &flag, const Value &value,
           std::vector<std::string> &words) {
  std::string_view name = flag.names.substr(flag.names.find(',') + 1);
  if constexpr (std::is_same_v<Value, bool>) {
    if (value)
      words.emplace_back(name);
  } else if constexpr (std::is_same_v<Value, int>) {
    words.push_back(concat(name, value));
  } else if constexpr (std::is_enum_v<Value>) {
    spell(flag, choicesOf(value)[static_cast<std::size_t>(value)], words);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    if (!value.empty())
      words.push_back(concat(name, "=", value));
  } else {
    for (const std::string &item : value)
      spell(flag, item, words);
  }
}

void addFlagsFor(Audience audience, CLI::App &command,
                 CompileOptions &options) {
  forEachFlag(options, [&](const Flag &flag, auto &value) {
    if (flag.audience == audience)
      declare(command, flag, value);
  });
}

} // namespace

void addCompilerFlags(CLI::App &command, CompileOptions &options) {
  addFlagsFor(Audience::AllCommands, command, options);
}

void addCompileCommandFlags(CLI::App &command, CompileOptions &options) {
  command.add_option("INPUT", options.inputs,
                     ".java, .class, .jar, .mlir, .jtgb or a class folder");
  addFlagsFor(Audience::Compile, command, options);
}

std::vector<std::string> spellCompilerFlags(const CompileOptions &options) {
  std::vector<std::string> words;
  forEachFlag(options, [&](const Flag &flag, const auto &value) {
    spell(flag, value, words);
  });
  for (const std::string &input : options.inputs)
    // Such a name would be read as a flag, or by javac as a file of flags.
    words.push_back(input.starts_with('-') || input.starts_with('@')
                        ? "./" + input
                        : input);
  return words;
}

std::optional<CompileOptions>
parseCompilerFlags(std::span<const char *const> words) {
  CLI::App command("The compiler behind 'jtg compile'", "jtg-compile");
  CompileOptions options;
  addCompileCommandFlags(command, options);
  addCompilerFlags(command, options);
  addFlagsFor(Audience::CompilerOnly, command, options);
  try {
    command.parse(static_cast<int>(words.size()), words.data());
    return options;
  } catch (const CLI::CallForHelp &) {
    std::cerr << command.help();
  } catch (const CLI::ParseError &error) {
    std::cerr << "jtg: error: " << error.what() << "\n";
  }
  return std::nullopt;
}

} // namespace jtg
