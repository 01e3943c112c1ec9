#include "passes/races/Collisions.h"

#include "dialects/utils/ValueFlow.h"

#include <set>

namespace mlir::jtg {

static constexpr size_t maxCollisions = 3;
/// In ops that the probe runs, for one pair of accesses.
static constexpr unsigned maxWorkOfSearch = 2500;

CollisionFinder::CollisionFinder(Sharing &sharing, IndexAnalysis &indices)
    : sharing(sharing), indices(indices), phases(sharing.getPhases()),
      probe(indices), samples(sharing, indices) {
  for (unsigned dimension = 0; dimension < 3; ++dimension)
    if (!sharing.ignores(dimension))
      llvm::append_range(ids, indices.idsOf(dimension));
  indices.getKernel().walk([&](Operation *op) {
    if (!isa<DivOp, arith::ShRSIOp>(op) ||
        !op->getOperand(0).getDefiningOp<GlobalIdOp>())
      return;
    Polynomial form = indices.formOf(op->getResult(0));
    form.allSymbols([&](SymbolId id) {
      if (indices[id].kind == Symbol::Quotient && rowLengths.empty() &&
          indices.isFixedAtLaunch(indices[id].operands[1]))
        rowLengths.push_back(indices[id].operands[1]);
      return true;
    });
  });
}

Point CollisionFinder::asRunBy(Point point, const Point &other) const {
  for (SymbolId id : ids)
    point = point.with(id, other[id]);
  return point;
}

SmallVector<SymbolId> CollisionFinder::loopsAround(Operation *op) {
  SmallVector<SymbolId> loops;
  while ((op = op->getParentOfType<LoopLikeOpInterface>()))
    loops.push_back(indices.iterationOf(op));
  return loops;
}

/// The axes that may take any value.
SmallVector<SymbolId> CollisionFinder::axesOf(const SharedAccess &access) {
  SmallVector<SymbolId> axes = llvm::filter_to_vector(ids, [&](SymbolId id) {
    return indices.extentOf(id) != 1 &&
           !(access.isLocal() && indices[id].kind == Symbol::GroupId);
  });
  for (SymbolId id : loopsAround(access.op))
    if (isa<scf::ForOp>(indices[id].loop) && !phases.waits(indices[id].loop))
      axes.push_back(id);
  return axes;
}

/// Moves from the origin until the guards such as `i > k` and `i == n - 1`
/// hold.
Point CollisionFinder::firstToReach(const SharedAccess &access) {
  Point point;
  const BlockFacts &facts = indices.factsOf(access.op->getBlock());
  for (const Polynomial &fact : facts.notNegative) {
    Polynomial slack = fact.substitute([&](SymbolId id) {
      return indices[id].isId() || indices[id].loop ? point[id]
                                                    : Polynomial::symbol(id);
    });
    if (!indices.isFixedAtLaunch(slack))
      continue;
    for (SymbolId axis : axesOf(access))
      if (fact.divide(Polynomial::symbol(axis)).first == 1) {
        point = point.moved(axis, probe.max(0, 0 - slack).value_or(0));
        break;
      }
  }
  return point;
}

ArrayRef<Point> CollisionFinder::anchorsOf(const SharedAccess &access) {
  auto [entry, isNew] = anchors.try_emplace(&access);
  if (!isNew)
    return entry->second;
  Point first = firstToReach(access);
  SmallVector<Point> points(3, first);
  for (SymbolId id : ids) {
    if (indices[id].kind != Symbol::GroupId) {
      points[1] = points[1].moved(id, 1);
      points[2] = points[2].moved(id, 2);
    }
    if (!access.isLocal() || indices[id].kind != Symbol::GroupId)
      points.push_back(first.moved(id, 1));
    if (indices[id].kind == Symbol::LocalId)
      points.push_back(first.with(id, indices.extentOf(id) - 1));
  }
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    Point last = first;
    for (SymbolId id : indices.idsOf(dimension))
      if (llvm::is_contained(axesOf(access), id))
        last = last.with(id, indices.extentOf(id) - 1);
    points.push_back(last);
  }
  for (SymbolId loop : loopsAround(access.op))
    points.append({first.moved(loop, 1), points[1].moved(loop, 1)});
  SymbolId x = indices.idsOf(0).back();
  for (const Polynomial &length : rowLengths)
    points.append({first.with(x, length + 1), first.with(x, length + 2)});

  for (const Point &point : points)
    if (!llvm::is_contained(entry->second, point) &&
        samplesOf(probe.reaches(access.op->getBlock(), point)) != 0)
      entry->second.push_back(point);
  return entry->second;
}

Known CollisionFinder::coordinateOf(const SharedAccess &access, size_t level,
                                    const Point &at) {
  const Coordinate &coordinate = access.element.path[level];
  Known sum = coordinate.field;
  for (Value summand : coordinate.summands) {
    Known value = probe.valueOf(summand, at);
    sum = sum && value ? *sum + *value : Known();
  }
  return sum;
}

/// Moves from `start` towards where the coordinate is `target`: along each axis
/// alone, and along all, as the digits of a number.
void CollisionFinder::solve(const SharedAccess &access, size_t level,
                            const Polynomial &target, const Point &start,
                            SmallVectorImpl<Point> &found) {
  Known here = coordinateOf(access, level, start);
  if (!here || here == target)
    return;
  struct Slope {
    SymbolId axis;
    Polynomial size;
    int64_t typical;
  };
  SmallVector<Slope> slopes;
  for (SymbolId axis : axesOf(access))
    if (Known next = coordinateOf(access, level, start.moved(axis, 1)))
      if (int64_t typical = samples.typicalValueOf(probe.toExpr(*next - *here)))
        slopes.push_back({axis, *next - *here, typical});
  llvm::stable_sort(slopes, [](const Slope &a, const Slope &b) {
    return std::abs(a.typical) > std::abs(b.typical);
  });

  auto stepsFor = [&](const Polynomial &distance, const Slope &slope) {
    int64_t sign = slope.typical > 0 ? 1 : -1;
    return probe.floorDiv(distance * sign, slope.size * sign).value_or(0);
  };
  Point digits = start;
  Polynomial left = target - *here;
  for (const Slope &slope : slopes) {
    found.push_back(start.moved(slope.axis, stepsFor(target - *here, slope)));
    Polynomial steps = stepsFor(left, slope);
    digits = digits.moved(slope.axis, steps);
    left = left - steps * slope.size;
  }
  found.push_back(digits);
}

SmallVector<Point> CollisionFinder::guessPartners(const SharedAccess &a,
                                                  const Point &p,
                                                  const SharedAccess &b) {
  Point twin = asRunBy(anchorsOf(b).front(), p);
  for (SymbolId loop : loopsAround(b.op))
    if (p[loop] != 0)
      twin = twin.with(loop, p[loop]);
  SmallVector<Point> starts{twin};
  for (SymbolId id : axesOf(b))
    if (indices[id].isId())
      starts.append({twin.moved(id, 1), twin.moved(id, -1)});
  llvm::append_range(starts, anchorsOf(b));
  // The last segment of an iteration overlaps the first of the next.
  for (SymbolId loop : loopsAround(b.op))
    if (phases.waits(indices[loop].loop))
      starts.push_back(twin.moved(loop, 1));

  SmallVector<Point> partners = starts;
  for (const Point &start : starts)
    for (size_t level = 0; level < a.element.path.size(); ++level)
      if (Known target = coordinateOf(a, level, p))
        solve(b, level, *target, start, partners);
  return partners;
}

/// The last op with a barrier before `op`, or the kernel, and its iterations.
std::pair<Operation *, Point> CollisionFinder::phaseOf(Operation *op,
                                                       Point at) {
  auto lastBefore = [&](Operation *from) {
    do
      from = from->getPrevNode();
    while (from && !phases.waits(from));
    return from;
  };
  for (; !isa<KernelOp>(op); op = op->getParentOp()) {
    Operation *last = lastBefore(op);
    Operation *loop = op->getParentOp();
    if (!last && isa<LoopLikeOpInterface>(loop) && phases.waits(loop)) {
      auto lastIn = [&](Region &region) {
        return lastBefore(region.front().getTerminator());
      };
      if (op->getParentRegion() != &loop->getRegion(0))
        last = lastIn(loop->getRegion(0));
      if (SymbolId axis = indices.iterationOf(loop); !last && at[axis] != 0) {
        at = at.moved(axis, -1);
        for (Region &region : llvm::reverse(loop->getRegions()))
          last = last ? last : lastIn(region);
      }
    }
    if (!last)
      continue;
    Point iterations;
    for (SymbolId axis : loopsAround(last))
      iterations = iterations.with(axis, at[axis]);
    return std::pair(last, iterations);
  }
  return std::pair(op, Point());
}

Known CollisionFinder::differInIds(const Point &p, const Point &q,
                                   bool onlyGroups) {
  Known same = 1;
  for (SymbolId id : ids)
    if (!onlyGroups || indices[id].kind == Symbol::GroupId)
      same = probe.both(same, probe.equal(p[id], q[id]));
  return Probe::negate(same);
}

Known CollisionFinder::touchSameElement(const SharedAccess &a, const Point &p,
                                        const SharedAccess &b, const Point &q) {
  Known same = 1;
  for (size_t level = 0; level < a.element.path.size(); ++level)
    same = probe.both(same, probe.equal(coordinateOf(a, level, p),
                                        coordinateOf(b, level, q)));
  return same;
}

Known CollisionFinder::collide(const SharedAccess &a, const Point &p,
                               const SharedAccess &b, const Point &q) {
  bool isSamePhase = phaseOf(a.op, p) == phaseOf(b.op, q);
  Known result = differInIds(p, q, /*onlyGroups=*/!isSamePhase);
  if (a.isLocal())
    result = probe.both(result, Probe::negate(differInIds(p, q, true)));
  if (result != 0)
    result = probe.both(result, touchSameElement(a, p, b, q));
  if (samplesOf(result) == 0)
    return 0;
  result = probe.both(result, probe.lessEqual(0, coordinateOf(a, 0, p)));
  return probe.both(result, probe.both(probe.reaches(a.op->getBlock(), p),
                                       probe.reaches(b.op->getBlock(), q)));
}

Known CollisionFinder::isInBounds(const SharedAccess &access, const Point &p) {
  ExprAttr length = indices.getAlgebra().leaf(
      ExprKind::Length, asParameter(access.element.array).getArgNumber());
  return Probe::negate(probe.lessEqual(indices.fromLaunchExpr(length),
                                       coordinateOf(access, 0, p)));
}

Known CollisionFinder::mayDiffer(Value a, const Point &p, Value b,
                                 const Point &q) {
  constexpr size_t maxPairs = 64;
  SetVector<std::pair<Value, Value>> pairs;
  pairs.insert({a, b});
  Known result = 0;
  for (size_t next = 0; next < pairs.size() && result != 1; ++next) {
    auto [x, y] = pairs[next];
    if (Known same = probe.equal(probe.valueOf(x, p), probe.valueOf(y, q))) {
      result = probe.either(result, Probe::negate(same));
      continue;
    }
    Operation *first = x.getDefiningOp();
    Operation *second = y.getDefiningOp();
    if (first && second && pairs.size() < maxPairs &&
        first->getName() == second->getName() &&
        first->getAttrDictionary() == second->getAttrDictionary() &&
        (isa<LoadOp, scf::IfOp>(first) ||
         indices.getNumbering().isFunctionOfOperands(first))) {
      for (auto [u, v] : llvm::zip(first->getOperands(), second->getOperands()))
        pairs.insert({u, v});
      for (auto [u, v] : llvm::zip(incomingValues(x), incomingValues(y)))
        pairs.insert({u, v});
      continue;
    }
    if (x != y)
      return 1;
    dependsOn(x, [&](Operation *op) {
      if (isa<GlobalIdOp, LocalIdOp, GroupIdOp>(op))
        pairs.insert({op->getResult(0), op->getResult(0)});
      return false;
    });
  }
  return result;
}

/// The first access that runs when `access` does, and with its indices.
const SharedAccess *CollisionFinder::firstLike(const SharedAccess &access) {
  return &*llvm::find_if(sharing.getAccesses(), [&](const SharedAccess &other) {
    return other.op->getBlock() == access.op->getBlock() &&
           other.element.path == access.element.path &&
           other.isLocal() == access.isLocal() &&
           phaseOf(other.op, Point()) == phaseOf(access.op, Point());
  });
}

SmallVector<Collision> CollisionFinder::find(const SharedAccess &a,
                                             const SharedAccess &b,
                                             Filter filter) {
  if (filter)
    return search(a, b, filter);
  // A stencil on several arrays asks the same of each pair of them.
  auto [entry, isNew] = searched.try_emplace({firstLike(a), firstLike(b)});
  if (isNew)
    entry->second = search(a, b, nullptr);
  return entry->second;
}

SmallVector<Collision> CollisionFinder::search(const SharedAccess &a,
                                               const SharedAccess &b,
                                               Filter filter) {
  SmallVector<Collision> found;
  if (anchorsOf(a).empty() || anchorsOf(b).empty() ||
      !touchSameElement(a, anchorsOf(a).front(), b, anchorsOf(b).front()))
    return found;
  Samples::Set wanted = whereBothRun(a, b);
  Samples::Set covered = 0;
  std::set<std::pair<Point, Point>> tried;
  unsigned limit = probe.getWork() + maxWorkOfSearch;
  auto isDone = [&] {
    return (covered != 0 && (wanted & ~covered) == 0) ||
           probe.getWork() > limit;
  };
  auto attempt = [&](const Point &p, const Point &q) {
    if (isDone() || !tried.emplace(p, q).second)
      return;
    if ((samplesOf(touchSameElement(a, p, b, q)) & ~covered) == 0)
      return;
    Known condition = collide(a, p, b, q);
    if (filter && (samplesOf(condition) & ~covered) != 0)
      condition = probe.both(condition, filter(p, q));
    if (Samples::Set set = samplesOf(condition); (set & ~covered) != 0) {
      llvm::erase_if(found, [&](const Collision &earlier) {
        return (earlier.samples & ~set) == 0;
      });
      found.push_back({p, q, *condition, set});
      covered |= set;
    }
  };

  for (auto [p, q] : llvm::zip_longest(anchorsOf(a), anchorsOf(b))) {
    if (p && !isDone())
      for (const Point &partner : guessPartners(a, *p, b))
        attempt(*p, partner);
    if (q && &a != &b && !isDone())
      for (const Point &partner : guessPartners(b, *q, a))
        attempt(partner, *q);
  }
  llvm::stable_sort(found, [](const Collision &x, const Collision &y) {
    return llvm::popcount(x.samples) > llvm::popcount(y.samples);
  });
  found.truncate(std::min(found.size(), maxCollisions));
  return found;
}

Samples::Set CollisionFinder::whereBothRun(const SharedAccess &a,
                                           const SharedAccess &b) {
  Samples::Set both = Samples::all;
  Samples::Set twice = 0;
  for (const SharedAccess *access : {&a, &b}) {
    ArrayRef<Point> points = anchorsOf(*access);
    auto whereRun = [&](const Point &point) {
      return samplesOf(probe.reaches(access->op->getBlock(), point));
    };
    Samples::Set once = 0;
    for (auto [n, p] : llvm::enumerate(points)) {
      once |= whereRun(p);
      for (const Point &q : points.take_front(n))
        twice |= whereRun(p) & whereRun(q) &
                 samplesOf(differInIds(p, q, /*onlyGroups=*/false));
    }
    both &= once;
  }
  return both & twice;
}

Samples::Set CollisionFinder::whereRaceCounts(const SharedAccess &a,
                                              const SharedAccess &b) {
  // The caller decides how far `a[i]` is from `a[half + i]`, and few samples
  // have sizes that fit together.
  if (!a.element.forms.empty() && !b.element.forms.empty()) {
    Polynomial distance = a.element.forms[0] - b.element.forms[0];
    if (indices.isFixedAtLaunch(distance) &&
        !distance.allSymbols([&](SymbolId id) {
          return indices[id].launch.getKind() != ExprKind::Scalar;
        }))
      return 0;
  }
  // An index such as `y * 3 + x` may be right for the only grid that it gets.
  Samples::Set set = whereBothRun(a, b);
  if (a.element.forms != b.element.forms && (set & ~Samples::lines) != 0)
    set &= ~Samples::lines;
  // So may `y * width + x`, even if its guard holds only in samples whose grid
  // is wider than `width`.
  if (a.element.forms == b.element.forms)
    if (std::optional<Assumptions> conditions = sharing.proveApart(a, b)) {
      Samples::Set fitting = Samples::all;
      for (ExprAttr condition : *conditions)
        fitting &= samples.where(condition);
      set |= fitting;
    }
  return set | samples.getSingle();
}

} // namespace mlir::jtg
