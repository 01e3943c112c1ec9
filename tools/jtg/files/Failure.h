// How a command ends when it cannot do its work.

#ifndef JTG_TOOLS_JTG_FILES_FAILURE_H
#define JTG_TOOLS_JTG_FILES_FAILURE_H

#include "runtime/values/Values.h"

#include <functional>

namespace jtg::cli {

enum class Exit : std::uint8_t { Done, Refused, Usage, LaunchFailed, NoDevice };

/// Ends the command. An empty message means that it has been printed already.
struct Failure : std::runtime_error {
  Failure(Exit status, const std::string &message)
      : std::runtime_error(message), status(status) {}
  Exit status;
};

/// Runs `work`, and says what its failure is about.
template <typename Work>
auto about(const std::string &subject, const Work &work) {
  try {
    return work();
  } catch (const Failure &failure) {
    throw Failure(failure.status, concat(subject, ": ", failure.what()));
  } catch (const values::BadValue &problem) {
    throw Failure(Exit::Usage, concat(subject, ": ", problem.what()));
  }
}

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_FAILURE_H
