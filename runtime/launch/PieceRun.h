// One run of a split launch. Each piece that is under way has a thread and
// device memory of its own. The thread uploads, launches and downloads, and
// waits after each step, while the device's three queues serve the others.

#ifndef JTG_RUNTIME_LAUNCH_PIECERUN_H
#define JTG_RUNTIME_LAUNCH_PIECERUN_H

#include "runtime/backends/common/HostRoom.h"
#include "runtime/launch/PreparedLaunch.h"
#include "runtime/planning/PiecePlan.h"

#include <deque>

namespace jtg::detail {

class PieceRun {
public:
  /// Takes all the memory that it needs. `starts` are those of the regions.
  PieceRun(std::span<PreparedLaunch *const> launches,
           const PieceProblem &problem, const PiecePlan &plan,
           std::span<std::byte *const> starts);

  void runAll();
  /// Throws the first fault, or else completes the host's arrays.
  void finish();

  void describe(Fields &fields) const;
  RunCosts costs() const;

private:
  struct Member {
    explicit Member(PreparedLaunch &launch) : launch(launch) {}

    PreparedLaunch &launch;
    /// Held for each call of its back end.
    std::mutex calls;
    /// By region.
    std::vector<Pool::Block> resident;
    std::size_t piecesRun = 0;
  };
  /// What one thread works with.
  struct Worker {
    Member &member;
    /// By region.
    std::vector<Pool::Block> blocks;
    Pool::Block chunk;
  };
  struct Traffic {
    std::atomic<std::uint64_t> count = 0;
    std::atomic<std::uint64_t> bytes = 0;
  };
  /// Where some bytes of a region lie on a device.
  struct Placement {
    const backend::Memory *memory = nullptr;
    /// Of the region's first byte. It may wrap around.
    std::size_t origin = 0;
  };

  static Placement place(const Pool::Block &block, const ByteRange &range);
  std::vector<Pool::Block> takeBlocks(Member &member, bool resident) const;
  void holdBackResults();
  bool needsUpload(const Member &member, std::size_t region) const;
  std::span<std::byte> onHost(std::size_t region, const ByteRange &range) const;
  std::span<std::byte> resultsOf(std::size_t region,
                                 const ByteRange &range) const;

  void work(Worker &worker, std::size_t piece);
  void runPiece(Worker &worker, std::size_t piece);
  void upload(Worker &worker, const backend::Memory &to, std::size_t offset,
              std::span<const std::byte> from);
  void download(Worker &worker, const backend::Memory &from, std::size_t offset,
                std::span<std::byte> to);
  void commit(std::size_t piece) const;

  const PieceProblem &problem;
  const PiecePlan &plan;
  std::span<std::byte *const> starts;
  std::deque<Member> members;
  std::vector<Worker> workers;
  /// By region: where results wait until no piece can fault any more, or null.
  std::vector<std::unique_ptr<std::byte[]>> heldBack;
  backend::HostRoom heldBackRoom;
  std::atomic<std::size_t> nextPiece = 0;
  std::atomic<bool> isStopped = false;
  Traffic uploads;
  Traffic downloads;
};

} // namespace jtg::detail

#endif // JTG_RUNTIME_LAUNCH_PIECERUN_H
