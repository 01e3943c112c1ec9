// `Image`, and the call of `Context` that makes one.

#include "runtime/session/ImageMemory.h"
#include "runtime/support/Text.h"

namespace jtg {

const ImageShape &Image::shape() const { return memory->shape; }

void Image::write(const HostArray &from,
                  std::optional<std::int64_t> level) const {
  auto lock = memory->session->lockLive("write an image");
  memory->requireFit(from, level);
  memory->session->awaitQueue();
  memory->session->journal.guard(Stage::Bind,
                                 [&] { memory->upload(from, level); });
  memory->session->faults.note(
      std::array{detail::Access{.memory = memory->allocation->memory.get(),
                                .writes = true,
                                .replaces = !level}});
}

void Image::read(const HostArray &to, std::optional<std::int64_t> level) const {
  detail::Session &session = *memory->session;
  auto lock = session.lockLive("read an image");
  memory->requireFit(to, level);
  if (!to.writable)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "argument-not-writable",
                 .summary = "cannot read an image into a const array"});
  session.journal.run(
      Stage::Readback, nullptr,
      [&] {
        session.faults.note(std::array{detail::Access{
            .memory = memory->allocation->memory.get(), .reads = true}});
        session.wait();
        memory->download(to, level);
      },
      [&](Receipt &receipt) {
        receipt.fields["runtime.backend.invoke.readback.bytes"] =
            concat(to.bytes().size());
      });
}

void Image::close() const {
  auto lock = memory->session->lock();
  memory->allocation.reset();
}

Image Context::createImage(const ImageShape &shape,
                           const std::optional<HostArray> &texels) const {
  auto lock = session->lockLive("make an image");
  Image image(session->journal.guard(Stage::Bind, [&] {
    return std::make_shared<detail::ImageMemory>(session, shape);
  }));
  ElementType type = shape.format.scalar();
  std::vector<std::byte> zeros(texels ? 0 : shape.length() * type.size);
  image.write(texels.value_or(
      HostArray(type, zeros.data(), shape.length(), /*writable=*/false)));
  return image;
}

} // namespace jtg
