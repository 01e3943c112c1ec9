#ifndef JTG_TEST_RUNTIME_MOCKTEST_H
#define JTG_TEST_RUNTIME_MOCKTEST_H

#include "test/runtime/MockCuda.h"
#include "test/runtime/Support.h"

namespace jtg::test {

/// Starts with a fresh mock driver, and checks that the test leaks nothing.
class MockTest : public testing::Test {
protected:
  void SetUp() override {
    mock = {};
    setenv("JTG_CACHE", "off", /*replace=*/1);
  }
  void TearDown() override { EXPECT_EQ(mock.liveObjects, 0); }

  static Module ptx(const std::string &version = "7.0",
                    const std::string &target = "sm_75",
                    const std::string &rest = "") {
    return moduleOf(ModuleFormat::Ptx, "// .version 99.9\n.version " + version +
                                           "\n.target " + target + "\n" + rest);
  }
  static Kernel load(KernelInfo kernel,
                     const Context &context = Context({.backend = "cuda"})) {
    if (kernel.modules.empty())
      kernel.modules = {ptx()};
    return context.load(bundleOf(kernel));
  }

  MockCuda &mock = mockCuda();
  Ints in = Ints(8);
  Ints out = Ints(8);
};

} // namespace jtg::test

#endif // JTG_TEST_RUNTIME_MOCKTEST_H
