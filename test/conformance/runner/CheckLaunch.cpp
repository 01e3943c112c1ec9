#include "test/conformance/runner/Checks.h"

#include <gmock/gmock.h>

namespace jtg::conformance {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
static void PrintTo(const FaultOnJvm &fault, std::ostream *out) {
  *out << fault.kind << " at lines " << testing::PrintToString(fault.lines)
       << " in work-item " << testing::PrintToString(fault.workItem)
       << ", index " << fault.index << " of " << fault.length;
}

namespace {

/// Elements on each side of an array, which show a stray write. As bytes too,
/// they are a multiple of the widest alignment.
constexpr std::size_t margin = 64;
/// A valid boolean, and not a value that a kernel is likely to write.
constexpr std::byte marginByte{1};

template <typename T>
T elementOf(std::span<const std::byte> bytes, std::size_t i) {
  T value;
  std::memcpy(&value, &bytes[i * sizeof(T)], sizeof(T));
  return value;
}

/// Calls `visit` with a zero of the C++ type that stands for `type`.
template <typename Visitor>
auto withType(ScalarType type, Visitor visit) {
  switch (type) {
  case ScalarType::Boolean:
    return visit(bool{});
  case ScalarType::Byte:
    return visit(std::int8_t{});
  case ScalarType::Short:
    return visit(std::int16_t{});
  case ScalarType::Char:
    return visit(std::uint16_t{});
  case ScalarType::Int:
    return visit(std::int32_t{});
  case ScalarType::Long:
    return visit(std::int64_t{});
  case ScalarType::Float:
    return visit(float{});
  case ScalarType::Double:
    break;
  }
  return visit(double{});
}

/// One way of running a launch: on device buffers, or on host arrays.
class Run {
public:
  Run(const Context &context, const LaunchRecord &launch, bool resident)
      : launch(launch), resident(resident),
        flushes(flushesSubnormals(context.device())) {
    for (const Memory &memory : launch.memories) {
      ScalarType type = memory.before.type;
      std::size_t length = start(memory) + memory.before.length() + margin;
      auto &bytes = storage.emplace_back(length * sizeOf(type), marginByte);
      std::ranges::copy(memory.before.bytes,
                        bytes.begin() + start(memory) * sizeOf(type));
      hosts.emplace_back(type, bytes.data(), length, true);
      if (resident)
        buffers.push_back(context.upload(hosts.back()));
    }
  }

  std::vector<Argument> arguments() const {
    std::vector<Argument> list;
    list.reserve(launch.arguments.size());
    for (const ArgumentRecord &record : launch.arguments)
      list.push_back(argument(record));
    return list;
  }

  void expectMemory(const KernelInfo &kernel) const {
    for (std::size_t m = 0; m < hosts.size(); ++m) {
      auto owner = std::ranges::find(launch.arguments, static_cast<int>(m),
                                     &ArgumentRecord::memory);
      SCOPED_TRACE(kernel.parameters[owner - launch.arguments.begin()].name);
      if (resident)
        buffers[m].read(hosts[m]);
      const Memory &memory = launch.memories[m];
      std::span<const std::byte> all = storage[m];
      std::size_t size = sizeOf(memory.after.type);
      EXPECT_THAT(all.first(start(memory) * size), testing::Each(marginByte));
      EXPECT_THAT(all.last(margin * size), testing::Each(marginByte));
      // After a fault, a device buffer holds unspecified values.
      if (!resident || launch.faults.empty())
        withType(memory.after.type, [&]<typename T>(T) {
          using Stored = std::conditional_t<std::is_same_v<T, bool>, char, T>;
          expectElements<Stored>(memory.after,
                                 all.subspan(start(memory) * size));
        });
    }
  }

private:
  static std::size_t start(const Memory &memory) {
    return margin + memory.misalignment;
  }

  Argument argument(const ArgumentRecord &record) const {
    if (record.scalar)
      return withType(record.scalar->type, [&]<typename T>(T) {
        return Scalar(elementOf<T>(record.scalar->bytes, 0));
      });
    if (record.memory < 0)
      return LocalArray{record.length};
    std::size_t first = start(launch.memories[record.memory]) + record.first;
    if (resident)
      return buffers[record.memory].slice(first, record.length);
    const HostArray &host = hosts[record.memory];
    return HostArray(host.type, host.data + first * host.type.size,
                     record.length, true);
  }

  template <typename T>
  bool accepts(T expected, T actual) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (identical(expected, actual))
        return true;
      if (flushes && isSubnormal(expected) &&
          identical(std::copysign(T{0}, expected), actual))
        return true;
      const auto &[ulps, relative, absolute] = launch.tolerance;
      if (!std::isfinite(expected) || (expected == 0 && absolute == 0))
        return false;
      return std::abs(static_cast<double>(actual) - expected) <=
             ulps * ulpOf(expected) + relative * std::abs(expected) + absolute;
    } else {
      return expected == actual;
    }
  }

  template <typename T>
  void expectElements(const Array &array,
                      std::span<const std::byte> found) const {
    constexpr int mostShown = 8;
    int wrong = 0;
    testing::Message shown;
    for (std::size_t i = 0; i < array.length(); ++i) {
      T expected = elementOf<T>(array.bytes, i);
      T actual = elementOf<T>(found, i);
      if (!accepts(expected, actual) && ++wrong <= mostShown)
        shown << "\n  [" << i << "] expected " << +expected << ", found "
              << +actual;
    }
    if (wrong != 0)
      ADD_FAILURE() << wrong << " of " << array.length()
                    << " elements differ from the JVM's" << shown;
  }

  const LaunchRecord &launch;
  bool resident;
  bool flushes;
  std::vector<std::vector<std::byte>> storage;
  std::vector<HostArray> hosts;
  std::vector<Buffer> buffers;
};

FaultOnJvm asOnJvm(const Fault &fault) {
  FaultOnJvm found{std::string(nameOf(fault.site.kind)), {}, fault.workItem};
  for (const SourceFrame &frame : fault.site.frames)
    found.lines.push_back(frame.line);
  if (fault.site.kind == FaultKind::IndexOutOfBounds) {
    found.index = fault.index;
    found.length = fault.length;
  }
  return found;
}

void runExpectingFaults(const Launch &prepared, const LaunchRecord &launch) {
  try {
    prepared.run();
    EXPECT_THAT(launch.faults, testing::IsEmpty()) << "the device had no fault";
  } catch (const Error &error) {
    ASSERT_TRUE(error.details().fault) << error.what();
    EXPECT_THAT(launch.faults,
                testing::Contains(asOnJvm(*error.details().fault)));
  }
}

} // namespace

void checkLaunch(const Context &context, const Kernel &kernel,
                 const LaunchRecord &launch, bool optimized) {
  for (bool resident : {true, false}) {
    Run run(context, launch, resident);
    Launch prepared = kernel.prepare(launch.grid, run.arguments());
    const std::string &entry = prepared.entry().name;
    SCOPED_TRACE(launch.text + (resident ? " (buffers, " : " (host arrays, ") +
                 entry + " entry)");
    // Where host arrays lie on the device is the runtime's choice.
    if (resident && optimized && !launch.entry.empty())
      EXPECT_THAT(entry, testing::MatchesRegex(launch.entry));
    runExpectingFaults(prepared, launch);
    run.expectMemory(kernel.info());
    if (testing::Test::HasFailure())
      return;
  }
}

} // namespace jtg::conformance
