// What is refused before the driver sees it, and what the driver is asked.

#include "test/runtime/MockTest.h"

#include <thread>

namespace jtg::test {
namespace {

class Cuda : public MockTest {
protected:
  static Kernel loadWith(std::vector<Module> modules) {
    KernelInfo kernel = addKernel();
    kernel.modules = std::move(modules);
    return load(kernel);
  }
  static Kernel loadTiled() {
    return load(
        {.parameters = {{"flags", ParameterKind::Local, ScalarType::Byte},
                        {"tile", ParameterKind::Local, ScalarType::Long}},
         .observesGroup = true,
         .entries = {{.slots = {{Kind::Array, 0}, {Kind::Array, 1}}}}});
  }
};

TEST_F(Cuda, RefusesPtxNewerThanTheDriver) {
  struct Case {
    int driver;
    const char *newest;
    const char *next;
  };
  for (Case c : {Case{11000, "7.0", "7.1"}, Case{11080, "7.8", "8.0"},
                 Case{12050, "8.5", "8.6"}, Case{12060, "8.5", "8.6"},
                 Case{12080, "8.7", "8.8"}, Case{13000, "9.0", "9.1"}}) {
    mock.driverVersion = c.driver;
    mock.lastImage.clear();
    EXPECT_THAT([&] { loadWith({ptx(c.next)}); },
                refuses("cuda-driver-ptx-version-unsupported", c.newest));
    EXPECT_EQ(mock.lastImage, "");
    EXPECT_NO_THROW(loadWith({ptx(c.newest)}));
  }
}

TEST_F(Cuda, RefusesATargetNewerThanTheDevice) {
  EXPECT_NO_THROW(loadWith({ptx("7.1", "sm_86")}));
  for (const char *target : {"sm_89", "sm_90a", "sm_100"})
    EXPECT_THAT([&] { loadWith({ptx("7.0", target)}); },
                refuses("cuda-ptx-target-too-new", "--cuda-arch sm_86"));
}

TEST_F(Cuda, ATargetWithASuffixRunsOnFewerDevices) {
  mock.capability = 103;
  for (const char *target : {"sm_90", "sm_100f", "sm_103a"})
    EXPECT_NO_THROW(loadWith({ptx("7.0", target)})) << target;
  for (const char *target : {"sm_90a", "sm_90f", "sm_100a"})
    EXPECT_THAT([&] { loadWith({ptx("7.0", target)}); },
                refuses("cuda-ptx-target-mismatch", target));
}

TEST_F(Cuda, AnOlderGpuTakesTheFirstPtxThatItRuns) {
  std::vector<Module> both{ptx("6.5", "sm_75", "tensor cores"),
                           ptx("6.0", "sm_60", "without")};
  for (auto [capability, target] :
       {std::pair(86, ".target sm_75\ntensor cores"),
        // Or else the driver would run a warp's threads in lock step.
        std::pair(70, ".target sm_70\nwithout"),
        std::pair(61, ".target sm_60\nwithout")}) {
    mock.capability = capability;
    loadWith(both);
    EXPECT_THAT(mock.lastImage, HasSubstr(target));
  }
  mock.capability = 52;
  EXPECT_THAT([&] { loadWith(both); },
              refuses("cuda-ptx-target-too-new", "--cuda-arch sm_52"));
}

TEST_F(Cuda, TheUuidIsThatOfTheMigInstance) {
  EXPECT_THAT(Context({.backend = "cuda"}).device().uuid,
              testing::StartsWith("cd"));
}

TEST_F(Cuda, TakesABinaryOnlyIfItSuitsTheDevice) {
  auto binary = [](ModuleFormat format, const char *target) {
    return moduleOf(format, nameOf(format), {{"cuda.target", target}});
  };
  using enum ModuleFormat;
  loadWith({ptx(), binary(Cubin, "sm_80")});
  EXPECT_EQ(mock.lastImage, "cubin");
  loadWith({binary(Cubin, "sm_75"), binary(Fatbin, "sm_75")});
  EXPECT_EQ(mock.lastImage, "fatbin");
  loadWith({binary(Cubin, "sm_89"), ptx()});
  EXPECT_THAT(mock.lastImage, HasSubstr(".target"));
  EXPECT_THAT([&] { loadWith({binary(Cubin, "sm_75")}); },
              refuses("cuda-binary-target-mismatch"));
  EXPECT_THAT([&] { loadWith({{Ptx, {}, "it has raw OpenCL C"}}); },
              refuses("module-unsupported", "it has raw OpenCL C"));
}

TEST_F(Cuda, RefusesAWrongArgumentCount) {
  EXPECT_THAT([&] { load(addKernel()).run({}, 1, in); },
              refuses("cuda-driver-argument-count-mismatch", "'out' has none"));
  Module two = ptx("7.0", "sm_75", ".entry add(.param .u32 a, .param .u64 b)");
  EXPECT_THAT([&] { loadWith({two}); },
              refuses("cuda-driver-argument-count-mismatch", "takes 2"));
}

TEST_F(Cuda, NamesTheParameterOfAWrongArgument) {
  Kernel add = load(addKernel());
  std::vector<float> floats(8);
  EXPECT_THAT(
      [&] { add.run({}, 1.0, in, out); },
      refuses("argument-type-mismatch", "'k' is int, but was given double"));
  EXPECT_THAT([&] { add.run({}, 1, floats, out); },
              refuses("argument-type-mismatch",
                      "'in' is int[], but was given float[8]"));
  EXPECT_THAT([&] { add.run({}, 1, in, LocalArray{8}); },
              refuses("argument-type-mismatch", "'out'"));
  EXPECT_THAT([&] { add.run({}, 1, in, std::as_const(out)); },
              refuses("argument-not-writable", "'out'"));
  EXPECT_THAT([&] { add.run({}, 1, std::span(in).first(3), out); },
              refuses("global-size-unknown", "'in' has length 3, but 'out'"));
  HostArray huge(ScalarType::Int, in.data(), 1U << 31, false);
  EXPECT_THAT([&] { add.run(1, 1, huge, out); },
              refuses("array-too-long", "'in'"));
  Buffer foreign = Context({.backend = "cuda"}).upload(in);
  EXPECT_THAT([&] { add.run({}, 1, foreign, out); },
              refuses("buffer-of-other-context", "'in'"));
  EXPECT_THAT([&] { add.prepare({}, 1, in, out).submit(); },
              refuses("submit-needs-buffers", "'in'"));
  EXPECT_EQ(mock.launches, 0U);
}

TEST_F(Cuda, AFailedRebindLeavesNothingToRun) {
  Launch launch = load(addKernel()).prepare({}, 1, in, out);
  EXPECT_THROW(launch.rebind({}, 1, in, 2), Error);
  EXPECT_THAT([&] { launch.run(); }, refuses("launch-not-prepared"));
  launch.rebind({}, 1, in, out);
  launch.run();
  EXPECT_EQ(mock.launches, 1U);
}

TEST_F(Cuda, RefusesBadGrids) {
  mock.functionMaxThreads = 512;
  auto running = [tiled = loadTiled()](Grid grid) {
    return [=] { tiled.run(grid, LocalArray{1}, LocalArray{1}); };
  };
  EXPECT_THAT(running(Grid(10).withLocal(4)),
              refuses("local-size-does-not-divide"));
  EXPECT_THAT(running(Grid(64, 64).withLocal(64, 32)),
              refuses("group-too-large"));
  EXPECT_THAT(running(Grid(1, 1, 128).withLocal(1, 1, 128)),
              refuses("group-too-large"));
  EXPECT_THAT(running(Grid(1024).withLocal(1024)),
              refuses("group-too-large", "at most 512"));
  EXPECT_THAT(running(Grid(8).withLocal(0)),
              refuses("local-size-out-of-range"));
  EXPECT_THAT(running(-1), refuses("global-size-out-of-range"));
  EXPECT_THAT(running(1LL << 31), refuses("global-size-out-of-range"));
  EXPECT_THAT(running({}), refuses("global-size-unknown"));
  EXPECT_EQ(mock.launches, 0U);
}

TEST_F(Cuda, LocalArraysShareOneAllocation) {
  mock.onLaunch = [](const MockLaunch &launch) {
    EXPECT_EQ(launch.argument<std::uint32_t>(0), 0U);
    EXPECT_EQ(launch.argument<std::uint32_t>(1), 32U);
    EXPECT_EQ(launch.sharedBytes, 32U + 80000U);
  };
  loadTiled().run(1, LocalArray{17}, LocalArray{10000});
  EXPECT_EQ(mock.launches, 1U);
  EXPECT_THAT([&] { loadTiled().run(1, LocalArray{1}, LocalArray{12800}); },
              refuses("local-memory-too-large", "'tile'"));
}

TEST_F(Cuda, RefusesMisuseOfBuffers) {
  Buffer buffer = Context({.backend = "cuda"}).upload(in);
  EXPECT_THAT([&] { buffer.slice(5, 4); },
              refuses("buffer-slice-out-of-bounds"));
  EXPECT_THAT([&] { buffer.slice(1, SIZE_MAX); },
              refuses("buffer-slice-out-of-bounds"));
  EXPECT_THAT([&] { buffer.toVector<float>(); },
              refuses("buffer-shape-mismatch"));
  EXPECT_THAT([&] { buffer.slice(0, 4).write(in); },
              refuses("buffer-shape-mismatch"));
  EXPECT_THAT([&] { buffer.slice(0, 4).copyFrom(buffer.slice(3, 4)); },
              refuses("buffer-copy-overlaps"));
}

TEST_F(Cuda, EachDriverFailureIsAnErrorAndLeaksNothing) {
  for (const char *function :
       {"cuModuleLoadDataEx", "cuModuleGetFunction", "cuMemAlloc_v2",
        "cuMemcpyHtoDAsync_v2", "cuLaunchKernel", "cuMemcpyDtoHAsync_v2"}) {
    Context context({.backend = "cuda"});
    mock.failing = function;
    EXPECT_THAT([&] { load(addKernel(), context).run({}, 1, in, out); },
                refuses("out-of-device-memory", "CUDA_ERROR_OUT_OF_MEMORY"))
        << function;
    mock.failing.clear();
    EXPECT_NO_THROW(load(addKernel(), context).run({}, 1, in, out)) << function;
  }
}

TEST_F(Cuda, AnyThreadMayLaunch) {
  Launch launch = load(addKernel()).prepare({}, 1, in, out);
  std::thread([&] { launch.run(); }).join();
  EXPECT_EQ(mock.launches, 1U);
}

TEST_F(Cuda, APreparedLaunchAllocatesNothing) {
  Context context({.backend = "cuda"});
  Kernel add = load(addKernel(), context);
  Buffer buffer = context.upload(in);
  Launch resident = add.prepare({}, 1, buffer, buffer);
  Launch staged = add.prepare({}, 1, in, out);
  auto round = [&](int k) {
    resident.submit();
    resident.rebind({}, k, buffer, buffer);
    resident.run();
    staged.rebind({}, k, in, out);
    staged.run();
    context.wait();
  };
  round(0);
  auto counts = [&] {
    return std::pair(mock.hostAllocations, mock.deviceAllocations);
  };
  auto before = counts();
  for (int k = 1; k < 100; ++k)
    round(k);
  auto after = counts();
  EXPECT_GT(before.first, 0U);
  EXPECT_EQ(after, before);
  EXPECT_EQ(mock.launches, 300U);
}

TEST_F(Cuda, MatchesOneConstraintOfEachKind) {
  auto needing = [](std::vector<std::string> features) {
    KernelInfo kernel = addKernel();
    kernel.requiredFeatures = std::move(features);
    return [kernel] { load(kernel); };
  };
  EXPECT_NO_THROW(needing({"subgroups", "int64-atomics", "backend:opencl",
                           "backend:cuda", "vendor:nvidia", "class:dgpu"})());
  EXPECT_THAT(needing({"backend:cuda", "vendor:amd", "vendor:intel"}),
              refuses("device-feature-missing", "vendor:amd or vendor:intel"));
  EXPECT_THAT(needing({"class:cpu"}), refuses("device-feature-missing"));
  EXPECT_THAT(needing({"backend:vulkan"}), refuses("device-feature-missing"));
}

TEST_F(Cuda, GivesTimesInSeconds) {
  EXPECT_EQ(Context({.backend = "cuda"}).time([] {}).count(), 0.25);
}

TEST_F(Cuda, SelectionSaysWhyEachDeviceLost) {
  for (const char *filter : {"cuda:0", "mock", "NVIDIA", "dgpu"})
    EXPECT_EQ(Context({.backend = "cuda", .device = filter}).device().name,
              "Mock GPU");
  EXPECT_THAT([] { Context({.backend = "cuda", .device = "radeon"}); },
              refuses("no-matching-device",
                      "cuda:0 (Mock GPU): it does not match 'radeon'"));
  EXPECT_THAT(
      [] {
        Context({.backend = "cuda", .filter = [](auto &) { return false; }});
      },
      refuses("no-matching-device", "filter"));
  EXPECT_THAT([] { Context({.backend = "glide"}); },
              refuses("backend-unknown", "cuda, cpu, opencl"));

  KernelInfo kernel = addKernel();
  kernel.modules = {ptx("7.0", "sm_90")};
  EXPECT_THAT([&] { Context(kernel, {"cuda"}); },
              refuses("no-matching-device", "cuda-ptx-target-too-new"));
  kernel.requiredFeatures = {"teleportation"};
  EXPECT_THAT([&] { Context(kernel, {"cuda"}); },
              refuses("no-matching-device", "needs teleportation"));
}

} // namespace
} // namespace jtg::test
