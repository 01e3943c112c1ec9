#include "lib/import/state/Merge.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

#include <deque>

namespace mlir::jtg::importer {

static unsigned lengthOf(const Object &privateArray) {
  return privateArray.cells[Object::Length].scalar.asInt();
}

bool canMatch(const Object &lhs, const Object &rhs) {
  bool isPrivate = lhs.memory && spaceOf(lhs.memory) == Space::Private;
  return lhs.type == rhs.type && lhs.cells.size() == rhs.cells.size() &&
         lhs.constructing == rhs.constructing && lhs.memory == rhs.memory &&
         lhs.isRow == rhs.isRow && lhs.shape == rhs.shape &&
         lhs.isValueParameter == rhs.isValueParameter && lhs.node == rhs.node &&
         (!isPrivate || lengthOf(lhs) == lengthOf(rhs));
}

bool addHistory(Object &joined, const Object &object) {
  bool changed = object.hold > joined.hold || (object.origin && !joined.origin);
  joined.hold = std::max(joined.hold, object.hold);
  joined.origin = joined.origin ? joined.origin : object.origin;
  joined.wasInVariable |= object.wasInVariable;
  for (const Shape *part : object.lost)
    if (!llvm::is_contained(joined.lost, part)) {
      joined.lost.push_back(part);
      changed = true;
    }
  return changed;
}

/// Fits one path into the shape.
class Merge::Matcher {
public:
  Matcher(Merge &merge, State &path)
      : merge(merge), emitter(merge.emitter), shape(merge.shape), path(path) {}

  Operands run() {
    SmallVector<Slot *> shapeRoots = shape.roots();
    SmallVector<Slot *> pathRoots = path.roots();
    // The best matches come first. Each adds to `matches` as it goes.
    for (auto match : {&Matcher::matchUnmoved, &Matcher::matchInPlace}) {
      for (auto [joined, slot] : llvm::zip_equal(shapeRoots, pathRoots))
        (this->*match)(*joined, *slot);
      for (size_t done = 0; done < matches.size();)
        for (auto [joined, slot] : cellsOf(matches[done++]))
          (this->*match)(joined, slot);
    }

    for (auto [joined, slot] : llvm::zip_equal(shapeRoots, pathRoots))
      join(*joined, *slot);
    for (size_t done = 0; done < matches.size();)
      joinObject(matches[done++]);

    for (auto &[id, object] : shape.heap)
      if (!taken.contains(id))
        joinAbsent(object);
    merge.changed |= shape.shared.set_union(path.shared);
    return std::move(operands);
  }

private:
  struct Match {
    ObjectId inShape;
    ObjectId onPath;
  };

  using Cells = std::vector<Slot> &;
  llvm::detail::zippy<llvm::detail::zip_first, Cells, Cells>
  cellsOf(Match match) {
    return llvm::zip_equal(shape.heap.at(match.inShape).cells,
                           path.heap.at(match.onPath).cells);
  }

  bool tryMatch(ObjectId inShape, ObjectId onPath) {
    if (!inShape || !onPath || taken.contains(inShape) ||
        partners.contains(onPath) ||
        !canMatch(shape.heap.at(inShape), path.heap.at(onPath)))
      return false;
    taken.insert(inShape);
    partners[onPath] = inShape;
    matches.push_back({inShape, onPath});
    return true;
  }

  void matchUnmoved(const Slot &joined, const Slot &slot) {
    if (joined.targets == slot.targets)
      for (Target target : slot.targets)
        tryMatch(target.id, target.id);
  }

  void matchInPlace(const Slot &joined, const Slot &slot) {
    for (Target target : slot.targets)
      if (llvm::is_contained(joined.targets, target))
        tryMatch(target.id, target.id);
    for (Target target : slot.targets)
      for (Target candidate : joined.targets)
        tryMatch(candidate.id, target.id);
  }

  /// The shape's object for one of the path's. Making a new one only as a last
  /// resort keeps the shape no larger than the largest path.
  ObjectId partnerOf(ObjectId id, const Slot &joined) {
    for (Target candidate : joined.targets)
      tryMatch(candidate.id, id);
    for (auto spare = shape.heap.begin();
         spare != shape.heap.end() && !partners.contains(id); ++spare)
      tryMatch(spare->first, id);
    if (!partners.contains(id)) {
      ObjectId fresh = emitter.newId();
      Object &adopted = shape.heap[fresh] = path.heap.at(id);
      tryMatch(fresh, id);
      for (Slot &cell : adopted.cells)
        if (!cell.targets.empty() || !emitter.isEverywhere(cell.scalar))
          cell = {};
    }
    return partners.at(id);
  }

  void join(Slot &joined, const Slot &slot) {
    if (joined.isRefused() || slot.form == Slot::Form::Dead)
      return;
    bool isNew = joined.form == Slot::Form::Dead;
    if (slot.isRefused() || (!isNew && joined.form != slot.form)) {
      joined = Slot::refused();
      merge.changed = true;
      return;
    }
    Scalar scalar = slot.scalar;
    if (slot.form == Slot::Form::Reference)
      scalar = emitter.map(slot, [&](Target target) {
        if (target.id)
          target.id = partnerOf(target.id, joined);
        if (!llvm::is_contained(joined.targets, target)) {
          joined.targets.push_back(target);
          merge.changed = true;
        }
        return llvm::find(joined.targets, target) - joined.targets.begin();
      });
    if (isNew) {
      joined.form = slot.form;
      joined.scalar = scalar;
      merge.changed = true;
    }
    if (!joined.scalar.argument &&
        (joined.scalar != scalar || (isNew && !emitter.isEverywhere(scalar))))
      merge.vary(joined.scalar, emitter.typeOf(scalar));
    if (joined.scalar.argument)
      operands[*joined.scalar.argument] = scalar;
  }

  /// What this path lacks was not computed on it, and lies in no buffer.
  void joinAbsent(Object &object) {
    for (auto [position, cell] : llvm::enumerate(object.cells))
      if (!emitter.isEverywhere(cell.scalar) ||
          (object.isResident() && position == Object::Linked &&
           !cell.scalar.argument))
        merge.vary(cell.scalar, emitter.typeOf(cell.scalar));
  }

  void joinObject(Match match) {
    Object &joined = shape.heap.at(match.inShape);
    const Object &object = path.heap.at(match.onPath);
    if (object.birth > joined.birth && !merge.carried.contains(match.inShape)) {
      joined.birth = object.birth;
      merge.changed = true;
    }
    merge.changed |= addHistory(joined, object);
    for (auto [cell, slot] : cellsOf(match))
      join(cell, slot);
    if (merge.loopStart && joined.birth > *merge.loopStart)
      carry(match.inShape, object);
  }

  void carry(ObjectId id, const Object &array) {
    auto [entry, isNew] = merge.carried.emplace(id, merge.argumentTypes.size());
    if (isNew) {
      merge.argumentTypes.append(lengthOf(array), elementTypeOf(array.memory));
      merge.changed = true;
    }
    for (unsigned i = 0; i < lengthOf(array); ++i) {
      Scalar index = emitter.compute(
          {Op::Add}, array.cells[Object::Offset].scalar, Scalar::of(i));
      operands[entry->second + i] = {
          LoadOp::create(emitter, array.cells[Object::Root].scalar.value,
                         emitter.valueOf(index))};
    }
  }

  Merge &merge;
  Emitter &emitter;
  State &shape;
  State &path;
  std::deque<Match> matches;
  DenseMap<ObjectId, ObjectId> partners;
  DenseSet<ObjectId> taken;
  Operands operands;
};

void Merge::vary(Scalar &scalar, Type type) {
  scalar = {};
  scalar.argument = argumentTypes.size();
  argumentTypes.push_back(type);
  changed = true;
}

void Merge::varyLocal(unsigned local) {
  Slot &slot = shape.frames.back().locals[local];
  if (slot.form == Slot::Form::Primitive && !slot.scalar.argument)
    vary(slot.scalar, emitter.typeOf(slot.scalar));
}

bool Merge::cover(MutableArrayRef<Edge> edges) {
  for (bool widened = false;; widened = true) {
    changed = false;
    operands.clear();
    for (Edge &edge : edges) {
      emitter.setInsertionPointToEnd(edge.block);
      operands.push_back(Matcher(*this, edge.state).run());
    }
    if (!changed)
      return widened;
  }
}

size_t Merge::carriedElementCount() const {
  size_t count = 0;
  for (auto [id, first] : carried)
    count += lengthOf(shape.heap.at(id));
  return count;
}

Edge Merge::open() {
  Edge joined{emitter.newBlock(), shape};
  for (Type type : argumentTypes)
    joined.block->addArgument(type, emitter.getLoc());
  auto bind = [&](Slot &slot) {
    if (slot.scalar.argument)
      slot.scalar = {joined.block->getArgument(*slot.scalar.argument)};
  };
  for (Slot *root : joined.state.roots())
    bind(*root);
  for (auto &[id, object] : joined.state.heap)
    llvm::for_each(object.cells, bind);

  emitter.setInsertionPointToEnd(joined.block);
  for (auto [id, first] : carried) {
    Object &array = joined.state.heap.at(id);
    Value root = AllocOp::create(emitter, array.memory, lengthOf(array));
    array.cells[Object::Root] = Scalar(root);
    array.cells[Object::Offset] = Scalar::of(0);
    for (unsigned i = 0; i < lengthOf(array); ++i)
      StoreOp::create(emitter, joined.block->getArgument(first + i), root,
                      emitter.valueOf(Scalar::of(i)));
  }
  return joined;
}

void Merge::close(ArrayRef<Edge> edges, Block *block) {
  for (auto [edge, known] : llvm::zip_equal(edges, operands)) {
    SmallVector<Value> values;
    for (auto [argument, type] : llvm::enumerate(argumentTypes))
      values.push_back(known.contains(argument)
                           ? emitter.valueOf(known.at(argument))
                           : emitter.placeholder(type));
    emitter.setInsertionPointToEnd(edge.block);
    cf::BranchOp::create(emitter, block, values);
  }
}

} // namespace mlir::jtg::importer
