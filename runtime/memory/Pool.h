// Keeps freed memory for reuse. The queue is in order, so a block may go to its
// next user while queued work still uses it, and nobody waits.

#ifndef JTG_RUNTIME_MEMORY_POOL_H
#define JTG_RUNTIME_MEMORY_POOL_H

#include "jtg/Backend.h"
#include "jtg/Runtime.h"

namespace jtg::detail {

class Pool {
public:
  using Owned = std::unique_ptr<backend::Memory>;

  struct Release {
    void operator()(backend::Memory *memory) const {
      pool->release(Owned(memory), *this);
    }

    Pool *pool;
    /// 0 for a block that is not to be used again.
    std::size_t capacity;
    /// What it counts against the budget.
    std::size_t bytes = 0;
  };
  using Block = std::unique_ptr<backend::Memory, Release>;

  /// At most `limit` bytes lie idle, and at most `budget` exist, unless that is
  /// 0. `settle` empties the queue, and throws nothing.
  Pool(std::function<Owned(std::size_t)> allocate, std::function<void()> settle,
       std::size_t limit, std::uint64_t budget = 0)
      : budget(budget), allocate(std::move(allocate)),
        settle(std::move(settle)), limit(limit) {}

  /// Its contents are unspecified.
  Block take(std::size_t bytes);
  /// Memory from elsewhere, which is freed as soon as the queue is done with
  /// it.
  Block adopt(Owned memory) { return {memory.release(), {this, 0}}; }
  /// Frees the idle blocks.
  void trim() { shrink(0, 0); }

  std::uint64_t countBytesInUse() const { return heldBytes - idleBytes; }

  const std::uint64_t budget;
  /// Of the driver, since someone last took this.
  RunCosts::Part allocations;

private:
  struct Idle {
    Owned memory;
    std::size_t capacity;
  };

  Block allocateNew(std::size_t capacity);
  void release(Owned memory, const Release &how);
  void shrink(std::size_t bytes, std::size_t blocks);

  std::function<Owned(std::size_t)> allocate;
  std::function<void()> settle;
  std::size_t limit;
  /// Oldest first.
  std::vector<Idle> idle;
  std::size_t idleBytes = 0;
  std::uint64_t heldBytes = 0;
};

/// Whether less memory might have been given.
bool isForLackOfRoom(const Error &error);

} // namespace jtg::detail

#endif // JTG_RUNTIME_MEMORY_POOL_H
