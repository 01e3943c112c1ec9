// `Buffer` and `HostBuffer`, and the calls of `Context` that make them.

#include "runtime/launch/PreparedLaunch.h"
#include "runtime/recording/Script.h"
#include "runtime/registry/Isolation.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <cstring>

namespace jtg {

using namespace detail;

[[noreturn]] static void refuse(std::string blocker, std::string summary) {
  throw Error({.kind = ErrorKind::Invocation,
               .blocker = std::move(blocker),
               .summary = std::move(summary)});
}

static void requireSameShape(const Buffer &buffer, ElementType type,
                             std::size_t length) {
  if (type != buffer.type() || length != buffer.length())
    refuse("buffer-shape-mismatch",
           concat("the buffer is ", spell(buffer.type()), "[", buffer.length(),
                  "], but the other array is ", spell(type), "[", length, "]"));
}

static Access reading(const Allocation &from, std::size_t offset,
                      std::size_t bytes) {
  // The host may have written a `HostBuffer` since it was spoiled.
  return {.memory = from.memory.get(),
          .begin = offset,
          .end = offset + bytes,
          .reads = !from.isHostBuffer};
}

static Access replacing(const Allocation &to, std::size_t offset,
                        std::size_t bytes) {
  return {.memory = to.memory.get(),
          .begin = offset,
          .end = offset + bytes,
          .writes = true,
          .replaces = true,
          .isOnHost = to.isHostBuffer};
}

Buffer Buffer::slice(std::size_t first, std::size_t length) const {
  if (first > count || length > count - first)
    refuse("buffer-slice-out-of-bounds",
           concat("a slice of ", length, " elements from ", first,
                  " is out of bounds for length ", count));
  Buffer part = *this;
  part.byteOffset += first * elementType.size;
  part.count = length;
  return part;
}

void Buffer::write(const HostArray &from) const {
  requireSameShape(*this, from.type, from.length);
  if (count == 0)
    return;
  Session &session = *allocation->session;
  auto lock = session.lockLive("write a buffer from the host");
  session.awaitUpload(from.bytes().size());
  session.markBusy();
  session.journal.guard(Stage::Bind, [&] {
    session.transfers.upload(*allocation->memory, byteOffset, from.bytes());
  });
  session.faults.note(
      std::array{replacing(*allocation, byteOffset, from.bytes().size())});
}

void Buffer::read(const HostArray &to) const {
  requireSameShape(*this, to.type, to.length);
  if (!to.writable)
    refuse("argument-not-writable", "cannot read a buffer into a const array");
  Session &session = *allocation->session;
  auto lock = session.lockLive("read a buffer");
  session.journal.run(
      Stage::Readback, nullptr,
      [&] {
        if (count != 0)
          session.faults.note(
              std::array{reading(*allocation, byteOffset, to.bytes().size())});
        session.deliverReports();
        if (count != 0)
          session.transfers.download(*allocation->memory, byteOffset,
                                     to.bytes());
      },
      [&](Receipt &receipt) {
        receipt.fields["runtime.backend.invoke.readback.bytes"] =
            concat(to.bytes().size());
      });
}

void Buffer::copyFrom(const Buffer &from) const {
  requireSameShape(*this, from.type(), from.length());
  std::size_t bytes = count * elementType.size;
  if (from.allocation->session != allocation->session)
    refuse("buffer-of-other-context", "the buffers are in different contexts");
  if (!areDisjoint({.bytes = bytes,
                    .memory = allocation->memory.get(),
                    .offset = byteOffset},
                   {.bytes = bytes,
                    .memory = from.allocation->memory.get(),
                    .offset = from.byteOffset}))
    refuse("buffer-copy-overlaps", "cannot copy between slices that overlap");
  if (count == 0)
    return;
  Session &session = *allocation->session;
  auto lock = session.lock();
  const backend::Memory &target = *allocation->memory;
  const backend::Memory &source = *from.allocation->memory;
  const std::array accesses{reading(*from.allocation, from.byteOffset, bytes),
                            replacing(*allocation, byteOffset, bytes)};
  if (Script *script = session.recording) {
    if (allocation->isPageable || from.allocation->isPageable)
      refuse("not-recordable", "cannot record a copy of host memory that is "
                               "not pinned");
    script->keep(allocation);
    script->keep(from.allocation);
    return script->addCopy(
        [&session, &target, &source, to = byteOffset, start = from.byteOffset,
         bytes] { session.device().copy(target, to, source, start, bytes); },
        accesses);
  }
  if (allocation->isPageable || from.allocation->isPageable)
    session.awaitQueue();
  session.beginCommand();
  session.faults.note(accesses);
  session.journal.guard(Stage::Bind, [&] {
    if (from.allocation->isPageable)
      session.transfers.upload(target, byteOffset,
                               {source.host + from.byteOffset, bytes});
    else if (allocation->isPageable)
      session.transfers.download(source, from.byteOffset,
                                 {target.host + byteOffset, bytes});
    else
      session.device().copy(target, byteOffset, source, from.byteOffset, bytes);
  });
}

void Buffer::copyFrom(const HostBuffer &from) const { copyFrom(from.pinned); }

std::uint64_t Buffer::deviceAddress() const {
  auto lock = allocation->session->lock();
  if (allocation->memory->address == 0)
    throw backend::cannotShare();
  // Other streams may use it from now on, and the pool knows only our queue.
  allocation->memory.get_deleter().capacity = 0;
  return allocation->memory->address + byteOffset;
}

HostBuffer::operator HostArray() const {
  return {type(), dataAs(type()), length(), /*writable=*/true};
}

std::byte *HostBuffer::dataAs(ElementType wanted) const {
  requireSameShape(pinned, wanted, length());
  return pinned.allocation->memory->host + pinned.byteOffset;
}

static std::size_t bytesOf(ElementType type, std::size_t length) {
  if (length > maxArrayLength)
    refuse("array-too-long", concat("a buffer has at most ", maxArrayLength,
                                    " elements, not ", length));
  if (type.size == 0 || type.size > maxArrayLength)
    refuse("argument-type-mismatch",
           concat("no element takes ", type.size, " bytes"));
  return length * type.size;
}

Buffer Context::allocateUninitialized(ElementType type,
                                      std::size_t length) const {
  auto lock = session->lockLive("make a buffer");
  Pool::Block memory = session->journal.guard(
      Stage::Bind, [&] { return session->memory.take(bytesOf(type, length)); });
  return {session->make<Allocation>(session, std::move(memory)), type, length};
}

Buffer Context::allocate(ElementType type, std::size_t length) const {
  Buffer buffer = allocateUninitialized(type, length);
  // Upload a few zeros, and double them on the device.
  constexpr std::size_t fewBytes = 1 << 16;
  std::size_t done = std::min(length, fewBytes / type.size + 1);
  std::vector<std::byte> zeros(done * type.size);
  buffer.slice(0, done).write({type, zeros.data(), done, false});
  for (; done < length; done *= 2) {
    std::size_t more = std::min(done, length - done);
    buffer.slice(done, more).copyFrom(buffer.slice(0, more));
  }
  return buffer;
}

Buffer Context::upload(const HostArray &values) const {
  Buffer buffer = allocateUninitialized(values.type, values.length);
  buffer.write(values);
  return buffer;
}

static std::shared_ptr<Allocation>
takeHostMemory(const std::shared_ptr<Session> &session, std::size_t bytes) {
  const Extension *extension =
      session->journal.extensions().find(session->hostMemory);
  const auto *provider =
      extension && extension->appliesTo(session->info().backend)
          ? std::get_if<HostMemoryProvider>(&extension->role)
          : nullptr;
  if (!provider)
    throw Error({.kind = ErrorKind::Options,
                 .blocker = "host-memory-unknown",
                 .summary = concat("this back end has no provider of host "
                                   "memory named '",
                                   session->hostMemory, "'"),
                 .help = "'jtg extensions' lists them"});
  Pool::Owned memory = provider->call(session->device(), bytes);
  if (!memory || !memory->host ||
      reinterpret_cast<std::uintptr_t>(memory->host) % backend::memoryAlignment)
    throw Error(extensionFailed(*extension, "it gave no aligned memory"));
  auto allocation = session->make<Allocation, Session::Ending::Waits>(
      session, session->pinned.adopt(std::move(memory)));
  allocation->isHostBuffer = true;
  allocation->isPageable = !provider->pins;
  if (provider->pins)
    session->transfers.addPinned(*allocation->memory, bytes);
  return allocation;
}

HostBuffer Context::allocateHost(ElementType type, std::size_t length) const {
  auto lock = session->lock();
  // A driver in which even the least upload waits also pins through its queue.
  session->awaitUpload(0);
  std::size_t bytes = std::max<std::size_t>(bytesOf(type, length), 1);
  std::shared_ptr<Allocation> allocation = session->journal.guard(
      Stage::Bind, [&] { return takeHostMemory(session, bytes); });
  std::memset(allocation->memory->host, 0, bytes);
  return HostBuffer({std::move(allocation), type, length});
}

Buffer Context::wrap(ElementType type, std::uint64_t deviceAddress,
                     std::size_t length, std::shared_ptr<void> owner) const {
  if (length == 0)
    return allocateUninitialized(type, 0);
  auto lock = session->lock();
  Pool::Block memory = session->memory.adopt(
      session->device().wrap(deviceAddress, bytesOf(type, length)));
  return {
      session->make<Allocation>(session, std::move(memory), std::move(owner)),
      type, length};
}

bool Context::sharesHostMemory() const {
  return session->device().sharesHostMemory() && session->others.empty();
}

void Context::trim() const {
  auto lock = session->lock();
  session->awaitQueue();
  session->memory.trim();
  session->pinned.trim();
  for (const std::shared_ptr<Session> &other : session->others) {
    other->memory.trim();
    other->pinned.trim();
  }
}

} // namespace jtg
