// What jtg, LLVM and libstdc++ use of a glibc newer than 2.28, written in
// terms of that one.

#include <malloc.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" {

// Zero always holds: it only has libstdc++ count references atomically.
char __libc_single_threaded = 0;

uint32_t arc4random() noexcept {
  uint32_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0)
    std::abort();
  return bits;
}

pid_t gettid() noexcept { return static_cast<pid_t>(syscall(SYS_gettid)); }

// Only LLVM's timers ask, and jtg prints none.
struct mallinfo2 mallinfo2() noexcept { return {}; }

int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                           clockid_t clock, const timespec *deadline) {
  constexpr int64_t second = 1'000'000'000;
  timespec now{};
  timespec wall{};
  clock_gettime(clock, &now);
  clock_gettime(CLOCK_REALTIME, &wall);
  const int64_t nanoseconds =
      wall.tv_nsec + deadline->tv_nsec - now.tv_nsec + second;
  wall.tv_sec += deadline->tv_sec - now.tv_sec - 1 + (nanoseconds / second);
  wall.tv_nsec = nanoseconds % second;
  return pthread_cond_timedwait(condition, mutex, &wall);
}
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
