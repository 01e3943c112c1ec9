#include "runtime/launch/PieceRun.h"

#include "runtime/support/Supervision.h"
#include "runtime/support/Text.h"

#include <cstring>
#include <future>

namespace jtg::detail {

PieceRun::PieceRun(std::span<PreparedLaunch *const> launches,
                   const PieceProblem &problem, const PiecePlan &plan,
                   std::span<std::byte *const> starts)
    : problem(problem), plan(plan), starts(starts), heldBack(starts.size()) {
  for (PreparedLaunch *launch : launches) {
    Member &member = members.emplace_back(*launch);
    member.resident = takeBlocks(member, /*resident=*/true);
  }
  // The first pieces go to the workers in order, and so to every device.
  for (std::size_t round = 0; round < plan.inFlight; ++round)
    for (Member &member : members) {
      Session &session = member.launch.session;
      // A CPU has nothing to overlap, and would hoard pieces.
      if (workers.size() < plan.count &&
          (round == 0 || !session.device().sharesHostMemory()))
        workers.push_back({member, takeBlocks(member, /*resident=*/false),
                           session.pinned.take(Transfers::chunkBytes)});
    }
}

std::vector<Pool::Block> PieceRun::takeBlocks(Member &member,
                                              bool resident) const {
  std::vector<Pool::Block> blocks(plan.regions.size());
  for (std::size_t r = 0; r < blocks.size(); ++r)
    if (plan.regions[r].isResident == resident)
      blocks[r] =
          member.launch.session.memory.take(plan.regions[r].countDeviceBytes());
  return blocks;
}

PieceRun::Placement PieceRun::place(const Pool::Block &block,
                                    const ByteRange &range) {
  return {block.get(), range.begin % backend::memoryAlignment - range.begin};
}

std::span<std::byte> PieceRun::onHost(std::size_t region,
                                      const ByteRange &range) const {
  return {starts[region] + range.begin, range.size()};
}

std::span<std::byte> PieceRun::resultsOf(std::size_t region,
                                         const ByteRange &range) const {
  if (!heldBack[region])
    return onHost(region, range);
  return {&heldBack[region][range.begin - plan.regions[region].whole.begin],
          range.size()};
}

void PieceRun::holdBackResults() {
  auto leavesEarly = [](const PiecePlan::Region &region) {
    return region.isWritten && !region.isResident;
  };
  std::uint64_t bytes = 0;
  for (const PiecePlan::Region &region : plan.regions)
    bytes += leavesEarly(region) ? region.whole.size() : 0;
  heldBackRoom = backend::HostRoom(bytes);
  for (std::size_t r = 0; r < heldBack.size(); ++r)
    if (leavesEarly(plan.regions[r]))
      heldBack[r] = std::make_unique_for_overwrite<std::byte[]>(
          plan.regions[r].whole.size());
}

bool PieceRun::needsUpload(const Member &member, std::size_t region) const {
  return std::ranges::any_of(problem.arrays, [&](const auto &array) {
    return array.region == region && !member.launch.overwrites(array.parameter);
  });
}

void PieceRun::runAll() {
  bool mayFail = false;
  for (Member &member : members) {
    Session &session = member.launch.session;
    session.markBusy();
    for (std::size_t r = 0; r < plan.regions.size(); ++r) {
      const ByteRange &whole = plan.regions[r].whole;
      if (!member.resident[r] || !needsUpload(member, r))
        continue;
      auto [memory, origin] = place(member.resident[r], whole);
      session.transfers.upload(*memory, origin + whole.begin, onHost(r, whole));
      ++uploads.count;
      uploads.bytes += whole.size();
    }
    // Earlier commands may still use the pool's blocks.
    session.settle();
    // The run also fails if an earlier launch has.
    mayFail |=
        !session.faults.isClear() || !member.launch.entry().faultSites.empty();
  }
  if (mayFail)
    holdBackResults();
  for (Member &member : members) {
    member.launch.session.beginCommand();
    member.launch.announce();
  }

  nextPiece = workers.size();
  std::vector<std::future<void>> threads;
  std::exception_ptr failure;
  auto attempt = [&](const auto &step) {
    try {
      step();
    } catch (...) {
      isStopped = true;
      failure = failure ? failure : std::current_exception();
    }
  };
  attempt([&] {
    for (Worker &worker : workers)
      threads.push_back(std::async(std::launch::async, &PieceRun::work, this,
                                   std::ref(worker), threads.size()));
    for (std::future<void> &thread : threads)
      pollInterruptibly([&] {
        return thread.wait_for(std::chrono::seconds(0)) ==
               std::future_status::ready;
      });
  });
  for (std::future<void> &thread : threads)
    attempt([&] { thread.get(); });
  if (!failure)
    return;
  // Their faults are those of this run, and no later call should hear of them.
  for (Member &member : members)
    attempt([&] { member.launch.session.wait(); });
  std::rethrow_exception(failure);
}

void PieceRun::work(Worker &worker, std::size_t piece) try {
  Interruptible stopsCpuKernels([&] { return isStopped.load(); });
  for (; piece < plan.count && !isStopped; piece = nextPiece++)
    runPiece(worker, piece);
} catch (...) {
  // Only the first failure is a cause.
  if (!isStopped.exchange(true))
    throw;
}

void PieceRun::runPiece(Worker &worker, std::size_t piece) {
  Member &member = worker.member;
  std::span windows = plan.windowsOf(piece);
  std::vector<ByteRange> parts(plan.regions.size());
  for (std::size_t a = 0; a < windows.size(); ++a)
    parts[problem.arrays[a].region].cover(windows[a]);

  std::vector<Placement> places;
  for (std::size_t r = 0; r < parts.size(); ++r) {
    if (member.resident[r]) {
      places.push_back(place(member.resident[r], plan.regions[r].whole));
      continue;
    }
    auto [memory, origin] =
        places.emplace_back(place(worker.blocks[r], parts[r]));
    if (needsUpload(member, r))
      upload(worker, *memory, origin + parts[r].begin, onHost(r, parts[r]));
  }

  std::unique_lock calls(member.calls);
  std::vector<Binding> bindings = member.launch.getFacts().bindings;
  for (const PieceProblem::Array &array : problem.arrays) {
    bindings[array.parameter].memory = places[array.region].memory;
    bindings[array.parameter].offset += places[array.region].origin;
  }
  member.launch.queuePiece(plan.pieceAt(piece), bindings);
  ++member.piecesRun;
  std::unique_ptr end = member.launch.session.device().mark();
  calls.unlock();
  end->wait();

  for (std::size_t a = 0; a < windows.size(); ++a) {
    std::size_t r = problem.arrays[a].region;
    if (problem.arrays[a].isWritten && !member.resident[r] &&
        !windows[a].isEmpty())
      download(worker, *places[r].memory, places[r].origin + windows[a].begin,
               resultsOf(r, windows[a]));
  }
}

static void copyAside(std::mutex &calls, Session &session,
                      const auto &...arguments) {
  std::unique_lock held(calls);
  std::unique_ptr end = session.device().copyAside(arguments...);
  held.unlock();
  end->wait();
}

void PieceRun::upload(Worker &worker, const backend::Memory &to,
                      std::size_t offset, std::span<const std::byte> from) {
  if (from.empty())
    return;
  ++uploads.count;
  uploads.bytes += from.size();
  Session &session = worker.member.launch.session;
  std::mutex &calls = worker.member.calls;
  if (const backend::Memory *pinned = session.transfers.findPinned(from))
    return copyAside(calls, session, to, offset, *pinned,
                     from.data() - pinned->host, from.size());
  for (std::size_t done = 0; done < from.size();) {
    std::size_t size = std::min(Transfers::chunkBytes, from.size() - done);
    std::memcpy(worker.chunk->host, &from[done], size);
    copyAside(calls, session, to, offset + done, *worker.chunk, 0, size);
    done += size;
  }
}

void PieceRun::download(Worker &worker, const backend::Memory &from,
                        std::size_t offset, std::span<std::byte> to) {
  ++downloads.count;
  downloads.bytes += to.size();
  Session &session = worker.member.launch.session;
  std::mutex &calls = worker.member.calls;
  if (const backend::Memory *pinned = session.transfers.findPinned(to))
    return copyAside(calls, session, *pinned, to.data() - pinned->host, from,
                     offset, to.size());
  for (std::size_t done = 0; done < to.size();) {
    std::size_t size = std::min(Transfers::chunkBytes, to.size() - done);
    copyAside(calls, session, *worker.chunk, 0, from, offset + done, size);
    std::memcpy(&to[done], worker.chunk->host, size);
    done += size;
  }
}

void PieceRun::commit(std::size_t piece) const {
  std::span windows = plan.windowsOf(piece);
  for (std::size_t a = 0; a < windows.size(); ++a)
    if (std::size_t r = problem.arrays[a].region;
        problem.arrays[a].isWritten && heldBack[r] && !windows[a].isEmpty())
      std::ranges::copy(resultsOf(r, windows[a]), onHost(r, windows[a]).data());
}

void PieceRun::finish() {
  std::exception_ptr fault;
  for (Member &member : members)
    try {
      Session &session = member.launch.session;
      session.journal.guard(Stage::Readback, [&] { session.wait(); });
    } catch (const Error &) {
      fault = fault ? fault : std::current_exception();
    }
  if (fault)
    std::rethrow_exception(fault);

  // Only a single device holds what several pieces write.
  Member &first = members.front();
  for (std::size_t a = 0; a < problem.arrays.size(); ++a) {
    std::size_t r = problem.arrays[a].region;
    ByteRange touched;
    for (std::size_t piece = 0; piece < plan.count; ++piece)
      touched.cover(plan.windowsOf(piece)[a]);
    if (!problem.arrays[a].isWritten || !first.resident[r] || touched.isEmpty())
      continue;
    auto [memory, origin] = place(first.resident[r], plan.regions[r].whole);
    first.launch.session.transfers.download(*memory, origin + touched.begin,
                                            onHost(r, touched));
    ++downloads.count;
    downloads.bytes += touched.size();
  }

  if (std::ranges::all_of(heldBack, std::logical_not()))
    return;
  nextPiece = 0;
  auto commitSome = [&] {
    for (std::size_t piece = 0; (piece = nextPiece++) < plan.count;)
      commit(piece);
  };
  // Each is waited for as it is destroyed.
  std::vector<std::future<void>> helpers(workers.size() - 1);
  for (std::future<void> &helper : helpers)
    helper = std::async(commitSome);
  commitSome();
}

void PieceRun::describe(Fields &fields) const {
  fields["runtime.backend.invoke.piece.devices"] =
      join(members, ",", [](const Member &member) {
        return concat(member.launch.session.info().id, "=", member.piecesRun);
      });
  fields["runtime.backend.invoke.upload.bytes"] = concat(uploads.bytes.load());
}

RunCosts PieceRun::costs() const {
  return {.uploads = {.count = uploads.count, .bytes = uploads.bytes},
          .readBacks = {.count = downloads.count, .bytes = downloads.bytes}};
}

} // namespace jtg::detail
