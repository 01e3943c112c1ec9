#include "java/native/Jni.h"

#include <mutex>
#include <set>
#include <utility>

namespace jtg::jni {

static JavaVM *machine;

JNIEnv *environment() {
  void *env = nullptr;
  machine->GetEnv(&env, JNI_VERSION_10);
  return static_cast<JNIEnv *>(env);
}

std::string bytesOf(JNIEnv *env, jbyteArray array) {
  std::string bytes(env->GetArrayLength(array), '\0');
  env->GetByteArrayRegion(array, 0, bytes.size(),
                          reinterpret_cast<jbyte *>(bytes.data()));
  return bytes;
}

jbyteArray toArray(JNIEnv *env, std::string_view bytes) {
  jbyteArray array = env->NewByteArray(bytes.size());
  if (!array)
    throw Pending();
  env->SetByteArrayRegion(array, 0, bytes.size(),
                          reinterpret_cast<const jbyte *>(bytes.data()));
  return array;
}

jobject toThrowable(JNIEnv *env, const Error &error) {
  const ErrorDetails &details = error.details();
  Writer out;
  out(error.code(), details.phase.value_or(Stage::Load), details.blocker,
      details.summary, details.help, details.cause, details.context,
      details.fault.has_value());
  if (const std::optional<Fault> &fault = details.fault) {
    auto [x, y, z] = fault->workItem;
    out(x, y, z, fault->index, fault->length, fault->site.detail,
        fault->site.frames.size());
    for (const SourceFrame &frame : fault->site.frames)
      out(frame.method, frame.file, frame.line);
  }
  jclass errors = env->FindClass("jtg/internal/Errors");
  if (!errors)
    return nullptr;
  jmethodID make =
      env->GetStaticMethodID(errors, "fromNative", "([B)Ljava/lang/Throwable;");
  jobject exception =
      env->CallStaticObjectMethod(errors, make, toArray(env, out.bytes));
  return env->ExceptionCheck() ? nullptr : exception;
}

static void throwError(JNIEnv *env, const Error &error) {
  if (jobject exception = toThrowable(env, error))
    env->Throw(static_cast<jthrowable>(exception));
}

void rethrowInJava(JNIEnv *env) noexcept {
  try {
    try {
      throw;
    } catch (const Error &error) {
      throwError(env, error);
    } catch (const std::bad_alloc &) {
      throw;
    } catch (const std::exception &error) {
      throwError(env,
                 Error({.blocker = "host-error", .summary = error.what()}));
    }
  } catch (...) {
    if (!env->ExceptionCheck())
      if (jclass error = env->FindClass("java/lang/OutOfMemoryError"))
        env->ThrowNew(error, "jtg is out of native memory");
  }
}

static void release(jlong handle) { delete pointerFrom<std::any>(handle); }

/// Handles that belong to no scope, and that Java cannot release once its class
/// loader has gone.
static std::set<jlong> orphans;
static std::mutex orphansMutex;

static void adoptOrphan(jlong handle) {
  std::scoped_lock lock(orphansMutex);
  orphans.insert(handle);
}

static void releaseOrphan(jlong handle) {
  {
    std::scoped_lock lock(orphansMutex);
    orphans.erase(handle);
  }
  release(handle);
}

static jlong share(jlong handle) {
  return reinterpret_cast<jlong>(new std::any(*pointerFrom<std::any>(handle)));
}

static bool registerAll(const char *className,
                        std::initializer_list<Methods> parts) {
  JNIEnv *env = environment();
  jclass owner = env->FindClass(className);
  if (!owner)
    return false;
  for (const Methods &part : parts)
    for (const Method &each : part) {
      JNINativeMethod entry{const_cast<char *>(each.name),
                            const_cast<char *>(each.signature.c_str()),
                            each.function};
      if (env->RegisterNatives(owner, &entry, 1) != JNI_OK)
        return false;
    }
  return true;
}

} // namespace jtg::jni

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *) {
  using namespace jtg::jni;
  machine = vm;
  Methods handles{method<release>("release"), method<share>("share"),
                  method<adoptOrphan>("adoptOrphan"),
                  method<releaseOrphan>("releaseOrphan")};
  bool isRegistered =
      registerAll("jtg/internal/bridge/Native",
                  {handles, instanceMethods(), launchMethods(), memoryMethods(),
                   recordingMethods(), selectionMethods(), testingMethods()}) &&
      registerAll("jtg/internal/graph/Internals", {introspectionMethods()});
  return isRegistered ? JNI_VERSION_10 : JNI_ERR;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" JNIEXPORT void JNI_OnUnload(JavaVM *, void *) {
  using namespace jtg::jni;
  for (jlong handle : std::exchange(orphans, {}))
    release(handle);
}
