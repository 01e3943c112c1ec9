#include "lib/import/graph/StoredValues.h"

namespace mlir::jtg::importer {

/// The states of a place. An alternative adds its number to the last.
enum : int32_t { Unchanged, HoldsNull, HoldsAlternative };
/// A record that holds its own class would have no end of columns.
static constexpr size_t maxStoredDepth = 4;

static GraphLeaf partOf(GraphLeaf leaf, const Twine &part, StringRef type) {
  leaf.part += part.str();
  leaf.type = type;
  return leaf;
}

static GraphLeaf partOf(const GraphLeaf &leaf, const Field &field) {
  return partOf(leaf, "." + field.name, field.descriptor);
}

/// A row or an ordinal.
static GraphLeaf positionIn(const GraphLeaf &leaf) {
  return partOf(leaf, "#", "I");
}

static Refusal notStorable(const Twine &name, const Twine &what) {
  return {"reference-write",
          ("a kernel cannot store " + what + " in '" + name + "'").str(),
          "change the fields or elements of the object that is there; the only "
          "new objects that a kernel can store are those whose fields are all "
          "final, such as records and boxes"};
}

/// Gives nothing after a complaint.
std::optional<StoredValues::Alternative>
StoredValues::alternativeFor(Target target, const Twine &name) {
  const Class *type = state.classOf(target);
  const GraphNode *node = state.nodeOf(target);
  if (type && type->isEnum())
    return type->superclass->isLibrary ? type : type->superclass;
  if (node && node->view.empty() && !(type && isBox(*type)))
    return node;
  bool isValue = type && !isLambda(*type) && !type->incomplete &&
                 type->file->name != objectClass && type->isImmutable() &&
                 !type->file->name.starts_with("jtg/internal/");
  // Where paths meet, a constant turns into a new object. It keeps its identity
  // only once it is one of the JVM's.
  bool hasIdentity = !type || !isBox(*type);
  findings.comparesStatics |= hasIdentity;
  if (!isValue || (target.fixed && hasIdentity)) {
    path.complain(notStorable(
        name, type && isLambda(*type)
                  ? "a new lambda"
                  : "this '" + spellClass(state.typeOf(target)) + "'"));
    return std::nullopt;
  }
  if (findings.compared.contains(type)) {
    path.complain({"reference-equality",
                   "a kernel cannot both store a new '" +
                       spellClass(type->file->name) +
                       "' and compare new ones with '=='",
                   "compare their fields"});
    return std::nullopt;
  }
  return type;
}

/// Class names and the numbers of nodes, each in brackets.
std::string StoredValues::spell(ArrayRef<Alternative> alternatives) const {
  std::string list;
  for (Alternative each : alternatives) {
    const auto *node = std::get_if<const GraphNode *>(&each);
    list += "[" +
            (node ? std::to_string(*node - path.session.graph->nodes.data())
                  : std::get<const Class *>(each)->file->name.str()) +
            "]";
  }
  return list;
}

Slot StoredValues::read(int32_t node, StringRef link, Scalar place,
                        const Slot &original) {
  return load({GraphLeaf::Kind::Stored, node, link.str()}, place, original);
}

Slot StoredValues::load(GraphLeaf leaf, Scalar place, const Slot &original) {
  if (leaf.type.size() == 1)
    return parameters.load(leaf, "stored", place);
  auto known = findings.stored.find({leaf.node, leaf.name + leaf.part});
  if (known == findings.stored.end())
    return original;
  leaf.type = spell(known->second);
  Scalar placeState = parameters.load(leaf, "stored", place);
  SmallVector<Slot> options{original, Target()};
  for (auto [number, alternative] : llvm::enumerate(known->second))
    options.push_back(loadAlternative(
        partOf(leaf, ":" + Twine(number), ""), alternative, place,
        emitter.equal(placeState, Scalar::of(HoldsAlternative + number))));
  return emitter.choose(placeState, options);
}

Slot StoredValues::loadAlternative(const GraphLeaf &leaf,
                                   Alternative alternative, Scalar place,
                                   Scalar isChosen) {
  // Each option's fields are read, so each needs a row that its table has.
  auto position = [&] {
    return emitter.choose(
        isChosen,
        ArrayRef<Scalar>{Scalar::of(0),
                         parameters.load(positionIn(leaf), "stored", place)});
  };
  if (const auto *node = std::get_if<const GraphNode *>(&alternative))
    return reader.member(**node, (*node)->form == GraphNode::Form::Single
                                     ? Scalar::of(0)
                                     : position());
  const Class &type = *std::get<const Class *>(alternative);
  if (type.isEnum())
    return reader.constant(type, position());
  Object object{.type = type.file->name, .instanceOf = &type};
  for (const Field *field : type.fields)
    object.cells.push_back(load(partOf(leaf, *field), place, Target()));
  object.cells.emplace_back(newTag);
  return path.add(std::move(object));
}

void StoredValues::write(int32_t node, StringRef link, const Twine &name,
                         Scalar place, const Slot &value) {
  store({GraphLeaf::Kind::Stored, node, link.str()}, name, place, value);
}

void StoredValues::store(GraphLeaf leaf, const Twine &name, Scalar place,
                         const Slot &value) {
  if (value.isRefused())
    return;
  if (leaf.type.size() == 1)
    return parameters.store(leaf, name, place, value.scalar);
  if (StringRef(leaf.part).count(':') >= maxStoredDepth &&
      llvm::any_of(value.targets, isNotNull))
    return path.complain(
        notStorable(name, "new objects that are nested more than " +
                              Twine(maxStoredDepth) + " deep"));

  std::vector<Alternative> &known =
      findings.stored[{leaf.node, leaf.name + leaf.part}];
  std::map<Target, int32_t> states{{Target(), HoldsNull}};
  for (Target target : llvm::make_filter_range(value.targets, isNotNull)) {
    std::optional<Alternative> alternative = alternativeFor(target, name);
    if (!alternative)
      return;
    if (!llvm::is_contained(known, *alternative)) {
      known.push_back(*alternative);
      ++findings.alternatives;
    }
    states[target] =
        HoldsAlternative + (llvm::find(known, *alternative) - known.begin());
  }
  for (auto [number, alternative] : llvm::enumerate(known)) {
    int32_t own = HoldsAlternative + number;
    auto isOwn = [&](Target target) { return states[target] == own; };
    if (llvm::any_of(value.targets, isOwn))
      storeAlternative(partOf(leaf, ":" + Twine(number), ""), alternative, name,
                       place, emitter.restrict(value, isOwn));
  }
  leaf.type = spell(known);
  parameters.store(leaf, name, place, emitter.map(value, [&](Target target) {
    return states[target];
  }));
}

void StoredValues::storeAlternative(const GraphLeaf &leaf,
                                    Alternative alternative, const Twine &name,
                                    Scalar place, const Slot &value) {
  auto choose = [&](function_ref<Slot(Target)> part) {
    return emitter.choose(value.scalar,
                          llvm::map_to_vector(value.targets, part));
  };
  if (const auto *node = std::get_if<const GraphNode *>(&alternative)) {
    if ((*node)->form != GraphNode::Form::Single)
      store(positionIn(leaf), name, place,
            choose([&](Target target) { return reader.row(target); }));
    return;
  }
  const Class &type = *std::get<const Class *>(alternative);
  for (auto [cell, field] : llvm::enumerate(type.fields))
    if (!type.isEnum() || isOrdinal(*field))
      store(type.isEnum() ? positionIn(leaf) : partOf(leaf, *field), name,
            place,
            choose([&](Target target) { return reader.field(target, cell); }));
}

} // namespace mlir::jtg::importer
