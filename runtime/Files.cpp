#include "runtime/Files.h"

#include "runtime/bundle/Text.h"

#include <fstream>
#include <random>
#include <sstream>

namespace jtg::detail {

std::optional<std::string> readWhole(const std::filesystem::path &file) {
  std::error_code problem;
  std::ifstream in(file, std::ios::binary);
  if (!in || is_directory(file, problem))
    return std::nullopt;
  return (std::ostringstream() << in.rdbuf()).str();
}

std::error_code writeWhole(const std::filesystem::path &file,
                           std::string_view content) {
  std::error_code problem;
  // A pipe or a terminal cannot be replaced.
  if (std::error_code absent; is_other(status(file, absent)))
    return std::ofstream(file) << content << std::flush
               ? problem
               : std::error_code(errno, std::generic_category());
  if (file.has_parent_path())
    create_directories(file.parent_path(), problem);
  if (problem)
    return problem;
  std::random_device random;
  std::filesystem::path draft =
      concat(file.string(), ".draft-", random(), random());
  if (std::ofstream(draft, std::ios::binary) << content << std::flush)
    rename(draft, file, problem);
  else
    problem.assign(errno, std::generic_category());
  if (problem)
    std::remove(draft.c_str());
  return problem;
}

} // namespace jtg::detail
