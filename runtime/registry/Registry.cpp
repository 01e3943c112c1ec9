// The kinds of extension, and the rules for what each may declare.

#include "runtime/platform/Platform.h"
#include "runtime/registry/Discovery.h"
#include "runtime/registry/Isolation.h"
#include "runtime/support/Names.h"

namespace jtg {

template <>
inline constexpr auto enumNames<Phase> =
    nameList("discovery", "selection", "lowering", "compilation", "invocation",
             "artifacts", "lifecycle");
template <>
inline constexpr auto enumNames<Permission> =
    nameList("read-only", "mutation-proposal", "production-affecting");
template <>
inline constexpr auto enumNames<LogLevel> =
    nameList("info", "warning", "error");

std::string_view nameOf(Phase phase) { return enumName(phase); }
std::string_view nameOf(Permission permission) { return enumName(permission); }
std::string_view nameOf(LogLevel level) { return enumName(level); }

namespace {

struct Kind {
  std::string_view name;
  /// Those that it may name; the usual one first.
  std::vector<Phase> phases;
  Permission permission = Permission::ReadOnly;
};

const Kind &kindOf(const Extension::Role &role) {
  using enum Phase;
  // In the order of the role's alternatives. Never destroyed, as a context may
  // close at the very end of the process.
  static const auto &kinds = *new std::array{
      Kind{"log-sink", {Lifecycle}},
      Kind{"listener", {Lifecycle}},
      Kind{"hook", {Invocation, Discovery, Lowering, Compilation, Artifacts}},
      Kind{"backend-advisor", {Selection}},
      Kind{"device-policy", {Selection}},
      Kind{"feedback-parser", {Compilation}},
      Kind{"backend-provider", {Discovery}, Permission::ProductionAffecting},
      Kind{"host-memory-provider",
           {Invocation},
           Permission::ProductionAffecting},
      Kind{"ir-validator", {Lowering}},
      Kind{"optimizer-pass", {Lowering}, Permission::MutationProposal},
      Kind{"peephole-rule", {Lowering}, Permission::MutationProposal}};
  static_assert(std::tuple_size_v<std::decay_t<decltype(kinds)>> ==
                std::variant_size_v<Extension::Role>);
  return kinds[role.index()];
}

[[noreturn]] void refuse(std::string blocker, std::string summary,
                         std::string help, std::string cause = {}) {
  throw Error({.kind = ErrorKind::Extension,
               .blocker = std::move(blocker),
               .summary = std::move(summary),
               .help = std::move(help),
               .cause = std::move(cause)});
}

/// Names end up in keys, logs and command lines.
void checkName(std::string_view what, std::string_view name) {
  auto isVisible = [](char c) { return c > ' ' && c <= '~'; };
  if (!name.empty() && std::ranges::all_of(name, isVisible))
    return;
  std::string shown(name);
  std::ranges::replace_if(
      shown, [&](char c) { return c != ' ' && !isVisible(c); }, '?');
  refuse("extension-name-invalid",
         concat("an extension's ", what, " is '", shown, "'"),
         "use one or more ASCII letters, digits or marks, with no white space");
}

void checkDeclaration(const Extension &extension) {
  checkName("id", extension.id);
  checkName("version", extension.version);
  for (const std::string &capability : extension.capabilities)
    checkName("capability", capability);
  for (const std::string &backend : extension.backends)
    checkName("back end", backend);

  const Kind &kind = kindOf(extension.role);
  std::string who = concat("the ", kind.name, " '", extension.id, "'");
  if (std::ranges::count(kind.phases, extension.phase) == 0)
    refuse("extension-phase-wrong",
           concat(who, " names the phase ", nameOf(extension.phase)),
           "name one of: " + join(kind.phases, ", ", enumName<Phase>));
  if (std::ranges::count(extension.capabilities, kind.name) == 0)
    refuse("extension-capability-missing",
           concat(who, " does not declare what it does"),
           concat("add '", kind.name, "' to its capabilities"));
  // A hook that asks for too much is kept, so that it can be reported.
  if (extension.permission != kind.permission && blockerOf(extension).empty())
    refuse(
        extension.permission > kind.permission ? "extension-permission-excess"
                                               : "extension-permission-missing",
        concat(who, " declares the permission ", nameOf(extension.permission)),
        concat("declare ", nameOf(kind.permission)));

  const auto *provider = std::get_if<BackendProvider>(&extension.role);
  if (!(provider && provider->support == Support::LoweringOnly) &&
      !std::visit([](const auto &role) { return bool(role.call); },
                  extension.role))
    refuse("extension-empty", concat(who, " has no function"),
           "set its role's 'call'");
}

template <typename Function>
Function *symbolOf(void *library, const char *name,
                   const std::filesystem::path &file) {
  void *address = platform::findSymbol(library, name);
  if (!address)
    refuse("plugin-not-recognized",
           concat("'", file.string(), "' is not a jtg plug-in"),
           "define its entry point with JTG_PLUGIN, from jtg/Extension.h");
  return reinterpret_cast<Function *>(address);
}

} // namespace

Extension makeExtension(std::string id, Extension::Role role) {
  const Kind &kind = kindOf(role);
  return {.id = std::move(id),
          .phase = kind.phases.front(),
          .capabilities = {std::string(kind.name)},
          .permission = kind.permission,
          .role = std::move(role)};
}

std::string_view kindOf(const Extension &extension) {
  return kindOf(extension.role).name;
}

bool isForCompiler(const Extension &extension) {
  return kindOf(extension.role).phases.front() == Phase::Lowering;
}

std::string_view blockerOf(const Extension &extension) {
  return std::holds_alternative<Hook>(extension.role) &&
                 extension.permission != Permission::ReadOnly
             ? "hook-permission-not-read-only"
             : "";
}

void Registry::add(Extension extension) {
  checkDeclaration(extension);
  if (find(extension.id))
    refuse("extension-id-duplicate",
           concat("two extensions have the id '", extension.id, "'"),
           "remove one, or give it another id");
  auto discovery = std::holds_alternative<BackendProvider>(extension.role)
                       ? std::make_shared<detail::Discovery>()
                       : nullptr;
  auto entry = std::make_shared<const Entry>(
      Entry{std::move(extension), loading, std::move(discovery)});
  auto keyOf = [](const std::shared_ptr<const Entry> &item) {
    const Extension &of = item->extension;
    return std::tie(of.order, of.id, of.version);
  };
  sorted.insert(std::ranges::upper_bound(sorted, keyOf(entry), {}, keyOf),
                entry);
}

void Registry::load(const std::filesystem::path &plugin) {
  std::string summary =
      concat("cannot load the plug-in '", plugin.string(), "'");
  if (!platform::hasPlugins)
    refuse("plugin-unloadable", summary,
           "leave it out, since native plug-ins run only on Linux");
  auto unloadable = [&](std::string cause) {
    refuse("plugin-unloadable", summary,
           "name a shared library that was built against this version of jtg",
           std::move(cause));
  };
  // With an absolute path, the loader searches nowhere.
  std::error_code problem;
  std::filesystem::path file = std::filesystem::canonical(plugin, problem);
  if (problem)
    unloadable(problem.message());
  if (std::ranges::count(sorted, file, &Entry::origin) != 0)
    return;
  // Never closed: its code may be reached through anything that it made.
  std::string reason;
  void *library = platform::openLibrary(file, reason);
  if (!library)
    unloadable(reason);

  std::uint32_t abi =
      symbolOf<std::uint32_t()>(library, "jtgPluginAbiVersion", file)();
  if (abi != pluginAbiVersion)
    refuse("plugin-abi-mismatch",
           concat("'", file.string(), "' has plug-in ABI version ", abi,
                  ", but this runtime has ", pluginAbiVersion),
           "build the plug-in again, against this version of jtg");
  auto *addTo = symbolOf<void(Registry &)>(library, "jtgRegisterPlugin", file);

  Registry before = *this;
  loading = file;
  std::optional<ErrorDetails> refusal;
  if (std::optional cause = detail::failureOf([&] {
        try {
          addTo(*this);
        } catch (const Error &error) {
          refusal = error.details();
        }
      }))
    refusal = {.kind = ErrorKind::Extension,
               .blocker = "plugin-failed",
               .summary = "the plug-in failed to start",
               .help = "repair the plug-in, or leave it out",
               .cause = *cause};
  loading = before.loading;
  if (refusal) {
    *this = std::move(before);
    refusal->context["plugin"] = file.string();
    throw Error(std::move(*refusal));
  }
}

bool Registry::remove(std::string_view id) {
  return std::erase_if(sorted, [&](const auto &entry) {
           return entry->extension.id == id;
         }) != 0;
}

const Extension *Registry::find(std::string_view id) const {
  for (const auto &entry : sorted)
    if (entry->extension.id == id)
      return &entry->extension;
  return nullptr;
}

} // namespace jtg
