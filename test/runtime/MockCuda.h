// A mock of libcuda.so.1 with one device, whose memory is the host's and
// whose launches only call a hook.

#ifndef JTG_TEST_RUNTIME_MOCKCUDA_H
#define JTG_TEST_RUNTIME_MOCKCUDA_H

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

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
  std::size_t freeBytes = SIZE_MAX;
  /// The function of this name fails, for want of memory.
  std::string failing;
  /// After this many calls, unless it is negative, all give `failure`.
  int callsBeforeFailure = -1;
  int failure = 0;
  std::function<void(const MockLaunch &)> onLaunch;
  /// The groups of this many threads that a compute unit holds.
  std::function<int(int)> residentGroups = [](int threads) {
    return 2048 / threads;
  };
  /// What a timer reads.
  float milliseconds = 250;
  bool eventsAreDone = true;

  std::string lastImage;
  int sharedAllowance = 48 * 1024;
  std::size_t launches = 0;
  std::size_t graphLaunches = 0;
  /// Calls that wait for the whole queue.
  std::size_t waits = 0;
  std::size_t queuedCopies = 0;
  /// Each stream that was made to wait, and the stream that it waits for.
  std::vector<std::pair<void *, void *>> streamWaits;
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
