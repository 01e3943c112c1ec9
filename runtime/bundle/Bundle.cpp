#include "jtg/Bundle.h"

#include "runtime/bundle/Validate.h"
#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

#include <fstream>
#include <set>

namespace jtg {

Bundle::Bundle(Manifest manifest)
    : shared(std::make_shared<const Manifest>(std::move(manifest))) {
  validate(*shared);
}

static std::vector<std::uint8_t> readFile(const std::filesystem::path &file) {
  std::error_code problem;
  std::uintmax_t size = std::filesystem::file_size(file, problem);
  if (!problem)
    checkBundleSize(size);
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

Bundle Bundle::merge(std::span<const Bundle> bundles) {
  Manifest merged;
  for (const Bundle &bundle : bundles) {
    const Manifest &part = bundle.manifest();
    if (merged.kernels.empty()) {
      merged = part;
      continue;
    }
    // The record of the lowering keeps what is true of every part.
    if (part.compiler != merged.compiler)
      merged.compiler = "several";
    std::erase_if(merged.lowerFields, [&](const auto &field) {
      return std::ranges::count(part.lowerFields, field) == 0;
    });
    for (const std::string &line : part.lowerDiagnostics)
      if (std::ranges::count(merged.lowerDiagnostics, line) == 0)
        merged.lowerDiagnostics.push_back(line);
    for (const KernelInfo &kernel : part.kernels) {
      auto twin = std::ranges::find(merged.kernels, kernel.qualifiedName,
                                    &KernelInfo::qualifiedName);
      if (twin == merged.kernels.end())
        merged.kernels.push_back(kernel);
      else if (encodeBundle({.kernels = {*twin}}) !=
               encodeBundle({.kernels = {kernel}}))
        throw Error({.kind = ErrorKind::Bundle,
                     .blocker = "duplicate-kernel",
                     .summary = concat("two bundles define the kernel '",
                                       kernel.qualifiedName, "' differently"),
                     .help = "leave out the older one"});
    }
  }
  return Bundle(std::move(merged));
}

static std::vector<const KernelInfo *> membersOf(const Manifest &manifest,
                                                 std::string_view group) {
  std::vector<const KernelInfo *> members;
  for (const KernelInfo &kernel : manifest.kernels)
    if (kernel.variant && kernel.variant->group == group)
      members.push_back(&kernel);
  std::ranges::sort(members, [](const KernelInfo *a, const KernelInfo *b) {
    return std::tie(b->variant->priority, a->variant->id) <
           std::tie(a->variant->priority, b->variant->id);
  });
  return members;
}

std::vector<const KernelInfo *> Bundle::variants(std::string_view name) const {
  const std::vector<KernelInfo> &kernels = shared->kernels;
  std::string_view group = name;
  if (name.empty() && !kernels.empty() && kernels.front().variant)
    group = kernels.front().variant->group;
  if (std::vector members = membersOf(*shared, group);
      !members.empty() && (!name.empty() || members.size() == kernels.size()))
    return members;

  std::vector<const KernelInfo *> matches;
  for (const KernelInfo &kernel : kernels) {
    if (!name.empty() && kernel.qualifiedName == name)
      return {&kernel};
    if (name.empty() || kernel.name == name ||
        kernel.qualifiedName.ends_with(concat(".", name)))
      matches.push_back(&kernel);
  }
  if (matches.size() == 1)
    return matches;

  std::string summary =
      name.empty()
          ? concat("the bundle has ", matches.size(),
                   " kernels, and none was named")
          : concat(matches.empty() ? "no kernel is" : "several kernels are",
                   " named '", name, "'");
  std::set<std::string> groups;
  for (const KernelInfo &kernel : kernels)
    if (kernel.variant)
      groups.insert(kernel.variant->group);
  throw Error(
      {.kind = ErrorKind::Invocation,
       .blocker = matches.empty() ? "kernel-not-found" : "kernel-ambiguous",
       .summary = summary,
       .help = concat("name one of: ", join(groups, ", "),
                      groups.empty() ? "" : ", ",
                      join(kernels, ", ", &KernelInfo::qualifiedName))});
}

std::string_view nameOf(ModuleFormat format) { return enumName(format); }
std::string_view nameOf(ScalarType type) { return enumName(type); }
std::string_view nameOf(ParameterKind kind) { return enumName(kind); }
std::string_view nameOf(ImageKind kind) { return enumName(kind); }
std::string_view nameOf(ChannelType type) { return enumName(type); }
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
  if (parameter.image)
    return concat(parameter.written ? "write-only " : "read-only ",
                  nameOf(parameter.image->kind), " image ", parameter.name);
  if (parameter.kind == ParameterKind::Sampler)
    return concat("sampler ", parameter.name);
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
