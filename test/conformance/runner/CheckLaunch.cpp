#include "test/conformance/runner/Checks.h"

#include <gmock/gmock.h>

#include <deque>
#include <set>
#include <sstream>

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
T valueAt(const std::byte *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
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
  case ScalarType::Float16:
  case ScalarType::Bfloat16:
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

/// One scalar of an element.
struct Leaf {
  ScalarType type;
  std::size_t offset;
  /// Such as `.position[2]`.
  std::string path;
};

void addLeaves(std::vector<Leaf> &leaves, const Layout &layout,
               std::size_t offset, const std::string &path) {
  if (layout.kind == Layout::Kind::Scalar)
    leaves.push_back({layout.type, offset, path});
  else if (layout.kind == Layout::Kind::Struct)
    for (const Layout &field : layout.members)
      addLeaves(leaves, field, offset + field.offset, path + "." + field.name);
  else
    for (std::size_t i = 0; i < layout.count; ++i)
      addLeaves(leaves, layout.members[0], offset + i * layout.members[0].size,
                path + "[" + std::to_string(i) + "]");
}

/// Recorded scalars, laid out as a parameter's elements, between margins.
class Storage {
public:
  Storage(const Parameter &parameter, const Array &recorded,
          std::size_t misalignment)
      : name(parameter.name), type(elementTypeOf(parameter)),
        start(margin + misalignment) {
    if (parameter.layout)
      addLeaves(leaves, *parameter.layout, 0, "");
    else
      leaves.push_back({parameter.type, 0, ""});
    length = recorded.length / leaves.size();
    bytes.assign((start + length + margin) * type.size, marginByte);
    for (std::size_t n = 0; n < recorded.length; ++n)
      std::memcpy(scalar(n), recorded.at(n), sizeOf(leaf(n).type));
  }

  const Leaf &leaf(std::size_t n) const { return leaves[n % leaves.size()]; }
  std::byte *scalar(std::size_t n) {
    return &bytes[(start + n / leaves.size()) * type.size + leaf(n).offset];
  }
  std::string nameOfScalar(std::size_t n) const {
    return name + "[" + std::to_string(n / leaves.size()) + "]" + leaf(n).path;
  }

  HostArray whole() {
    return {type, bytes.data(), start + length + margin, true};
  }
  HostArray hostSlice(std::size_t first, std::size_t count) {
    return {type, &bytes[(start + first) * type.size], count, true};
  }
  Buffer deviceSlice(std::size_t first, std::size_t count) const {
    return buffer->slice(start + first, count);
  }

  void expectMargins() const {
    std::span all(bytes);
    EXPECT_THAT(all.first(start * type.size), testing::Each(marginByte))
        << name;
    EXPECT_THAT(all.last(margin * type.size), testing::Each(marginByte))
        << name;
  }

  std::optional<Buffer> buffer;
  std::optional<Image> image;

private:
  std::string name;
  ElementType type;
  std::size_t start;
  std::size_t length;
  std::vector<Leaf> leaves;
  std::vector<std::byte> bytes;
};

/// As `Blobs.addDigests`, for the scalars from `first` to below `end`.
std::uint32_t digestOf(Storage &storage, std::size_t first, std::size_t end) {
  return withType(storage.leaf(0).type, [&]<typename T>(T) {
    std::uint32_t digest = 0;
    for (std::size_t n = first; n < end; ++n) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, storage.scalar(n), sizeof(T));
      if constexpr (std::is_floating_point_v<T>)
        bits = std::isnan(valueAt<T>(storage.scalar(n))) ? ~0ULL : bits;
      std::uint64_t mixed = (bits + 1) * 0x9E3779B97F4A7C15;
      digest = digest * 0x01000193 + (mixed ^ mixed >> 32);
    }
    return digest;
  });
}

void expectDigests(const Memory &memory, Storage &found) {
  constexpr std::size_t block = 256;
  for (std::size_t first = 0; first < memory.before.length; first += block) {
    std::size_t end = std::min(first + block, memory.before.length);
    ASSERT_EQ(valueAt<std::uint32_t>(memory.after.at(first / block)),
              digestOf(found, first, end))
        << "values from " << found.nameOfScalar(first) << " to "
        << found.nameOfScalar(end - 1) << " differ from the JVM's";
  }
}

/// One way of running a launch: on device buffers, or on host arrays.
class Run {
public:
  Run(const Context &context, const KernelInfo &kernel,
      const LaunchRecord &launch, bool resident)
      : launch(launch), resident(resident),
        flushes(flushesSubnormals(context.device())) {
    for (const ArgumentRecord &record : launch.arguments)
      arguments.push_back(
          argument(context, kernel.parameters.at(arguments.size()), record));
  }

  void expectMemory() {
    for (auto &[number, storage] : memories) {
      if (storage.image)
        storage.image->read(
            storage.hostSlice(0, storage.image->shape().length()));
      else if (resident)
        storage.buffer->read(storage.whole());
      storage.expectMargins();
      // After a fault, a device buffer holds unspecified values.
      if (resident && !launch.faults.empty())
        continue;
      const Memory &memory = launch.memories[number];
      if (memory.digested)
        expectDigests(memory, storage);
      else
        expectScalars(memory.after, storage);
    }
  }

  std::vector<Argument> arguments;

private:
  Argument argument(const Context &context, const Parameter &parameter,
                    const ArgumentRecord &record) {
    if (parameter.kind == ParameterKind::Sampler)
      return parseSampler(record.text);
    if (parameter.image)
      return image(context, parameter, record);
    if (record.scalar && parameter.layout)
      return values.emplace_back(parameter, *record.scalar, 0).hostSlice(0, 1);
    if (record.scalar)
      return withType(parameter.type, [&]<typename T>(T) {
        return Scalar(valueAt<T>(record.scalar->at(0)));
      });
    if (record.memory < 0)
      return LocalArray{record.length};
    const Memory &memory = launch.memories.at(record.memory);
    Storage &storage = memories
                           .try_emplace(record.memory, parameter, memory.before,
                                        memory.misalignment)
                           .first->second;
    if (!resident)
      return storage.hostSlice(record.first, record.length);
    if (!storage.buffer)
      storage.buffer = context.upload(storage.whole());
    return storage.deviceSlice(record.first, record.length);
  }

  Argument image(const Context &context, const Parameter &parameter,
                 const ArgumentRecord &record) {
    std::istringstream words(record.text);
    std::string format;
    words >> format;
    ImageShape shape{parameter.image->kind, parseImageFormat(format).value()};
    do
      words >> shape.sizes.emplace_back();
    while (words.get() == 'x');
    Parameter channels{.name = parameter.name, .type = shape.format.scalar()};
    Storage &storage =
        memories
            .try_emplace(record.memory, channels,
                         launch.memories.at(record.memory).before, 0)
            .first->second;
    HostArray texels = storage.hostSlice(0, record.length);
    if (!resident)
      return HostImage{shape, texels};
    return storage.image.emplace(context.createImage(shape, texels));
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

  void expectScalars(const Array &recorded, Storage &found) const {
    constexpr int mostShown = 8;
    int wrong = 0;
    testing::Message shown;
    for (std::size_t n = 0; n < recorded.length; ++n)
      withType(found.leaf(n).type, [&]<typename T>(T) {
        // A device might store a byte that is no `bool`.
        using Stored = std::conditional_t<std::is_same_v<T, bool>, char, T>;
        auto expected = valueAt<Stored>(recorded.at(n));
        auto actual = valueAt<Stored>(found.scalar(n));
        if (!accepts(expected, actual) && ++wrong <= mostShown)
          shown << "\n  " << found.nameOfScalar(n) << ": expected " << +expected
                << ", found " << +actual;
      });
    if (wrong != 0)
      ADD_FAILURE() << wrong << " of " << recorded.length
                    << " values differ from the JVM's" << shown;
  }

  const LaunchRecord &launch;
  bool resident;
  bool flushes;
  std::map<int, Storage> memories;
  std::deque<Storage> values;
};

/// Work-items print in any order.
std::multiset<std::string> linesOf(const std::string &text) {
  std::multiset<std::string> lines;
  for (auto line : std::views::split(text, '\n'))
    lines.emplace(line.begin(), line.end());
  return lines;
}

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

bool isScheduled(const std::string &entry) {
  return entry != "fast" && entry != "general";
}

/// Every schedule, and the better of `fast` and `general`. Where `fast` is
/// legal, `general` is left to the launches that need it and to -O0.
std::vector<std::string> entriesToRun(std::vector<std::string> legal,
                                      Extent extent) {
  auto plain = std::ranges::find_if_not(legal, isScheduled);
  bool runsPlain = extent != Extent::Schedules || plain == legal.begin();
  legal.erase(runsPlain ? plain + 1 : plain, legal.end());
  return legal;
}

bool isForOtherTarget(const Subject &subject, const std::string &name) {
  if (subject.target == "cpu")
    return isScheduled(name);
  const std::vector<Entry> &entries = subject.kernel.info().entries;
  return std::ranges::count(entries, name, &Entry::name) != 0 &&
         std::ranges::none_of(entries, [&](const Entry &entry) {
           return entry.name == name &&
                  (entry.target.empty() || entry.target == subject.target);
         });
}

void expectEntries(const Subject &subject, const LaunchRecord &launch,
                   const std::vector<std::string> &ran) {
  SCOPED_TRACE(launch.text);
  for (const std::string &entry : launch.entries)
    if (entry == "general")
      EXPECT_THAT(ran, testing::ElementsAre(entry));
    else if (!isForOtherTarget(subject, entry))
      EXPECT_THAT(ran, testing::Contains(testing::MatchesRegex(entry)));
}

void checkRun(const Subject &subject, const LaunchRecord &launch,
              const Launch &prepared, Run &run) {
  subject.printed.clear();
  runExpectingFaults(prepared, launch);
  run.expectMemory();
  std::string text;
  for (std::size_t i = 0; i < launch.printed.length; ++i)
    text += valueAt<char>(launch.printed.at(i));
  EXPECT_EQ(linesOf(text), linesOf(subject.printed));
}

/// Gives the entry points that ran.
std::vector<std::string> checkEntries(const Subject &subject,
                                      const LaunchRecord &launch,
                                      bool resident) {
  std::vector<std::string> entries;
  for (std::size_t next = 0; next == 0 || next < entries.size(); ++next) {
    Run run(subject.context, subject.kernel.info(), launch, resident);
    Launch prepared = subject.kernel.prepare(launch.grid, run.arguments);
    if (next == 0)
      entries = entriesToRun(prepared.legalEntries(), subject.extent);
    // Host arrays try the transfers, which differ little between schedules.
    if (!resident && subject.extent == Extent::Schedules)
      entries.resize(1);
    const std::string &entry = entries[next];
    SCOPED_TRACE(launch.text + (resident ? " (buffers, " : " (host arrays, ") +
                 entry + " entry)");
    if (prepared.entry().name != entry)
      prepared.pinEntry(entry);
    EXPECT_EQ(prepared.entry().name, entry);
    checkRun(subject, launch, prepared, run);
  }
  return entries;
}

} // namespace

void checkLaunch(const Subject &subject, const LaunchRecord &launch) try {
  std::vector<std::string> ran = checkEntries(subject, launch, true);
  for (const std::string &entry : ran) {
    ++subject.counts[entry].launches;
    subject.counts[entry].faults += launch.faults.empty() ? 0 : 1;
  }
  // Only on buffers, since the runtime chooses where host arrays lie.
  if (subject.optimized)
    expectEntries(subject, launch, ran);
  if (!testing::Test::HasFailure())
    checkEntries(subject, launch, false);
} catch (const Error &error) {
  FAIL() << launch.text << '\n' << error.what();
}

void checkLaunchInPieces(const Subject &subject,
                         const LaunchRecord &launch) try {
  SCOPED_TRACE(launch.text);
  Run run(subject.context, subject.kernel.info(), launch, /*resident=*/false);
  Launch prepared = subject.kernel.prepare(launch.grid, run.arguments);
  EntryCount &count =
      subject.counts[prepared.countPieces() > 1 ? "pieces" : "whole"];
  ++count.launches;
  count.faults += launch.faults.empty() ? 0 : 1;
  checkRun(subject, launch, prepared, run);
} catch (const Error &error) {
  ASSERT_EQ(error.details().blocker, "launch-not-splittable")
      << launch.text << '\n'
      << error.what();
  ++subject.counts["refused"].launches;
}

} // namespace jtg::conformance
