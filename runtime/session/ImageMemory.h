// The texture that holds an image.

#ifndef JTG_RUNTIME_SESSION_IMAGEMEMORY_H
#define JTG_RUNTIME_SESSION_IMAGEMEMORY_H

#include "runtime/session/Session.h"

namespace jtg::detail {

/// The session's lock guards all of it.
struct ImageMemory {
  /// Its texels are unspecified.
  ImageMemory(std::shared_ptr<Session> session, ImageShape shape);

  /// Throws unless the array has the type and length of one level, or of all.
  void requireFit(const HostArray &array,
                  std::optional<std::int64_t> level = {}) const;
  void upload(const HostArray &from,
              std::optional<std::int64_t> level = {}) const;
  void download(const HostArray &to,
                std::optional<std::int64_t> level = {}) const;

  const std::shared_ptr<Session> session;
  const ImageShape shape;
  /// Null once the image is closed.
  std::shared_ptr<Allocation> allocation;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_IMAGEMEMORY_H
