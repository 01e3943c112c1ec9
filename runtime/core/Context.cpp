// `Context`, `Buffer` and `Kernel`: handles that check, lock and forward.

#include "runtime/bundle/Text.h"

#include "runtime/core/PreparedLaunch.h"
#include <algorithm>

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
  auto lock = session.lock();
  session.markBusy();
  session.device().upload(*allocation->memory, byteOffset, from.bytes());
}

void Buffer::read(const HostArray &to) const {
  requireSameShape(*this, to.type, to.length);
  if (!to.writable)
    refuse("argument-not-writable", "cannot read a buffer into a const array");
  Session &session = *allocation->session;
  auto lock = session.lock();
  session.journal.run(
      Stage::Readback, nullptr,
      [&] {
        session.deliverReports();
        if (count != 0)
          session.device().download(*allocation->memory, byteOffset,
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
  if (from.allocation == allocation && byteOffset < from.byteOffset + bytes &&
      from.byteOffset < byteOffset + bytes)
    refuse("buffer-copy-overlaps", "cannot copy between slices that overlap");
  if (count == 0)
    return;
  Session &session = *allocation->session;
  auto lock = session.lock();
  session.markBusy();
  session.device().copy(*allocation->memory, byteOffset,
                        *from.allocation->memory, from.byteOffset, bytes);
}

const KernelInfo &Kernel::info() const { return state->info; }

Launch Kernel::prepare(const Grid &grid,
                       std::span<const Argument> arguments) const {
  Launch launch(std::make_shared<PreparedLaunch>(state));
  launch.rebind(grid, arguments);
  return launch;
}

Context::Context(const ContextOptions &options)
    : session(std::make_shared<Session>(options, nullptr)) {}

Context::Context(const KernelInfo &kernel, const ContextOptions &options)
    : session(std::make_shared<Session>(options, &kernel)) {}

const DeviceInfo &Context::device() const { return session->info(); }

Kernel Context::load(const Bundle &bundle, std::string_view name) const {
  auto lock = session->lock();
  return Kernel(LoadedKernel::get(session, bundle, bundle.kernel(name)));
}

Buffer Context::allocateUninitialized(ElementType type,
                                      std::size_t length) const {
  if (length > maxArrayLength)
    refuse("array-too-long", concat("a buffer has at most ", maxArrayLength,
                                    " elements, not ", length));
  if (type.size == 0 || type.size > maxArrayLength)
    refuse("argument-type-mismatch",
           concat("no element takes ", type.size, " bytes"));
  auto lock = session->lock();
  return {std::make_shared<Allocation>(session, length * type.size), type,
          length};
}

Buffer Context::allocate(ElementType type, std::size_t length) const {
  Buffer buffer = allocateUninitialized(type, length);
  // Upload a few zeros, and double them on the device.
  std::size_t done = std::min<std::size_t>(length, 16384);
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

void Context::wait() const {
  auto lock = session->lock();
  session->waitAsStage();
}

std::chrono::duration<double>
Context::time(const std::function<void()> &work) const {
  auto lock = session->lock();
  auto elapsed = session->device().time(work);
  session->waitAsStage();
  return elapsed;
}

} // namespace jtg
