#include "tools/flags/CompilerFlags.h"
#include "tools/jtg/Commands.h"

#include <CLI/CLI.hpp>

#include <iostream>

using namespace jtg;
using namespace jtg::cli;

static void addCompile(CLI::App &app, CompileOptions &options) {
  CLI::App &command = *app.add_subcommand("compile", "Compile to a bundle");
  addCompileCommandFlags(command, options);
  command.get_option("INPUT")->required();
  command.get_option("--output")->required();
  addCompilerFlags(command, options);
  command.callback([&] { compile(options); });
}

static void addPluginFlag(CLI::App &command, std::vector<std::string> &files) {
  command
      .add_option("--plugin", files, "Load extensions from a shared library")
      ->type_name("LIB")
      ->allow_extra_args(false);
}

static void addChoiceFlags(CLI::App &command, RunOptions &options) {
  auto add = [&](const char *name, auto &value, const char *form,
                 const char *help) {
    return command.add_option(name, value, help)
        ->type_name(form)
        ->allow_extra_args(false);
  };
  ChoiceOptions &choice = options.choice;
  add("--kernel", options.kernel, "NAME",
      "The method or fallback group, if there are several");
  add("--backend", choice.backend, "NAME[,NAME]",
      "cpu, cuda, opencl or vulkan; several are tried in order");
  add("--device", choice.device, "FILTER",
      "A device's id or class, or part of its name or vendor");
  add("--prefer", choice.prefer, "KEY=VALUE",
      "Put first the devices of an id, vendor, label or class");
  add("--exclude", choice.exclude, "KEY=VALUE", "Leave such devices out");
  add("--require", choice.requirements, "NAME",
      "A module format, or a capability such as fp64");
  add("--hint", choice.hints, "KEY=VALUE",
      "For the scores: items, group, memory, arithmetic, format or capability");
  command.add_flag("--rank-by-score", choice.rankByScore,
                   "Let scores choose among the devices that pass");
  add("--profile", choice.profile, "NAME",
      "In production, a policy that fails stops the selection")
      ->check(CLI::IsMember({"development", "production"}));
  command.add_flag("--evidence", choice.useEvidence,
                   "Rank by score, with what 'jtg test' has found");
  add("--tokens", choice.tokens, "DIR",
      "The tokens of promoted rewrites (default JTG_TOKENS)");
  addPluginFlag(command, choice.plugins);
}

/// A command that launches a kernel.
static CLI::App &addLaunching(CLI::App &app, const char *name,
                              const char *summary, RunOptions &options) {
  CLI::App &command = *app.add_subcommand(name, summary);
  command.add_option("INPUT", options.input, "A bundle, or source to compile")
      ->required();
  auto add = [&](const char *name, auto &value, const char *form,
                 const char *help) {
    command.add_option(name, value, help)
        ->type_name(form)
        ->allow_extra_args(false);
  };
  add("--global", options.global, "X[,Y[,Z]]",
      "The work-items (default: one for each array element)");
  add("--local", options.local, "X[,Y[,Z]]", "The size of a work-group");
  add("--arg", options.arguments, "NAME=VALUE",
      "A scalar, a [list], an {object}, zeros:N, a .npy, .png or .jpg file, "
      "or a sampler");
  add("--journal", options.journal, "FILE", "Append each stage's receipt");
  addChoiceFlags(command, options);
  addCompilerFlags(command, options.compile);
  return command;
}

static void addTesting(CLI::App &app, RunOptions &options,
                       TestingOptions &testing) {
  auto add = [&](const char *name, const char *summary, auto *run) {
    CLI::App &command = *app.add_subcommand(name, summary);
    command
        .add_option("INPUT", options.input, "A bundle, or source to compile")
        ->required();
    addChoiceFlags(command, options);
    addCompilerFlags(command, options.compile);
    return command.callback([&, run] { run(options, testing); });
  };
  CLI::App &command = *add("test", "Run the kernels' method tests", cli::test);
  command
      .add_option("--tag", testing.tags,
                  "Only the tests with one of these tags")
      ->type_name("TAG")
      ->allow_extra_args(false);
  command.add_flag("--all-devices", testing.allDevices,
                   "On every device that passes, and not only the best");
  command
      .add_option("--junit", testing.junit,
                  "Also write the results as JUnit XML")
      ->type_name("FILE");
  command
      .add_flag("--record", testing.record,
                "Run them on the JVM instead, and write their expected outputs")
      ->excludes("--all-devices", "--junit");
  add("promote", "Prove the rewrites that plug-ins have proposed", cli::promote)
      ->add_option("--accept", testing.acceptedBy,
                   "Issue the tokens, in this person's name")
      ->type_name("NAME")
      ->check([](const std::string &name) {
        return name.find_first_not_of(" \t") == std::string::npos
                   ? "it needs a name"
                   : "";
      });
}

static void addDevices(CLI::App &app, RunOptions &options,
                       DevicesOptions &view) {
  CLI::App &command = *app.add_subcommand(
      "devices", "List the devices, best first, or explain the choice of one");
  command.add_option("INPUT", options.input,
                     "A bundle or source, whose kernel the choice is for");
  command.add_flag("--json", view.json, "Print JSON");
  command.add_flag("--explain", view.explain,
                   "Show each candidate, its score, and why it lost");
  command.add_flag("--providers", view.providers,
                   "List the back ends instead, and open no driver");
  addChoiceFlags(command, options);
  addCompilerFlags(command, options.compile);
  command.callback([&] {
    for (const char *name :
         {"INPUT", "--kernel", "--device", "--prefer", "--exclude", "--require",
          "--hint", "--rank-by-score", "--profile", "--evidence"})
      view.explain |= command.count(name) > 0;
    printDevices(options, view);
  });
}

static void addExtensions(CLI::App &app, ExtensionsOptions &options) {
  CLI::App &command = *app.add_subcommand(
      "extensions", "List the extensions, and fail if one may not run");
  addPluginFlag(command, options.plugins);
  command.add_flag("--exercise", options.exercise,
                   "Also try each plug-in's extensions in the harness");
  command.add_flag("--json", options.json, "Print JSON");
  command.callback([&] { printExtensions(options); });
}

static void addJournal(CLI::App &app, JournalOptions &options) {
  CLI::App &command =
      *app.add_subcommand("journal", "Summarize a journal, stage by stage");
  command.add_option("FILE", options.file, "A journal")->required();
  command
      .add_option("--trace", options.trace,
                  "Also write a trace for Perfetto or Chrome")
      ->type_name("OUT");
  command.add_flag("--json", options.json, "Print JSON");
  command.callback([&] { summarizeJournal(options); });
}

static Exit exitOf(ErrorKind kind) {
  switch (kind) {
  case ErrorKind::Bundle:
  case ErrorKind::Extension:
    return Exit::Refused;
  case ErrorKind::Options:
  case ErrorKind::Invocation:
    return Exit::Usage;
  case ErrorKind::Backend:
  case ErrorKind::Device:
  case ErrorKind::Variant:
    return Exit::NoDevice;
  default:
    return Exit::LaunchFailed;
  }
}

static int fail(Exit status, std::string_view message) {
  if (!message.empty())
    std::cerr << "jtg: error: " << message << "\n";
  return static_cast<int>(status);
}

static void parseAndRun(int argc, char **argv) {
  CLI::App app("Compiles Java methods to GPU kernels, and runs them", "jtg");
  app.set_version_flag("--version", "jtg " JTG_VERSION);
  app.require_subcommand(0, 1);
  // Only jtg.jar passes this, so the help leaves it out.
  app.add_flag_callback("--serve", serveCompiler)->group("");

  CompileOptions compileOptions;
  addCompile(app, compileOptions);
  RunOptions runOptions;
  CLI::App &runCommand = addLaunching(app, "run", "Run a kernel", runOptions);
  runCommand.callback([&] { run(runOptions); });
  runCommand.add_flag("--diagnose", runOptions.diagnose,
                      "Show how every stage went, also after a failure");
  runCommand
      .add_option("--memory-budget", runOptions.memoryBudget,
                  "The most device memory to take, such as 512MiB")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
      ->type_name("SIZE");
  runCommand
      .add_option("--other-device", runOptions.otherDevices,
                  "A further device that shares the launch, such as cuda:1")
      ->type_name("ID")
      ->allow_extra_args(false);
  runCommand
      .add_option("--save", runOptions.saves,
                  "Write an array or image as .npy, or an image as .png")
      ->type_name("NAME=FILE")
      ->allow_extra_args(false);
  int samples = 11;
  addLaunching(app, "bench", "Time a kernel", runOptions)
      .callback([&] { bench(runOptions, samples); })
      ->add_option("--samples", samples, "How many runs to time (default 11)")
      ->check(CLI::Range(1, 1000000));
  addLaunching(
      app, "tune",
      "Find and remember a kernel's fastest entry point and group size",
      runOptions)
      .callback([&] { tune(runOptions); });
  TestingOptions testingOptions;
  addTesting(app, runOptions, testingOptions);
  DevicesOptions devicesOptions;
  addDevices(app, runOptions, devicesOptions);
  ExtensionsOptions extensionsOptions;
  addExtensions(app, extensionsOptions);
  JournalOptions journalOptions;
  addJournal(app, journalOptions);
  std::string bundle;
  app.add_subcommand("inspect", "Describe a bundle")
      ->callback([&] { inspect(Bundle::load(bundle)); })
      ->add_option("BUNDLE", bundle, "A .jtgb file")
      ->required();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &request) {
    app.exit(request);
    return;
  } catch (const CLI::ParseError &error) {
    throw Failure(Exit::Usage, concat(error.what(), "; see 'jtg --help'"));
  }
  if (app.get_subcommands().empty())
    throw Failure(Exit::Usage, concat("name a command\n\n", app.help()));
}

int main(int argc, char **argv) {
  try {
    parseAndRun(argc, argv);
    return std::cout.flush() ? 0
                             : fail(Exit::Refused, "cannot write the output");
  } catch (const Failure &failure) {
    return fail(failure.status, failure.what());
  } catch (const Error &error) {
    return fail(exitOf(error.kind()), error.what());
  } catch (const std::bad_alloc &) {
    return fail(Exit::LaunchFailed, "out of host memory");
  } catch (const std::exception &error) {
    return fail(Exit::Refused, error.what());
  }
}
