// Host arrays on a device that shares the host's memory. A kernel uses them
// where they are, unless its writes may have to be taken back.

#ifndef JTG_RUNTIME_MEMORY_INPLACE_H
#define JTG_RUNTIME_MEMORY_INPLACE_H

#include "jtg/Runtime.h"
#include "runtime/memory/Staging.h"
#include "runtime/support/Supervision.h"

namespace jtg::detail {

/// While this lives, the arrays stay where they are, but for the moments at
/// which the back end lets them move.
class ArraysInUse final : private HeldArrays {
public:
  /// Without an owner, they never move.
  ArraysInUse(Staging &staging, ArrayOwner *owner);
  ArraysInUse(const ArraysInUse &) = delete;
  ~ArraysInUse() override;

private:
  void hold() override;
  void release() override;

  Staging &staging;
  ArrayOwner *owner;
  HeldArrays *outer;
  bool isHeld = false;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_MEMORY_INPLACE_H
