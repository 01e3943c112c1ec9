// What Java code cannot do to the JVM's own objects, and JNI can.

#include "java/native/Jni.h"

#include <bit>

namespace jtg::jni {
namespace {

Object<anyClass> allocateInstance(Object<classClass> type) {
  return {environment()->AllocObject(static_cast<jclass>(type.reference))};
}

/// `kind` is the first letter of the field's descriptor.
void initialize(Object<anyClass> object, Object<anyClass> reflected, jint kind,
                Object<anyClass> part, jlong bits) {
  JNIEnv *env = environment();
  jobject target = object.reference;
  jfieldID field = env->FromReflectedField(reflected.reference);
  switch (kind) {
  case 'Z':
    return env->SetBooleanField(target, field, static_cast<jboolean>(bits));
  case 'B':
    return env->SetByteField(target, field, static_cast<jbyte>(bits));
  case 'C':
    return env->SetCharField(target, field, static_cast<jchar>(bits));
  case 'S':
    return env->SetShortField(target, field, static_cast<jshort>(bits));
  case 'I':
    return env->SetIntField(target, field, static_cast<jint>(bits));
  case 'J':
    return env->SetLongField(target, field, bits);
  case 'F':
    return env->SetFloatField(target, field,
                              std::bit_cast<jfloat>(static_cast<jint>(bits)));
  case 'D':
    return env->SetDoubleField(target, field, std::bit_cast<jdouble>(bits));
  default:
    return env->SetObjectField(target, field, part.reference);
  }
}

Object<anyClass> readField(Object<anyClass> object,
                           Object<anyClass> reflected) {
  JNIEnv *env = environment();
  return {env->GetObjectField(object.reference,
                              env->FromReflectedField(reflected.reference))};
}

jmethodID methodOf(JNIEnv *env, jobject object, const char *name,
                   const char *signature) {
  jmethodID found =
      env->GetMethodID(env->GetObjectClass(object), name, signature);
  if (!found)
    throw Pending();
  return found;
}

/// A lambda's class has no file, so only its constant pool names its method.
Object<arrayClass> constantsOf(Object<classClass> type) {
  JNIEnv *env = environment();
  jobject pool = env->CallObjectMethod(
      type.reference, methodOf(env, type.reference, "getConstantPool",
                               "()Ljdk/internal/reflect/ConstantPool;"));
  if (env->ExceptionCheck())
    throw Pending();
  std::array getters{
      methodOf(env, pool, "getUTF8At", "(I)Ljava/lang/String;"),
      methodOf(env, pool, "getMemberRefInfoAt", "(I)[Ljava/lang/String;")};
  jint size = env->CallIntMethod(pool, methodOf(env, pool, "getSize", "()I"));
  jobjectArray constants =
      env->ExceptionCheck()
          ? nullptr
          : env->NewObjectArray(size, env->FindClass("java/lang/Object"),
                                nullptr);
  if (!constants)
    throw Pending();
  for (jint index = 1; index < size; ++index)
    for (jmethodID getter : getters) {
      jobject constant = env->CallObjectMethod(pool, getter, index);
      if (env->ExceptionCheck()) {
        env->ExceptionClear(); // The entry is of another kind.
        continue;
      }
      env->SetObjectArrayElement(constants, index, constant);
      env->DeleteLocalRef(constant);
      break;
    }
  return {constants};
}

jint redefinitionsOf(Object<arrayClass> classes) {
  JNIEnv *env = environment();
  static jfieldID count = [&] {
    jfieldID field = env->GetFieldID(env->FindClass("java/lang/Class"),
                                     "classRedefinedCount", "I");
    env->ExceptionClear(); // Only HotSpot counts them.
    return field;
  }();
  auto *array = static_cast<jobjectArray>(classes.reference);
  jint total = 0;
  for (jsize i = 0, end = count ? env->GetArrayLength(array) : 0; i < end;
       ++i) {
    jobject type = env->GetObjectArrayElement(array, i);
    total += env->GetIntField(type, count);
    env->DeleteLocalRef(type);
  }
  return total;
}

} // namespace

Methods instanceMethods() {
  return {method<allocateInstance>("allocateInstance"),
          method<initialize>("initialize")};
}

Methods introspectionMethods() {
  return {method<readField>("read"), method<constantsOf>("constantsOf"),
          method<redefinitionsOf>("redefinitionsOf")};
}

} // namespace jtg::jni
