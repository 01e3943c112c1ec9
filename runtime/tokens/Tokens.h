// The folder of activation tokens, and the gate that reads it. A token has a
// folder of its own, with the evidence that it was issued on.

#ifndef JTG_RUNTIME_TOKENS_TOKENS_H
#define JTG_RUNTIME_TOKENS_TOKENS_H

#include "jtg/Options.h"

namespace jtg::detail {

/// The files of evidence, without `.properties`.
constexpr std::array<const char *, 3> evidenceFiles{
    "runtime-equivalence", "runtime-optimizer-family-equivalence-payload",
    "runtime-production-mutation-safety"};

/// Which form of a kernel runs, and why.
struct Activation {
  const KernelInfo *kernel;
  /// `no-proposal`, `promoted`, or what keeps the proposal from running.
  std::string status;
  std::string diagnostic;
  /// The token's folder, if it is promoted.
  std::filesystem::path folder;
};

class Tokens {
public:
  Tokens(const ContextOptions &options, DeviceInfo device);

  /// Never throws: whatever is wrong, the original runs.
  Activation activate(const KernelInfo &original) const;

  /// What a token is bound to.
  std::vector<std::pair<std::string, std::string>>
  bindingOf(const KernelInfo &original) const;
  /// Gives the folder. Both throw an `Options` error if it cannot be written.
  std::filesystem::path
  writeEvidence(const KernelInfo &original,
                const std::array<Fields, evidenceFiles.size()> &evidence) const;
  void issue(const KernelInfo &original, std::string_view acceptedBy) const;

private:
  std::filesystem::path folderFor(const KernelInfo &original) const;

  std::filesystem::path root;
  DeviceInfo device;
  Profile profile;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_TOKENS_TOKENS_H
