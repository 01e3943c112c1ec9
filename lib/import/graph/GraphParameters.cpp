#include "lib/import/graph/GraphParameters.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg::importer {

/// Drivers limit the bytes of a kernel's arguments.
static constexpr size_t maxSeparateNumbers = 32;
static constexpr size_t maxColumns = 96;

Value GraphParameters::input(const GraphLeaf &leaf, const Twine &name,
                             bool isArray) {
  Value &placeholder = placeholders[{leaf, isArray}];
  if (!placeholder) {
    Type type = storedType(emitter.getContext(), leaf.letter());
    placeholder = path.hidden.placeholder(
        isArray ? ArrayType::get(type, Space::Global) : type);
    inputs.push_back({leaf, name.str(), placeholder});
  }
  return placeholder;
}

/// A column of narrow fields or parts holds `int`s, which can be updated
/// atomically.
Value GraphParameters::column(const GraphLeaf &leaf, const Twine &name) {
  GraphLeaf wide = leaf;
  if (leaf.kind != GraphLeaf::Kind::Element &&
      StringRef("ZBCS").contains(leaf.letter()))
    wide.type = "I";
  return input(wide, name, /*isArray=*/true);
}

Scalar GraphParameters::number(const GraphLeaf &leaf, const Twine &name) {
  return emitter.widen(input(leaf, name, /*isArray=*/false), leaf.letter());
}

Scalar GraphParameters::load(const GraphLeaf &leaf, const Twine &name,
                             Scalar place) {
  return load({column(leaf, name), place});
}

Scalar GraphParameters::load(Cell cell) {
  return Scalar(LoadOp::create(emitter, cell.column,
                               emitter.valueOf(cell.place),
                               /*unchecked=*/true));
}

void GraphParameters::store(const GraphLeaf &leaf, const Twine &name,
                            Scalar place, Scalar value) {
  store({column(leaf, name), place}, value);
}

void GraphParameters::store(Cell cell, Scalar value) {
  StoreOp::create(emitter, emitter.valueOf(value), cell.column,
                  emitter.valueOf(cell.place), /*unchecked=*/true);
}

std::optional<GraphRequest>
GraphParameters::requestFor(const Input &input) const {
  using enum GraphLeaf::Kind;
  const GraphLeaf &leaf = input.leaf;
  if (leaf.kind == Value && StringRef("BCSI").contains(leaf.letter()))
    return GraphRequest{GraphRequest::Kind::FixValue, leaf.name};
  const GraphNode &node = path.session.graph->nodes[leaf.node];
  if (leaf.kind == Width || ((leaf.kind == Length || leaf.kind == Element) &&
                             node.form == GraphNode::Form::Single))
    return GraphRequest{GraphRequest::Kind::FixLength, node.label};
  return std::nullopt;
}

bool GraphParameters::requestConstant(Scalar value) {
  std::set<GraphRequest> requests;
  llvm::SetVector<Value> sources;
  if (value.value)
    sources.insert(value.value);
  for (size_t done = 0; done < sources.size();) {
    Value source = sources[done++];
    auto input = llvm::find_if(
        inputs, [&](const Input &each) { return each.placeholder == source; });
    Operation *op = source.getDefiningOp();
    if (input != inputs.end()) {
      std::optional<GraphRequest> request = requestFor(*input);
      if (!request)
        return false;
      requests.insert(*request);
    } else if (op && (isa<LengthOp, DivOp, RemOp>(op) ||
                      isa<arith::ArithDialect>(op->getDialect()))) {
      sources.insert_range(op->getOperands());
    } else {
      return false;
    }
  }
  path.session.answer.requests.insert(requests.begin(), requests.end());
  return !requests.empty();
}

Value GraphParameters::addParameter(StringRef name, Type type,
                                    GraphParameter contents) {
  NamedAttrList attributes;
  if (contents.leaves.front().letter() == 'C')
    attributes.set(parameter::isUnsigned, emitter.getUnitAttr());
  path.session.answer.parameters.push_back(std::move(contents));
  return path.hidden.append(name.str(), type, std::move(attributes));
}

/// Each is loaded where it is used, or all would need registers at once.
void GraphParameters::pack(ArrayRef<const Input *> numbers) {
  GraphParameter contents{.isArray = true};
  for (const Input *each : numbers)
    contents.leaves.push_back(each->leaf);
  Value array = addParameter(
      "fields",
      ArrayType::get(numbers[0]->placeholder.getType(), Space::Constant),
      std::move(contents));
  for (auto [index, each] : llvm::enumerate(numbers))
    for (OpOperand &use :
         llvm::make_early_inc_range(each->placeholder.getUses())) {
      ImplicitLocOpBuilder before(use.getOwner()->getLoc(), use.getOwner());
      use.set(LoadOp::create(before, array, emitter.valueOf(Scalar::of(index)),
                             /*unchecked=*/true));
    }
}

void GraphParameters::declare() {
  SmallVector<const Input *> used;
  for (const Input &each : inputs)
    if (!each.placeholder.use_empty())
      used.push_back(&each);
  if (size_t(llvm::count_if(used, std::mem_fn(&Input::isArray))) > maxColumns)
    return path.complain(
        {"too-large",
         "the code uses more than " + std::to_string(maxColumns) +
             " separate arrays, buffers and fields of objects in arrays, such "
             "as '" +
             used.back()->name + "'",
         "split the work among several calls"});

  // The optimizer can reason about an `int` only if it is a parameter itself.
  auto isInt = [](const Input *each) { return each->leaf.letter() == 'I'; };
  SmallVector<const Input *> intsFirst = llvm::filter_to_vector(used, isInt);
  llvm::copy_if(used, std::back_inserter(intsFirst), std::not_fn(isInt));
  std::map<char, SmallVector<const Input *>> packed;
  size_t numbers = 0;
  for (const Input *each : intsFirst) {
    if (!each->isArray() && ++numbers > maxSeparateNumbers)
      packed[each->leaf.letter()].push_back(each);
    else
      Value(each->placeholder)
          .replaceAllUsesWith(addParameter(each->name,
                                           each->placeholder.getType(),
                                           {each->isArray(), {each->leaf}}));
  }
  for (const auto &[letter, group] : packed)
    pack(group);
}

} // namespace mlir::jtg::importer
