// Where the command line finds fixtures.

#include "tools/jtg/Commands.h"

#include <minizip/unzip.h>

namespace fs = std::filesystem;

namespace jtg::cli {

static std::optional<std::string> readFromJar(const fs::path &jar,
                                              const std::string &name) {
  std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(jar.c_str()), unzClose);
  if (!zip ||
      unzLocateFile(zip.get(), name.c_str(), /*case-sensitive*/ 1) != UNZ_OK)
    return std::nullopt;
  std::string text;
  std::array<char, 65536> part{};
  int size = unzOpenCurrentFile(zip.get());
  while (size >= 0 &&
         (size = unzReadCurrentFile(zip.get(), part.data(), part.size())) > 0)
    text.append(part.data(), size);
  if (size < 0 || unzCloseCurrentFile(zip.get()) != UNZ_OK)
    throw Failure(Exit::Refused,
                  concat("'", name, "' in '", jar.string(), "' is damaged"));
  return text;
}

TestOptions testOptionsOf(const RunOptions &options) {
  std::vector<fs::path> places{options.input};
  places.insert(places.end(), options.compile.classPath.begin(),
                options.compile.classPath.end());
  TestOptions made;
  std::vector<fs::path> jars;
  for (const fs::path &place : places) {
    if (place.extension() == ".jar")
      jars.push_back(place);
    else if (!place.empty())
      made.fixturePath.push_back(is_directory(place) ? place
                                                     : place.parent_path());
  }
  made.readFixture =
      [jars](const std::string &name) -> std::optional<std::string> {
    for (const fs::path &jar : jars)
      if (std::optional text = readFromJar(jar, name))
        return text;
    return std::nullopt;
  };
  return made;
}

} // namespace jtg::cli
