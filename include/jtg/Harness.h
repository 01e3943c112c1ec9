// Tries extensions without a GPU or a driver. See docs/extensions.md.
//
//   jtg::harness::Report report = jtg::harness::exercise(myPolicy());
//   assert(report.failures.empty());
//   assert(report.selection.winner()->device.name == "Synthetic iGPU");

#ifndef JTG_HARNESS_H
#define JTG_HARNESS_H

#include "jtg/Runtime.h"

namespace jtg::harness {

/// A CPU, an iGPU without `fp64` that flushes subnormals, and a dGPU.
JTG_API std::vector<DeviceInfo> sampleDevices();
/// As ptxas and AMD's compiler write them, and one that no parser knows.
JTG_API std::vector<std::string> sampleLogs();
/// `scale(float by, global float[] data)`, whose module is its MLIR.
JTG_API KernelInfo sampleKernel();

struct Scenario {
  std::vector<DeviceInfo> devices = sampleDevices();
  /// The driver's compiler gives the first; a parser is shown them all.
  std::vector<std::string> logs = sampleLogs();
  KernelInfo kernel = sampleKernel();
  WorkloadHints hints;
};

/// A back end with the scenario's devices. Their memory is the host's, they
/// take a module of any format, and their launches do nothing.
JTG_API Extension makeBackend(std::string id, const Scenario &scenario = {});

struct Report {
  /// How often the extension was called, and what it threw or got wrong.
  std::size_t calls = 0;
  std::vector<std::string> failures;
  /// Among the scenario's devices, by score.
  Selection selection;
  /// Of a run that succeeds, and then of one that fails.
  std::vector<Receipt> receipts;
  /// What a parser made of the logs.
  std::vector<CompilerFeedback> feedback;
};

/// Puts an extension of any kind, and no other, through the real selection and
/// stages, whatever back ends it is for. A provider's memory must also give
/// back what was put in. Throws if the registry refuses the extension.
JTG_API Report exercise(Extension extension, const Scenario &scenario = {});

} // namespace jtg::harness

#endif // JTG_HARNESS_H
