// Receipts, and the journal and log that they go to.

#ifndef JTG_RUNTIME_CORE_JOURNAL_H
#define JTG_RUNTIME_CORE_JOURNAL_H

#include "jtg/Error.h"

#include <chrono>
#include <cstdio>
#include <filesystem>

namespace jtg::detail {

enum class Status : std::uint8_t { Succeeded, Skipped, Unsupported, Failed };

struct Receipt {
  Stage stage = Stage::Discover;
  Status status = Status::Succeeded;
  std::chrono::system_clock::time_point start;
  std::chrono::nanoseconds duration{};
  std::vector<std::string> blockers;
  std::vector<std::string> diagnostics;
  Fields fields;

  /// Marks the receipt as failed or unsupported, and adds the error's fields.
  void fail(const Error &error);
};

class Journal {
public:
  /// An empty path means `JTG_JOURNAL`, or else no file.
  explicit Journal(std::filesystem::path path);

  bool isOn() const { return file || log; }
  void write(Receipt receipt) const;

  /// Names the device in later receipts and errors.
  void setDevice(std::string backendName, std::string deviceLabel);

  /// Runs `work` as one stage of `kernel`, which may be null. `describe` adds
  /// to the receipt of a stage that succeeded; it runs only if the journal is
  /// on. An `Error` gains its phase and context.
  template <typename Work, typename Describe>
  void run(Stage stage, const KernelInfo *kernel, const Work &work,
           const Describe &describe) const {
    auto start = isOn() ? Clock::now() : Clock::time_point();
    try {
      work();
    } catch (const Error &error) {
      throw recordFailure(stage, kernel, start, error);
    }
    if (isOn()) {
      Receipt receipt = makeReceipt(stage, kernel, start);
      describe(receipt);
      write(std::move(receipt));
    }
  }

private:
  using Clock = std::chrono::steady_clock;

  static Receipt makeReceipt(Stage stage, const KernelInfo *kernel,
                             Clock::time_point start);
  Error recordFailure(Stage stage, const KernelInfo *kernel,
                      Clock::time_point start, const Error &error) const;

  std::filesystem::path path;
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> file{nullptr, std::fclose};
  std::FILE *log = nullptr;
  std::string backend;
  std::string device;
};

/// An environment variable's value, or nothing.
std::string environment(const char *name);

/// Writes one file of a dump folder; does nothing if `folder` is empty.
void dump(const std::filesystem::path &folder, const std::string &name,
          std::string_view content);

/// The text of a `.properties` file.
std::string asProperties(const Fields &fields);

} // namespace jtg::detail

#endif // JTG_RUNTIME_CORE_JOURNAL_H
