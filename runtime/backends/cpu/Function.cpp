// Runs the groups of a dispatch as the items of a job.

#include "runtime/backends/cpu/Function.h"

#include "runtime/backends/cpu/Job.h"
#include "runtime/backends/cpu/Totals.h"

#include <algorithm>
#include <utility>

#include <xmmintrin.h>

namespace jtg::backend::cpu {
namespace {

/// The caller may have turned subnormals off, as some libraries do on loading.
class JavaArithmetic {
public:
  JavaArithmetic() { _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST); }
  JavaArithmetic(const JavaArithmetic &) = delete;
  ~JavaArithmetic() { _mm_setcsr(saved); }

private:
  unsigned saved = _mm_getcsr();
};

struct Runner : Thread {
  /// In the function's estimate of instructions. The first is small, so that
  /// the caller soon calls for help.
  static constexpr std::int64_t firstBudget = 1 << 15;
  static constexpr std::int64_t laterBudget = 1 << 17;

  JTG_MODULE_CALL static std::int64_t renew(Thread *thread) {
    auto &runner = *static_cast<Runner *>(thread);
    runner.isStopped = !runner.share.attend();
    return runner.isStopped ? 0 : laterBudget;
  }

  Share &share;
  bool isStopped = false;
};

class CpuFunction final : public Function {
public:
  CpuFunction(const FunctionRecord &record, GroupFunction code,
              unsigned threads, std::unique_ptr<Function> dryRun)
      : record(record), code(code), threads(threads),
        dryRun(std::move(dryRun)) {}

  bool hasDryRun() const override { return dryRun != nullptr; }
  void submitDryRun() override { dryRun->submit(); }

  FunctionLimits limits() const override {
    return {.maxGroupSize = maxGroupSize,
            .staticLocalBytes = record.localBytes,
            .lanes = record.lanes,
            .row = record.row};
  }

  void bind(const Dispatch &dispatch) override {
    if (dryRun)
      dryRun->bind(dispatch);
    arguments.assign(dispatch.arguments.begin(), dispatch.arguments.end());
    groupSize = dispatch.groupSize;
    groupCount = dispatch.groupCount;
    groups = std::uint64_t{groupCount[0]} * groupCount[1] * groupCount[2];

    std::size_t rows = std::size_t{groupSize[1]} * groupSize[2];
    std::size_t vectors = rows * ((groupSize[0] - 1) / record.lanes + 1);
    scratchBytes = record.localBytes +
                   record.frameBytes * (record.hasBarriers ? vectors : 1);
    words.clear();
    for (const Argument &argument : arguments)
      words.push_back(argument.kind == Argument::Kind::Local
                          ? reserveScratch(argument.size)
                          : argument.bits);
    planTotals(rows * groupSize[0]);
  }

  void submit() override {
    // Less is over before another thread has woken.
    constexpr std::chrono::microseconds worthHelp(30);
    // What a JVM keeps free for native code, less some for the runtime.
    constexpr std::uint32_t surelyFreeStack = 48 << 10;
    auto start = std::chrono::steady_clock::now();
    Groups(*this, {.items = groups,
                   .threads = threads,
                   .scratchBytes = scratchBytes,
                   .isLong = wasLong,
                   .needsLargeStack = record.stackBytes > surelyFreeStack})
        .run(scratch);
    scratch.trim();
    wasLong = std::chrono::steady_clock::now() - start > worthHelp;
  }

private:
  class Groups final : public Job {
  public:
    Groups(CpuFunction &function, const Plan &plan)
        : Job(plan), function(function) {}

  private:
    void work(Share &share) override { function.runGroups(share); }
    void locateArrays() override {
      for (std::size_t slot = 0; slot < function.words.size(); ++slot)
        if (function.arguments[slot].memory)
          function.words[slot] =
              reinterpret_cast<std::uintptr_t>(function.arrayAt(slot));
    }

    CpuFunction &function;
  };

  std::byte *arrayAt(std::size_t slot) const {
    // The offset may wrap around.
    return std::bit_cast<std::byte *>(
        std::bit_cast<std::uintptr_t>(arguments[slot].memory->host) +
        arguments[slot].offset);
  }

  std::size_t reserveScratch(std::size_t bytes) {
    return std::exchange(scratchBytes, scratchBytes + (bytes + cacheLine - 1) /
                                                          cacheLine *
                                                          cacheLine);
  }

  /// Each thread clears and merges its totals, so a small grid gets few. Later
  /// elements are updated in the array itself.
  void planTotals(std::uint64_t groupItems) {
    constexpr std::uint64_t fewest = 256;
    constexpr std::uint64_t most = 1 << 16;
    std::uint64_t limit = std::clamp(
        std::min(groups, most * threads) * groupItems / threads, fewest, most);
    for (std::size_t i = 0; i < record.totalsCount; ++i) {
      const TotalsRecord &array = record.totals[i];
      std::uint64_t count =
          std::min(arguments[array.slot].size / array.elementBytes, limit);
      totals[i] = {reserveScratch(count * array.elementBytes), count};
    }
  }

  void runGroups(Share &share) const {
    std::optional<std::uint64_t> group = share.next();
    if (!group)
      return;
    JavaArithmetic arithmetic;
    Runner runner{{.arguments = words.data(),
                   .scratch = share.scratch,
                   .budget = Runner::firstBudget,
                   .attend = Runner::renew,
                   .groupSize = groupSize},
                  share};
    for (std::size_t i = 0; i < record.totalsCount; ++i) {
      runner.totals[i] = {share.scratch + totals[i].offset, totals[i].count};
      clearTotals(record.totals[i], runner.totals[i]);
    }
    for (; group; group = share.next()) {
      std::uint64_t row = *group / groupCount[0];
      runner.groupId = {static_cast<std::uint32_t>(*group % groupCount[0]),
                        static_cast<std::uint32_t>(row % groupCount[1]),
                        static_cast<std::uint32_t>(row / groupCount[1])};
      code(&runner);
      if (runner.budget < 0 && !runner.isStopped)
        runner.budget = Runner::renew(&runner);
      if (runner.isStopped)
        return;
    }
    for (std::size_t i = 0; i < record.totalsCount; ++i)
      mergeTotals(record.totals[i], runner.totals[i],
                  arrayAt(record.totals[i].slot));
  }

  const FunctionRecord record;
  const GroupFunction code;
  const unsigned threads;
  const std::unique_ptr<Function> dryRun;
  std::vector<Argument> arguments;
  std::vector<std::uint64_t> words;
  Extent groupSize{};
  Extent groupCount{};
  std::uint64_t groups = 0;
  struct TotalsPlace {
    std::size_t offset;
    std::uint64_t count;
  };
  std::array<TotalsPlace, mostTotals> totals{};
  std::size_t scratchBytes = 0;
  Scratch scratch;
  bool wasLong = false;
};

} // namespace

std::unique_ptr<Function> makeFunction(const FunctionRecord &record,
                                       GroupFunction code, unsigned threads,
                                       std::unique_ptr<Function> dryRun) {
  return std::make_unique<CpuFunction>(record, code, threads,
                                       std::move(dryRun));
}

} // namespace jtg::backend::cpu
