// Calls from the runtime into Java.

#ifndef JTG_JAVA_NATIVE_CALLBACK_H
#define JTG_JAVA_NATIVE_CALLBACK_H

#include "java/native/Jni.h"
#include "jtg/MethodTests.h"

namespace jtg::jni {

/// One of the callbacks of a jtg.internal.Services. What Java throws, it throws
/// as text, for the runtime to record.
struct Callback {
  template <typename... T>
  Reader operator()(const T &...values) const {
    JNIEnv *env = environment();
    if (!env)
      throw std::runtime_error("a Java service needs a Java thread");
    std::optional<Reader> answer;
    if (env->PushLocalFrame(5) == JNI_OK) {
      answer = ask(env, Writer()(values...).bytes);
      env->PopLocalFrame(nullptr);
    }
    if (!answer) {
      env->ExceptionClear();
      throw std::runtime_error("the JVM could not call the service");
    }
    if (answer->number<bool>())
      throw std::runtime_error(answer->text());
    return std::move(*answer);
  }

  std::optional<Reader> ask(JNIEnv *env, const std::string &question) const {
    try {
      jobject target = env->NewLocalRef(services.get());
      if (!target)
        return std::nullopt;
      jmethodID call =
          env->GetMethodID(env->GetObjectClass(target), "call", "(I[B)[B");
      jobject answer =
          env->CallObjectMethod(target, call, index, toArray(env, question));
      if (env->ExceptionCheck())
        return std::nullopt;
      return Reader(bytesOf(env, static_cast<jbyteArray>(answer)));
    } catch (const Pending &) {
      return std::nullopt;
    }
  }

  std::shared_ptr<_jobject> services;
  jint index;
};

/// A reference that outlasts the call. It is weak, since a context may outlast
/// its scope and must not keep a class loader alive.
inline std::shared_ptr<_jobject> retain(jobject object) {
  return {environment()->NewWeakGlobalRef(object), [](jobject reference) {
            if (JNIEnv *env = environment())
              env->DeleteWeakGlobalRef(reference);
          }};
}

/// One of the services reads the fixtures.
TestOptions readTestOptions(Reader &in, jobject services);

} // namespace jtg::jni

#endif // JTG_JAVA_NATIVE_CALLBACK_H
