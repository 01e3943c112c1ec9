// Proves that two work-items touch one element with no barrier between, by
// naming them.
//
// It guesses pairs: a work-item near an end of the grid, and the one that
// the strides lead to from there. A probe then says exactly in which launches
// such a pair collides. So a poor guess can miss a race, but never invent one.
//
//   if (i < n) v[i] += v[i + s];    work-items 0 and s,
//                                   when 0 < s < min(n, global_size(0))

#ifndef JTG_PASSES_RACES_COLLISIONS_H
#define JTG_PASSES_RACES_COLLISIONS_H

#include "passes/races/Probe.h"
#include "passes/races/Samples.h"

namespace mlir::jtg {

struct Collision {
  Point first;
  Point second;
  /// The launches that have it, provided that the element exists.
  Polynomial condition;
  Samples::Set samples = 0;
};

class CollisionFinder {
public:
  CollisionFinder(Sharing &sharing, IndexAnalysis &indices);

  /// A further condition for a pair of points to count.
  using Filter = function_ref<Known(const Point &, const Point &)>;

  /// A few collisions, each in some sample that the earlier ones are not in.
  /// The two accesses are taken to be of one array.
  SmallVector<Collision> find(const SharedAccess &a, const SharedAccess &b,
                              Filter filter = nullptr);

  /// When `a` at `p` collides with `b` at `q`.
  Known collide(const SharedAccess &a, const Point &p, const SharedAccess &b,
                const Point &q);
  Known touchSameElement(const SharedAccess &a, const Point &p,
                         const SharedAccess &b, const Point &q);
  bool inOnePhase(const SharedAccess &a, const SharedAccess &b,
                  const Collision &collision) {
    return phaseOf(a.op, collision.first) == phaseOf(b.op, collision.second);
  }
  /// When the element that `access` touches at `p` lies within its array.
  Known isInBounds(const SharedAccess &access, const Point &p);
  /// When `a` at `p` may be another value than `b` at `q`.
  Known mayDiffer(Value a, const Point &p, Value b, const Point &q);

  /// The samples in which both accesses run, and one of them in two work-items.
  Samples::Set whereBothRun(const SharedAccess &a, const SharedAccess &b);
  /// Those of them that a kernel must have a race in to be refused outright.
  Samples::Set whereRaceCounts(const SharedAccess &a, const SharedAccess &b);
  Samples::Set samplesOf(const Known &condition) {
    return samples.where(probe.toExpr(condition));
  }

  /// `point`, with the ids of `other`.
  Point asRunBy(Point point, const Point &other) const;
  /// The iteration axes of the loops around `op`.
  SmallVector<SymbolId> loopsAround(Operation *op);
  Probe &getProbe() { return probe; }

private:
  const SharedAccess *firstLike(const SharedAccess &access);
  SmallVector<Collision> search(const SharedAccess &a, const SharedAccess &b,
                                Filter filter);
  SmallVector<SymbolId> axesOf(const SharedAccess &access);
  ArrayRef<Point> anchorsOf(const SharedAccess &access);
  Point firstToReach(const SharedAccess &access);
  Known coordinateOf(const SharedAccess &access, size_t level, const Point &at);
  SmallVector<Point> guessPartners(const SharedAccess &a, const Point &p,
                                   const SharedAccess &b);
  void solve(const SharedAccess &access, size_t level, const Polynomial &target,
             const Point &start, SmallVectorImpl<Point> &found);
  Known differInIds(const Point &p, const Point &q, bool onlyGroups);
  std::pair<Operation *, Point> phaseOf(Operation *op, Point at);

  Sharing &sharing;
  IndexAnalysis &indices;
  Phases &phases;
  Probe probe;
  Samples samples;
  SmallVector<SymbolId> ids;
  /// The ids at which a row of a flattened grid begins.
  SmallVector<Polynomial> rowLengths;
  std::map<const SharedAccess *, SmallVector<Point>> anchors;
  std::map<std::pair<const SharedAccess *, const SharedAccess *>,
           SmallVector<Collision>>
      searched;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_RACES_COLLISIONS_H
