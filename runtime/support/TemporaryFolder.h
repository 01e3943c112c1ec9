#ifndef JTG_RUNTIME_SUPPORT_TEMPORARYFOLDER_H
#define JTG_RUNTIME_SUPPORT_TEMPORARYFOLDER_H

#include "runtime/platform/CLibrary.h"

namespace jtg::detail {

/// A new, empty folder, which goes with all that it holds.
struct TemporaryFolder {
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(platform::pathOf(path), ignored);
  }

  std::string path = platform::makeTemporaryFolder();
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_SUPPORT_TEMPORARYFOLDER_H
