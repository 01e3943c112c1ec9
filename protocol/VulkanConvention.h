// How a Vulkan module takes its arguments. The emitter and the back end both
// read this; docs/vulkan.md describes it for other hosts.

#ifndef JTG_PROTOCOL_VULKANCONVENTION_H
#define JTG_PROTOCOL_VULKANCONVENTION_H

#include <cstdint>

namespace jtg::vulkan {

/// The module field that holds the version of everything in this file.
constexpr const char *conventionField = "spirv.convention";
constexpr const char *conventionVersion = "1";

/// Followed by an entry's symbol, the field that holds the bytes of local
/// memory that the entry declares itself.
constexpr const char *localBytesField = "spirv.local-bytes.";

/// The ids of the specialization constants.
enum SpecId : std::uint32_t {
  GroupSizeX,
  GroupSizeY,
  GroupSizeZ,
  /// Booleans: the device's `Fma` rounds once.
  FusesFloat,
  FusesDouble,
  /// The address of a `LoopWatch`, or 0.
  LoopWatchAddress,
  /// The element count of an entry's first local array; the others follow.
  FirstLocalLength,
};

/// Entry points that a module has if it reads `FusesFloat` or `FusesDouble`.
/// Each takes the address of `x[3]` and sets `x[0] = fma(x[0], x[1], x[2])`.
constexpr const char *floatProbe = "jtg.probe_f32";
constexpr const char *doubleProbe = "jtg.probe_f64";

/// A thread that has run loops ends with a loop of `iterations` steps, and sets
/// `cutShort` if the driver does not run them all.
struct LoopWatch {
  std::int32_t iterations = 2;
  std::int32_t cutShort = 0;
};

/// What every Vulkan device has. A larger block of arguments lies in memory,
/// and the push constants hold its address.
constexpr std::uint32_t pushConstantBytes = 128;

/// An image is in descriptor set 0, and its binding is the position of its
/// parameter. Every device can push this many.
constexpr std::uint32_t maxImages = 32;

/// Places an entry's values and addresses in order. Local arrays take no room.
/// A zero word follows the last, for the code to hide values from the driver.
class ArgumentBlock {
public:
  /// The room that a value takes: 8-bit and 16-bit ones fill a word.
  static std::uint32_t widthOf(std::uint32_t bytes) {
    return bytes > 4 ? 8 : 4;
  }

  /// Gives the offset of the next argument.
  std::uint32_t add(std::uint32_t bytes) {
    std::uint32_t width = widthOf(bytes);
    std::uint32_t offset = (end + width - 1) / width * width;
    end = offset + width;
    return offset;
  }

  std::uint32_t size() const { return end; }
  bool fitsPushConstants() const { return end <= pushConstantBytes; }

private:
  std::uint32_t end = 0;
};

} // namespace jtg::vulkan

#endif // JTG_PROTOCOL_VULKANCONVENTION_H
