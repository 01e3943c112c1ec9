// What the compiler and the runtime agree on for a `cpu` module. docs/cpu.md
// describes it.

#ifndef JTG_PROTOCOL_CPUCONVENTION_H
#define JTG_PROTOCOL_CPUCONVENTION_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// A module follows the System V calling convention on every system.
#ifdef _WIN64
#define JTG_MODULE_CALL __attribute__((sysv_abi))
#else
#define JTG_MODULE_CALL
#endif

namespace jtg::backend::cpu {

/// Each includes those before it.
enum class InstructionSet : std::uint8_t { Baseline, Avx2, Avx512 };
constexpr std::array<std::string_view, 3> instructionSetNames{"baseline",
                                                              "avx2", "avx512"};

constexpr std::string_view nameOf(InstructionSet set) {
  return instructionSetNames[static_cast<std::size_t>(set)];
}

/// Follows an entry point's symbol in that of the function which does only its
/// checks.
constexpr std::string_view dryRunSuffix = ".dry";

/// Scratch memory, and each part of it, starts at a multiple of this.
constexpr std::size_t cacheLine = 64;

/// A texture is 32-bit words: these, then its texels. A texel is one word if
/// its channels are bytes, and else a word for each channel.
struct TextureHeader {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t texelWords;
  std::uint32_t channelBytes;
};

/// An array that a function only updates, atomically and in one way. Each
/// thread keeps its own totals for the first elements, which the runtime
/// merges.
struct TotalsRecord {
  enum class Kind : std::uint8_t { Add, Min, Max, And, Or, Xor, FloatAdd };
  std::uint16_t slot;
  Kind kind;
  std::uint8_t elementBytes;

  /// The bits that the update leaves any element unchanged by.
  constexpr std::uint64_t identity() const {
    std::uint64_t sign = std::uint64_t{1} << (8 * elementBytes - 1);
    return kind == Kind::Min                             ? sign - 1
           : kind == Kind::Max || kind == Kind::FloatAdd ? sign
           : kind == Kind::And                           ? 2 * sign - 1
                                                         : 0;
  }
};
constexpr std::size_t mostTotals = 8;

/// One function for one instruction set. A module is a 32-bit count of these,
/// the records, their symbols, and then code and constants that may lie at any
/// page. Offsets count from the module's start.
struct FunctionRecord {
  std::uint32_t symbol;
  std::uint32_t symbolBytes;
  std::uint32_t code;
  InstructionSet instructionSet;
  /// The most work-items that it runs at a time.
  std::uint8_t lanes;
  /// With barriers, each vector of a group has a frame; else they share one.
  std::uint8_t hasBarriers;
  std::uint8_t totalsCount;
  /// The group size along x that suits its accesses.
  std::uint32_t row;
  /// Scratch memory holds the local memory that it declares, then its frames.
  std::uint32_t localBytes;
  std::uint32_t frameBytes;
  std::uint32_t stackBytes;
  std::array<TotalsRecord, mostTotals> totals;
};

/// The one argument of a function, which runs one group.
struct Thread {
  struct Totals {
    void *elements;
    std::uint64_t count;
  };

  /// A word for each slot: a value, an address, or a local array's offset in
  /// `scratch`. Addresses may change during `attend`.
  const std::uint64_t *arguments;
  std::byte *scratch;
  /// The function subtracts an estimate of the instructions that it runs.
  std::int64_t budget;
  /// A loop calls this once the budget is negative. It gives a new budget, or 0
  /// to make the function return.
  std::int64_t(JTG_MODULE_CALL *attend)(Thread *);
  std::array<std::uint32_t, 3> groupSize;
  std::array<std::uint32_t, 3> groupId;
  std::array<Totals, mostTotals> totals;
};

using GroupFunction = void(JTG_MODULE_CALL *)(Thread *);

} // namespace jtg::backend::cpu

#endif // JTG_PROTOCOL_CPUCONVENTION_H
