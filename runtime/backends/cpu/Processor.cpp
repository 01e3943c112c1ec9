#include "runtime/backends/cpu/Processor.h"

#include "jtg/Error.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <charconv>

#include <cpuid.h>

namespace jtg::backend::cpu {

/// These ask the system too, which must save the wider registers.
static InstructionSet bestInstructionSet() {
  if (__builtin_cpu_supports("x86-64-v4"))
    return InstructionSet::Avx512;
  return __builtin_cpu_supports("x86-64-v3") ? InstructionSet::Avx2
                                             : InstructionSet::Baseline;
}

static Error badVariable(std::string summary, std::string help) {
  return Error({.kind = ErrorKind::Options,
                .blocker = "cpu-option-invalid",
                .summary = std::move(summary),
                .help = std::move(help)});
}

InstructionSet chooseInstructionSet() {
  InstructionSet best = bestInstructionSet();
  std::string wanted = platform::environment("JTG_CPU_ISA");
  if (wanted.empty())
    return best;
  const auto *found = std::ranges::find(instructionSetNames, lowerCase(wanted));
  if (found == instructionSetNames.end())
    throw badVariable(concat("JTG_CPU_ISA is '", wanted, "'"),
                      "name one of: " + join(instructionSetNames, ", "));
  return std::min(
      best, static_cast<InstructionSet>(found - instructionSetNames.begin()));
}

unsigned countThreads() {
  constexpr unsigned most = 1024;
  if (std::string text = platform::environment("JTG_CPU_THREADS");
      !text.empty()) {
    unsigned count = 0;
    const char *end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count == 0 ||
        count > most)
      throw badVariable(concat("JTG_CPU_THREADS is '", text, "'"),
                        concat("give a number from 1 to ", most));
    return count;
  }
  return std::clamp(platform::countProcessors(), 1U, most);
}

/// The registers of one leaf of `cpuid`, as text.
static std::string textOfLeaf(unsigned leaf, std::initializer_list<int> order) {
  std::array<unsigned, 4> words{};
  __get_cpuid(leaf, words.data(), &words[1], &words[2], &words[3]);
  std::string text;
  for (int word : order)
    text.append(reinterpret_cast<const char *>(&words[word]), sizeof(unsigned));
  return text;
}

std::string processorName() {
  std::string name;
  for (unsigned leaf = 0x80000002; leaf <= 0x80000004; ++leaf)
    name += textOfLeaf(leaf, {0, 1, 2, 3});
  constexpr std::string_view padding(" \0", 2);
  name.erase(name.find_last_not_of(padding) + 1);
  name.erase(0, name.find_first_not_of(padding));
  return name.empty() ? "x86-64" : name;
}

std::string processorVendor() {
  std::string code = textOfLeaf(0, {1, 3, 2});
  return code == "GenuineIntel"   ? "Intel"
         : code == "AuthenticAMD" ? "AMD"
                                  : code;
}

} // namespace jtg::backend::cpu
