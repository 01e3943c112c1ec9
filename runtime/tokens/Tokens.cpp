#include "runtime/tokens/Tokens.h"

#include "runtime/observe/Json.h"
#include "runtime/platform/CLibrary.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Files.h"
#include "runtime/support/Text.h"
#include "runtime/tokens/Digest.h"

#include <nlohmann/json.hpp>

#include <set>

namespace jtg::detail {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int tokenVersion = 1;
constexpr const char *tokenFile = "token.json";

Tokens::Tokens(const ContextOptions &options, DeviceInfo device)
    : root(options.tokenFolder.empty()
               ? platform::pathOf(platform::environment("JTG_TOKENS"))
               : options.tokenFolder),
      device(std::move(device)), profile(options.profile) {}

std::vector<std::pair<std::string, std::string>>
Tokens::bindingOf(const KernelInfo &original) const {
  return {{"kernel", original.qualifiedName},
          {"backend", device.backend},
          {"device",
           concat(device.name, device.uuid.empty() ? "" : " ", device.uuid)},
          {"driver", device.driverVersion},
          {"profile",
           profile == Profile::Production ? "production" : "development"},
          {"digest", digestOf(original)}};
}

fs::path Tokens::folderFor(const KernelInfo &original) const {
  std::string name = concat(original.name, "-", device.backend, "-");
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '-'; }, '_');
  std::string binding = join(bindingOf(original), "\n",
                             &std::pair<std::string, std::string>::second);
  return root / (name + digestOf(binding).substr(0, 12));
}

static void write(const fs::path &file, std::string_view text) {
  if (std::error_code problem = writeWhole(file, text))
    throw Error({.kind = ErrorKind::Options,
                 .blocker = "tokens-unwritable",
                 .summary = concat("cannot write '", file.string(),
                                   "': ", problem.message()),
                 .help = "name a token folder that can be written"});
}

static std::string digestOfEvidence(const fs::path &folder) {
  return digestOf(join(evidenceFiles, "", [&](const char *name) {
    return digestOf(
        readWhole(folder / concat(name, ".properties")).value_or(""));
  }));
}

fs::path Tokens::writeEvidence(
    const KernelInfo &original,
    const std::array<Fields, evidenceFiles.size()> &evidence) const {
  if (root.empty())
    throw Error({.kind = ErrorKind::Options,
                 .blocker = "token-folder-unset",
                 .summary = "there is no folder for the evidence and the token",
                 .help = "name one with --tokens, JTG_TOKENS or "
                         "ContextOptions::tokenFolder"});
  fs::path folder = folderFor(original);
  for (std::size_t i = 0; i < evidence.size(); ++i)
    write(folder / concat(evidenceFiles[i], ".properties"),
          asProperties(evidence[i]));
  return folder;
}

void Tokens::issue(const KernelInfo &original,
                   std::string_view acceptedBy) const {
  fs::path folder = folderFor(original);
  Json token{{"version", tokenVersion}};
  for (const auto &[key, value] : bindingOf(original))
    token[key] = value;
  token["evidence"] = digestOfEvidence(folder);
  token["acceptedBy"] = acceptedBy;
  token["acceptedAt"] = std::time(nullptr);
  write(folder / tokenFile,
        token.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

Activation Tokens::activate(const KernelInfo &original) const {
  if (original.proposal.empty())
    return {&original, "no-proposal",
            "the bundle holds no rewrite from a plug-in"};
  Activation verdict{&original, "no-token",
                     root.empty()
                         ? "no token folder is set"
                         : concat("'", root.string(), "' holds no token")};
  std::set<fs::path> folders;
  std::error_code gone;
  for (fs::directory_iterator at(root, gone); at != fs::directory_iterator();
       at.increment(gone))
    folders.insert(*at);

  // The token that gets furthest through the checks gives the reason.
  const auto binding = bindingOf(original);
  std::size_t furthest = 0;
  for (const fs::path &folder : folders) {
    std::optional<std::string> text = readWhole(folder / tokenFile);
    if (!text)
      continue;
    std::size_t passed = 0;
    auto require = [&](bool holds, std::string status,
                       const std::string &problem) {
      if (!holds && passed >= furthest) {
        furthest = passed;
        verdict = {&original, std::move(status),
                   concat("the token in '", folder.string(), "' ", problem)};
      }
      ++passed;
      return holds;
    };
    Json token = Json::parse(*text, nullptr, /*allow_exceptions=*/false);
    auto field = [&](const std::string &key) {
      return token[key].is_string() ? token[key].get<std::string>() : "";
    };
    auto matches = [&](const auto &bound) {
      const auto &[key, value] = bound;
      return require(field(key) == value, key + "-mismatch",
                     concat("is for the ", key, " '", field(key),
                            "', and not '", value, "'"));
    };
    if (require(token.is_object() && token["version"] == tokenVersion,
                "token-unreadable", "is damaged, or from a later release") &&
        std::ranges::all_of(binding, matches) &&
        require(!field("acceptedBy").empty(), "not-accepted",
                "names nobody who accepted it") &&
        require(field("evidence") == digestOfEvidence(folder),
                "evidence-missing",
                "has lost the evidence that it was issued on"))
      return {&original.proposal.front(), "promoted",
              concat(field("acceptedBy"), " accepted the rewrite by ",
                     join(original.proposal.front().proposedBy, ", ")),
              folder};
  }
  return verdict;
}

} // namespace jtg::detail
