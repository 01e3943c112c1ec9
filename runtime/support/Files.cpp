#include "runtime/support/Files.h"

#include "runtime/support/Text.h"

#include <fstream>
#include <random>
#include <sstream>

namespace jtg::detail {

namespace fs = std::filesystem;

std::optional<std::string> readWhole(const fs::path &file) {
  std::error_code problem;
  std::ifstream in(file, std::ios::binary);
  if (!in || is_directory(file, problem))
    return std::nullopt;
  return (std::ostringstream() << in.rdbuf()).str();
}

static std::error_code
appendTo(const fs::path &file,
         const std::function<void(std::ostream &)> &write) {
  std::ofstream out(file, std::ios::binary | std::ios::app);
  if (out) {
    write(out);
    // Some file systems say only now that they are full.
    out.close();
  }
  if (out)
    return {};
  return {errno ? errno : EIO, std::generic_category()};
}

namespace {

/// A new name in a folder. Whatever still has it at the end is removed.
struct Draft {
  explicit Draft(const fs::path &folder) {
    std::random_device random;
    path = folder / concat(".jtg-draft-", random(), random());
  }
  Draft(const Draft &) = delete;
  ~Draft() {
    std::error_code absent;
    remove(path, absent);
  }

  fs::path path;
};

} // namespace

std::error_code replaceFile(const fs::path &file,
                            const std::function<void(std::ostream &)> &write) {
  std::error_code problem;
  fs::file_status old = status(file, problem);
  if (!status_known(old))
    return problem;
  std::error_code absent;
  if (is_other(old) || equivalent(file, "/dev/stdout", absent) ||
      equivalent(file, "/dev/stderr", absent))
    return appendTo(file, write);

  // Not `canonical`, since the last link may name a file that is yet to be.
  fs::path target = file;
  while (is_symlink(target, absent))
    target = target.parent_path() / read_symlink(target, absent);
  Draft draft(target.parent_path());
  problem = appendTo(draft.path, [&](std::ostream &out) {
    // A file system without permissions refuses, and loses nothing.
    if (std::error_code refused; exists(old))
      permissions(draft.path, old.permissions(), refused);
    write(out);
  });
  if (!problem)
    rename(draft.path, target, problem);
  return problem;
}

std::error_code replaceFile(const fs::path &file, std::string_view content) {
  return replaceFile(file, [&](std::ostream &out) { out << content; });
}

std::error_code writeWhole(const fs::path &file, std::string_view content) {
  std::error_code problem;
  if (file.has_parent_path())
    create_directories(file.parent_path(), problem);
  return problem ? problem : replaceFile(file, content);
}

} // namespace jtg::detail
