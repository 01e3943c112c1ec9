#include "jtg/Backend.h"

#include "runtime/platform/CLibrary.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

namespace jtg::backend {

std::unique_ptr<Marker> Device::mark() {
  struct Reached final : Marker {
    bool isReached() const override { return true; }
    void wait() const override {}
  };
  finish();
  return std::make_unique<Reached>();
}

std::unique_ptr<Replay> Device::record(const std::function<void()> &work) {
  struct CallAgain final : Replay {
    explicit CallAgain(const std::function<void()> &work) : work(work) {}
    void submit() override { work(); }
    const std::function<void()> &work;
  };
  return std::make_unique<CallAgain>(work);
}

Error cannotShare() {
  return Error({.kind = ErrorKind::Capability,
                .blocker = "sharing-unsupported",
                .summary = "this back end shares no memory or streams with "
                           "other libraries",
                .help = "use the CUDA back end, or copy through the host"});
}

std::unique_ptr<Marker>
Device::copyAside(const Memory &to, std::size_t toOffset, const Memory &from,
                  std::size_t fromOffset, std::size_t bytes) {
  copy(to, toOffset, from, fromOffset, bytes);
  return mark();
}

std::unique_ptr<Memory> Device::wrap(std::uint64_t, std::size_t) {
  throw cannotShare();
}
void Device::waitForStream(std::uintptr_t) { throw cannotShare(); }
void Device::signalStream(std::uintptr_t) { throw cannotShare(); }

Error noImages(std::string_view reason) {
  return Error({.kind = ErrorKind::Capability,
                .blocker = "images-unsupported",
                .summary = concat("the device has no images: ", reason),
                .help = "use another device or back end"});
}

Extent Device::maxTextureSize(bool) const {
  throw noImages("its back end does not offer them");
}
std::unique_ptr<Texture> Device::createTexture(const TextureShape &) {
  throw noImages("its back end does not offer them");
}

const Module &requireModule(const KernelInfo &kernel, ModuleFormat format,
                            const std::function<bool(const Module &)> &accept) {
  for (const Module &module : kernel.modules) {
    if (module.format != format || (accept && !accept(module)))
      continue;
    if (!module.code.empty())
      return module;
    throw Error({.kind = ErrorKind::Capability,
                 .blocker = "module-unsupported",
                 .summary = concat(
                     nameOf(format),
                     " cannot express the kernel: ", module.unsupportedReason),
                 .help = "use another back end"});
  }
  throw Error({.kind = ErrorKind::Capability,
               .blocker = "module-missing",
               .summary = concat("the bundle has no ", nameOf(format),
                                 " module for this back end"),
               .help = "use another back end, or compile the bundle again"});
}

SharedLibrary::SharedLibrary(std::string file, std::string help)
    : file(std::move(file)), help(std::move(help)) {
  std::string problem;
  handle = platform::openLibrary(platform::pathOf(this->file), problem);
  if (!handle)
    throw Error({.kind = ErrorKind::Backend,
                 .blocker = "driver-library-missing",
                 .summary = concat("cannot load ", this->file),
                 .help = this->help,
                 .cause = problem});
}

void *SharedLibrary::address(const char *symbol, bool required) const {
  void *found = platform::findSymbol(handle, symbol);
  if (!found && required)
    throw Error({.kind = ErrorKind::Backend,
                 .blocker = "driver-symbol-missing",
                 .summary = concat(file, " is too old: it has no ", symbol),
                 .help = help});
  return found;
}

std::string hexadecimal(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (std::uint8_t byte : bytes)
    text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

} // namespace jtg::backend
