// Whole files.

#ifndef JTG_RUNTIME_FILES_H
#define JTG_RUNTIME_FILES_H

#include <filesystem>
#include <optional>
#include <string>

namespace jtg::detail {

/// Nothing if it is not a file that can be read.
std::optional<std::string> readWhole(const std::filesystem::path &file);

/// Makes its folder too. Others see the old content or the new, even after a
/// kill.
[[nodiscard]] std::error_code writeWhole(const std::filesystem::path &file,
                                         std::string_view content);

} // namespace jtg::detail

#endif // JTG_RUNTIME_FILES_H
