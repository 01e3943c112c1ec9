// Buffers and images on the device, and the native memory that Java's arrays go
// through.

#include "java/native/Jni.h"

namespace jtg::jni {
namespace {

using Block = std::shared_ptr<std::byte[]>;

Buffer allocate(const Context &context, jint scalarType, jint elementSize,
                jint length) {
  return context.allocate(scalarType < 0 ? ElementType::record(elementSize)
                                         : static_cast<ScalarType>(scalarType),
                          length);
}

void transfer(const Buffer &buffer, jint first, jint length, jlong address,
              bool toDevice) {
  HostArray host(buffer.type(), pointerFrom<void>(address), length,
                 /*writable=*/true);
  if (toDevice)
    buffer.slice(first, length).write(host);
  else
    buffer.slice(first, length).read(host);
}

void copy(const Buffer &to, jint toFirst, const Buffer &from, jint fromFirst,
          jint length) {
  to.slice(toFirst, length).copyFrom(from.slice(fromFirst, length));
}

/// Java has a format for each type of each order.
Image createImage(const Context &context, jint kind, jint format,
                  std::span<const jlong> sizes) {
  constexpr jint types = channelTypeCodes.size();
  return context.createImage({static_cast<ImageKind>(kind),
                              {static_cast<ChannelOrder>(format / types),
                               static_cast<ChannelType>(format % types)},
                              {sizes.begin(), sizes.end()}});
}

void transferImage(const Image &image, jint levelOrAll, jlong address,
                   bool toDevice) {
  std::optional<std::int64_t> level;
  if (levelOrAll >= 0)
    level = levelOrAll;
  HostArray host(image.shape().format.scalar(), pointerFrom<void>(address),
                 image.shape().length(level), /*writable=*/true);
  if (toDevice)
    image.write(host, level);
  else
    image.read(host, level);
}

HostBuffer allocatePinned(const Context &context, jint bytes) {
  return context.allocateHost(ScalarType::Byte, bytes);
}

Object<byteBufferClass> viewOf(jlong address, jint bytes) {
  jobject view =
      environment()->NewDirectByteBuffer(pointerFrom<void>(address), bytes);
  if (!view)
    throw Pending();
  return {view};
}

jlong addressOfPinned(const HostBuffer &pinned) {
  return reinterpret_cast<jlong>(HostArray(pinned).data);
}

Block allocateBlock(jlong bytes) { return Block(new std::byte[bytes]); }

jlong addressOfBlock(const Block &block) {
  return reinterpret_cast<jlong>(block.get());
}

jlong addressOf(Object<byteBufferClass> direct) {
  return reinterpret_cast<jlong>(
      environment()->GetDirectBufferAddress(direct.reference));
}

void copyArray(Object<anyClass> object, jlong byteOffset, jlong address,
               jlong bytes, bool toArray) {
  JNIEnv *env = environment();
  auto *array = static_cast<jarray>(object.reference);
  auto *elements =
      static_cast<std::byte *>(env->GetPrimitiveArrayCritical(array, nullptr));
  if (!elements)
    throw std::bad_alloc();
  if (toArray)
    std::memcpy(elements + byteOffset, pointerFrom<void>(address), bytes);
  else
    std::memcpy(pointerFrom<void>(address), elements + byteOffset, bytes);
  env->ReleasePrimitiveArrayCritical(array, elements, toArray ? 0 : JNI_ABORT);
}

} // namespace

Methods memoryMethods() {
  return {method<allocate>("allocate"),
          methodWithCaller<transfer>("transfer"),
          methodWithCaller<copy>("copy"),
          method<createImage>("createImage"),
          methodWithCaller<transferImage>("transferImage"),
          method<allocatePinned>("allocatePinned"),
          method<viewOf>("viewOf"),
          method<addressOfPinned>("addressOfPinned"),
          method<allocateBlock>("allocateBlock"),
          method<addressOfBlock>("addressOfBlock"),
          method<addressOf>("addressOf"),
          method<copyArray>("copyArray")};
}

} // namespace jtg::jni
