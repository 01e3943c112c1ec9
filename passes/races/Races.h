// Reports a race: at once if every launch would have it, or else to the
// runtime.

#ifndef JTG_PASSES_RACES_RACES_H
#define JTG_PASSES_RACES_RACES_H

#include "passes/races/Collisions.h"

namespace mlir::jtg {

/// What the user is told.
struct Complaint {
  Operation *at;
  StringRef rule;
  std::string message;
  std::string remedy;
};

class Races {
public:
  Races(KernelOp kernel, CollisionFinder &finder)
      : kernel(kernel), finder(finder) {}

  /// The `collisions` of `a` and `b` are races. If they are of two parameters,
  /// that is only so where a launch gives both the same array.
  void add(const SharedAccess &a, const SharedAccess &b,
           ArrayRef<Collision> collisions, const Complaint &complaint);
  /// Has the runtime refuse the launches of which all the conditions hold.
  void addHazard(ArrayRef<ExprAttr> conditions, const Complaint &complaint,
                 ArrayRef<int32_t> sameArrays = {});
  void refuse(const Complaint &complaint);

  /// Fails if the kernel is refused.
  LogicalResult finish();

  /// `File.java:12`.
  static std::string placeOf(Operation *op);

private:
  struct Found {
    Complaint complaint;
    Samples::Set whereRun;
  };

  KernelOp kernel;
  CollisionFinder &finder;
  SmallVector<Found> found;
  /// The samples that have some race.
  Samples::Set racy = 0;
  SmallVector<Attribute> hazards;
  DenseSet<std::pair<Attribute, Attribute>> covered;
  bool isRefused = false;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_RACES_H
