// Makes plain C++ functions the native methods of jtg.internal.bridge.Native.
// Their types give the JNI signature, and what they throw becomes a Java
// exception.

#ifndef JTG_JAVA_NATIVE_JNI_H
#define JTG_JAVA_NATIVE_JNI_H

#include "jtg/Runtime.h"
#include "protocol/Message.h"

#include <any>

#include <jni.h>

namespace jtg::jni {

/// Thrown where a JNI function has left an exception for Java.
struct Pending {};

/// That of the calling thread, or null if it is not Java's.
JNIEnv *environment();
std::string bytesOf(JNIEnv *env, jbyteArray array);
jbyteArray toArray(JNIEnv *env, std::string_view bytes);
/// Whether the Java thread has been.
bool isInterrupted();
/// Null if that has left an exception for Java.
jobject toThrowable(JNIEnv *env, const Error &error);
/// Leaves the exception that is being handled for Java.
void rethrowInJava(JNIEnv *env) noexcept;

template <typename T>
T *pointerFrom(jlong address) {
  return reinterpret_cast<T *>(address); // NOLINT(performance-no-int-to-ptr)
}

/// A reference to an object of the class with this descriptor.
template <const char *descriptor>
struct Object {
  jobject reference;
};
inline constexpr char anyClass[] = "Ljava/lang/Object;";
inline constexpr char arrayClass[] = "[Ljava/lang/Object;";
inline constexpr char throwableClass[] = "Ljava/lang/Throwable;";
inline constexpr char classClass[] = "Ljava/lang/Class;";
inline constexpr char byteBufferClass[] = "Ljava/nio/ByteBuffer;";
inline constexpr char servicesClass[] = "Ljtg/internal/Services;";

/// How a C++ type crosses. Any that is not listed below is a handle: a
/// `std::any` on the heap, which Java releases.
template <typename T>
struct Crossing {
  using Java = jlong;
  static constexpr const char *signature = "J";
  static T &in(JNIEnv *, jlong handle) {
    return std::any_cast<T &>(*pointerFrom<std::any>(handle));
  }
  static jlong out(JNIEnv *, T value) {
    return reinterpret_cast<jlong>(new std::any(std::move(value)));
  }
};

/// A handle that may be zero.
template <typename T>
struct Crossing<const T *> : Crossing<T> {
  static const T *in(JNIEnv *env, jlong handle) {
    return handle ? &Crossing<T>::in(env, handle) : nullptr;
  }
};

template <typename T, typename J, char letter>
struct Number {
  using Java = J;
  static constexpr char signature[] = {letter, 0};
  static T in(JNIEnv *, J value) { return value; }
  static J out(JNIEnv *, T value) { return value; }
};
template <>
struct Crossing<bool> : Number<bool, jboolean, 'Z'> {};
template <>
struct Crossing<jint> : Number<jint, jint, 'I'> {};
template <>
struct Crossing<jlong> : Number<jlong, jlong, 'J'> {};

template <>
struct Crossing<void> {
  using Java = void;
  static constexpr const char *signature = "V";
};

template <>
struct Crossing<std::string> {
  using Java = jbyteArray;
  static constexpr const char *signature = "[B";
  static constexpr auto in = bytesOf;
  static constexpr auto out = toArray;
};

/// A copy of an array, which for most launches allocates nothing.
class Longs {
public:
  Longs(JNIEnv *env, jlongArray array) {
    std::size_t count = env->GetArrayLength(array);
    if (count > few.size())
      many.resize(count);
    elements = {many.empty() ? few.data() : many.data(), count};
    env->GetLongArrayRegion(array, 0, count, elements.data());
  }
  Longs(const Longs &) = delete;

  operator std::span<const jlong>() const { return elements; }

private:
  std::array<jlong, 256> few;
  std::vector<jlong> many;
  std::span<jlong> elements;
};

/// The elements last until the function returns.
template <>
struct Crossing<std::span<const jlong>> {
  using Java = jlongArray;
  static constexpr const char *signature = "[J";
  static Longs in(JNIEnv *env, jlongArray array) { return {env, array}; }
};

template <const char *descriptor>
struct Crossing<Object<descriptor>> {
  using Java = jobject;
  static constexpr const char *signature = descriptor;
  static Object<descriptor> in(JNIEnv *, jobject object) { return {object}; }
  static jobject out(JNIEnv *, Object<descriptor> object) {
    return object.reference;
  }
};

template <typename T>
using CrossingOf = Crossing<std::remove_cvref_t<T>>;

struct Method {
  const char *name;
  std::string signature;
  void *function;
};
using Methods = std::vector<Method>;

template <auto function, typename Result, typename... Parameters>
Method adapt(const char *name, Result (*)(Parameters...)) {
  using Java = CrossingOf<Result>::Java;
  auto call = [](JNIEnv *env, jclass,
                 CrossingOf<Parameters>::Java... arguments) -> Java {
    try {
      if constexpr (std::is_void_v<Result>)
        function(CrossingOf<Parameters>::in(env, arguments)...);
      else
        return CrossingOf<Result>::out(
            env, function(CrossingOf<Parameters>::in(env, arguments)...));
    } catch (...) {
      rethrowInJava(env);
      return Java();
    }
  };
  return {name,
          (std::string("(") + ... + CrossingOf<Parameters>::signature) + ")" +
              CrossingOf<Result>::signature,
          reinterpret_cast<void *>(+call)};
}

template <auto function>
Method method(const char *name) {
  return adapt<function>(name, function);
}

template <auto function, typename Result, typename... Parameters>
Method adaptWithCaller(const char *name, Result (*)(Parameters...)) {
  constexpr auto call = +[](jlong caller, Parameters... arguments) -> Result {
    OnBehalfOf task(caller);
    return function(std::forward<Parameters>(arguments)...);
  };
  return method<call>(name);
}

/// For one that queues or waits. Java passes its thread's id first, since a
/// virtual thread moves between the system's.
template <auto function>
Method methodWithCaller(const char *name) {
  return adaptWithCaller<function>(name, function);
}

Methods instanceMethods();
Methods introspectionMethods();
Methods launchMethods();
Methods memoryMethods();
Methods recordingMethods();
Methods selectionMethods();
Methods testingMethods();

} // namespace jtg::jni

#endif // JTG_JAVA_NATIVE_JNI_H
