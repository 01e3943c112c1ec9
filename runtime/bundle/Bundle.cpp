#include "jtg/Bundle.h"

#include "runtime/bundle/Names.h"
#include "runtime/bundle/Text.h"
#include "runtime/bundle/Validate.h"

#include <fstream>

namespace jtg {

Bundle::Bundle(Manifest manifest)
    : shared(std::make_shared<const Manifest>(std::move(manifest))) {
  validate(*shared);
}

static std::vector<std::uint8_t> readFile(const std::filesystem::path &file) {
  std::error_code problem;
  std::uintmax_t size = std::filesystem::file_size(file, problem);
  std::vector<std::uint8_t> bytes(problem ? 0 : size);
  if (!problem && !std::ifstream(file, std::ios::binary)
                       .read(reinterpret_cast<char *>(bytes.data()), size))
    problem.assign(errno, std::generic_category());
  if (problem)
    throw Error(
        {.kind = ErrorKind::Bundle,
         .blocker = "bundle-unreadable",
         .summary = concat("cannot read the bundle: ", problem.message())});
  return bytes;
}

Bundle Bundle::load(const std::filesystem::path &file) {
  try {
    return Bundle(decodeBundle(readFile(file)));
  } catch (const Error &error) {
    ErrorDetails details = error.details();
    details.context["file"] = file.string();
    throw Error(std::move(details));
  }
}

const KernelInfo &Bundle::kernel(std::string_view name) const {
  std::vector<const KernelInfo *> matches;
  for (const KernelInfo &kernel : shared->kernels) {
    if (!name.empty() && kernel.qualifiedName == name)
      return kernel;
    if (name.empty() || kernel.name == name ||
        kernel.qualifiedName.ends_with(concat(".", name)))
      matches.push_back(&kernel);
  }
  if (matches.size() == 1)
    return *matches.front();

  std::string summary =
      name.empty()
          ? concat("the bundle has ", matches.size(),
                   " kernels, and none was named")
          : concat(matches.empty() ? "no kernel is" : "several kernels are",
                   " named '", name, "'");
  throw Error(
      {.kind = ErrorKind::Invocation,
       .blocker = matches.empty() ? "kernel-not-found" : "kernel-ambiguous",
       .summary = summary,
       .help = "name one of: " +
               join(shared->kernels, ", ", &KernelInfo::qualifiedName)});
}

std::string_view nameOf(ModuleFormat format) { return enumName(format); }
std::string_view nameOf(ScalarType type) { return enumName(type); }
std::string_view nameOf(ParameterKind kind) { return enumName(kind); }
std::string_view nameOf(FaultKind kind) { return enumName(kind); }

std::string nameOf(const Layout &layout) {
  switch (layout.kind) {
  case Layout::Kind::Scalar:
    return concat(nameOf(layout.type));
  case Layout::Kind::Vector:
    return concat(nameOf(layout.members.at(0)), layout.count);
  case Layout::Kind::Array:
    return concat(nameOf(layout.members.at(0)), "[", layout.count, "]");
  case Layout::Kind::Struct:
    break;
  }
  return layout.typeName;
}

std::string declarationOf(const Parameter &parameter) {
  std::string type = parameter.layout ? nameOf(*parameter.layout)
                                      : concat(nameOf(parameter.type));
  if (kindForCaller(parameter) != ParameterKind::Value)
    type = concat(nameOf(parameter.kind), " ", type, "[]");
  return concat(type, " ", parameter.name);
}

std::optional<ModuleFormat> parseModuleFormat(std::string_view name) {
  return parseEnum<ModuleFormat>(name);
}

} // namespace jtg
