// Java's primitive arrays, lent to a launch on a device that shares the host's
// memory.

#ifndef JTG_JAVA_NATIVE_JAVAARRAYS_H
#define JTG_JAVA_NATIVE_JAVAARRAYS_H

#include "java/native/Jni.h"

namespace jtg::jni {

class JavaArrays final : public ArrayOwner {
public:
  /// `arrays` has null at the other positions. `isWritten` has a word for each.
  JavaArrays(jobjectArray arrays, std::span<const jlong> isWritten);

  void hold() override;
  void release() override;
  std::byte *locate(std::byte *address) override;

private:
  struct Lent {
    jarray array = nullptr;
    bool isWritten = false;
    void *elements = nullptr;
  };

  JNIEnv *env = environment();
  std::vector<Lent> lent;
};

} // namespace jtg::jni

#endif // JTG_JAVA_NATIVE_JAVAARRAYS_H
