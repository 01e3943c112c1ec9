#include "runtime/core/InPlace.h"

#include <utility>

namespace jtg {

Interruptible::Interruptible(std::function<bool()> isInterrupted)
    : isInterrupted(std::move(isInterrupted)),
      outer(std::exchange(detail::supervision.isInterrupted,
                          &this->isInterrupted)) {}

Interruptible::~Interruptible() { detail::supervision.isInterrupted = outer; }

namespace detail {

ArraysInUse::ArraysInUse(Staging &staging, ArrayOwner *owner)
    : staging(staging), owner(owner), outer(supervision.arrays) {
  hold();
  supervision.arrays = owner ? static_cast<HeldArrays *>(this) : nullptr;
}

ArraysInUse::~ArraysInUse() {
  supervision.arrays = outer;
  release();
}

void ArraysInUse::hold() {
  if (owner) {
    owner->hold();
    isHeld = true;
  }
  staging.locate(owner);
}

void ArraysInUse::release() {
  if (std::exchange(isHeld, false))
    owner->release();
}

} // namespace detail
} // namespace jtg
