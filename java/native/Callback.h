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
    if (env->PushLocalFrame(4) == JNI_OK) {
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
      jmethodID call = env->GetMethodID(env->GetObjectClass(services.get()),
                                        "call", "(I[B)[B");
      jobject answer = env->CallObjectMethod(services.get(), call, index,
                                             toArray(env, question));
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

/// A reference that outlasts the call.
inline std::shared_ptr<_jobject> retain(jobject object) {
  return {environment()->NewGlobalRef(object), [](jobject reference) {
            if (JNIEnv *env = environment())
              env->DeleteGlobalRef(reference);
          }};
}

/// One of the services reads the fixtures.
TestOptions readTestOptions(Reader &in, jobject services);

} // namespace jtg::jni

#endif // JTG_JAVA_NATIVE_CALLBACK_H
