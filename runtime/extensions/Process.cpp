// The process's registry, and what the environment adds to it.

#include "jtg/Options.h"
#include "runtime/extensions/BuiltIns.h"
#include "runtime/platform/CLibrary.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <mutex>
#include <set>
#include <sstream>

namespace fs = std::filesystem;

namespace jtg {
namespace {

/// The files that `JTG_PLUGIN_PATH` names, and the libraries of its folders.
std::vector<fs::path> pluginsOnPath() {
  std::vector<fs::path> plugins;
  std::istringstream entries(platform::environment("JTG_PLUGIN_PATH"));
  for (std::string entry;
       std::getline(entries, entry, platform::pathSeparator);) {
    // As `$JTG_PLUGIN_PATH:/more` leaves. To a shell it would mean ".".
    if (entry.empty())
      continue;
    fs::path path = platform::pathOf(entry);
    if (path.is_relative())
      throw Error({.kind = ErrorKind::Extension,
                   .blocker = "plugin-path-relative",
                   .summary = concat("JTG_PLUGIN_PATH holds '", entry,
                                     "', which depends on the working folder"),
                   .help = "use an absolute path"});
    std::error_code notAFolder;
    std::set<fs::path> files;
    for (const fs::path &file : fs::directory_iterator(path, notAFolder))
      if (file.extension() == platform::libraryExtension)
        files.insert(file);
    if (notAFolder)
      files.insert(path);
    plugins.insert(plugins.end(), files.begin(), files.end());
  }
  return plugins;
}

/// The registry, locked. While a plug-in on the path is refused, every use
/// throws: to run without it would be a silent fallback.
class ProcessRegistry {
public:
  ProcessRegistry() : lock(state().mutex), registry(state().registry) {
    if (registry)
      return;
    registry.emplace();
    try {
      detail::addBackendProviders(*registry);
      detail::addFeedbackParsers(*registry);
      detail::addHostMemoryProviders(*registry);
      for (const fs::path &plugin : pluginsOnPath())
        registry->load(plugin);
    } catch (...) {
      registry.reset();
      throw;
    }
  }

  Registry &get() const { return *registry; }

private:
  struct State {
    /// Recursive, because a plug-in that starts may list the devices.
    std::recursive_mutex mutex;
    std::optional<Registry> registry;
  };

  static State &state() {
    // Never destroyed: a static object may hold a context until the very end.
    static State &only = *new State;
    return only;
  }

  std::scoped_lock<std::recursive_mutex> lock;
  std::optional<Registry> &registry;
};

Extension sinkTo(std::string id, std::FILE *stream) {
  return detail::builtIn(
      std::move(id), LogSink{[stream](LogLevel, std::string_view line) {
        std::fputs(concat("jtg: ", line, "\n").c_str(), stream);
      }});
}

} // namespace

void registerExtension(Extension extension) {
  ProcessRegistry().get().add(std::move(extension));
}

bool unregisterExtension(std::string_view id) {
  // The extension's destructors run once the lock is free.
  Registry before = ProcessRegistry().get();
  return ProcessRegistry().get().remove(id);
}

void loadPlugin(const fs::path &plugin) {
  ProcessRegistry().get().load(plugin);
}

Registry extensionsOf(const ContextOptions &options) {
  Registry registry =
      options.useProcessExtensions ? ProcessRegistry().get() : Registry();
  for (const Extension &extension : options.extensions)
    registry.add(extension);
  std::string log = platform::environment("JTG_LOG");
  if (log == "stdout")
    registry.add(sinkTo("jtg.stdout", stdout));
  else if (!log.empty() && log != "0" && log != "off")
    registry.add(sinkTo("jtg.stderr", stderr));
  return registry;
}

} // namespace jtg
