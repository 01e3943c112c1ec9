#include "runtime/memory/InPlace.h"

#include <utility>

namespace jtg {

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
