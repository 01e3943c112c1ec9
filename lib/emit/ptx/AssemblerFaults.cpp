#include "lib/emit/ptx/AssemblerFaults.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace mlir::jtg {
namespace {

struct Respelling {
  Respelling(const char *part, const char *pattern, const char *replacement)
      : part(part), pattern(pattern), replacement(replacement) {}

  bool matches(llvm::StringRef instruction) const {
    return instruction.contains(part) && pattern.match(instruction);
  }

  /// Every match holds it, and it is far cheaper to look for.
  llvm::StringRef part;
  llvm::Regex pattern;
  const char *replacement;
};

} // namespace

/// The respelling of `instruction` that holds wherever it stands, or null.
static const Respelling *respellingOf(llvm::StringRef instruction) {
  static const Respelling respellings[] = {
      // These give 32768 for -32768, where a later instruction widens or
      // compares the result.
      {"neg.s16", R"(^neg\.s16[[:space:]]+([^,]+), ([^;]+);)",
       R"(mul.lo.s16 \1, \2, -1;)"},
      {"abs.s16", R"(^abs\.s16[[:space:]]+([^,]+), ([^;]+);)",
       R"({ .reg .b32 wide; cvt.s32.s16 wide, \2; abs.s32 wide, wide; )"
       R"(cvt.u16.u32 \1, wide; })"},
      // A choice between a float's 1 or -1 and -0.0 gives 0.0 for the latter.
      {"0f80000000", R"(^selp\.f32([[:space:]].*0f80000000.*);)",
       R"(selp.b32\1;)"},
      // In a loop, `high(x * m) * d` becomes `x * high(m * d)` if the upper
      // half is taken by unpacking.
      {"mov.b64",
       R"(^(\{ \.reg \.b32 tmp; )?mov\.b64[[:space:]]+\{(tmp|_), ([^}]+)\}, ([^;]+);( \})?)",
       R"({ .reg .b64 high; shr.u64 high, \4, 32; cvt.u32.u64 \3, high; })"},
      // Where the register holds a float, a store of its low bits stores its
      // value as an integer instead. LLVM's %r has 32 bits, and %rd 64.
      {"st.", R"(^(st\.[^ ]*b(8|16)[[:space:]]+[^,]+), (%r[0-9]+);)",
       R"({ .reg .b16 low; cvt.u16.u32 low, \3; \1, low; })"},
      {"st.", R"(^(st\.[^ ]*b(8|16|32)[[:space:]]+[^,]+), (%rd[0-9]+);)",
       R"({ .reg .b32 low; cvt.u32.u64 low, \3; \1, low; })"},
  };
  const Respelling *match = llvm::find_if(
      respellings, [&](auto &one) { return one.matches(instruction); });
  return match == std::end(respellings) ? nullptr : match;
}

/// The registers that may become operands of a `min` or a `max`. The assembler
/// makes those of comparisons, and sees through moves.
static llvm::StringSet<> comparedRegisters(llvm::StringRef function) {
  static constexpr llvm::StringLiteral readers[] = {"min.", "max.", "set",
                                                    "mov."};
  llvm::StringSet<> registers;
  for (llvm::StringRef line : llvm::split(function, '\n')) {
    if (llvm::none_of(readers, [&](auto name) { return line.contains(name); }))
      continue;
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line.split(',').second, words, " \t,;{}");
    registers.insert_range(words);
  }
  return registers;
}

std::string avoidAssemblerFaults(llvm::StringRef ptx) {
  // `max(max(a, -b), c)` loses the sign of `b`, and LLVM makes negations of its
  // own.
  static const Respelling negation(
      "neg.s32", R"(^neg\.s32[[:space:]]+([^,]+), ([^;]+);)",
      R"({ .reg .b32 flipped; not.b32 flipped, \2; add.s32 \1, flipped, 1; })");
  std::string result;
  llvm::StringSet<> compared;
  for (llvm::StringRef line : llvm::split(ptx.rtrim('\n'), '\n')) {
    // Only a function's braces stand in the first column.
    if (line == "{")
      compared = comparedRegisters(
          ptx.substr(line.data() - ptx.data()).split("\n}").first);
    llvm::StringRef instruction = line.ltrim();
    result += line.drop_back(instruction.size());
    const Respelling *match = respellingOf(instruction);
    if (negation.matches(instruction) &&
        compared.contains(negation.pattern.sub(R"(\1)", instruction)))
      match = &negation;
    result += match ? match->pattern.sub(match->replacement, instruction)
                    : instruction.str();
    result += '\n';
  }
  return result;
}

} // namespace mlir::jtg
