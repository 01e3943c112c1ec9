// What events and recordings ask of the driver.

#include "test/runtime/MockTest.h"

#include <bit>

namespace jtg::test {
namespace {

using Queue = MockTest;

TEST_F(Queue, AnEventDoesNotWaitForLaterWork) {
  Context context({.backend = "cuda"});
  Launch launch = load(addKernel(), context)
                      .prepare({}, 1, context.upload(in), context.upload(out));
  launch.submit();
  mock.eventsAreDone = false;
  Event event = context.mark();
  EXPECT_FALSE(event.isDone());
  launch.submit();
  event.wait();
  EXPECT_EQ(mock.waits, 0U);
}

TEST_F(Queue, AReplayIsOneCallAndAllocatesNothing) {
  Context context({.backend = "cuda"});
  Launch launch = load(addKernel(), context)
                      .prepare({}, 1, context.upload(in), context.upload(out));
  Recording recording = context.record([&] {
    for (int step = 0; step < 10; ++step)
      launch.submit();
  });
  recording.run();
  std::size_t allocations = mock.hostAllocations;
  recording.run();
  EXPECT_EQ(mock.hostAllocations, allocations);
  EXPECT_EQ(mock.graphLaunches, 2U);
  EXPECT_EQ(mock.launches, 0U);
}

TEST_F(Queue, ARecordingRefusesWhatWaitsOrReadsTheHost) {
  Context context({.backend = "cuda"});
  Kernel add = load(addKernel(), context);
  Buffer buffer = context.upload(in);
  for (const std::function<void()> &work : std::vector<std::function<void()>>{
           [&] { add.run({}, 1, buffer, buffer); }, [&] { buffer.write(in); },
           [&] { buffer.read(in); }, [&] { context.upload(in); },
           [&] { context.wait(); }, [&] { context.mark(); },
           [&] { context.record([] {}); }})
    EXPECT_THAT([&] { context.record(work); }, refuses("not-recordable"));
  EXPECT_THAT(
      [&] { context.record([&] { add.prepare({}, 1, in, out).submit(); }); },
      refuses("submit-needs-buffers"));
  EXPECT_EQ(mock.launches, 0U);
}

TEST_F(Queue, AFailedRecordingLeavesTheQueueAsItWas) {
  Context context({.backend = "cuda"});
  Launch launch = load(addKernel(), context)
                      .prepare({}, 1, context.upload(in), context.upload(out));
  for (const char *function : {"cuLaunchKernel", "cuGraphInstantiate_v2"}) {
    mock.failing = function;
    EXPECT_THROW(context.record([&] { launch.submit(); }), Error);
  }
  launch.run();
  EXPECT_EQ(mock.launches, 1U);
}

TEST_F(Queue, ItIsOrderedWithAnotherLibrarysStream) {
  Context context({.backend = "cuda"});
  void *theirs = &mock;
  context.waitForStream(std::bit_cast<std::uintptr_t>(theirs));
  context.signalStream(std::bit_cast<std::uintptr_t>(theirs));
  EXPECT_THAT(mock.streamWaits, ElementsAre(testing::Pair(nullptr, theirs),
                                            testing::Pair(theirs, nullptr)));
}

} // namespace
} // namespace jtg::test
