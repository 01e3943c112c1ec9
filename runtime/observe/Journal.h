// Times the stages of one context, and hands their receipts to the hooks, the
// listeners, the log sinks and the journal's file, in that order.

#ifndef JTG_RUNTIME_OBSERVE_JOURNAL_H
#define JTG_RUNTIME_OBSERVE_JOURNAL_H

#include "jtg/Options.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Override.h"

#include <set>

namespace jtg::detail {

/// Marks the receipt as failed or unsupported, and adds the error's fields.
void markFailed(Receipt &receipt, const Error &error);

/// For the stages after `failed`, up to and with `last`.
std::vector<Receipt> skippedAfter(Stage failed, Stage last);

/// An exception that is no `Error`, as from a function of the caller's.
ErrorDetails hostException(const std::exception &error);

/// Its context's lock guards it.
class Journal {
public:
  /// In a diagnostic run, a failure is followed by the receipts of the stages
  /// that it skips.
  Journal(const ContextOptions &options, bool diagnostic);

  const Registry &extensions() const { return registry; }
  /// Names the device in later receipts and errors.
  void setDevice(const DeviceInfo &info);
  bool hasDevice() const { return !device.empty(); }

  /// Whether anyone would see a receipt of this stage.
  bool isOn(Stage stage) const {
    return (heardStages >> static_cast<unsigned>(stage) & 1) != 0 ||
           kernelAsks(&KernelInfo::journaled);
  }
  bool isDumping() const {
    return !dumpFolder.empty() || kernelAsks(&KernelInfo::dumped);
  }

  /// Runs `work` as one stage of `kernel`, which may be null. `describe` adds
  /// to the receipt of a stage that succeeded; it runs only if the journal is
  /// on. An `Error` gains its phase and context.
  template <typename Work, typename Describe>
  void run(Stage stage, const KernelInfo *kernel, const Work &work,
           const Describe &describe) const {
    Override within(running, kernel);
    bool on = isOn(stage);
    auto start = on ? begin() : Clock::time_point();
    try {
      work();
    } catch (const std::exception &) {
      rethrowRecorded(stage, kernel, start);
    }
    if (on) {
      Receipt receipt = makeReceipt(stage, kernel, start);
      describe(receipt);
      write(std::move(receipt));
    }
  }

  /// The same for work that leaves a receipt only if it fails.
  template <typename Work>
  auto guard(Stage stage, const Work &work) const {
    auto start = isOn(stage) ? begin() : Clock::time_point();
    try {
      return work();
    } catch (const std::exception &) {
      rethrowRecorded(stage, nullptr, start);
    }
  }

  /// Adds to the receipt of the stage that is running, however it ends.
  void note(Fields fields, std::vector<std::string> diagnostics = {}) const;
  /// An extension's failure that stops nothing. Without a file to keep it, the
  /// first about each subject goes to standard error.
  void warn(const std::string &subject, const std::string &line) const;
  /// Writes one file of the dump folder, if there is one.
  void dump(const std::string &name, std::string_view content) const;
  /// The same for `NAME.properties`, which keeps the fields of earlier calls.
  void dumpProperties(const std::string &name, const Fields &fields) const;

private:
  using Clock = std::chrono::steady_clock;

  bool kernelAsks(bool KernelInfo::*wish) const {
    return running && running->*wish;
  }
  bool isOnAtAll() const {
    return heardStages != 0 || kernelAsks(&KernelInfo::journaled);
  }
  std::filesystem::path folderForDumps() const;
  void openFile();
  void append(const Receipt &receipt) const;
  void write(Receipt receipt) const;
  Clock::time_point begin() const;
  Receipt makeReceipt(Stage stage, const KernelInfo *kernel,
                      Clock::time_point start) const;
  [[noreturn]] void rethrowRecorded(Stage stage, const KernelInfo *kernel,
                                    Clock::time_point start) const;
  void runHooks(Receipt &receipt) const;
  /// Gives false if `call` throws, and records that in the receipt.
  bool isolate(const Extension &observer, Receipt &receipt,
               const std::function<void()> &call) const;

  std::filesystem::path path;
  std::optional<platform::AppendedFile> file;
  Registry registry;
  std::filesystem::path dumpFolder;
  bool diagnostic;
  unsigned heardStages = 0;
  unsigned contextNumber;
  std::string backend;
  std::string device;

  /// Whose stage it is, if any kernel's.
  mutable const KernelInfo *running = nullptr;
  /// For the kernels that ask for a journal where there is no `file`.
  mutable std::unique_ptr<platform::AppendedFile> usualFile;
  mutable Receipt noted;
  mutable std::vector<std::string> artifacts;
  mutable std::map<std::string, Fields> properties;
  mutable std::set<std::string> warnedOf;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_OBSERVE_JOURNAL_H
