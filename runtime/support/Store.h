// Values by key in a folder, which any number of processes may share. An entry
// appears whole or not at all, and one that is damaged or foreign is a miss.

#ifndef JTG_RUNTIME_SUPPORT_STORE_H
#define JTG_RUNTIME_SUPPORT_STORE_H

#include <filesystem>
#include <optional>
#include <string>

namespace jtg::detail {

class Store {
public:
  /// `name` within the cache folder, which is as for
  /// `ContextOptions::cacheFolder`. The entries that were used longest ago go
  /// when all take more than `limit` bytes.
  Store(const std::filesystem::path &cacheFolder, std::string_view name,
        std::uintmax_t limit);

  bool isOn() const { return !folder.empty(); }
  std::optional<std::string> find(std::string_view key) const;
  /// Throws an `Options` error if the folder cannot be written.
  void put(std::string_view key, std::string_view value) const;

private:
  std::filesystem::path fileFor(std::string_view key) const;
  void prune() const;

  std::filesystem::path folder;
  std::uintmax_t limit;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_SUPPORT_STORE_H
