#include "test/runtime/MockCuda.h"

#include <atomic>
#include <cstdlib>

void *operator new(std::size_t bytes) {
  ++std::atomic_ref(jtg::test::mockCuda().hostAllocations);
  if (void *memory = std::malloc(bytes))
    return memory;
  throw std::bad_alloc();
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, std::size_t) noexcept { std::free(memory); }
