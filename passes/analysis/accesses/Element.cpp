#include "passes/analysis/accesses/Element.h"

#include "dialects/jtg/Layout.h"
#include "dialects/utils/ValueFlow.h"

namespace mlir::jtg {

Element::Element(AccessOpInterface access, IndexAnalysis &indices)
    : roots(rootsOf(access.getMemory()).roots), array(access.getMemory()) {
  isMovedInParts = llvm::any_of(roots, [&](Value root) {
    return byteSizeOf(unitOf(elementTypeOf(root.getType()))) <
           byteSizeOf(access.getValueType());
  });
  path.push_back({{access.getIndex()}});
  for (Operation *view = array.getDefiningOp();
       isa_and_present<CastOp, SliceOp, MemberOp, RowOp>(view);
       view = array.getDefiningOp()) {
    if (auto slice = dyn_cast<SliceOp>(view))
      path.front().summands.push_back(slice.getOffset());
    else if (auto member = dyn_cast<MemberOp>(view))
      path.insert(path.begin() + 1, {.field = member.getPosition()});
    else if (auto row = dyn_cast<RowOp>(view))
      path.insert(path.begin(), {{row.getIndex()}});
    array = view->getOperand(0);
  }
  if (!rootsOf(array).whole || llvm::any_of(roots, [&](Value root) {
        return elementTypeOf(root.getType()) != elementTypeOf(array.getType());
      })) {
    path.clear();
    array = access.getMemory();
    forms.push_back(indices.formOf(access.getIndex()));
  }
  array = indices.getNumbering().representativeOf(array);
  for (const Coordinate &coordinate : path) {
    forms.push_back(coordinate.field);
    for (Value summand : coordinate.summands)
      forms.back() = forms.back() + indices.formOf(summand);
  }
}

bool Element::sharesRootWith(const Element &other) const {
  return std::ranges::find_first_of(roots, other.roots) != roots.end();
}

bool Element::isSameAs(const Element &other) const {
  return array == other.array && forms == other.forms;
}

bool Element::mayBeSameAs(const Element &other) const {
  if (!sharesRootWith(other))
    return false;
  if (array != other.array && (path.empty() || other.path.empty()))
    return true;
  return llvm::all_of(llvm::zip(forms, other.forms), [](const auto &pair) {
    const auto &[a, b] = pair;
    return (a - b).asConstant().value_or(0) == 0;
  });
}

} // namespace mlir::jtg
