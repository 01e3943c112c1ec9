// Puts the objects of a path in the form that merges best.

#include "lib/import/state/Merge.h"

namespace mlir::jtg::importer {
namespace {

/// Builds a new heap of what the roots reach.
class Separator {
public:
  Separator(Emitter &emitter, State &state, HasIdentity hasIdentity)
      : emitter(emitter), state(state), hasIdentity(hasIdentity) {}

  void run() {
    for (Slot *root : state.roots())
      visit(*root);
    while (!pending.empty())
      for (Slot &cell : heap.at(pending.pop_back_val()).cells)
        visit(cell);
    state.heap = std::move(heap);
  }

private:
  /// The class of a target that is to be copied.
  const Class *copiedClass(Target target) const {
    const Class *type = target.isNull() ? nullptr : state.classOf(target);
    if (!type || state.nodeOf(target) || hasIdentity(*type) ||
        llvm::is_contained(enclosing, type))
      return nullptr;
    if (!target.fixed)
      return state.heap.at(target.id).constructing ||
                     state.heap.at(target.id).isResident()
                 ? nullptr
                 : type;
    return target.fixed->isFrozen() ? type : nullptr;
  }

  Target copy(const Slot &reference, const Class &type) {
    Slot same = emitter.restrict(
        reference, [&](Target target) { return copiedClass(target) == &type; });
    Object object{type.file->name, &type};
    enclosing.push_back(&type);
    for (size_t cell = 0; cell <= type.fields.size(); ++cell) {
      auto read = [&](Target target) {
        if (!target.fixed)
          return state.heap.at(target.id).cells[cell];
        return cell == type.fields.size() ? Slot(newTag)
                                          : slotOf(target.fixed->read(cell));
      };
      object.cells.push_back(
          emitter.choose(same.scalar, llvm::map_to_vector(same.targets, read)));
      visit(object.cells.back());
    }
    enclosing.pop_back();
    ObjectId id = emitter.newId();
    heap[id] = std::move(object);
    return {.id = id};
  }

  void visit(Slot &slot) {
    if (slot.targets.empty())
      return;
    SmallVector<Slot> options;
    DenseMap<const Class *, Target> copies;
    for (Target target : slot.targets) {
      if (const Class *type = copiedClass(target)) {
        if (!copies.contains(type))
          copies.insert({type, copy(slot, *type)});
        target = copies.at(type);
      } else if (target.id &&
                 heap.try_emplace(target.id, state.heap.at(target.id)).second) {
        pending.push_back(target.id);
      }
      options.push_back(target);
    }
    slot = emitter.choose(slot.scalar, options);
  }

  Emitter &emitter;
  State &state;
  HasIdentity hasIdentity;
  std::map<ObjectId, Object> heap;
  SmallVector<ObjectId> pending;
  /// A class that contains itself is copied only at the top.
  SmallVector<const Class *> enclosing;
};

/// References that may each be any of several objects keep them all alive, more
/// with every iteration of a loop. But k references reach at most k: this gives
/// each one an object of its own, which it uses unless an earlier one is equal
/// to it.
class Fuser {
public:
  Fuser(Emitter &emitter, State &state) : emitter(emitter), state(state) {}

  /// Fuses one kind of object, and gives whether there was any to fuse.
  bool run() {
    DenseSet<ObjectId> seen;
    for (auto &[id, object] : state.heap) {
      if (seen.contains(id) || object.constructing)
        continue;
      kind.clear();
      for (auto &[otherId, other] : state.heap)
        if (canMatch(object, other))
          kind.insert(otherId);
      seen.insert_range(kind);
      if (findReferences() && references.size() < kind.size()) {
        fuse();
        return true;
      }
    }
    return false;
  }

private:
  bool isOfKind(Target target) const { return kind.contains(target.id); }

  /// Gives false if objects of the kind refer to one another.
  bool findReferences() {
    auto refers = [&](const Slot *slot) {
      return llvm::any_of(slot->targets,
                          [&](Target target) { return isOfKind(target); });
    };
    references = llvm::filter_to_vector(state.roots(), refers);
    for (auto &[id, object] : state.heap)
      for (Slot &cell : object.cells)
        if (refers(&cell)) {
          if (kind.contains(id))
            return false;
          references.push_back(&cell);
        }
    return true;
  }

  Target copy(const Slot &reference) {
    Slot same = emitter.restrict(
        reference, [&](Target target) { return isOfKind(target); });
    Object fused = state.heap.at(same.targets[0].id);
    for (Target target : same.targets) {
      addHistory(fused, state.heap.at(target.id));
      fused.birth = std::max(fused.birth, state.heap.at(target.id).birth);
    }
    for (size_t cell = 0; cell < fused.cells.size(); ++cell) {
      auto read = [&](Target target) {
        return state.heap.at(target.id).cells[cell];
      };
      fused.cells[cell] =
          emitter.choose(same.scalar, llvm::map_to_vector(same.targets, read));
    }
    ObjectId id = emitter.newId();
    state.heap[id] = std::move(fused);
    return {.id = id};
  }

  void fuse() {
    SmallVector<std::pair<Slot, Target>, 4> earlier;
    for (Slot *reference : references) {
      Target own = copy(*reference);
      Slot used = own;
      for (auto &[other, theirs] : llvm::reverse(earlier))
        used = emitter.choose(emitter.same(*reference, other),
                              ArrayRef<Slot>{used, theirs});
      earlier.emplace_back(*reference, own);
      auto replace = [&](Target target) {
        return isOfKind(target) ? used : Slot(target);
      };
      *reference = emitter.choose(
          reference->scalar, llvm::map_to_vector(reference->targets, replace));
    }
    for (ObjectId id : kind)
      state.heap.erase(id);
  }

  Emitter &emitter;
  State &state;
  DenseSet<ObjectId> kind;
  SmallVector<Slot *> references;
};

} // namespace

void separateValues(Emitter &emitter, Edge &edge, HasIdentity hasIdentity) {
  emitter.setInsertionPointToEnd(edge.block);
  Separator(emitter, edge.state, hasIdentity).run();
  while (Fuser(emitter, edge.state).run())
    continue;
}

} // namespace mlir::jtg::importer
