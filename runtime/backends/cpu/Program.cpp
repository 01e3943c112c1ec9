#include "runtime/backends/cpu/Program.h"

#include "runtime/backends/cpu/Function.h"
#include "runtime/platform/Platform.h"
#include "runtime/support/Text.h"

#include <algorithm>
#include <cstring>

namespace jtg::backend::cpu {
namespace {

Error damaged(std::string_view problem) {
  return Error({.kind = ErrorKind::Compile,
                .blocker = "cpu-module-damaged",
                .summary = concat("the cpu module ", problem),
                .help = "compile the bundle again"});
}

struct Unmap {
  void operator()(void *start) const { platform::unmapCode(start, bytes); }
  std::size_t bytes;
};
using Mapping = std::unique_ptr<void, Unmap>;

Mapping mapCode(std::string_view code) {
  std::string problem;
  void *start = platform::mapCode(code, problem);
  if (!start)
    throw Error({.kind = ErrorKind::Compile,
                 .blocker = "cpu-code-refused",
                 .summary = "the system refused memory for the kernel's code",
                 .help = "allow the process executable memory, as a JVM needs",
                 .cause = problem});
  return {start, {code.size()}};
}

std::vector<FunctionRecord> readRecords(std::string_view code) {
  std::uint32_t count = 0;
  code.copy(reinterpret_cast<char *>(&count), sizeof count);
  if (count == 0 || code.size() < sizeof count + count * sizeof(FunctionRecord))
    throw damaged("is cut short");
  std::vector<FunctionRecord> records(count);
  std::memcpy(records.data(), &code[sizeof count],
              count * sizeof(FunctionRecord));
  for (const FunctionRecord &record : records)
    if (std::max(record.symbol, record.code) >= code.size() ||
        record.lanes == 0 || record.row == 0 || record.totalsCount > mostTotals)
      throw damaged("describes a function wrongly");
  return records;
}

class CpuProgram final : public Program {
public:
  CpuProgram(std::string_view code, InstructionSet set, unsigned threads)
      : code(code), records(readRecords(code)), mapping(mapCode(code)),
        set(set), threads(threads) {}

  std::unique_ptr<Function> instantiate(const Entry &entry) override {
    std::unique_ptr<Function> function =
        find(entry.symbol, entry,
             find(concat(entry.symbol, dryRunSuffix), entry, nullptr));
    if (!function)
      throw damaged(concat("has no function '", entry.symbol, "'"));
    return function;
  }

private:
  std::unique_ptr<Function> find(std::string_view symbol, const Entry &entry,
                                 std::unique_ptr<Function> dryRun) const {
    const FunctionRecord *best = nullptr;
    for (const FunctionRecord &record : records)
      if (code.substr(record.symbol, record.symbolBytes) == symbol &&
          record.instructionSet <= set &&
          (!best || best->instructionSet < record.instructionSet))
        best = &record;
    if (!best)
      return nullptr;
    for (const TotalsRecord &totals :
         std::span(best->totals).first(best->totalsCount))
      if (totals.slot >= entry.slots.size() ||
          (totals.elementBytes != 4 && totals.elementBytes != 8))
        throw damaged("describes a function wrongly");
    return makeFunction(*best,
                        reinterpret_cast<GroupFunction>(
                            static_cast<char *>(mapping.get()) + best->code),
                        threads, std::move(dryRun));
  }

  std::string_view code;
  std::vector<FunctionRecord> records;
  Mapping mapping;
  InstructionSet set;
  unsigned threads;
};

} // namespace

std::unique_ptr<Program> loadProgram(const Module &module, InstructionSet set,
                                     unsigned threads) {
  return std::make_unique<CpuProgram>(textOf(module), set, threads);
}

} // namespace jtg::backend::cpu
