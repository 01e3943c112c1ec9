// What is particular to the `cpu` back end: arrays in place, its threads, and
// launches that are interrupted.

#include "test/runtime/OnDevice.h"

#include "jtg/Extension.h"
#include "protocol/CpuConvention.h"

#include <fstream>
#include <future>
#include <thread>

#include <xmmintrin.h>

namespace jtg::test {
namespace {

constexpr std::size_t many = 300'000;

class OnCpu : public OnDevice {
protected:
  void SetUp() override {
    ContextOptions options{.backend = "cpu"};
    options.extensions.push_back(
        {.id = "test.fields",
         .capabilities = {"listener"},
         .role = Listener{[this](const Receipt &receipt) {
           for (const auto &[key, value] : receipt.fields)
             fields[key] = value;
         }}});
    context.emplace(options);
  }
  void TearDown() override { context.reset(); }

  std::string bytesReadBack() {
    return fields["runtime.backend.invoke.readback.bytes"];
  }

  Fields fields;
};

/// Moves its arrays each time that they are released, and spoils the old ones.
class MovingArrays : public ArrayOwner {
public:
  HostArray add(Ints values) {
    arrays.push_back(std::move(values));
    return {ScalarType::Int, addressOf(arrays.size() - 1), arrays.back().size(),
            /*writable=*/true};
  }

  void hold() override { EXPECT_FALSE(std::exchange(isHeld, true)); }
  void release() override {
    EXPECT_TRUE(std::exchange(isHeld, false));
    ++releases;
    for (Ints &array : arrays)
      std::ranges::fill(std::exchange(array, Ints(array)), -1);
  }
  std::byte *locate(std::byte *address) override {
    for (std::size_t i = 0; i < arrays.size(); ++i)
      if (address == addressOf(i))
        return reinterpret_cast<std::byte *>(arrays[i].data());
    return address;
  }

  std::vector<Ints> arrays;
  int releases = 0;
  bool isHeld = false;

private:
  static std::byte *addressOf(std::uintptr_t position) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<std::byte *>((position + 1) << 56);
  }
};

int spun(std::int64_t iterations, unsigned value) {
  for (std::int64_t iteration = 0; iteration < iterations; ++iteration)
    value = value * 3 + 5 + iteration % 2;
  return static_cast<int>(value);
}

TEST_F(OnCpu, ArraysAreUsedInPlaceWhereNothingCanFault) {
  const Ints in = iota(many);
  Ints out(many);
  load("add").run({}, 2, in, out);
  EXPECT_EQ(out, iota(many, 2));
  EXPECT_EQ(fields["runtime.backend.invoke.upload.bytes"], "0");
  EXPECT_EQ(bytesReadBack(), "0");
}

TEST_F(OnCpu, ADryRunFindsTheFaultBeforeAnythingIsWritten) {
  Ints from(many, 1);
  const Ints table{10, 20};
  Ints out = iota(many);
  Launch launch = load("gather").prepare(many, from, table, out);
  launch.run();
  EXPECT_EQ(out, iota(many, 20));
  EXPECT_EQ(fields["runtime.backend.invoke.dryRun"], "true");
  EXPECT_EQ(bytesReadBack(), "0");

  from.back() = 2;
  EXPECT_THAT([&] { launch.run(); }, refuses("index-out-of-bounds", "index 2"));
  EXPECT_EQ(out, iota(many, 20));
  from.back() = 1;
  launch.run();
  EXPECT_EQ(out, iota(many, 40));
}

TEST_F(OnCpu, WithoutADryRunWhatIsWrittenIsCopied) {
  const Ints table = iota(many, 1);
  Ints data = iota(many);
  Launch launch = load("chase").prepare(many, table, data);
  launch.run();
  EXPECT_EQ(data, table);
  EXPECT_EQ(bytesReadBack(), std::to_string(many * sizeof(int)));
  EXPECT_THAT([&] { launch.run(); }, refuses("index-out-of-bounds"));
  EXPECT_EQ(data, table);
}

TEST_F(OnCpu, AnEarlierLaunchesFaultLeavesTheArraysAsTheyWere) {
  Kernel add = load("add");
  Buffer small = context->allocate<int>(4);
  add.prepare(5, 1, small, small).submit();
  const Ints in = iota(8);
  Ints out(8);
  EXPECT_THAT([&] { add.run({}, 1, in, out); }, refuses("index-out-of-bounds"));
  EXPECT_THAT(out, Each(0));
}

TEST_F(OnCpu, MeasuringLeavesTheArraysAsTheyWere) {
  Ints data = iota(64);
  load("add").prepare({}, 1, data, data).measure(2);
  EXPECT_EQ(data, iota(64));
}

/// Doubles the work until the arrays have moved in the middle of it.
template <typename Run>
void untilMoved(const Run &run) {
  for (int iterations = 1 << 12;; iterations *= 2) {
    MovingArrays owner;
    run(owner, iterations);
    EXPECT_FALSE(owner.isHeld);
    if (owner.releases > 6 || testing::Test::HasFailure())
      return;
  }
}

TEST_F(OnCpu, ArraysMayMoveInsideAWorkItem) {
  for (std::size_t items : {1, 100})
    untilMoved([&](MovingArrays &owner, std::int64_t iterations) {
      HostArray step = owner.add({5, 6});
      load("spin")
          .prepare(items, iterations, step, owner.add(iota(items)))
          .run(owner);
      EXPECT_EQ(owner.arrays[1].front(), spun(iterations, 0));
      EXPECT_EQ(owner.arrays[1].back(), spun(iterations, items - 1));
    });
}

TEST_F(OnCpu, ArraysMayMoveBetweenBarriers) {
  untilMoved([&](MovingArrays &owner, int iterations) {
    load("spinTogether")
        .prepare(Grid(96).withLocal(24), iterations, owner.add(iota(96)),
                 LocalArray{24})
        .run(owner);
    EXPECT_EQ(owner.arrays[0], iota(96, iterations));
  });
}

TEST_F(OnCpu, AnEndlessLaunchCanBeInterrupted) {
  const Ints step{5, 6};
  Ints data = iota(100);
  Kernel spin = load("spin");
  int asked = 0;
  Interruptible interruptible([&] { return ++asked == 3; });
  EXPECT_THAT([&] { spin.run(100, INT64_MAX, step, data); },
              refuses("interrupted"));
  EXPECT_EQ(asked, 3);
  data = iota(100);
  spin.run(100, std::int64_t{9}, step, data);
  EXPECT_EQ(data.back(), spun(9, 99));
}

TEST_F(OnCpu, TheCallersFloatingPointModeDoesNotShow) {
  constexpr unsigned flushes = 0x8040;
  std::vector<float> data{0x1p-126F};
  Launch launch = load("halve").prepare({}, data);
  unsigned saved = _mm_getcsr();
  _mm_setcsr(saved | flushes);
  launch.run();
  unsigned after = _mm_getcsr();
  _mm_setcsr(saved);
  EXPECT_EQ(data[0], 0x1p-127F);
  EXPECT_EQ(after & flushes, flushes);
}

TEST_F(OnCpu, WorkItemsCanTakeALockInTurn) {
  Ints lock{0};
  Ints count{0};
  load("takeTurns").run(1000, lock, count);
  EXPECT_EQ(count[0], 1000);
}

TEST_F(OnCpu, ContextsShareThePool) {
  auto sum = [] {
    Context own({.backend = "cpu"});
    const Ints keys(many, 1);
    const std::vector<float> ones(many, 1);
    std::vector<float> totals(2);
    Launch launch = load("total", own).prepare(many, keys, ones, totals);
    for (int run = 0; run < 20; ++run)
      launch.run();
    return totals[1];
  };
  std::array<std::future<float>, 3> sums;
  for (std::future<float> &each : sums)
    each = std::async(std::launch::async, sum);
  for (std::future<float> &each : sums)
    EXPECT_EQ(each.get(), 20.0F * many);
}

TEST_F(OnCpu, ItsThreadsSleepWhenIdle) {
  if (context->device().computeUnits == 1)
    GTEST_SKIP() << "one processor needs no pool";
  Ints data = iota(many);
  load("add").run({}, 1, data, data);
  auto statesOfPool = [] {
    std::string states;
    for (const auto &task :
         std::filesystem::directory_iterator("/proc/self/task")) {
      std::string number;
      std::string name;
      char state = 0;
      std::ifstream(task.path() / "stat") >> number >> name >> state;
      states.append(name == "(jtg-cpu)", state);
    }
    return states;
  };
  const std::string asleep(context->device().computeUnits - 1, 'S');
  for (int wait = 0; wait < 5000 && statesOfPool() != asleep; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(statesOfPool(), asleep);
}

TEST_F(OnCpu, CodeThatNeedsALargeStackRunsOnThePool) {
  using backend::cpu::FunctionRecord;
  KernelInfo kernel = bundle().kernel("add");
  std::uint8_t *module =
      std::ranges::find(kernel.modules, ModuleFormat::Cpu, &Module::format)
          ->code.data();
  constexpr std::uint32_t large = 1 << 20;
  for (std::size_t i = 0; i < module[0]; ++i)
    std::memcpy(module + sizeof(std::uint32_t) + i * sizeof(FunctionRecord) +
                    offsetof(FunctionRecord, stackBytes),
                &large, sizeof large);
  Ints data = iota(100);
  context->load(bundleOf(kernel)).run({}, 3, data, data);
  EXPECT_EQ(data, iota(100, 3));
}

TEST_F(OnCpu, ADamagedModuleIsRefused) {
  for (std::string_view code : {"ab", "\x01\x01\x01\x01 and too little"}) {
    KernelInfo kernel = addKernel();
    kernel.modules = {moduleOf(ModuleFormat::Cpu, code)};
    EXPECT_THAT([&] { context->load(bundleOf(kernel)); },
                refuses("cpu-module-damaged"));
  }
}

} // namespace
} // namespace jtg::test
