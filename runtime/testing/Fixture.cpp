// Finds and reads a test's files.

#include "jtg/MethodTests.h"
#include "runtime/observe/Json.h"
#include "runtime/platform/CLibrary.h"
#include "runtime/support/Files.h"
#include "runtime/values/Values.h"

#include <algorithm>

namespace jtg {

using namespace values;

namespace {

constexpr std::int64_t mostItems = 1 << 20;

bool isBuffer(const Parameter &parameter) {
  return parameter.kind != ParameterKind::Local &&
         kindForCaller(parameter) != ParameterKind::Value;
}

/// As for a Java resource: from the root, or else beside the kernel's class.
std::vector<std::string> namesFor(const std::string &name,
                                  const KernelInfo &kernel) {
  if (name.starts_with('/'))
    return {name.substr(1)};
  std::string path =
      kernel.qualifiedName.substr(0, kernel.qualifiedName.find('('));
  std::ranges::replace(path, '.', '/');
  std::filesystem::path package =
      platform::pathOf(path).parent_path().parent_path();
  return {name, (package / platform::pathOf(name)).generic_string()};
}

struct Found {
  std::string text;
  /// Absent where `TestOptions::readFixture` gave it.
  std::optional<std::filesystem::path> folder;
  bool isInPackage;
};

std::optional<Found> find(const std::string &file, const KernelInfo &kernel,
                          const TestOptions &options) {
  bool isInPackage = false;
  for (const std::string &name : namesFor(file, kernel)) {
    for (const std::filesystem::path &folder : options.fixturePath)
      if (std::optional text =
              detail::readWhole(folder / platform::pathOf(name)))
        return Found{*text, folder, isInPackage};
    if (std::optional text =
            options.readFixture ? options.readFixture(name) : std::nullopt)
      return Found{*text, std::nullopt, isInPackage};
    isInPackage = true;
  }
  return std::nullopt;
}

Found require(const std::string &file, const KernelInfo &kernel,
              const TestOptions &options) {
  if (std::optional found = find(file, kernel, options))
    return *found;
  throw BadValue("it is not on the class path, nor beside the source");
}

/// Runs `work`, and makes its bad value an `Error`.
template <typename Work>
auto aboutTest(const KernelInfo &kernel, const MethodTest &test,
               const Work &work) {
  try {
    return work();
  } catch (const BadValue &problem) {
    throw Error(
        {.kind = ErrorKind::Options,
         .blocker = "fixture-invalid",
         .summary = problem.what(),
         .context = {{"kernel", kernel.qualifiedName}, {"test", test.id}}});
  }
}

class Reader {
public:
  Reader(const KernelInfo &kernel, const TestOptions &options)
      : kernel(kernel), options(options), inputs(kernel.parameters.size()),
        outputs(inputs) {
    for (const Parameter &parameter : kernel.parameters)
      if (parameter.image || parameter.kind == ParameterKind::Sampler)
        throw BadValue(concat("a fixture cannot hold the ",
                              nameOf(parameter.kind), " '", parameter.name,
                              "'"));
  }

  Fixture read(const MethodTest &test) {
    for (const std::string &file : test.inputs)
      readFile(file, std::bind_front(&Reader::takeInput, this));
    for (const std::string &file : test.expectedOutputs)
      readFile(file, std::bind_front(&Reader::takeOutput, this));
    return finish(test);
  }

  Fixture readInputs(const MethodTest &test) {
    for (const std::string &file : test.inputs)
      readFile(file, std::bind_front(&Reader::takeInput, this));
    for (const std::string &file : test.expectedOutputs)
      if (std::ranges::any_of(inputs, std::logical_not()) &&
          find(file, kernel, options))
        readFile(file, std::bind_front(&Reader::takeLength, this));
    for (std::size_t i = 0; i < inputs.size(); ++i)
      if (!inputs[i] && kernel.parameters[i].written)
        throw BadValue(concat("key '", kernel.parameters[i].name,
                              "' has no length; give it in ",
                              join(test.inputs, " or "), ", as \"zeros:N\""));
    return finish(test);
  }

private:
  Fixture finish(const MethodTest &test) const {
    Fixture fixture{.grid = grid()};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!inputs[i] && !outputs[i])
        throw BadValue(concat("key '", kernel.parameters[i].name,
                              "' is in none of its inputs (",
                              join(test.inputs, ", "), ")"));
      Fixture::Value &value = fixture.values.emplace_back();
      if (outputs[i])
        value.expected = outputs[i]->bytes;
      value.bytes = inputs[i] ? inputs[i]->bytes
                              : std::vector<std::byte>(value.expected->size());
    }
    return fixture;
  }

  void readFile(const std::string &file, const Member &member) const {
    inPart(file, [&] {
      std::string text = require(file, kernel, options).text;
      if (text.find('\0') != std::string::npos)
        throw BadValue(
            "it is not UTF-8 text; save it as that, and not as UTF-16");
      constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
      text.erase(0, text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
      inText(text, [&] { parseObject(text, member); });
    });
  }

  std::size_t positionOf(const std::string &key) const {
    auto found = std::ranges::find(kernel.parameters, key, &Parameter::name);
    if (found == kernel.parameters.end())
      throw BadValue(concat("there is no such parameter; the kernel has ",
                            join(kernel.parameters, ", ", &Parameter::name)));
    return found - kernel.parameters.begin();
  }

  static void setOnce(std::optional<Array> &place, Array value) {
    if (place)
      throw BadValue("it is given twice");
    place = std::move(value);
  }

  void takeInput(const std::string &key, std::string_view text) {
    if (key == "@global" || key == "@local") {
      Array sizes = parseList(text, layoutOf({}));
      if (sizes.length() < 1 || sizes.length() > 3)
        throw BadValue("expected one to three sizes");
      return setOnce(key == "@global" ? global : local, std::move(sizes));
    }
    std::size_t i = positionOf(key);
    const Parameter &parameter = kernel.parameters[i];
    bool isOne = kindForCaller(parameter) == ParameterKind::Value;
    setOnce(inputs[i],
            (isOne ? parseSingle : parseList)(text, layoutOf(parameter)));
  }

  void takeOutput(const std::string &key, std::string_view text) {
    std::size_t i = positionOf(key);
    if (!isBuffer(kernel.parameters[i]))
      throw BadValue("only a global array can be an output");
    setOnce(outputs[i], parseList(text, layoutOf(kernel.parameters[i])));
    if (inputs[i] && inputs[i]->length() != outputs[i]->length())
      throw BadValue(concat("it has ", outputs[i]->length(),
                            " elements, but its input has ",
                            inputs[i]->length()));
  }

  /// The rest of an earlier recording may be out of date.
  void takeLength(const std::string &key, std::string_view text) {
    for (std::size_t i = 0; i < inputs.size(); ++i)
      if (const Parameter &parameter = kernel.parameters[i];
          parameter.name == key && !inputs[i] && isBuffer(parameter) &&
          parameter.written)
        inputs[i] = zeros(layoutOf(parameter),
                          parseList(text, layoutOf(parameter)).length());
  }

  static Grid gridOf(const Array &sizes) {
    Grid grid;
    for (std::int32_t size = 0; grid.dimensions < sizes.length();
         grid.global[grid.dimensions++] = size)
      std::memcpy(&size, &sizes.bytes[grid.dimensions * sizeof size],
                  sizeof size);
    return grid;
  }

  /// That of the first expected output; where none is known yet, of the first
  /// written array.
  std::size_t defaultItems() const {
    if (kernel.dimensions == 0)
      return 1;
    if (kernel.dimensions > 1)
      throw BadValue(concat("the kernel reads ids in ", kernel.dimensions,
                            " dimensions, but its files give no global size"));
    for (const std::optional<Array> &output : outputs)
      if (output)
        return output->length();
    for (std::size_t i = 0; i < inputs.size(); ++i)
      if (inputs[i] && isBuffer(kernel.parameters[i]) &&
          kernel.parameters[i].written)
        return inputs[i]->length();
    throw BadValue("its files name no array that the kernel writes");
  }

  Grid grid() const {
    Grid grid = global ? gridOf(*global) : Grid(defaultItems());
    if (local) {
      grid.local = gridOf(*local).global;
      if (local->length() > grid.dimensions ||
          std::ranges::min(*grid.local) < 1)
        throw BadValue("key '@local': expected positive sizes, and no more of "
                       "them than the grid has dimensions");
    }
    auto [x, y, z] = grid.global;
    if (std::min({x, y, z}) < 1 || x * y > mostItems || x * y * z > mostItems)
      throw BadValue(concat("a test runs 1 to ", mostItems,
                            " work-items, and not ", join(grid.global, " x ")));
    return grid;
  }

  const KernelInfo &kernel;
  const TestOptions &options;
  /// By parameter.
  std::vector<std::optional<Array>> inputs;
  std::vector<std::optional<Array>> outputs;
  std::optional<Array> global;
  std::optional<Array> local;
};

} // namespace

Fixture loadFixture(const KernelInfo &kernel, const MethodTest &test,
                    const TestOptions &options) {
  return aboutTest(kernel, test,
                   [&] { return Reader(kernel, options).read(test); });
}

Fixture loadInputs(const KernelInfo &kernel, const MethodTest &test,
                   const TestOptions &options) {
  return aboutTest(kernel, test,
                   [&] { return Reader(kernel, options).readInputs(test); });
}

std::filesystem::path fileForOutputs(const KernelInfo &kernel,
                                     const MethodTest &test,
                                     const TestOptions &options) {
  return aboutTest(kernel, test, [&] {
    if (test.inputs.empty() || test.expectedOutputs.size() != 1)
      throw BadValue("to be recorded, a test needs inputs, and exactly one "
                     "file in expectedOutputs");
    const std::string &output = test.expectedOutputs.front();
    const std::string &guide =
        find(output, kernel, options) ? output : test.inputs.front();
    Found found =
        inPart(guide, [&] { return require(guide, kernel, options); });
    if (!found.folder)
      throw BadValue(concat(guide, " is in a jar, where nothing can be "
                                   "recorded; name its folder instead"));
    auto fileOf = [&](const std::string &name, const Found &place) {
      std::vector<std::string> names = namesFor(name, kernel);
      return (*place.folder / platform::pathOf(place.isInPackage
                                                   ? names.back()
                                                   : names.front()))
          .lexically_normal();
    };
    for (const std::string &input : test.inputs)
      if (std::optional place = find(input, kernel, options);
          place && place->folder &&
          fileOf(input, *place) == fileOf(output, found))
        throw BadValue(
            concat(input, " is an input too, which recording would replace"));
    return fileOf(output, found);
  });
}

std::string spellOutputs(const KernelInfo &kernel, const Fixture &fixture) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i)
    if (const Parameter &parameter = kernel.parameters[i];
        isBuffer(parameter) && parameter.written)
      lines.push_back(concat(
          "  ", detail::quote(parameter.name, /*ascii=*/false), ": ",
          spellArray({layoutOf(parameter), fixture.values.at(i).bytes})));
  return concat("{\n", join(lines, ",\n"), "\n}\n");
}

} // namespace jtg
