#ifndef JTG_RUNTIME_TEMPORARYFOLDER_H
#define JTG_RUNTIME_TEMPORARYFOLDER_H

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace jtg::detail {

/// A new, empty folder, which goes with all that it holds.
struct TemporaryFolder {
  TemporaryFolder()
      : path(std::filesystem::temp_directory_path() / "jtg-XXXXXX") {
    if (!mkdtemp(path.data()))
      throw std::system_error(errno, std::generic_category(),
                              "cannot create '" + path + "'");
  }
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_TEMPORARYFOLDER_H
