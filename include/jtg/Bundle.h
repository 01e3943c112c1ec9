// The bundle file (.jtgb): a manifest with its modules. See docs/bundle.md.

#ifndef JTG_BUNDLE_H
#define JTG_BUNDLE_H

#include "jtg/Error.h"
#include "jtg/Manifest.h"

#include <filesystem>
#include <span>

namespace jtg {

/// Equal manifests give equal bytes.
JTG_API std::vector<std::uint8_t> encodeBundle(const Manifest &manifest);

/// Throws an `Error` if the bytes are damaged, inconsistent or too new.
JTG_API Manifest decodeBundle(std::span<const std::uint8_t> bytes);

/// A checked, immutable manifest. Copies share it.
class JTG_API Bundle {
public:
  /// Throws an `Error` if the manifest is inconsistent.
  explicit Bundle(Manifest manifest);
  static Bundle load(const std::filesystem::path &file);

  /// The kernels of them all, so that a group of variants may span bundles. A
  /// kernel that several hold is kept once, if it is the same in each.
  static Bundle merge(std::span<const Bundle> bundles);

  const Manifest &manifest() const { return *shared; }

  /// The members of the fallback group `name`, by priority; or else the one
  /// kernel `method`, `Class.method` or `pkg.Class.method`. The name may be
  /// left out where the bundle has one kernel or one group.
  std::vector<const KernelInfo *> variants(std::string_view name = {}) const;
  /// The first of those.
  const KernelInfo &kernel(std::string_view name = {}) const {
    return *variants(name).front();
  }

private:
  std::shared_ptr<const Manifest> shared;
};

/// `opencl-c`, `ptx`, `spir-v` and so on.
JTG_API std::string_view nameOf(ModuleFormat format);
JTG_API std::optional<ModuleFormat> parseModuleFormat(std::string_view name);

/// The Java keyword.
JTG_API std::string_view nameOf(ScalarType type);
/// `value`, `global`, `constant`, `local`, `image` or `sampler`.
JTG_API std::string_view nameOf(ParameterKind kind);
/// `2d`, `2d-array` and so on.
JTG_API std::string_view nameOf(ImageKind kind);
/// `float`, `int`, `uint` or `unorm8`.
JTG_API std::string_view nameOf(ChannelType type);
/// `index-out-of-bounds`, `division-by-zero` and so on.
JTG_API std::string_view nameOf(FaultKind kind);

/// `int`, `float4`, `int[8]`, or a struct's class.
JTG_API std::string nameOf(const Layout &layout);
/// `float a`, `global Particle[] all`.
JTG_API std::string declarationOf(const Parameter &parameter);

/// The text of each of a guard's steps, such as `global.x <= data.length`.
JTG_API std::vector<std::string> spellSteps(const Guard &guard,
                                            const KernelInfo &kernel);

/// A single vector or struct is a value to the caller.
constexpr ParameterKind kindForCaller(const Parameter &parameter) {
  return parameter.single ? ParameterKind::Value : parameter.kind;
}

constexpr bool isHalf(ScalarType type) {
  return type == ScalarType::Float16 || type == ScalarType::Bfloat16;
}
constexpr bool isReal(ScalarType type) {
  return type == ScalarType::Float || type == ScalarType::Double ||
         isHalf(type);
}

/// The bytes that a value or an array element takes.
constexpr std::size_t sizeOf(ScalarType type) {
  switch (type) {
  case ScalarType::Boolean:
  case ScalarType::Byte:
    return 1;
  case ScalarType::Short:
  case ScalarType::Char:
  case ScalarType::Float16:
  case ScalarType::Bfloat16:
    return 2;
  case ScalarType::Int:
  case ScalarType::Float:
    return 4;
  case ScalarType::Long:
  case ScalarType::Double:
    return 8;
  }
  return 0;
}

} // namespace jtg

#endif // JTG_BUNDLE_H
