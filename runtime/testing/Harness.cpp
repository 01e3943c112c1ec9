#include "jtg/Harness.h"

#include "jtg/Backend.h"
#include "runtime/registry/Isolation.h"
#include "runtime/support/TemporaryFolder.h"

#include <numeric>

namespace jtg::harness {

static void addFailure(Report &report, std::string failure) {
  if (std::ranges::count(report.failures, failure) == 0)
    report.failures.push_back(std::move(failure));
}

/// Makes the extension count its calls and failures in the report.
static void watch(Extension &extension, Report &report) {
  auto wrap = [&](auto &role) {
    if (!role.call)
      return;
    role.call = [inner = role.call, &report](auto &&...arguments) {
      ++report.calls;
      try {
        return inner(arguments...);
      } catch (const Error &error) {
        // A provider is right to say so where there is no driver.
        if (error.kind() != ErrorKind::Backend)
          addFailure(report, detail::brief(error.details()));
        throw;
      } catch (...) {
        addFailure(report, *detail::failureOf([] { throw; }));
        throw;
      }
    };
  };
  std::visit(wrap, extension.role);
}

/// `data` has room for one channel of any type.
static HostImage oneTexel(const ImageUse &use, std::byte *data) {
  ImageFormat format{ChannelOrder::R, use.channelTypes.empty()
                                          ? ChannelType::Float
                                          : use.channelTypes.front()};
  std::vector<std::int64_t> sizes(axesOf(use.kind).size(), 1);
  return {{use.kind, format, sizes},
          {format.scalar(), data, 1, /*writable=*/true}};
}

/// Runs the kernel on zeros, and then over a grid that is refused.
static void run(const Bundle &bundle, const ContextOptions &options,
                Report &report) {
  constexpr std::size_t length = 64;
  const KernelInfo &kernel = bundle.kernel();
  std::vector<std::vector<std::byte>> arrays;
  std::vector<Argument> arguments;
  for (const Parameter &parameter : kernel.parameters) {
    ElementType type = elementTypeOf(parameter);
    std::size_t count = parameter.single ? 1 : length;
    Scalar zero = 0;
    zero.type = parameter.type;
    if (parameter.kind == ParameterKind::Value)
      arguments.emplace_back(zero);
    else if (parameter.kind == ParameterKind::Local)
      arguments.emplace_back(LocalArray{length});
    else if (parameter.kind == ParameterKind::Sampler)
      arguments.emplace_back(Sampler());
    else if (parameter.image)
      arguments.emplace_back(
          oneTexel(*parameter.image, arrays.emplace_back(type.size).data()));
    else
      arguments.emplace_back(
          HostArray(type, arrays.emplace_back(count * type.size).data(), count,
                    /*writable=*/true));
  }
  auto [x, y, z] = kernel.requiredLocalSize.value_or(
      std::array<std::uint32_t, 3>{length, 1, 1});
  for (const Grid &grid : {Grid(x, y, z), Grid(-1)})
    std::ranges::move(diagnose(bundle, {}, grid, arguments, options).receipts,
                      std::back_inserter(report.receipts));
}

static void checkMemory(const ContextOptions &options, bool throughHost,
                        Report &report) {
  std::vector<std::int32_t> values(1021);
  std::iota(values.begin(), values.end(), 1);
  std::optional<std::string> failure = detail::failureOf([&] {
    Context context(options);
    Buffer buffer = context.upload(values);
    Buffer copy = context.allocate<std::int32_t>(values.size());
    if (!throughHost) {
      copy.copyFrom(buffer);
    } else {
      HostBuffer host = context.allocateHost<std::int32_t>(values.size());
      host.copyFrom(buffer);
      copy.copyFrom(host);
    }
    if (copy.toVector<std::int32_t>() != values)
      throw std::runtime_error("values changed on their way through " +
                               context.device().label());
  });
  if (failure)
    addFailure(report, *failure);
}

Report exercise(Extension extension, const Scenario &scenario) {
  Report report;
  extension.backends.clear();
  Registry alone;
  watch(extension, report);
  alone.add(extension);
  if (std::string_view blocker = blockerOf(extension); !blocker.empty())
    addFailure(report, concat("it is blocked [", blocker, "]"));
  if (isForCompiler(extension))
    addFailure(report,
               "only the compiler can run it; use 'jtg extensions --exercise'");

  detail::TemporaryFolder dumps;
  ContextOptions options{.backend = "synthetic",
                         .dumpFolder = platform::pathOf(dumps.path),
                         .cacheFolder = "off",
                         .policy = {.rankByScore = true},
                         .hints = scenario.hints,
                         .extensions = {extension},
                         .useProcessExtensions = false};
  options.extensions.push_back(makeBackend(options.backend, scenario));
  Bundle bundle({.compiler = "harness", .kernels = {scenario.kernel}});
  report.selection = explainSelection(bundle, {}, options);
  run(bundle, options, report);

  std::vector<std::string> reportedAlready;
  for (const std::string &log : scenario.logs)
    std::ranges::move(parseFeedback(alone, {}, log, reportedAlready),
                      std::back_inserter(report.feedback));

  if (std::holds_alternative<HostMemoryProvider>(extension.role)) {
    options.hostMemory = extension.id;
    checkMemory(options, /*throughHost=*/true, report);
  } else if (std::holds_alternative<BackendProvider>(extension.role)) {
    options.backend = extension.id;
    for (const Candidate &candidate : explainSelection(options).candidates) {
      options.require.id = candidate.device.id;
      checkMemory(options, /*throughHost=*/false, report);
    }
  }
  return report;
}

} // namespace jtg::harness
