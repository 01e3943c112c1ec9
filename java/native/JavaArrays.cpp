#include "java/native/JavaArrays.h"

#include <ranges>
#include <thread>
#include <utility>

namespace jtg::jni {

/// As in `LaunchWords.addressOfLent`. No real address has the mark.
constexpr std::uintptr_t lentMark = std::uintptr_t{1} << 62;
constexpr unsigned positionShift = 36;

JavaArrays::JavaArrays(jobjectArray arrays, std::span<const jlong> isWritten) {
  auto count = static_cast<jsize>(isWritten.size());
  constexpr jsize spareReferences = 16;
  if (env->EnsureLocalCapacity(count + spareReferences) != JNI_OK)
    throw Pending();
  lent.reserve(count);
  for (jsize i = 0; i < count; ++i)
    lent.push_back({static_cast<jarray>(env->GetObjectArrayElement(arrays, i)),
                    isWritten[i] != 0});
}

void JavaArrays::hold() {
  for (Lent &each : lent) {
    if (!each.array)
      continue;
    each.elements = env->GetPrimitiveArrayCritical(each.array, nullptr);
    if (!each.elements) {
      release();
      throw std::bad_alloc();
    }
  }
}

void JavaArrays::release() {
  using namespace std::chrono_literals;
  auto start = std::chrono::steady_clock::now();
  for (Lent &each : lent | std::views::reverse)
    if (void *elements = std::exchange(each.elements, nullptr))
      env->ReleasePrimitiveArrayCritical(each.array, elements,
                                         each.isWritten ? 0 : JNI_ABORT);
  // Then the collector has run. The thread that waited for it may need a fuller
  // collection next, and is out of memory if arrays are held twice more.
  if (std::chrono::steady_clock::now() - start > 100us)
    std::this_thread::sleep_for(2ms);
}

std::byte *JavaArrays::locate(std::byte *address) {
  auto bits = reinterpret_cast<std::uintptr_t>(address);
  return bits & lentMark
             ? static_cast<std::byte *>(
                   lent[(bits ^ lentMark) >> positionShift].elements)
             : address;
}

} // namespace jtg::jni
