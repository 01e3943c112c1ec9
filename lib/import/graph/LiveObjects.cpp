#include "lib/import/graph/LiveObjects.h"

#include "lib/import/program/Remedies.h"
#include "lib/import/program/Synthesis.h"

namespace mlir::jtg::importer {

using Form = GraphNode::Form;
using Leaf = GraphLeaf::Kind;
using Request = GraphRequest::Kind;

static constexpr StringLiteral elementsLink = "[]";

static std::string linkNameOf(const Field &field) {
  return (field.owner->name + "." + field.name).str();
}

LiveObjects::LiveObjects(Path &path)
    : Part(path), parameters(path),
      stored(path, parameters,
             {[this](Target target, size_t cell) {
                return state.nodeOf(target) ? readField(target, cell)
                       : target.fixed ? slotOf(target.fixed->read(cell))
                                      : state.heap.at(target.id).cells[cell];
              },
              [this](const Class &type, Scalar ordinal) {
                return constantOf(type, ordinal);
              },
              [this](const GraphNode &node, Scalar row) {
                return refer({node, "", "", "stored"}, numberOf(node), row);
              },
              [this](Target target) { return rowOf(target); }}) {}

void LiveObjects::request(GraphRequest::Kind kind, const Twine &name) {
  path.session.answer.requests.insert({kind, name.str()});
}

int32_t LiveObjects::numberOf(const GraphNode &node) const {
  return &node - path.session.graph->nodes.data();
}

Scalar LiveObjects::rowOf(Target target) const {
  return target.fixed ? Scalar::of(0)
                      : state.heap.at(target.id).cells.front().scalar;
}

StringRef LiveObjects::nameOf(Target object) const {
  return names.at(state.nodeOf(object));
}

//===----------------------------------------------------------------------===//
// Reading and writing
//===----------------------------------------------------------------------===//

Scalar LiveObjects::readNumber(const Access &access, const GraphLeaf &leaf) {
  bool isColumn = access.node.form != Form::Single ||
                  access.link == elementsLink ||
                  findings.assigned.contains({leaf.node, leaf.name});
  return isColumn ? parameters.load(leaf, access.name, access.place)
                  : parameters.number(leaf, access.name);
}

Slot LiveObjects::read(const Access &access) {
  int32_t node = numberOf(access.node);
  if (kindOf(access.descriptor) != Kind::Reference) {
    for (const auto &[field, value] : access.node.constants)
      if (field == access.link && !findings.assigned.contains({node, field}))
        return Scalar::of(value);
    return readNumber(
        access, {Leaf::Value, node, access.link, access.descriptor.str()});
  }
  for (const GraphLink &link : access.node.links)
    if (link.name == access.link)
      return stored.read(node, link.name, access.place, follow(access, link));
  request(node == 0 ? Request::Static : Request::Follow,
          access.link == elementsLink ? access.node.label + access.link
                                      : access.link);
  return Slot::refused();
}

Slot LiveObjects::follow(const Access &access, const GraphLink &link) {
  // No index of an empty array gets here.
  if (link.referents.empty())
    return Target();
  auto exactly = [&](Referent referent) {
    return refer(access, referent.node, Scalar::of(referent.row));
  };
  if (link.form == GraphLink::Form::Fixed) {
    if (access.place.isConstant())
      return exactly(link.referents[std::min<size_t>(
          access.place.number.bits, link.referents.size() - 1)]);
    // With the loop around this unrolled, each call has one callee.
    if (!findings.indexedFreely.contains(access.node.label)) {
      path.complain({unrollRule, access.node.label});
      return Slot::refused();
    }
    return emitter.choose(access.place,
                          llvm::map_to_vector(link.referents, exactly));
  }

  auto number = [&](Leaf kind) {
    return readNumber(access, {kind, numberOf(access.node), link.name, "I"});
  };
  Scalar choice =
      link.referents.size() == 1 ? Scalar::of(0) : number(Leaf::Choice);
  std::optional<Scalar> row;
  SmallVector<Slot> options;
  for (auto [position, referent] : llvm::enumerate(link.referents)) {
    if (referent.node < 0 ||
        path.session.graph->nodes[referent.node].form == Form::Single) {
      options.push_back(exactly(referent));
      continue;
    }
    if (link.form == GraphLink::Form::Dense) {
      options.push_back(refer(access, referent.node, access.place));
      continue;
    }
    row = row ? row : number(Leaf::Row);
    // Each option's fields are read, so each needs a row that its table has.
    options.push_back(
        refer(access, referent.node,
              emitter.choose(emitter.equal(choice, Scalar::of(position)),
                             ArrayRef<Scalar>{Scalar::of(0), *row})));
  }
  return emitter.choose(choice, options);
}

Slot LiveObjects::refer(const Access &from, int32_t number, Scalar row) {
  if (number < 0)
    return Target();
  const GraphNode &node = path.session.graph->nodes[number];
  names.try_emplace(&node, from.name);
  Found<Class> type = nullptr;
  if (!node.interfaces.empty()) {
    type = defineLambda(program, node);
    if (!type) {
      path.complain(type.why());
      return Slot::refused();
    }
  } else if (!StringRef(node.type).starts_with("[")) {
    // An object of an unknown class can still be passed on, and tested for
    // null.
    type = program.findClass(node.type);
  }
  const Class *instanceOf = type ? &*type : nullptr;
  if (node.form == Form::Enum && instanceOf)
    return constantOf(*type, row);

  Target target;
  if (node.form == Form::Single)
    target.fixed =
        &(singles[&node] = {
              .type = node.type, .instanceOf = instanceOf, .node = &node});
  else
    target = path.add({.type = node.type,
                       .instanceOf = instanceOf,
                       .cells = {row},
                       .node = &node});
  // A kernel's array parameter can be given a buffer.
  if (node.view.empty() || from.descriptor.starts_with("["))
    return target;
  Found<Class> view = program.instantiate(node.view);
  if (!view) {
    path.complain(view.why());
    return Slot::refused();
  }
  return path.add({node.view, &*view, {target, newTag}});
}

Slot LiveObjects::constantOf(const Class &type, Scalar ordinal) {
  std::map<int32_t, Slot> constants;
  for (const Field &field : type.file->fields) {
    if (!field.is(Field::Enum))
      continue;
    Slot constant = readStatic(field);
    if (constant.isRefused())
      return constant;
    const StaticObject &object = *constant.targets[0].fixed;
    constants[object.node ? object.node->constants.front().second
                          : ordinalOf(object)] = constant;
  }
  if (constants.empty())
    return Target();
  return emitter.choose(ordinal,
                        llvm::to_vector(llvm::make_second_range(constants)));
}

void LiveObjects::write(const Access &access, const Slot &value) {
  if (value.isRefused())
    return;
  int32_t node = numberOf(access.node);
  if (kindOf(access.descriptor) == Kind::Reference)
    return stored.write(node, access.link, access.name, access.place, value);
  if (access.node.form == Form::Single)
    findings.assigned.insert({node, access.link});
  parameters.store({Leaf::Value, node, access.link, access.descriptor.str()},
                   access.name, access.place, value.scalar);
}

//===----------------------------------------------------------------------===//
// Arguments and fields
//===----------------------------------------------------------------------===//

Slot LiveObjects::argument(unsigned position, StringRef descriptor,
                           StringRef name) {
  return read({path.session.graph->nodes[0], "#" + std::to_string(position),
               descriptor, name.str()});
}

LiveObjects::Access LiveObjects::accessOf(const Field &field) const {
  return {path.session.graph->nodes[0], linkNameOf(field), field.descriptor,
          field.name.str()};
}

Slot LiveObjects::readStatic(const Field &field) {
  if (field.is(Field::Final)) {
    StaticValue value = path.session.statics.read(field);
    const StaticObject *object = value.object;
    const Class &owner = program.classOf(field);
    bool leadsToObjects = llvm::any_of(owner.fields, [](const Field *each) {
      return kindOf(each->descriptor) == Kind::Reference &&
             !each->owner->name.starts_with("java/");
    });
    bool mayBeInGraph =
        findings.comparesStatics && object && !owner.isLibrary &&
        (leadsToObjects ||
         (!field.is(Field::Enum) && !field.is(Field::Synthetic)));
    if (value.isConstant() && !mayBeInGraph && (!object || object->isFrozen()))
      return slotOf(value);
  }
  return read(accessOf(field));
}

void LiveObjects::writeStatic(const Field &field, const Slot &value) {
  write(accessOf(field), value);
}

std::optional<LiveObjects::Access> LiveObjects::accessOf(Target object,
                                                         size_t cell) {
  const Class &type = *state.classOf(object);
  const Field &field = *type.fields[cell];
  if (field.owner->name.starts_with("java/") && !isLambda(type) &&
      !isBox(type) && !isOrdinal(field)) {
    path.complain({"jdk",
                   "'" + nameOf(object).str() + "' is a '" +
                       spellClass(type.file->name) +
                       "' of the JVM's, whose state a kernel cannot use",
                   remedyForJdk(spellClass(type.file->name))});
    return std::nullopt;
  }
  return Access{*state.nodeOf(object), linkNameOf(field), field.descriptor,
                (isLambda(type) ? type.variableNames[cell] : field.name).str(),
                rowOf(object)};
}

Slot LiveObjects::readField(Target object, size_t cell) {
  std::optional<Access> access = accessOf(object, cell);
  return access ? read(*access) : Slot::refused();
}

void LiveObjects::writeField(Target object, size_t cell, const Slot &value) {
  if (std::optional<Access> access = accessOf(object, cell))
    write(*access, value);
}

bool LiveObjects::needsChoiceOfColumns(const Slot &objects, const Field &field,
                                       bool writes) {
  if (objects.targets.size() < 2 || kindOf(field.descriptor) == Kind::Reference)
    return false;
  if (writes)
    findings.assignedByChoice.insert(linkNameOf(field));
  return findings.assignedByChoice.contains(linkNameOf(field));
}

GraphParameters::Cell LiveObjects::chooseCell(const Slot &objects,
                                              const Field &field) {
  SmallVector<Scalar> columns;
  SmallVector<Scalar> rows;
  for (Target target : objects.targets) {
    GraphLeaf leaf{Leaf::Value, numberOf(*state.nodeOf(target)),
                   linkNameOf(field), field.descriptor.str()};
    if (target.fixed)
      findings.assigned.insert({leaf.node, leaf.name});
    columns.push_back(parameters.column(leaf, field.name));
    rows.push_back(rowOf(target));
  }
  return {emitter.choose(objects.scalar, columns).value,
          emitter.choose(objects.scalar, rows)};
}

Slot LiveObjects::readChosen(const Slot &objects, const Field &field) {
  return parameters.load(chooseCell(objects, field));
}

void LiveObjects::writeChosen(const Slot &objects, const Field &field,
                              const Slot &value) {
  if (!value.isRefused())
    parameters.store(chooseCell(objects, field), value.scalar);
}

Slot LiveObjects::mergeRows(const Slot &reference) {
  SmallVector<Slot> merged(reference.targets.begin(), reference.targets.end());
  DenseSet<const GraphNode *> seen;
  for (Target first : reference.targets) {
    const GraphNode *table = first.id ? state.nodeOf(first) : nullptr;
    auto isInTable = [&](Target target) {
      return state.nodeOf(target) == table;
    };
    if (!table || llvm::count_if(reference.targets, isInTable) == 1 ||
        !seen.insert(table).second)
      continue;
    Object row = state.heap.at(first.id);
    row.cells = {emitter.choose(
        reference.scalar,
        llvm::map_to_vector(reference.targets, [&](Target target) {
          return rowOf(isInTable(target) ? target : first);
        }))};
    Target any = path.add(std::move(row));
    for (auto [target, option] : llvm::zip_equal(reference.targets, merged))
      if (isInTable(target))
        option = any;
  }
  return seen.empty() ? reference : emitter.choose(reference.scalar, merged);
}

Scalar LiveObjects::sameRow(const Slot &lhs, const Slot &rhs) {
  Scalar same = Scalar::of(0);
  for (auto [i, left] : llvm::enumerate(lhs.targets))
    for (auto [k, right] : llvm::enumerate(rhs.targets))
      if (left.id && state.nodeOf(left) &&
          state.nodeOf(left) == state.nodeOf(right))
        same = emitter.compute(
            {Op::Or}, same,
            emitter.both(emitter.both(emitter.equal(lhs.scalar, Scalar::of(i)),
                                      emitter.equal(rhs.scalar, Scalar::of(k))),
                         emitter.equal(rowOf(left), rowOf(right))));
  return same;
}

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

Scalar LiveObjects::lengthOf(Target array) {
  const GraphNode &node = *state.nodeOf(array);
  if (node.length >= 0)
    return Scalar::of(node.length);
  if (node.form == Form::Single && node.type.size() == 2)
    return Scalar(LengthOp::create(emitter, elementsOf(array)));
  GraphLeaf leaf{node.form == Form::Rectangle ? Leaf::Width : Leaf::Length,
                 numberOf(node), "", "I"};
  std::string name = nameOf(array).str() + ".length";
  return node.form == Form::Table ? parameters.load(leaf, name, rowOf(array))
                                  : parameters.number(leaf, name);
}

Value LiveObjects::elementsOf(Target array) {
  const GraphNode &node = *state.nodeOf(array);
  return parameters.column(
      {Leaf::Element, numberOf(node), "", node.type.substr(1)}, nameOf(array));
}

Scalar LiveObjects::startOf(Target array) {
  const GraphNode &node = *state.nodeOf(array);
  if (node.form == Form::Table)
    return parameters.load({Leaf::Start, numberOf(node), "", "I"},
                           nameOf(array) + ".start", rowOf(array));
  if (rowOf(array) == Scalar::of(0))
    return Scalar::of(0);
  return emitter.compute({Op::Mul}, rowOf(array), lengthOf(array));
}

LiveObjects::Access LiveObjects::accessOf(Target array, Scalar index) {
  const GraphNode &node = *state.nodeOf(array);
  Scalar start = startOf(array);
  return {node, elementsLink.str(), StringRef(node.type).drop_front(),
          (nameOf(array) + elementsLink).str(),
          start == Scalar::of(0) ? index
                                 : emitter.compute({Op::Add}, start, index)};
}

Slot LiveObjects::readElement(Target array, Scalar index) {
  return read(accessOf(array, index));
}

void LiveObjects::writeElement(Target array, Scalar index, const Slot &value) {
  write(accessOf(array, index), value);
}

} // namespace mlir::jtg::importer
