// Recordings, for jtg.internal.engine.device.DeviceTape and DeviceRecording.

#include "java/native/Jni.h"
#include "protocol/Message.h"

namespace jtg::jni {
namespace {

/// A step is 0 and a launch; or 1, two buffers with a position each, and a
/// length.
void submitSteps(std::span<const jlong> steps) {
  while (!steps.empty()) {
    auto partOf = [&](std::size_t at) {
      return Crossing<Buffer>::in(nullptr, steps[at])
          .slice(steps[at + 1], steps[5]);
    };
    bool isCopy = steps[0] != 0;
    if (isCopy)
      partOf(1).copyFrom(partOf(3));
    else
      Crossing<Launch>::in(nullptr, steps[1]).submit();
    steps = steps.subspan(isCopy ? 6 : 2);
  }
}

Recording record(const Context &context, std::span<const jlong> steps,
                 std::string options) {
  Reader in(std::move(options));
  auto readVariable = [](Reader &pair) {
    const KernelInfo &kernel =
        Crossing<Kernel>::in(nullptr, pair.number()).info();
    return kernel.parameters.at(pair.number<std::size_t>()).name;
  };
  return context.record([&] { submitSteps(steps); },
                        {in.texts(), in.list(readVariable)});
}

Scalar scalarOf(jint type, jlong bits) {
  Scalar scalar(bits);
  scalar.type = static_cast<ScalarType>(type);
  return scalar;
}

void setPlaces(const Recording &recording, std::span<const jlong> places,
               jint type, jlong bits) {
  for (std::size_t i = 0; i + 1 < places.size(); i += 2)
    recording.set(places[i], places[i + 1], scalarOf(type, bits));
}

jint countKernels(const Recording &recording) {
  return static_cast<jint>(recording.countKernels());
}

void replay(const Recording &recording, bool wait) {
  Interruptible interruptible(isInterrupted);
  if (wait)
    recording.run();
  else
    recording.submit();
}

} // namespace

Methods recordingMethods() {
  return {method<record>("record"), method<setPlaces>("setPlaces"),
          method<countKernels>("countKernels"),
          methodWithCaller<replay>("replay")};
}

} // namespace jtg::jni
