// Events, recordings, pinned memory, the cache and tuning, on real drivers.

#include "test/runtime/OnDevice.h"

#include <fstream>
#include <thread>

namespace jtg::test {
namespace {

struct Line {
  int factor;
  int offset;
};

TEST_P(OnDevice, AnEventEndsAPipelineOfPinnedCopies) {
  HostBuffer host = context->allocateHost<int>(5000);
  EXPECT_THAT(host.values<int>(), Each(0));
  std::ranges::copy(iota(5000), host.values<int>().begin());
  Buffer data = context->allocate<int>(1000);
  Launch launch = load("add").prepare({}, 7, data, data);
  std::vector<Event> done;
  for (std::size_t first = 0; first < 5000; first += 1000) {
    data.copyFrom(host.slice(first, 1000));
    launch.submit();
    host.slice(first, 1000).copyFrom(data);
    done.push_back(context->mark());
  }
  for (int part = 0; const Event &event : done) {
    event.wait();
    EXPECT_TRUE(event.isDone());
    EXPECT_TRUE(std::ranges::equal(host.slice(part * 1000, 1000).values<int>(),
                                   iota(1000, part * 1000 + 7)));
    ++part;
  }
}

TEST_P(OnDevice, AnEventReportsOnlyTheFaultsBeforeIt) {
  Kernel add = load("add");
  Buffer data = context->allocate<int>(100);
  add.prepare(100, 1, data, data).submit();
  Event before = context->mark();
  add.prepare(101, 1, data, data).submit();
  Event after = context->mark();
  EXPECT_NO_THROW(before.wait());
  EXPECT_THAT([&] { after.wait(); },
              refuses("index-out-of-bounds", "index 100"));
  EXPECT_NO_THROW(context->wait());
}

void elsewhere(const std::function<void()> &work) { std::thread(work).join(); }

TEST_P(OnDevice, AFaultGoesToTheThreadThatQueuedIt) {
  Kernel add = load("add");
  auto fail = [&](int length) {
    Buffer data = context->allocate<int>(length);
    add.prepare(length + 1, 1, data, data).submit();
  };
  fail(3);
  elsewhere([&] { fail(4); });
  // This one may get the system's id of the last.
  elsewhere([&] {
    Ints data = iota(8);
    add.run({}, 1, data, data);
    EXPECT_EQ(data, iota(8, 1));
    fail(5);
    EXPECT_THAT([&] { context->mark().wait(); },
                refuses("index-out-of-bounds", "index 5"));
  });
  elsewhere([&] {
    OnBehalfOf task(1);
    fail(6);
  });
  EXPECT_THAT([&] { context->wait(); },
              refuses("index-out-of-bounds", "index 3"));
  OnBehalfOf task(1);
  EXPECT_THAT([&] { context->wait(); },
              refuses("index-out-of-bounds", "index 6"));
  std::vector<Error> left = context->drain();
  ASSERT_EQ(left.size(), 1U);
  EXPECT_THAT(left[0].details().summary, testing::HasSubstr("index 4"));
}

TEST_P(OnDevice, AnotherThreadHearsOfWhatAFaultSpoiled) {
  Kernel add = load("add");
  Buffer data = context->allocate<int>(4);
  HostBuffer host = context->allocateHost<int>(4);
  add.prepare(5, 1, data, data).submit();
  host.copyFrom(data);
  Event copied = context->mark();
  elsewhere([&] {
    Ints out(4, -1);
    EXPECT_THAT([&] { add.run({}, 1, data, out); },
                refuses("input-spoiled", "index 4"));
    EXPECT_THAT(out, Each(-1));
  });
  elsewhere(
      [&] { EXPECT_THAT([&] { copied.wait(); }, refuses("input-spoiled")); });
  elsewhere([&] {
    const Ints values{8, 9};
    data.slice(1, 2).write(values);
    EXPECT_EQ(data.slice(1, 2).toVector<int>(), values);
    EXPECT_THAT([&] { data.slice(3, 1).toVector<int>(); },
                refuses("input-spoiled"));
  });
  EXPECT_THAT([&] { context->wait(); }, refuses("index-out-of-bounds"));
}

TEST_P(OnDevice, APinnedArrayIsAnArgument) {
  HostBuffer host = context->allocateHost<int>(100);
  load("add").run({}, 3, host.slice(1, 40), host.slice(51, 40));
  Ints expected(100);
  std::fill_n(&expected[51], 40, 3);
  EXPECT_TRUE(std::ranges::equal(host.values<int>(), expected));
}

TEST_P(OnDevice, ALargeCopyKeepsEveryByte) {
  // Several chunks for each thread, and an odd one at the end.
  Ints values = iota(9000001);
  Buffer buffer = context->allocate<int>(values.size() + 2);
  buffer.slice(1, values.size()).write(values);
  values.insert(values.begin(), 0);
  values.push_back(0);
  EXPECT_TRUE(buffer.toVector<int>() == values);
}

TEST_P(OnDevice, ARecordingKeepsEachStepsArguments) {
  Ints expected = iota(1001);
  Buffer data = context->upload(expected);
  HostBuffer seen = context->allocateHost<int>(1001);
  Recording steps = context->record([&] {
    Launch launch = load("affine").prepare({}, byValue(Line{2, 1}), data);
    launch.submit();
    launch.rebind({}, byValue(Line{1, -3}), data);
    launch.submit();
    seen.copyFrom(data);
    launch.rebind({}, byValue(Line{0, 0}), data);
  });
  EXPECT_EQ(data.toVector<int>(), iota(1001));
  steps.submit();
  steps.submit();
  steps.run();
  for (int &value : expected)
    value = 8 * value - 14;
  EXPECT_EQ(data.toVector<int>(), expected);
  EXPECT_TRUE(std::ranges::equal(seen.values<int>(), expected));
}

TEST_P(OnDevice, ARecordingRunsASplitGridAndReportsFaults) {
  constexpr int groups = 70000;
  Buffer out = context->allocate<int>(groups);
  Launch launch =
      load("numberGroups").prepare(Grid(1, groups).withLocal(1), out);
  context->record([&] { launch.submit(); }).run();
  EXPECT_TRUE(out.toVector<int>() == iota(groups));

  launch.rebind(Grid(groups + 1).withLocal(1), out);
  Recording faulty = context->record([&] { launch.submit(); });
  for (int iteration = 0; iteration < 2; ++iteration)
    EXPECT_THAT([&] { faulty.run(); }, refuses("index-out-of-bounds"));
  EXPECT_NO_THROW(context->record([] {}).run());
}

TEST_P(OnDevice, ReusedMemoryStartsAsZeros) {
  Kernel add = load("add");
  for (int iteration = 0; iteration < 3; ++iteration) {
    Buffer data = context->allocate<int>(100000);
    EXPECT_THAT(data.toVector<int>(), Each(0));
    add.prepare({}, 9, data, data).submit();
  }
}

std::string textOf(const std::filesystem::path &file) {
  return (std::stringstream() << std::ifstream(file).rdbuf()).str();
}

/// Gives a cache entry a value that passes every check but the driver's.
void spoilBinary(const std::filesystem::path &file) {
  std::istringstream entry(textOf(file));
  std::string word;
  std::size_t keyBytes = 0;
  entry >> word >> word >> keyBytes >> word;
  std::string key = entry.str().substr(entry.str().find('\n') + 1, keyBytes);
  constexpr std::string_view value{"\0no binary", 10};
  constexpr std::uint32_t crc = 3330273645U;
  std::ofstream(file) << "JTGC 1 " << keyBytes << " " << crc << "\n"
                      << key << value;
}

TEST_P(OnDevice, ALaterContextRunsTheCachedBinary) {
  Scratch folder;
  auto outcome = [&] {
    std::filesystem::path journal = folder.path / "journal";
    remove(journal);
    Ints data = iota(64);
    load("add", Context({.backend = GetParam(),
                         .journal = journal,
                         .cacheFolder = folder.path}))
        .run({}, 2, data, data);
    EXPECT_EQ(data, iota(64, 2));
    std::string text = textOf(journal);
    std::size_t at = text.find(R"(cache.disk":")") + 13;
    return text.substr(at, text.find('"', at) - at);
  };
  const DeviceInfo &device = context->device();
  if (device.backend == "cuda" || device.backend == "cpu" ||
      (device.backend == "opencl" &&
       device.facts.at("platform") == "Portable Computing Language")) {
    EXPECT_EQ(outcome(), "driver");
    EXPECT_FALSE(exists(folder.path / "binaries"));
    return;
  }
  EXPECT_EQ(outcome(), "miss");
  EXPECT_EQ(outcome(), "hit");
  // It panics at a binary that is not its own. The cache's key keeps those
  // away.
  if (device.backend == "opencl" && device.facts.at("platform") == "rusticl")
    return;
  spoilBinary(*std::filesystem::directory_iterator(folder.path / "binaries"));
  // Vulkan passes over foreign data without a word.
  EXPECT_EQ(outcome(), device.backend == "vulkan" ? "hit" : "rejected");
  EXPECT_EQ(outcome(), "hit");
}

TEST_P(OnDevice, ManySmallWritesKeepTheirOwnValues) {
  Buffer buffer = context->allocate<int>(200000);
  for (int first = 0; first < 200000; first += 1000) {
    Ints part = iota(1000, first);
    buffer.slice(first, 1000).write(part);
  }
  EXPECT_TRUE(buffer.toVector<int>() == iota(200000));
}

TEST_P(OnDevice, TuningKeepsHostArraysAndTheAnswer) {
  Scratch folder;
  Ints data = iota(64);
  Launch launch =
      load("add", Context({.backend = GetParam(), .cacheFolder = folder.path}))
          .prepare({}, 2, data, data);
  std::size_t tried = 0;
  Measurement best = launch.tune([&](auto &&...) { ++tried; });
  EXPECT_GT(tried, 1U);
  EXPECT_EQ(launch.groupSize(), best.groupSize);
  EXPECT_EQ(data, iota(64));
  launch.run();
  EXPECT_EQ(data, iota(64, 2));
}

} // namespace
} // namespace jtg::test
