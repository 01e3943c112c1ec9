// What the caller asks of the runtime while that works or waits on its thread.

#ifndef JTG_RUNTIME_SUPPORT_SUPERVISION_H
#define JTG_RUNTIME_SUPPORT_SUPERVISION_H

#include <functional>

namespace jtg::detail {

/// Host arrays that are held still for a while, and may move in between.
class HeldArrays {
public:
  virtual ~HeldArrays() = default;
  /// Sets `Memory::host` for each.
  virtual void hold() = 0;
  virtual void release() = 0;
};

struct Supervision {
  /// Either may be null. The first is not called while the arrays are held.
  const std::function<bool()> *isInterrupted = nullptr;
  HeldArrays *arrays = nullptr;
  /// Whether a wait for a device asks too.
  bool endsWaits = false;
  /// A destructor cannot throw.
  bool isDestroying = false;

  bool mayEndWait() const {
    return endsWaits && isInterrupted && !isDestroying;
  }
};

inline thread_local Supervision supervision;

/// Comes before a wait that nothing could end. If the caller may end waits, it
/// returns once `isOver`, or throws the error `interrupted`. Otherwise it
/// returns at once.
void pollInterruptibly(const std::function<bool()> &isOver);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SUPPORT_SUPERVISION_H
