// A program of its own, since a driver starts once in a process.

#include "jtg/Device.h"

#include <gtest/gtest.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace jtg::test {
namespace {

void hostHandler(int) { std::abort(); }

TEST(Signals, NoDriverTakesTheHostsEvenForAMoment) {
  constexpr std::array signals{SIGSEGV, SIGFPE, SIGUSR2};
  for (int signal : signals)
    std::signal(signal, hostHandler);
  std::atomic<bool> wasTaken = false;
  std::jthread watcher([&](const std::stop_token &stop) {
    while (!stop.stop_requested())
      for (int signal : signals) {
        struct sigaction now{};
        sigaction(signal, nullptr, &now);
        if (now.sa_handler != hostHandler)
          wasTaken = true;
      }
  });
  EXPECT_FALSE(listDevices("opencl").empty());
  listDevices();
  EXPECT_FALSE(wasTaken);
}

} // namespace
} // namespace jtg::test
