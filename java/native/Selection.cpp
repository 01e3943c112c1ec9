// Options, devices and services, for jtg.internal.engine.device.Selections and
// Services.

#include "java/native/Callback.h"
#include "runtime/platform/CLibrary.h"

namespace jtg {

static void put(jni::Writer &out, const DeviceInfo &device) {
  out(device.id, device.backend, device.name, device.vendor, device.deviceClass,
      device.version, device.driverVersion, device.uuid, device.computeUnits,
      device.clockMegahertz, device.globalMemoryBytes, device.localMemoryBytes,
      device.maxGroupSize, device.features, device.departures, device.facts,
      device.nativeHandle, device.preferredFloatVectorWidth,
      device.constantMemoryBytes, device.workItemDimensions,
      device.maxGroupShape, device.maxGroupCount, device.builtInKernels);
}

static void put(jni::Writer &out, const Candidate &candidate) {
  out(candidate.device, candidate.kernel, candidate.score(), candidate.blocker,
      candidate.reason);
}

static void put(jni::Writer &out, const WorkloadHints &hints) {
  out(hints.itemCount, hints.groupSize, hints.memoryIntensity,
      hints.arithmeticIntensity, hints.formats.size());
  for (ModuleFormat format : hints.formats)
    out(nameOf(format));
  out(hints.capabilities);
}

static void put(jni::Writer &out, const Receipt &receipt) {
  std::chrono::nanoseconds start = receipt.start.time_since_epoch();
  out(receipt.stage, receipt.status, receipt.backend, start.count(),
      receipt.duration.count(), receipt.blockers, receipt.diagnostics,
      receipt.fields);
}

} // namespace jtg

namespace jtg::jni {
namespace {

enum class Role : std::uint8_t {
  Printer,
  Filter,
  LogSink,
  Listener,
  DevicePolicy
};

DeviceAdvice readAdvice(Reader in) {
  DeviceAdvice advice{in.number<bool>(), in.number<int>(), in.text()};
  for (auto left = in.number(); left > 0; --left) {
    std::string key = in.text();
    advice.facts[key] = in.text();
  }
  advice.quirks = in.texts();
  return advice;
}

Extension::Role extensionRole(Role role, const Callback &callback) {
  if (role == Role::LogSink)
    return Listener{[callback](const Receipt &receipt) {
      callback(receipt, toText(receipt));
    }};
  if (role == Role::Listener)
    return Listener{callback};
  return DevicePolicy{[callback](const DeviceInfo &device,
                                 const KernelInfo *kernel,
                                 const WorkloadHints &hints) {
    return readAdvice(
        callback(device, kernel ? kernel->qualifiedName : "", hints));
  }};
}

void readServices(Reader &in, jobject object, ContextOptions &options) {
  std::shared_ptr<_jobject> services = retain(object);
  for (jint index = 0, count = in.number<jint>(); index < count; ++index) {
    Callback callback{services, index};
    auto role = in.number<Role>();
    std::string id = in.text();
    std::string version = in.text();
    int order = in.number<int>();
    if (role == Role::Printer) {
      options.print = callback;
    } else if (role == Role::Filter) {
      options.filter = [callback](const DeviceInfo &device) {
        return callback(device).number<bool>();
      };
    } else {
      Extension &added = options.extensions.emplace_back(
          makeExtension(id, extensionRole(role, callback)));
      added.version = version;
      added.order = order;
    }
  }
}

DeviceMatch readMatch(Reader &in) {
  DeviceMatch match{in.text(), in.text(), in.text()};
  if (std::int64_t deviceClass = in.number(); deviceClass >= 0)
    match.deviceClass = static_cast<DeviceClass>(deviceClass);
  return match;
}

ModuleFormat readFormat(Reader &in) {
  std::string name = in.text();
  if (std::optional<ModuleFormat> format = parseModuleFormat(name))
    return *format;
  throw Error({.kind = ErrorKind::Options,
               .blocker = "format-unknown",
               .summary = "there is no module format named '" + name + "'",
               .help = "name one such as opencl-c, ptx or spir-v",
               .phase = Stage::Select});
}

ContextOptions readOptions(Reader in, jobject services) {
  ContextOptions options;
  options.backend = in.text();
  options.journal = platform::pathOf(in.text());
  options.dumpFolder = platform::pathOf(in.text());
  options.require = readMatch(in);
  options.prefer = in.list(readMatch);
  options.exclude = in.list(readMatch);
  options.policy = {.order = in.texts(),
                    .requirements = {.formats = in.list(readFormat),
                                     .capabilities = in.texts()},
                    .rankByScore = in.number<bool>()};
  options.hints = {in.number<std::uint64_t>(), in.number<std::uint32_t>(),
                   in.number<Intensity>(),     in.number<Intensity>(),
                   in.list(readFormat),        in.texts()};
  options.profile =
      in.number<bool>() ? Profile::Production : Profile::Development;
  options.tokenFolder = platform::pathOf(in.text());
  options.memoryBudget = in.number<std::uint64_t>();
  options.otherDevices = in.texts();
  options.cpuThreads = in.number<unsigned>();
  // Java shares no memory with other CUDA libraries.
  options.ownQueue = true;
  readServices(in, services, options);
  if (in.number<bool>()) {
    options.extensions.push_back(evidencePolicy(readTestOptions(in, services)));
    options.policy.rankByScore = true;
  }
  return options;
}

std::string devices() { return Writer()(listDevices()).bytes; }

std::string explain(std::string message, Object<servicesClass> services,
                    const Bundle *bundle, const std::string &name) {
  ContextOptions options =
      readOptions(Reader(std::move(message)), services.reference);
  Selection selection = bundle ? explainSelection(*bundle, name, options)
                               : explainSelection(options);
  return Writer()(selection.candidates, toText(selection), toJson(selection))
      .bytes;
}

Context open(std::string message, Object<servicesClass> services,
             const Bundle *bundle, const std::string &name) {
  ContextOptions options =
      readOptions(Reader(std::move(message)), services.reference);
  return bundle ? Context(*bundle, name, options) : Context(options);
}

std::string device(const Context &context) {
  return Writer()(context.device()).bytes;
}

} // namespace

Methods selectionMethods() {
  return {method<devices>("devices"), method<explain>("explain"),
          method<open>("open"), method<device>("device")};
}

} // namespace jtg::jni
