// An entry is a line `JTGC 1 KEY-BYTES VALUE-CRC-32`, the whole key and the
// value. Its name is only a hash, so the key is compared as well.

#include "runtime/support/Store.h"

#include "jtg/Error.h"
#include "runtime/platform/CLibrary.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Files.h"
#include "runtime/support/Text.h"

#include <zlib.h>

#include <algorithm>

namespace jtg::detail {

namespace fs = std::filesystem;

static fs::path resolve(fs::path folder) {
  if (folder.empty())
    folder = platform::pathOf(platform::environment("JTG_CACHE"));
  if (!folder.empty())
    return folder == "off" ? fs::path() : folder;
  fs::path home = platform::cacheHome();
  return home.empty() ? home : home / "jtg";
}

static std::string headerFor(std::string_view key, std::string_view value) {
  return concat(
      "JTGC 1 ", key.size(), " ",
      crc32_z(0, reinterpret_cast<const Bytef *>(value.data()), value.size()),
      "\n", key);
}

Store::Store(const fs::path &cacheFolder, std::string_view name,
             std::uintmax_t limit)
    : folder(resolve(cacheFolder)), limit(limit) {
  if (isOn())
    folder /= name;
}

fs::path Store::fileFor(std::string_view key) const {
  return folder / concat(std::hash<std::string_view>()(key));
}

std::optional<std::string> Store::find(std::string_view key) const {
  if (!isOn())
    return std::nullopt;
  fs::path file = fileFor(key);
  std::string read = readWhole(file).value_or("");
  std::string_view entry = read;
  std::string_view value =
      entry.substr(std::min(entry.find('\n') + 1 + key.size(), entry.size()));
  if (entry.substr(0, entry.size() - value.size()) != headerFor(key, value))
    return std::nullopt;
  std::error_code readOnly;
  last_write_time(file, fs::file_time_type::clock::now(), readOnly);
  return std::string(value);
}

void Store::put(std::string_view key, std::string_view value) const {
  if (!isOn())
    return;
  std::error_code problem;
  // Entries are code, so they are for their owner alone.
  if (create_directories(folder, problem))
    permissions(folder, fs::perms::owner_all, problem);
  if (!problem)
    problem = writeWhole(fileFor(key), concat(headerFor(key, value), value));
  if (!problem)
    return prune();
  throw Error({.kind = ErrorKind::Options,
               .blocker = "cache-unwritable",
               .summary = concat("cannot write in '", folder.string(),
                                 "': ", problem.message()),
               .help = "set JTG_CACHE to a folder that can be written"});
}

void Store::prune() const {
  // Another process may remove a file at any time.
  std::error_code gone;
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  for (fs::directory_iterator at(folder, gone); at != fs::directory_iterator();
       at.increment(gone))
    if (std::uintmax_t size = at->file_size(gone); !gone)
      files.emplace_back(at->last_write_time(gone), size, at->path());
  std::ranges::sort(files, std::greater());
  std::uintmax_t kept = 0;
  for (const auto &[time, size, path] : files) {
    kept += size;
    if (kept > limit)
      remove(path, gone);
  }
}

} // namespace jtg::detail
