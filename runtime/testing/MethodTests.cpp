#include "runtime/support/Names.h"
#include "runtime/support/Store.h"
#include "runtime/testing/Attempt.h"
#include "runtime/testing/Compare.h"
#include "runtime/tokens/Digest.h"
#include "runtime/values/Values.h"

#include <nlohmann/json.hpp>

#include <mutex>

namespace jtg {

using namespace detail;
using Outcome = TestResult::Outcome;

template <>
inline constexpr auto enumNames<Outcome> =
    nameList("passed", "failed", "invalid", "unsupported");

std::string_view nameOf(Outcome outcome) { return enumName(outcome); }

namespace {

/// Stands in for a `Store`, for as long as the process lasts.
class Memory {
public:
  static Memory &instance() {
    static Memory memory;
    return memory;
  }

  std::optional<std::string> find(const std::string &key) {
    std::scoped_lock lock(mutex);
    auto found = entries.find(key);
    return found == entries.end() ? std::nullopt : std::optional(found->second);
  }

  void put(const std::string &key, const std::string &value) {
    std::scoped_lock lock(mutex);
    entries[key] = value;
  }

private:
  std::mutex mutex;
  Fields entries;
};

/// What is known of one test, with one fixture, on one device.
class Evidence {
public:
  Evidence(const DeviceInfo &device, const KernelInfo &kernel,
           const MethodTest &test, const Fixture &fixture,
           const TestOptions &options)
      : store(options.cacheFolder, "evidence", 16 << 20), options(options),
        key(join(
            std::initializer_list<std::string>{
                device.backend, device.name, device.uuid, device.driverVersion,
                kernel.qualifiedName, digestOf(kernel), test.id, test.tolerance,
                join(fixture.grid.global, "x"),
                fixture.grid.local ? join(*fixture.grid.local, "x") : "",
                concat(fixture.grid.dimensions),
                join(fixture.values, " ", digestOfValue)},
            "\n")) {}

  struct Entry {
    bool passed;
    std::string message;
    Seconds age;
  };

  std::optional<Entry> find() const {
    std::optional<std::string> text =
        options.inMemory ? Memory::instance().find(key) : store.find(key);
    auto stored = nlohmann::json::parse(text.value_or(""), nullptr,
                                        /*allow_exceptions=*/false);
    if (!stored.is_object())
      return std::nullopt;
    Entry entry{stored.value("passed", false), stored.value("message", ""),
                now() - Seconds(stored.value("time", 0.0))};
    // One from the future would never expire.
    return entry.age >= Seconds() && entry.age <= options.maxAge
               ? std::optional(entry)
               : std::nullopt;
  }

  void keep(const TestResult &result) const {
    nlohmann::json entry{{"passed", result.outcome == Outcome::Passed},
                         {"message", result.message},
                         {"time", now().count()}};
    std::string text =
        entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    if (options.inMemory)
      return Memory::instance().put(key, text);
    try {
      store.put(key, text);
    } catch (const Error &error) {
      // The result stands all the same.
      std::fprintf(stderr, "jtg: warning: no evidence is kept: %s\n",
                   error.details().summary.c_str());
    }
  }

private:
  Seconds now() const { return options.clock().time_since_epoch(); }
  static std::string digestOfValue(const Fixture::Value &value) {
    auto digest = [](const std::vector<std::byte> &bytes) {
      return digestOf(
          {reinterpret_cast<const char *>(bytes.data()), bytes.size()});
    };
    return digest(value.bytes) +
           (value.expected ? digest(*value.expected) : "");
  }

  Store store;
  const TestOptions &options;
  std::string key;
};

Argument argumentOf(const Parameter &parameter, std::vector<std::byte> &bytes) {
  ElementType type = elementTypeOf(parameter);
  if (parameter.kind == ParameterKind::Local)
    return LocalArray{bytes.size() / type.size};
  if (parameter.kind != ParameterKind::Value)
    return HostArray(type, bytes.data(), bytes.size() / type.size,
                     /*writable=*/true);
  Scalar scalar = 0;
  scalar.type = parameter.type;
  std::memcpy(&scalar.bits, bytes.data(), type.size);
  return scalar;
}

Outcome outcomeOf(ErrorKind kind) {
  if (kind == ErrorKind::Capability)
    return Outcome::Unsupported;
  return kind == ErrorKind::Invocation ? Outcome::Invalid : Outcome::Failed;
}

} // namespace

std::optional<Fixture> detail::readOrExplain(const KernelInfo &kernel,
                                             const MethodTest &test,
                                             const TestOptions &options,
                                             TestResult &result) {
  result = {kernel.qualifiedName, test.id, Outcome::Invalid,
            "it expects no output, so it could not fail"};
  try {
    Fixture fixture = loadFixture(kernel, test, options);
    if (std::ranges::any_of(fixture.values, [](auto &value) {
          return value.expected.has_value();
        }))
      return fixture;
  } catch (const Error &error) {
    result.message = error.details().summary;
  }
  return std::nullopt;
}

std::string problemWithFixture(const KernelInfo &kernel, const MethodTest &test,
                               const TestOptions &options) {
  TestResult result;
  return readOrExplain(kernel, test, options, result) ? "" : result.message;
}

TestResult checkOutputs(const KernelInfo &kernel, const MethodTest &test,
                        const Fixture &fixture) {
  TestResult result{kernel.qualifiedName, test.id};
  compare(kernel, test, fixture, Zeros::Equal, result);
  return result;
}

TestResult detail::attempt(const Context &context, const Bundle &bundle,
                           const KernelInfo &kernel, const MethodTest &test,
                           Fixture &fixture) {
  std::vector<Argument> arguments;
  arguments.reserve(kernel.parameters.size());
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i)
    arguments.push_back(
        argumentOf(kernel.parameters[i], fixture.values[i].bytes));
  auto start = std::chrono::steady_clock::now();
  TestResult result;
  try {
    context.load(bundle, kernel.qualifiedName).run(fixture.grid, arguments);
    result = checkOutputs(kernel, test, fixture);
  } catch (const Error &error) {
    result = {kernel.qualifiedName, test.id, outcomeOf(error.kind()),
              error.details().summary};
  }
  result.time = std::chrono::steady_clock::now() - start;
  return result;
}

TestResult runTest(const Context &context, const Bundle &bundle,
                   const KernelInfo &kernel, const MethodTest &test,
                   const TestOptions &options) {
  TestResult result;
  std::optional<Fixture> fixture = readOrExplain(kernel, test, options, result);
  if (!fixture)
    return result;
  Evidence evidence(context.device(), kernel, test, *fixture, options);
  if (std::optional known =
          options.reuseEvidence ? evidence.find() : std::nullopt)
    return {.kernel = kernel.qualifiedName,
            .test = test.id,
            .outcome = known->passed ? Outcome::Passed : Outcome::Failed,
            .message = known->message,
            .fromEvidence = true};
  result = attempt(context, bundle, kernel, test, *fixture);
  if (result.outcome == Outcome::Passed || result.outcome == Outcome::Failed)
    evidence.keep(result);
  return result;
}

static DeviceAdvice adviceFor(const DeviceInfo &device,
                              const KernelInfo &kernel,
                              const TestOptions &options) {
  // More than all the runtime's own points together.
  constexpr double fullScore = 2000;
  double weights = 0;
  std::size_t probes = 0;
  std::size_t passes = 0;
  for (const MethodTest &test : kernel.tests) {
    if (!test.selectionProbe)
      continue;
    ++probes;
    std::optional known = Evidence(device, kernel, test,
                                   loadFixture(kernel, test, options), options)
                              .find();
    if (known && !known->passed)
      return {.reject = true,
              .reason = concat("it failed the test '", test.id, "'")};
    if (known) {
      ++passes;
      weights += std::min(1.0, 2 * (1 - known->age / options.maxAge));
    }
  }
  if (passes == 0)
    return {};
  return {.score = static_cast<int>(fullScore * weights / probes),
          .reason = concat("it passed ", passes, " of ", probes,
                           " selection probes")};
}

Extension evidencePolicy(TestOptions options) {
  return makeExtension(
      "jtg.method-tests",
      DevicePolicy{[options = std::move(options)](const DeviceInfo &device,
                                                  const KernelInfo *kernel,
                                                  const WorkloadHints &) {
        return kernel ? adviceFor(device, *kernel, options) : DeviceAdvice();
      }});
}

} // namespace jtg
