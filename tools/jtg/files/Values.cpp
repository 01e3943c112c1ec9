#include "tools/jtg/files/Values.h"

#include "runtime/support/Files.h"

namespace jtg::cli {

Array parseArray(std::string_view text, const Layout &element) {
  std::error_code ignored;
  std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  bool isList = start.starts_with('[') || text.starts_with("zeros:");
  if (text.ends_with(".npy") ||
      (!isList && std::filesystem::exists(text, ignored)))
    return readNpy(std::string(text), element);
  if (!isList)
    throw BadValue(concat(
        "expected a list such as [1,2,3], zeros:N or a .npy file, but found '",
        text, "'"));
  return inText(text, [&] { return parseList(text, element); });
}

void writeFile(const std::string &file,
               const std::function<void(std::ostream &)> &write) {
  if (std::error_code problem = detail::replaceFile(file, write))
    throw Failure(Exit::Refused,
                  concat("cannot write '", file, "': ", problem.message()));
}

} // namespace jtg::cli
