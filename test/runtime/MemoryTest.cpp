// The pool, staged copies, and memory that other libraries share.

#include "test/runtime/MockTest.h"

#include <thread>

namespace jtg::test {
namespace {

class Memory : public MockTest {
protected:
  static Context open() { return Context({.backend = "cuda"}); }
};

TEST_F(Memory, OneOffLaunchesReuseItWithoutWaiting) {
  Context context = open();
  Kernel add = load(addKernel(), context);
  add.run({}, 1, in, out);
  auto before = std::pair(mock.deviceAllocations, mock.waits);
  for (int iteration = 0; iteration < 10; ++iteration)
    add.prepare({}, 1, context.upload(in), context.upload(out)).submit();
  EXPECT_EQ(std::pair(mock.deviceAllocations, mock.waits), before);
}

TEST_F(Memory, ThePoolIsBoundedAndCanBeEmptied) {
  Context context = open();
  int live = mock.liveObjects;
  // The mock has 1 GiB, so the pool keeps 64 MiB.
  for (std::size_t mebibytes : {30, 24, 20, 65})
    context.allocate<char>(mebibytes << 20);
  EXPECT_EQ(mock.liveObjects, live + 2);
  context.trim();
  EXPECT_EQ(mock.liveObjects, live);
}

TEST_F(Memory, NeitherThePoolNorRoundingCostsAnAllocationItsRoom) {
  mock.freeBytes = 1000100;
  Context context = open();
  context.allocate<char>(600000);
  EXPECT_NO_THROW(context.allocate<char>(1000000));
  EXPECT_THAT([&] { context.allocate<char>(1000101); },
              refuses("out-of-device-memory"));
}

TEST_F(Memory, ALargeCopyGoesThroughPinnedChunks) {
  if (std::thread::hardware_concurrency() < 2)
    GTEST_SKIP() << "one core stages nothing";
  Context context = open();
  Ints values = iota(5000001);
  Buffer buffer = context.upload(values);
  EXPECT_TRUE(buffer.toVector<int>() == values);
  EXPECT_EQ(mock.bytesUploaded + mock.bytesDownloaded, 0U);
  EXPECT_EQ(mock.queuedCopies, 20U);

  mock.failing = "cuMemcpyAsync";
  EXPECT_THAT([&] { buffer.write(values); }, refuses("out-of-device-memory"));
}

TEST_F(Memory, APinnedArrayNeedsNoChunks) {
  Context context = open();
  HostBuffer host = context.allocateHost<int>(5000001);
  context.upload(host.slice(1, 5000000));
  EXPECT_EQ(mock.queuedCopies, 1U);
  EXPECT_THAT([&] { host.values<float>(); }, refuses("buffer-shape-mismatch"));
}

TEST_F(Memory, AWrappedBufferIsTheSameMemoryAndKeepsItsOwner) {
  Context context = open();
  in = iota(8);
  Buffer original = context.upload(in);
  auto owner = std::make_shared<int>();
  {
    Buffer view = context.wrap(ScalarType::Int,
                               original.slice(2, 4).deviceAddress(), 4, owner);
    EXPECT_THAT(view.toVector<int>(), ElementsAre(2, 3, 4, 5));
    EXPECT_THAT([&] { view.copyFrom(original.slice(0, 4)); },
                refuses("buffer-copy-overlaps"));
    view.write(std::span(in).first(4));
    EXPECT_EQ(owner.use_count(), 2);
    mock.waits = 0;
  }
  EXPECT_EQ(owner.use_count(), 1);
  EXPECT_EQ(mock.waits, 1U);
}

TEST_F(Memory, GuardsSeeTheAddressesOfWrappedBuffers) {
  KernelInfo kernel = addKernel();
  Entry wide = kernel.entries[0];
  wide.name = "wide";
  wide.guard = {.steps = {{Op::Disjoint, 1, 2}, {Op::Aligned, 2, 16}},
                .conditions = {0, 1}};
  kernel.entries.insert(kernel.entries.begin(), wide);
  Context context = open();
  Kernel add = load(kernel, context);
  Buffer whole = context.allocate<int>(16);
  auto entryAt = [&](std::size_t byte) {
    return add
        .prepare({}, 1, whole.slice(0, 8),
                 context.wrap(ScalarType::Int, whole.deviceAddress() + byte, 8))
        .entry()
        .name;
  };
  EXPECT_EQ(entryAt(32), "wide");
  EXPECT_EQ(entryAt(16), "general");
  EXPECT_EQ(entryAt(36), "general");
  EXPECT_THAT([&] { entryAt(33); }, refuses("argument-misaligned"));
  EXPECT_THAT([&] { entryAt(240); }, refuses("address-not-on-device"));
}

TEST_F(Memory, ABufferThatOthersHaveSeenIsNotReused) {
  Context context = open();
  int live = mock.liveObjects;
  context.upload(in).deviceAddress();
  EXPECT_EQ(mock.liveObjects, live);
}

} // namespace
} // namespace jtg::test
