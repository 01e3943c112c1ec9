// A selection in words.

#include "runtime/selection/Selector.h"
#include "runtime/support/Text.h"

namespace jtg {

static std::string nameOf(const Candidate &candidate) {
  return concat(candidate.device.label(),
                candidate.variant.empty()
                    ? ""
                    : concat(", variant '", candidate.variant, "'"));
}

std::vector<std::string> detail::rejectionsOf(const Selection &selection) {
  std::vector<std::string> lines;
  auto add = [&](const std::string &who, const auto &loser) {
    if (!loser.blocker.empty())
      lines.push_back(
          concat(who, ": ", loser.reason, " [", loser.blocker, "]"));
  };
  for (const AbsentBackend &backend : selection.absentBackends)
    add(backend.name, backend);
  for (const Candidate &candidate : selection.candidates)
    add(nameOf(candidate), candidate);
  return lines;
}

Error detail::noMatchError(const Selection &selection, Variants variants) {
  ErrorDetails details{.kind = ErrorKind::Device,
                       .blocker = "no-matching-device",
                       .summary = variants.empty()
                                      ? "no device matches"
                                      : "no device can run the kernel",
                       .help = "'jtg devices' lists what this machine has"};
  auto triedAVariant = [](const Candidate &candidate) {
    return !candidate.variant.empty();
  };
  if (selection.candidates.empty()) {
    details.kind = ErrorKind::Backend;
    details.blocker = "backend-unavailable";
  } else if (variants.size() > 1 &&
             std::ranges::any_of(selection.candidates, triedAVariant)) {
    details.kind = ErrorKind::Variant;
    details.blocker = "no-matching-variant";
    details.summary = concat("no variant of '",
                             variants.front()->variant->group, "' can run");
    details.help = "add a variant that needs less, or use another device";
  }
  for (const std::string &line : rejectionsOf(selection))
    details.summary += "\n    " + line;
  return Error(std::move(details));
}

static std::string describe(const WorkloadHints &hints) {
  std::vector<std::string> parts;
  if (hints.itemCount)
    parts.push_back(concat(hints.itemCount, " work-items"));
  if (hints.groupSize)
    parts.push_back(concat("groups of ", hints.groupSize));
  if (hints.memoryIntensity != Intensity::Unknown)
    parts.push_back(concat(nameOf(hints.memoryIntensity), " memory intensity"));
  if (hints.arithmeticIntensity != Intensity::Unknown)
    parts.push_back(
        concat(nameOf(hints.arithmeticIntensity), " arithmetic intensity"));
  for (ModuleFormat format : hints.formats)
    parts.emplace_back(nameOf(format));
  parts.insert(parts.end(), hints.capabilities.begin(),
               hints.capabilities.end());
  return join(parts, ", ");
}

static std::string describe(const Candidate &candidate) {
  std::string text;
  auto line = [&](const auto &...parts) {
    text += concat("   ", parts..., "\n");
  };
  if (!candidate.blocker.empty())
    line("rejected: ", candidate.reason, " [", candidate.blocker, "]");
  else if (!candidate.reason.empty())
    line("lost: ", candidate.reason);
  if (candidate.blocker.empty()) {
    if (candidate.format)
      line("runs ", candidate.kernel, " from ", nameOf(*candidate.format));
    line("score ", candidate.score());
    for (const ScorePart &part : candidate.scoreParts)
      line("  ", part.points > 0 ? "+" : "", part.points, " ", part.source,
           part.reason.empty() ? "" : ": ", part.reason);
  }
  for (const std::string &quirk : candidate.quirks)
    line("quirk: ", quirk);
  for (const auto &[key, value] : candidate.facts)
    line(key, " = ", value);
  return text;
}

std::string toText(const Selection &selection) {
  const Candidate *winner = selection.winner();
  std::string text = concat(
      "selected: ", winner ? nameOf(*winner) : "nothing", "\nranked: by ",
      selection.rankedByScore ? "score" : "order; scores are advice", "\n");
  if (selection.fallback != "none")
    text += concat("fallback: the first choice of ", selection.fallback,
                   " cannot run it\n");
  if (std::string hints = describe(selection.hints); !hints.empty())
    text += concat("hints: ", hints, "\n");
  for (const std::string &diagnostic : selection.diagnostics)
    text += concat("warning: ", diagnostic, "\n");
  for (int place = 0; const Candidate &candidate : selection.candidates)
    text +=
        concat("\n", candidate.blocker.empty() ? concat(++place, ".") : "x ",
               " ", nameOf(candidate), "\n", describe(candidate));
  for (const AbsentBackend &backend : selection.absentBackends)
    text += concat("\nx  ", backend.name, "\n   rejected: ", backend.reason,
                   " [", backend.blocker, "]\n");
  return text;
}

} // namespace jtg
