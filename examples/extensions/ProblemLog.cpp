// A log sink: it appends warnings and errors to the file that $PROBLEM_LOG
// names, and leaves out the rest.

#include "jtg/Extension.h"

#include <cstdlib>
#include <fstream>
#include <mutex>

static void append(jtg::LogLevel level, std::string_view line) {
  const char *file = std::getenv("PROBLEM_LOG");
  if (!file || level == jtg::LogLevel::Info)
    return;
  // Contexts on several threads may call at once.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  // The runtime records what a sink throws, and goes on.
  if (!(std::ofstream(file, std::ios::app)
        << nameOf(level) << ": " << line << '\n'
        << std::flush))
    throw std::runtime_error(std::string("cannot write ") + file);
}

JTG_PLUGIN(registry) {
  registry.add(jtg::makeExtension("example.problem-log", jtg::LogSink{append}));
}
