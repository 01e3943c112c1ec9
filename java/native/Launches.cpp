// Bundles, kernels and launches, for jtg.internal.kernel.Compiled and
// DeviceCall.

#include "java/native/JavaArrays.h"
#include "protocol/Layouts.h"

#include <utility>

namespace jtg::jni {
namespace {

using Words = std::span<const jlong>;

Bundle decode(const std::string &bytes) {
  return Bundle(decodeBundle(
      {reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()}));
}

bool hasKernel(const Bundle &bundle, const std::string &name) {
  return std::ranges::any_of(
      bundle.manifest().kernels,
      [&](const KernelInfo &kernel) { return kernel.qualifiedName == name; });
}

std::string describe(const Bundle &bundle, const std::string &name) {
  const KernelInfo &kernel = bundle.kernel(name);
  std::string source;
  for (const Module &module : kernel.modules)
    if (module.format == ModuleFormat::OpenClC && source.empty())
      source.assign(module.code.begin(), module.code.end());
  return Writer()(kernel.variant.value_or(Variant()).group, source).bytes;
}

Bundle gather(std::string encoded, const std::string &group) {
  auto inGroup = [&](const KernelInfo &kernel) {
    return kernel.variant && kernel.variant->group == group;
  };
  std::vector<Bundle> bundles;
  for (const std::string &bytes : Reader(std::move(encoded)).texts())
    if (Bundle bundle = decode(bytes);
        std::ranges::any_of(bundle.manifest().kernels, inGroup))
      bundles.push_back(bundle);
  return Bundle::merge(bundles);
}

Kernel loadKernel(const Context &context, const Bundle &bundle,
                  const std::string &name) {
  return context.load(bundle, name);
}

std::string parameters(const Kernel &kernel) {
  const KernelInfo &info = kernel.info();
  Writer out;
  out(info.parameters, info.hidden.size());
  for (const HiddenParameter &hidden : info.hidden) {
    const Parameter &parameter = hidden.parameter;
    out(parameter.name, parameter.kind == ParameterKind::Value,
        elementOf(parameter), hidden.role, hidden.places, hidden.subject,
        hidden.pinned);
    if (hidden.pinned)
      out(std::string(info.tables[*hidden.initial].begin(),
                      info.tables[*hidden.initial].end()));
  }
  auto orMinusOne = [](std::optional<std::uint32_t> number) {
    return number ? std::int64_t{*number} : -1;
  };
  out(info.staticPlaces.size());
  for (const StaticPlace &place : info.staticPlaces)
    out(orMinusOne(place.holder), place.owner, place.field, place.type,
        place.index, place.requiredClass, orMinusOne(place.requiredLength));
  return out.bytes;
}

/// Whether each parameter is read, and is written, by any variant.
std::string uses(const Bundle &bundle, const std::string &name) {
  auto variants = bundle.variants(name);
  Writer out;
  out(variants.front()->parameters.size());
  for (std::size_t i = 0; i < variants.front()->parameters.size(); ++i)
    for (bool Parameter::*use : {&Parameter::read, &Parameter::written})
      out(std::ranges::any_of(variants, [&](const KernelInfo *variant) {
        return variant->parameters.at(i).*use;
      }));
  return out.bytes;
}

std::string analysis(const Bundle &bundle) {
  return Writer()(bundle.kernel("").analysis).bytes;
}

/// The number of dimensions, the global size, and the local size or zeros.
constexpr std::size_t gridWords = 7;
/// The place of its type in `Argument`, a value, a length, and one more.
constexpr std::size_t argumentWords = 4;

Grid gridOf(Words words) {
  Grid grid;
  grid.dimensions = words[0];
  if (grid.dimensions != 0)
    grid.global = {words[1], words[2], words[3]};
  return words[4] != 0 ? grid.withLocal(words[4], words[5], words[6]) : grid;
}

Argument argumentOf(const Parameter &parameter, Words words) {
  auto length = static_cast<std::size_t>(words[2]);
  switch (words[0]) {
  case 0: {
    Scalar scalar(words[1]);
    scalar.type = parameter.type;
    return scalar;
  }
  case 1:
    return HostArray(elementTypeOf(parameter), pointerFrom<void>(words[1]),
                     length, /*writable=*/words[3] != 0);
  case 2:
    return Crossing<Buffer>::in(nullptr, words[1]).slice(words[3], length);
  case 3:
    return LocalArray{length};
  case 4:
    return Crossing<Image>::in(nullptr, words[1]);
  default:
    return Sampler{static_cast<Sampler::Filter>(words[1] >> 16),
                   static_cast<Sampler::Addressing>(words[1] >> 8),
                   (words[1] & 1) != 0};
  }
}

std::vector<Argument> argumentsOf(const Kernel &kernel, Words words) {
  std::vector<Argument> arguments;
  arguments.reserve(kernel.info().countAll());
  for (std::size_t i = 0; i < kernel.info().countAll(); ++i)
    arguments.push_back(
        argumentOf(kernel.info().parameterAt(i),
                   words.subspan(gridWords + argumentWords * i)));
  return arguments;
}

Launch prepare(const Kernel &kernel, Words words) {
  std::vector<Argument> arguments = argumentsOf(kernel, words);
  return kernel.prepare(gridOf(words), std::span<const Argument>(arguments));
}

void rebind(const Launch &launch, const Kernel &kernel, Words words) {
  std::vector<Argument> arguments = argumentsOf(kernel, words);
  launch.rebind(gridOf(words), std::span<const Argument>(arguments));
}

void run(const Launch &launch) {
  Interruptible interruptible(isInterrupted);
  launch.run();
}

void runInPlace(const Launch &launch, Object<arrayClass> lent,
                Words isWritten) {
  Interruptible interruptible(isInterrupted);
  JavaArrays arrays(static_cast<jobjectArray>(lent.reference), isWritten);
  launch.run(arrays);
}

void submit(const Launch &launch) {
  Interruptible interruptible(isInterrupted);
  launch.submit();
}

jlong countPieces(const Launch &launch) {
  return static_cast<jlong>(launch.countPieces());
}

void keepCosts(const Launch &launch) { launch.keepCosts(); }

std::string lastCosts(const Launch &launch) {
  RunCosts costs = launch.lastCosts();
  Writer out;
  for (const auto &part : {costs.allocations, costs.uploads, costs.readBacks})
    out(part.time.count(), part.count, part.bytes);
  return out(costs.submission.count(), costs.wait.count()).bytes;
}

/// In nanoseconds. What the `Runnable` throws stays Java's.
jlong timeOnDevice(const Context &context, Object<anyClass> work) {
  // A copy, since another thread may close the scope meanwhile.
  Seconds time = Context(context).time([&] {
    JNIEnv *env = environment();
    jclass type = env->FindClass("java/lang/Runnable");
    env->CallVoidMethod(work.reference, env->GetMethodID(type, "run", "()V"));
    if (env->ExceptionCheck())
      throw Pending();
  });
  return std::chrono::round<std::chrono::nanoseconds>(time).count();
}

bool sharesHostMemory(const Context &context) {
  return context.sharesHostMemory();
}
void trim(const Context &context) { context.trim(); }
void finish(const Context &context) { context.wait(); }
Event mark(const Context &context) { return context.mark(); }
bool isDone(const Event &event) { return event.isDone(); }
void await(const Event &event) { event.wait(); }

using Errors = std::vector<Error>;
Errors drain(const Context &context) { return context.drain(); }

/// Null after the last.
Object<throwableClass> errorAt(const Errors &errors, jint position) {
  return {std::cmp_less(position, errors.size())
              ? toThrowable(environment(), errors[position])
              : nullptr};
}

} // namespace

bool isInterrupted() {
  JNIEnv *env = environment();
  jclass owner = env->FindClass("jtg/internal/bridge/Native");
  bool answer =
      owner &&
      env->CallStaticBooleanMethod(
          owner, env->GetStaticMethodID(owner, "isInterrupted", "()Z"));
  bool hasFailed = env->ExceptionCheck();
  env->ExceptionClear();
  env->DeleteLocalRef(owner);
  return answer && !hasFailed;
}

Methods launchMethods() {
  return {method<decode>("decode"),
          method<hasKernel>("hasKernel"),
          method<describe>("describe"),
          method<gather>("gather"),
          method<loadKernel>("loadKernel"),
          method<parameters>("parameters"),
          method<uses>("uses"),
          method<analysis>("analysis"),
          method<drain>("drain"),
          method<errorAt>("errorAt"),
          method<prepare>("prepare"),
          method<rebind>("rebind"),
          methodWithCaller<run>("run"),
          methodWithCaller<runInPlace>("runInPlace"),
          method<countPieces>("countPieces"),
          method<keepCosts>("keepCosts"),
          method<lastCosts>("lastCosts"),
          methodWithCaller<timeOnDevice>("time"),
          method<sharesHostMemory>("sharesHostMemory"),
          method<trim>("trim"),
          methodWithCaller<submit>("submit"),
          methodWithCaller<finish>("finish"),
          methodWithCaller<mark>("mark"),
          method<isDone>("isDone"),
          methodWithCaller<await>("await")};
}

} // namespace jtg::jni
