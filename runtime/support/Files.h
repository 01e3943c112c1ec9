// Whole files.

#ifndef JTG_RUNTIME_SUPPORT_FILES_H
#define JTG_RUNTIME_SUPPORT_FILES_H

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace jtg::detail {

/// Nothing if it is not a file that can be read.
std::optional<std::string> readWhole(const std::filesystem::path &file);

/// Others see the old content or the new, even after a kill or on a full disk.
/// Links are followed, and the file keeps its permissions. What cannot be
/// replaced, such as a pipe or the standard output, is written to.
[[nodiscard]] std::error_code
replaceFile(const std::filesystem::path &file,
            const std::function<void(std::ostream &)> &write);
[[nodiscard]] std::error_code replaceFile(const std::filesystem::path &file,
                                          std::string_view content);

/// The same, after making its folder.
[[nodiscard]] std::error_code writeWhole(const std::filesystem::path &file,
                                         std::string_view content);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SUPPORT_FILES_H
