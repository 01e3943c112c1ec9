// The flags that steer the choice of a device.

#include "tools/jtg/Commands.h"

namespace jtg::cli {

static std::pair<std::string, std::string> splitPair(const std::string &text) {
  std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    throw Failure(Exit::Usage,
                  concat("expected KEY=VALUE, but found '", text, "'"));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

template <typename Value>
static Value known(std::optional<Value> parsed, std::string_view text,
                   std::string_view expected) {
  if (!parsed)
    throw Failure(Exit::Usage,
                  concat("expected ", expected, ", but found '", text, "'"));
  return *parsed;
}

static DeviceMatch parseMatch(const std::string &text) {
  auto [key, value] = splitPair(text);
  std::optional<DeviceMatch> match;
  if (key == "id")
    match = {.id = value};
  else if (key == "vendor")
    match = {.vendor = value};
  else if (key == "label")
    match = {.label = value};
  else if (key == "class")
    match = {.deviceClass = known(parseDeviceClass(value), value,
                                  "dGPU, iGPU, accelerator or CPU")};
  return known(match, key, "id, vendor, label or class");
}

static void addHint(const std::string &text, WorkloadHints &hints) {
  auto [key, value] = splitPair(text);
  if (key == "items")
    hints.itemCount = parseInteger(value, 1, INT64_MAX);
  else if (key == "group")
    hints.groupSize = parseInteger(value, 1, INT32_MAX);
  else if (key == "memory" || key == "arithmetic")
    (key == "memory" ? hints.memoryIntensity : hints.arithmeticIntensity) =
        known(parseIntensity(value), value, "low, medium or high");
  else if (key == "format")
    hints.formats.push_back(
        known(parseModuleFormat(value), value, "a module format such as ptx"));
  else if (key == "capability")
    hints.capabilities.push_back(value);
  else
    throw Failure(Exit::Usage,
                  concat("expected items, group, memory, arithmetic, format or "
                         "capability, but found '",
                         key, "'"));
}

ContextOptions contextOptionsOf(const RunOptions &options) {
  const ChoiceOptions &choice = options.choice;
  for (const std::string &plugin : choice.plugins)
    loadPlugin(plugin);

  ContextOptions made{
      .device = choice.device,
      .journal = options.journal,
      .dumpFolder = options.compile.dumpFolder,
      .policy = {.rankByScore = choice.rankByScore || choice.useEvidence},
      .profile = choice.profile == "production" ? Profile::Production
                                                : Profile::Development};
  made.tokenFolder = choice.tokens;
  made.memoryBudget = options.memoryBudget;
  made.otherDevices = options.otherDevices;
  if (choice.useEvidence)
    made.extensions.push_back(evidencePolicy(testOptionsOf(options)));
  // The flag goes before the variable, also where it is a list.
  if (!choice.backend.empty())
    unsetenv("JTG_BACKEND");
  if (choice.backend.find(',') == std::string::npos)
    made.backend = choice.backend;
  else
    for (std::string_view name : splitAtCommas(choice.backend))
      made.policy.order.emplace_back(name);
  for (const std::string &text : choice.prefer)
    made.prefer.push_back(about("--prefer", [&] { return parseMatch(text); }));
  for (const std::string &text : choice.exclude)
    made.exclude.push_back(
        about("--exclude", [&] { return parseMatch(text); }));
  for (const std::string &text : choice.hints)
    about("--hint", [&] { addHint(text, made.hints); });
  for (const std::string &name : choice.requirements) {
    if (std::optional<ModuleFormat> format = parseModuleFormat(name))
      made.policy.requirements.formats.push_back(*format);
    else
      made.policy.requirements.capabilities.push_back(name);
  }
  return made;
}

} // namespace jtg::cli
