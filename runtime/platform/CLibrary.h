// What the standard libraries of Linux and MinGW do differently. It is inline,
// for the programs that link no other part of the runtime.

#ifndef JTG_RUNTIME_PLATFORM_CLIBRARY_H
#define JTG_RUNTIME_PLATFORM_CLIBRARY_H

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <filesystem>

#ifdef _WIN32
#include <random>
#endif

namespace jtg::platform {

/// Use this for any text that may not be ASCII. On Windows, a path's own
/// constructor takes each byte for a character, though `string()` gives UTF-8.
inline std::filesystem::path pathOf(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

/// As `strtof` or `strtod`, whatever the locale. A JVM adopts the user's, whose
/// decimal mark may be a comma.
template <typename T>
T readReal(const char *text, char **end) {
#ifdef _WIN32
  // These round correctly, and a JVM's locale is in another C library.
  return sizeof(T) == sizeof(float) ? __mingw_strtof(text, end)
                                    : __mingw_strtod(text, end);
#else
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  return sizeof(T) == sizeof(float) ? strtof_l(text, end, plain)
                                    : strtod_l(text, end, plain);
#endif
}

/// A new folder that only this user can enter.
inline std::string makeTemporaryFolder() {
  std::filesystem::path parent = std::filesystem::temp_directory_path();
#ifdef _WIN32
  // The parent is the user's own.
  for (std::random_device random;;)
    if (auto folder = parent / ("jtg-" + std::to_string(random()));
        create_directory(folder))
      return folder.string();
#else
  std::string folder = parent / "jtg-XXXXXX";
  if (!mkdtemp(folder.data()))
    throw std::system_error(errno, std::generic_category(),
                            "cannot create '" + folder + "'");
  return folder;
#endif
}

} // namespace jtg::platform

#endif // JTG_RUNTIME_PLATFORM_CLIBRARY_H
