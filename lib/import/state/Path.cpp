#include "lib/import/state/Path.h"

#include "dialects/jtg/Source.h"
#include "lib/import/state/Merge.h"

namespace mlir::jtg::importer {

static constexpr unsigned maxNameDepth = 2;

Path::Path(Session &session, Findings &findings, FunctionOpInterface function)
    : session(session), findings(findings), function(function),
      emitter(function.front(), function.getLoc(), session.tables),
      hidden(function),
      live(session.program, session.statics, emitter, hidden,
           findings.pinsStatics,
           [this](Refusal refusal) { complain(std::move(refusal)); }) {}

void Path::complain(Refusal refusal) {
  session.complaints.push_back({emitter.getLoc(), std::move(refusal)});
}

void Path::refuse(Refusal refusal) {
  complain(std::move(refusal));
  pushRefused();
}

void Path::pushRefused() {
  if (call().instruction().push != Kind::Void)
    push(Slot::refused());
}

void Path::moveTo(unsigned position) {
  Call &current = call();
  current.position = position;
  if (current.hidden)
    return emitter.setLoc(current.site);
  Location frame = locationOf(emitter.getContext(), current.body.method,
                              &current.instruction());
  emitter.setLoc(current.site ? CallSiteLoc::get(frame, current.site) : frame);
}

Location Path::locationOfCall() {
  Call &current = call();
  if (current.hidden)
    return current.site;
  const Instruction &instruction = current.instruction();
  unsigned earlier = llvm::count_if(
      ArrayRef(current.body.code.instructions).take_front(current.position),
      [&](const Instruction &each) {
        return each.line == instruction.line && each.isInvoke() &&
               each.member.name == instruction.member.name;
      });
  Location frame = locationOf(emitter.getContext(), current.body.method,
                              &instruction, earlier);
  return current.site ? CallSiteLoc::get(frame, current.site) : frame;
}

void Path::name(const Slot &slot, const Twine &variable, unsigned depth) {
  if (Value value = slot.scalar.value;
      value && variableNameOf(value.getLoc()).empty())
    value.setLoc(NameLoc::get(emitter.getStringAttr(variable), value.getLoc()));
  for (Target target : slot.targets) {
    if (!target.id || depth == maxNameDepth)
      continue;
    const Object &object = state.heap.at(target.id);
    if (object.node)
      continue;
    if (object.memory)
      name(object.cells[Object::Root], variable);
    else if (object.instanceOf)
      for (auto [cell, field] :
           llvm::zip(object.cells, object.instanceOf->fields))
        name(cell, variable + "_" + field->name, depth + 1);
    else if (!object.cells.empty())
      name(object.cells[0], variable, depth + 1);
  }
}

void Path::nameLocals() {
  if (call().hidden)
    return;
  unsigned offset = call().instruction().offset;
  for (const Method::Variable &variable : call().body.method.variables)
    if (variable.start <= offset && offset < variable.end &&
        variable.local < variables().locals.size() && variable.name != "this")
      name(variables().locals[variable.local], variable.name);
}

Target Path::add(Object object) {
  ObjectId id = emitter.newId();
  state.heap[id] = std::move(object);
  return {.id = id};
}

const Object *Path::heapObject(Target target) const {
  return target.id ? &state.heap.at(target.id) : nullptr;
}

Edge Path::suspend() {
  reachable = false;
  return {emitter.getInsertionBlock(), std::move(state)};
}

bool Path::hasIdentity(const Class &type) const {
  return !type.isImmutable() || type.isEnum() ||
         findings.compared.contains(&type);
}

void Path::separate(MutableArrayRef<Edge> edges) {
  for (Edge &edge : edges) {
    separateValues(emitter, edge,
                   [&](const Class &type) { return hasIdentity(type); });
    // Merging costs as much as an instruction for each target of a reference.
    for (auto &[id, object] : edge.state.heap)
      for (const Slot &cell : object.cells)
        executed += cell.targets.size();
  }
}

void Path::resume(std::vector<Edge> edges) {
  reachable = !edges.empty();
  if (edges.size() > 1) {
    separate(edges);
    Merge merge(emitter, edges[0].state);
    merge.cover(edges);
    Edge joined = merge.open();
    merge.close(edges, joined.block);
    edges[0] = std::move(joined);
  }
  if (reachable) {
    emitter.setInsertionPointToEnd(edges[0].block);
    state = std::move(edges[0].state);
  }
}

void Path::forgetDeadLocals(Variables &variables, unsigned position) {
  const Body &body = call().body;
  // A constructor's end needs its object.
  bool keepsThis = body.method.name == constructorName;
  for (auto [local, slot] : llvm::enumerate(variables.locals))
    if (!body.flow.live[position][local] && !(keepsThis && local == 0))
      slot = {};
}

void Path::schedule(unsigned target, Edge edge) {
  forgetDeadLocals(edge.state.frames.back(), target);
  call().pending[target].push_back(std::move(edge));
}

void Path::fault(FaultKind kind, StringRef detail) {
  ThrowOp::create(emitter, kind,
                  detail.empty() ? nullptr : emitter.getStringAttr(detail));
  reachable = false;
}

void Path::assume(Edge &edge, Slot &reference, Predicate keep) {
  emitter.setInsertionPointToEnd(edge.block);
  Slot restricted = emitter.restrict(reference, keep);
  for (Slot *root : edge.state.roots())
    if (*root == reference)
      *root = restricted;
  reference = restricted;
}

bool Path::require(Slot &reference, Predicate keep, FaultKind kind,
                   StringRef detail) {
  if (llvm::all_of(reference.targets, keep))
    return true;
  Scalar holds = emitter.map(reference, keep);
  if (holds == Scalar::of(0)) {
    fault(kind, detail);
    return false;
  }
  if (!holds.isConstant())
    AssertOp::create(emitter, emitter.test(reference, keep), kind,
                     detail.empty() ? nullptr : emitter.getStringAttr(detail));
  Edge edge{emitter.getInsertionBlock(), std::move(state)};
  assume(edge, reference, keep);
  state = std::move(edge.state);
  return true;
}

bool Path::requireNonNull(Slot &reference) {
  return require(reference, isNotNull, FaultKind::Null);
}

} // namespace mlir::jtg::importer
