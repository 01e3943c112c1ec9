// What the JVM recorded for the suite, as oracle/Oracle.java wrote it.

#ifndef JTG_TEST_CONFORMANCE_SUITE_H
#define JTG_TEST_CONFORMANCE_SUITE_H

#include "jtg/Argument.h"

#include <map>

namespace jtg::conformance {

/// For vectors, structs and aliases, a long with the bits of each scalar.
struct Array {
  ScalarType type = ScalarType::Int;
  /// These repeat if they are fewer than `length` elements.
  std::span<const std::byte> bytes;
  std::size_t length = 0;

  const std::byte *at(std::size_t i) const {
    return &bytes[i * sizeOf(type) % bytes.size()];
  }
};

/// The memory that one or more arguments lie in.
struct Memory {
  /// In elements, past an address that is aligned for any access.
  std::size_t misalignment = 0;
  Array before;
  Array after;
  /// Whether `after` has only a digest of each block of elements.
  bool digested = false;
};

struct ArgumentRecord {
  /// A value is an array of one.
  std::optional<Array> scalar;
  /// Negative for a local array.
  int memory = -1;
  std::size_t first = 0;
  std::size_t length = 0;
  /// Of an image or a sampler, as the launch has it.
  std::string text;
};

struct FaultOnJvm {
  std::string kind;
  /// The failing line first, then its callers.
  std::vector<std::uint32_t> lines;
  std::array<std::int32_t, 3> workItem{};
  std::int32_t index = 0;
  std::int32_t length = 0;

  bool operator==(const FaultOnJvm &) const = default;
};

/// All zeros asks for the same bits, or any NaN for a NaN.
struct Tolerance {
  double ulps = 0;
  double relative = 0;
  double absolute = 0;
};

struct LaunchRecord {
  std::string text;
  Grid grid;
  /// Each is an entry point that must run, or alternatives joined by '|'.
  std::vector<std::string> entries;
  Tolerance tolerance;
  bool subnormals = false;
  std::vector<Memory> memories;
  std::vector<ArgumentRecord> arguments;
  /// A device may report any one of them.
  std::vector<FaultOnJvm> faults;
  Array printed;
};

/// How much of a kernel is tested; see `Oracle.Extent`.
enum class Extent : std::uint8_t { BothLevels, Optimized, Schedules };

struct KernelRecord {
  std::string group;
  std::string className;
  std::string method;
  Extent extent = Extent::BothLevels;
  std::vector<LaunchRecord> launches;
};

/// At each point, the true value is `nearest` plus `offset` of its ulps, and a
/// device must give `expected`.
struct FunctionRecord {
  /// What selects the function in its kernel.
  int number = 0;
  std::string name;
  double bound = 0;
  std::vector<double> x, y, nearest, offset, expected;
};

class Suite {
public:
  explicit Suite(const std::filesystem::path &folder);
  Suite(const Suite &) = delete;

  Bundle bundle(const std::string &className, bool optimized) const;

  std::vector<KernelRecord> kernels;
  /// By the kernel of Accuracy.java that has them.
  std::map<std::string, std::vector<FunctionRecord>> functions;

private:
  std::filesystem::path folder;
  /// Every `Array` points into this.
  std::vector<char> data;
};

} // namespace jtg::conformance

#endif // JTG_TEST_CONFORMANCE_SUITE_H
