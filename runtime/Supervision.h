// What the caller of a launch asks of a back end that works on its thread.

#ifndef JTG_RUNTIME_SUPERVISION_H
#define JTG_RUNTIME_SUPERVISION_H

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
};

inline thread_local Supervision supervision;

} // namespace jtg::detail

#endif // JTG_RUNTIME_SUPERVISION_H
