#ifndef JTG_TEST_RUNTIME_ONDEVICE_H
#define JTG_TEST_RUNTIME_ONDEVICE_H

#include "test/runtime/Support.h"

namespace jtg::test {

/// Runs on the best device of each back end, with the kernels of
/// DeviceKernels.java.
class OnDevice : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    BackendInfo backend = discoverBackends(GetParam()).at(0);
    if (backend.devices.empty())
      GTEST_SKIP() << backend.unavailableReason;
    context.emplace(ContextOptions{.backend = GetParam()});
  }

  Kernel load(std::string_view name) const { return load(name, *context); }
  static Kernel load(std::string_view name, const Context &into) {
    return into.load(bundle(), name);
  }
  static const Bundle &bundle() {
    static const Bundle kernels =
        Bundle::load(std::filesystem::read_symlink("/proc/self/exe")
                         .replace_filename("jtg-device-test.jtgb"));
    return kernels;
  }

  std::optional<Context> context;
};

} // namespace jtg::test

#endif // JTG_TEST_RUNTIME_ONDEVICE_H
