// A stand-in for libcuda.so.1 with one device, whose memory is the host's and
// whose launches only call a hook.

#ifndef JTG_TEST_RUNTIME_MOCKCUDA_H
#define JTG_TEST_RUNTIME_MOCKCUDA_H

#include <array>
#include <cstdint>
#include <functional>
#include <string>

namespace jtg::test {

struct MockLaunch {
  std::array<std::uint32_t, 3> groupCount;
  std::array<std::uint32_t, 3> groupSize;
  std::uint32_t sharedBytes;
  void **arguments;

  template <typename T>
  T argument(std::size_t position) const {
    return *static_cast<T *>(arguments[position]);
  }
};

struct MockCuda {
  int driverVersion = 12060;
  int capability = 86;
  int functionMaxThreads = 1024;
  /// The function of this name fails, for want of memory.
  std::string failing;
  std::function<void(const MockLaunch &)> onLaunch;

  std::string lastImage;
  int sharedAllowance = 48 * 1024;
  std::size_t launches = 0;
  std::size_t deviceAllocations = 0;
  /// Calls of `operator new`, by anyone.
  std::size_t hostAllocations = 0;
  std::size_t bytesUploaded = 0;
  std::size_t bytesDownloaded = 0;
  /// Contexts, modules, events and allocations not yet released.
  int liveObjects = 0;
};

MockCuda &mockCuda();

} // namespace jtg::test

#endif // JTG_TEST_RUNTIME_MOCKCUDA_H
