// The runtime on a real driver, with kernels written by hand.

#include "test/runtime/Support.h"

namespace jtg::test {
namespace {

constexpr std::string_view source = R"(
#define ARRAY(name) __global char *name##_base, ulong name##_at
#define AT(name) ((__global int *)(name##_base + name##_at))

__kernel void add(int k, ARRAY(in), ARRAY(out), int length, int size,
                  ARRAY(fault)) {
  int i = get_global_id(0);
  if (i >= size)
    return;
  if (i < length) {
    AT(out)[i] = AT(in)[i] + k;
  } else if (atomic_cmpxchg(AT(fault), 0, 1) == 0) {
    AT(fault)[1] = AT(fault)[4] = i;
    AT(fault)[5] = length;
  }
}

__kernel void reverse(ARRAY(data), __local int *tile, ARRAY(table)) {
  int l = get_local_id(0);
  tile[l] = AT(data)[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  AT(data)[get_global_id(0)] = tile[get_local_size(0) - 1 - l] + AT(table)[0];
}
)";

class OpenCl : public testing::Test {
protected:
  static const Context &context() {
    static const Context shared({.backend = "opencl"});
    return shared;
  }
  static Kernel load(KernelInfo kernel, std::string_view code = source) {
    kernel.modules = {moduleOf(ModuleFormat::OpenClC, code)};
    return context().load(bundleOf(kernel));
  }
  static const Kernel &add() {
    static const Kernel shared = load(addKernel());
    return shared;
  }
};

TEST_F(OpenCl, RunsExactlyTheGivenWorkItems) {
  const Ints in = iota(1000);
  Ints out(1000, -1);
  add().run(997, 5, in, out);
  Ints expected = iota(997, 5);
  expected.resize(1000, -1);
  EXPECT_EQ(out, expected);
}

TEST_F(OpenCl, RunsNothingForEmptyArrays) {
  Ints none;
  Buffer empty = context().allocate<int>(0);
  add().run({}, 1, none, empty);
  EXPECT_THAT([&] { add().run(1, 1, none, empty); },
              refuses("index-out-of-bounds", "of length 0"));
}

TEST_F(OpenCl, OverlappingSpansAliasOnTheDevice) {
  Ints data = iota(6);
  // out[0] is in[2], and nothing else is written.
  add().run(1, 10, std::span(data).first(4), std::span(data).subspan(2));
  EXPECT_THAT(data, ElementsAre(0, 1, 10, 3, 4, 5));
  add().run({}, 1, data, data);
  EXPECT_THAT(data, ElementsAre(1, 2, 11, 4, 5, 6));
}

TEST_F(OpenCl, AFaultKeepsHostArraysAndTheContext) {
  const Ints in = iota(4);
  Ints out(5, -1);
  try {
    add().run(5, 1, in, out);
    FAIL() << "no fault";
  } catch (const Error &error) {
    EXPECT_THAT(error.what(),
                AllOf(HasSubstr("Add.java:7: index 4 is out of bounds for 'in' "
                                "of length 4, in work-item (4, 0, 0)"),
                      HasSubstr("at Add.add(Add.java:12)")));
    EXPECT_EQ(error.code(), "JTG-RUNTIME-EXECUTE-001");
    EXPECT_EQ(error.details().phase, Stage::Readback);
    EXPECT_EQ(error.details().fault.value().index, 4);
  }
  EXPECT_THAT(out, Each(-1));
  add().run(4, 1, in, out);
  EXPECT_THAT(out, ElementsAre(1, 2, 3, 4, -1));
}

TEST_F(OpenCl, ASubmittedFaultComesAtTheNextWait) {
  Buffer out = context().allocate<int>(8);
  // The launch is gone before anyone waits.
  add().prepare(8, 1, out.slice(0, 7), out).submit();
  EXPECT_THAT([&] { out.toVector<int>(); }, refuses("index-out-of-bounds"));
  EXPECT_NO_THROW(context().wait());
}

TEST_F(OpenCl, BuffersStayOnTheDevice) {
  const Ints values = iota(6);
  Buffer buffer = context().upload(values);
  Launch launch = add().prepare({}, 10, buffer.slice(1, 2), buffer.slice(1, 2));
  launch.submit();
  launch.submit();
  launch.rebind({}, 100, buffer.slice(0, 2), buffer.slice(3, 2));
  launch.submit();
  buffer.slice(5, 1).copyFrom(buffer.slice(2, 1));
  EXPECT_THAT(buffer.toVector<int>(), ElementsAre(0, 21, 22, 100, 121, 22));
}

TEST_F(OpenCl, NewBuffersHoldZeros) {
  const Ints ones(100003, 1);
  context().upload(ones);
  EXPECT_THAT(context().allocate<int>(ones.size()).toVector<int>(), Each(0));
}

TEST_F(OpenCl, PassesLocalArraysAndTables) {
  Kernel reverse = load(
      {.name = "reverse",
       .parameters = {{"data", ParameterKind::Global, ScalarType::Int, true,
                       true},
                      {"tile", ParameterKind::Local}},
       .observesGroup = true,
       .tables = {{100, 0, 0, 0}},
       .entries = {
           {.symbol = "reverse",
            .slots = {{Kind::Array, 0}, {Kind::Array, 1}, {Kind::Table}}}}});
  Ints data = iota(6);
  reverse.run(Grid().withLocal(3), data, LocalArray{3});
  EXPECT_THAT(data, ElementsAre(102, 101, 100, 105, 104, 103));
}

TEST_F(OpenCl, AnEntryWithTooMuchLocalMemoryIsNotBuilt) {
  KernelInfo kernel = addKernel();
  Entry large = twoPasses();
  large.symbol = "large";
  large.localBytes = 1 << 30;
  kernel.entries.insert(kernel.entries.begin(), large);
  Ints data = iota(4);
  load(kernel,
       std::string(source) + "#ifndef JTG_WITHOUT_large\n#error\n#endif\n")
      .run({}, 1, data, data);
  EXPECT_EQ(data, iota(4, 1));
}

TEST_F(OpenCl, AFailedBuildCarriesTheDriversLog) {
  EXPECT_THAT([] { load(addKernel(), "void f() { no_such_name; }"); },
              refuses("opencl-driver-error", "no_such_name"));
}

} // namespace
} // namespace jtg::test
