#include "test/conformance/runner/Suite.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace jtg::conformance {
namespace {

using nlohmann::json;
constexpr int formatVersion = 5;

std::vector<char> readFile(const std::filesystem::path &path) {
  std::vector<char> bytes(std::filesystem::file_size(path));
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size()))
    throw std::runtime_error("cannot read " + path.string());
  return bytes;
}

ScalarType typeNamed(const std::string &name) {
  using enum ScalarType;
  for (ScalarType type : {Boolean, Byte, Short, Char, Int, Long, Float, Double})
    if (nameOf(type) == name)
      return type;
  throw std::runtime_error("'" + name + "' is not a type");
}

Extent extentNamed(const std::string &name) {
  using enum Extent;
  return std::map<std::string, Extent>{{"BOTH_LEVELS", BothLevels},
                                       {"OPTIMIZED", Optimized},
                                       {"SCHEDULES", Schedules}}
      .at(name);
}

Grid gridOf(std::vector<std::int64_t> global, std::vector<std::int64_t> local) {
  Grid grid;
  grid.dimensions = global.size();
  global.resize(3, 1);
  std::ranges::copy(global, grid.global.begin());
  if (local.empty())
    return grid;
  local.resize(3, 1);
  return grid.withLocal(local[0], local[1], local[2]);
}

struct Reader {
  std::span<const std::byte> data;

  Array array(const json &j) const {
    ScalarType type = typeNamed(j.at("type"));
    std::size_t offset = j.at("offset");
    std::size_t size = j.at("stored").get<std::size_t>() * sizeOf(type);
    if (offset + size > data.size())
      throw std::runtime_error("suite.bin is shorter than suite.json says");
    return {type, data.subspan(offset, size), j.at("length")};
  }

  Memory memory(const json &j) const {
    const json &after = j.at("after");
    bool digested = after.contains("digests");
    return {j.at("misalignment"), array(j.at("before")),
            array(digested ? after.at("digests") : after), digested};
  }

  std::vector<double> doubles(const json &j) const {
    Array source = array(j);
    std::vector<double> values(source.length);
    for (std::size_t i = 0; i < values.size(); ++i)
      std::memcpy(&values[i], source.at(i), sizeof(double));
    return values;
  }

  FunctionRecord function(const json &j) const {
    return {j.at("number"),          j.at("name"),
            j.at("bound"),           doubles(j.at("x")),
            doubles(j.at("y")),      doubles(j.at("nearest")),
            doubles(j.at("offset")), doubles(j.at("expected"))};
  }

  LaunchRecord launch(const json &j) const {
    LaunchRecord record{j.at("text"),
                        gridOf(j.at("global"), j.at("local")),
                        j.at("entries"),
                        {j.at("ulps"), j.at("relative"), j.at("absolute")},
                        j.at("subnormals")};
    for (const json &m : j.at("memories"))
      record.memories.push_back(memory(m));
    for (const json &a : j.at("arguments"))
      record.arguments.push_back(
          a.contains("scalar")
              ? ArgumentRecord{array(a.at("scalar"))}
              : ArgumentRecord{std::nullopt, a.at("memory"), a.at("first"),
                               a.at("length"), a.at("text")});
    for (const json &f : j.at("faults"))
      record.faults.push_back({f.at("kind"), f.at("lines"), f.at("workItem"),
                               f.at("index"), f.at("length")});
    record.printed = array(j.at("printed"));
    return record;
  }
};

} // namespace

Suite::Suite(const std::filesystem::path &folder)
    : folder(folder), data(readFile(folder / "suite.bin")) {
  json suite = json::parse(readFile(folder / "suite.json"));
  if (suite.at("version") != formatVersion)
    throw std::runtime_error(folder.string() +
                             " was recorded for another version; rebuild it");
  Reader reader{std::as_bytes(std::span(data))};
  for (const json &k : suite.at("kernels")) {
    kernels.push_back({k.at("group"), k.at("class"), k.at("method"),
                       extentNamed(k.at("extent"))});
    for (const json &launch : k.at("launches"))
      kernels.back().launches.push_back(reader.launch(launch));
  }
  for (const json &function : suite.at("functions"))
    functions[function.at("kernel")].push_back(reader.function(function));
}

Bundle Suite::bundle(const std::string &className, bool optimized) const {
  return Bundle::load(folder /
                      (className + (optimized ? "" : "-O0") + ".jtgb"));
}

} // namespace jtg::conformance
