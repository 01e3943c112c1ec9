// Decides what becomes of each update and each pair of accesses. docs/races.md
// states the rules.

#ifndef JTG_PASSES_RACES_RACERESOLVER_H
#define JTG_PASSES_RACES_RACERESOLVER_H

#include "passes/races/Races.h"
#include "passes/races/Update.h"

namespace mlir::jtg {

class RaceResolver {
public:
  explicit RaceResolver(KernelOp kernel)
      : kernel(kernel), leadingLoads(exposeUpdates(kernel)), indices(kernel),
        algebra(indices.getAlgebra()), sharing(indices),
        finder(sharing, indices), probe(finder.getProbe()),
        races(kernel, finder) {}

  LogicalResult run();

private:
  /// Generated code may have thousands of accesses. Past this limit an update
  /// counts as shared, and no more races are looked for.
  static constexpr unsigned maxProofs = 5000;

  enum class Treatment : uint8_t {
    /// No other work-item writes the element.
    Private,
    /// None does in the launches that meet the conditions. The rest get an
    /// atomic, or are refused.
    PrivateOrAtomic,
    PrivateOrRefused,
    Atomic,
    Latch,
    /// Another may, but no atomic can help.
    Plain,
  };

  struct Plan {
    Update update;
    Treatment treatment = Treatment::Private;
    Assumptions conditions;
  };

  static std::string nameOf(const SharedAccess &access);
  void planUpdates();
  std::optional<Assumptions> provePrivate(const Update &update);
  Treatment treatmentOf(const SharedAccess &access) const;
  void findOrderedAccesses();
  bool canProbe(const SharedAccess &access);
  void refuseUnlessOrdered(const Complaint &complaint);
  void noteSharing();
  void rewrite(const Plan &plan);

  // In CheckUpdates.cpp.
  bool isSharedIfDataSaysSo(const SharedAccess &access) const;
  SmallVector<Collision> findSharers(const Update &update);
  void checkUpdate(const Plan &plan);
  ExprAttr opposite(ExprAttr condition);
  void requireOneLayer(const Update &update);
  SmallVector<const SharedAccess *> followersOf(const Update &update);
  void checkPlainUpdate(const Update &update);
  bool mustKeepStep(const SharedAccess &follower, const Update &update);
  void checkFollowers(const Update &update);
  void checkOtherReads(const Update &update);

  // In CheckAccesses.cpp.
  bool mayKeepValue(const SharedAccess &access) const;
  SmallVector<Collision> findDifferentStores(const SharedAccess &a,
                                             const SharedAccess &b);
  void checkSearch(const SharedAccess &store);
  void checkLoneStores();
  bool takesPart(const SharedAccess &access);
  bool isIndivisible(const SharedAccess &access, bool inOneArray) const;
  void checkPairs();
  bool mayBeOneArray(const SharedAccess &a, const SharedAccess &b) const;
  bool storesWhatStays(const SharedAccess &store,
                       const SharedAccess &other) const;
  void checkPair(const SharedAccess &a, const SharedAccess &b);
  Known hasStoredToo(const SharedAccess &store, const Point &p, const Point &q);
  Complaint describeRace(const SharedAccess &a, const SharedAccess &b,
                         const Collision &collision);

  KernelOp kernel;
  DenseSet<Operation *> leadingLoads;
  IndexAnalysis indices;
  LaunchAlgebra &algebra;
  Sharing sharing;
  CollisionFinder finder;
  Probe &probe;
  Races races;
  SmallVector<Plan, 0> plans;
  DenseMap<Operation *, Plan *> planOf;
  DenseSet<Operation *> ordered;
  DenseSet<Operation *> harmless;
  /// The samples with a race between two arrays, and how many races were found.
  DenseMap<std::pair<Value, Value>, std::pair<Samples::Set, unsigned>> foundIn;
};

inline bool isId(Operation *op) {
  return isa<GlobalIdOp, LocalIdOp, GroupIdOp>(op);
}

inline bool isAtomic(Operation *op) {
  return isa<AtomicOp, CompareExchangeOp>(op);
}

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_RACERESOLVER_H
