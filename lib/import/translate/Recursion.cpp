#include "lib/import/translate/Recursion.h"

#include <set>

namespace mlir::jtg::importer {

static constexpr size_t maxCallDepth = 128;
/// A tree of the JVM's objects is known to end.
static constexpr size_t maxTreeCallDepth = 512;
static constexpr size_t maxFootprint = 256;
/// An attempt that has made a request will be repeated, and goes on only to
/// find more of them. Following every path through a graph's classes would take
/// long.
static constexpr unsigned maxVisitsAfterRequest = 4;

Footprint Recursion::footprintOf(ArrayRef<Slot> arguments) const {
  Footprint footprint;
  llvm::SetVector<Target, SmallVector<Target>, std::set<Target>> reached;
  auto note = [&](const Slot &slot) {
    if (slot.form == Slot::Form::Primitive)
      footprint.numbers.push_back(slot.scalar);
    reached.insert_range(slot.targets);
  };
  for (const Slot &argument : arguments) {
    for (Target target : argument.targets)
      if (!target.isNull() && !reached.contains(target))
        footprint.classes.push_back(state.typeOf(target));
    note(argument);
  }
  for (size_t i = 0; i < std::min(reached.size(), maxFootprint); ++i) {
    Target target = reached[i];
    if (const GraphNode *node = state.nodeOf(target))
      (target.fixed ? footprint.singles : footprint.tables).push_back(node);
    else if (target.fixed)
      for (const StaticValue &cell : target.fixed->cells)
        reached.insert({cell.object});
    else if (target.id)
      llvm::for_each(state.heap.at(target.id).cells, note);
  }
  footprint.objects = std::min(reached.size(), maxFootprint);
  return footprint;
}

static bool haveSameConstants(const Footprint &lhs, const Footprint &rhs) {
  return llvm::equal(lhs.numbers, rhs.numbers, [](Scalar left, Scalar right) {
    return left == right || (!left.isConstant() && !right.isConstant());
  });
}

/// A depth that the JVM passes can be made a constant. Failing that, a tree
/// whose nodes are in tables can be described object by object.
bool Recursion::requestKnowledge(const Call &outer, const Footprint &inner) {
  // What is still missing may be all that hides the progress.
  if (!path.session.answer.requests.empty())
    return true;
  for (auto [before, now] : llvm::zip(outer.footprint.numbers, inner.numbers))
    if (before != now && graph.requestConstant(now))
      return true;
  for (const GraphNode *table : inner.tables)
    graph.request(GraphRequest::Kind::Separate, table->type);
  return !path.session.answer.requests.empty();
}

/// The last link that leads to the innermost call's object, which is the one
/// that closes a cycle.
std::string Recursion::spellLink(const Footprint &footprint) const {
  ArrayRef<GraphNode> nodes = path.session.graph->nodes;
  std::string name;
  for (const GraphNode &holder : nodes)
    for (const GraphLink &link : holder.links)
      for (Referent referent : link.referents)
        if (referent.node == footprint.singles.front() - nodes.data())
          name = link.name == "[]" ? holder.label + link.name : link.name;
  return name.find(';') != std::string::npos ? "a variable of a lambda"
                                             : "'" + spellClass(name) + "'";
}

void Recursion::refuseDepth(const Body &callee, const Footprint &footprint) {
  std::string limit = std::to_string(path.calls.size());
  if (footprint.singles.empty())
    return path.refuse({"too-large",
                        "calls are nested more than " + limit + " deep",
                        "replace some of the calls with a loop"});
  path.refuse({"too-large",
               "the objects that " + spellLink(footprint) +
                   " leads to need calls that are nested more than " + limit +
                   " deep",
               "balance the tree, or walk it in a loop"});
}

bool Recursion::allows(const Body &callee, const Footprint &footprint) {
  if (!path.session.answer.requests.empty() &&
      ++visitsAfterRequest[&callee] > maxVisitsAfterRequest) {
    path.pushRefused();
    return false;
  }
  const Method &method = callee.method;
  bool isEndless = findings.endless.contains(&method);
  const Call *repeated = nullptr;
  const Call *counting = nullptr;
  for (const Call *outer : path.calls) {
    const Footprint &before = outer->footprint;
    if (&outer->body != &callee || outer->hidden ||
        footprint.classes != before.classes ||
        footprint.objects < before.objects ||
        footprint.singles != before.singles)
      continue;
    (isEndless || haveSameConstants(footprint, before) ? repeated : counting) =
        outer;
  }
  bool isTooDeep =
      path.calls.size() >=
      (graph.isPresent() && !counting ? maxTreeCallDepth : maxCallDepth);
  if (!repeated && !(counting && isTooDeep)) {
    if (isTooDeep)
      refuseDepth(callee, footprint);
    return !isTooDeep;
  }

  // The next attempt stops at the first call, where the message is of most use.
  findings.endless.insert(&method);
  if (graph.isPresent() &&
      requestKnowledge(repeated ? *repeated : *counting, footprint))
    path.pushRefused();
  else if (repeated && !footprint.singles.empty() &&
           footprint.singles.front()->type == method.owner->name)
    path.refuse(
        {"recursion",
         "'" + method.spell() + "' calls itself on the same object, which " +
             spellLink(footprint) + " leads to",
         "break the cycle, limit the depth with a counter, or write a loop"});
  else
    path.refuse(
        {"recursion", "'" + method.spell() + "' calls itself",
         "write it as a loop, with a fixed-size array as its stack if "
         "it needs one; or count down a depth that starts as a constant"});
  return false;
}

} // namespace mlir::jtg::importer
