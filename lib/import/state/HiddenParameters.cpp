#include "lib/import/state/HiddenParameters.h"

#include "dialects/jtg/Hidden.h"

namespace mlir::jtg::importer {

using Placeholder = UnrealizedConversionCastOp;

Value HiddenParameters::placeholder(Type type) {
  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  return placeholders
      .emplace_back(
          Placeholder::create(builder, kernel.getLoc(), type, ValueRange()))
      ->getResult(0);
}

BlockArgument HiddenParameters::append(std::string name, Type type,
                                       NamedAttrList attributes) {
  auto entry = cast<KernelOp>(*kernel);
  unsigned position = kernel.getNumArguments();
  while (llvm::any_of(llvm::seq(position), [&](unsigned earlier) {
    return entry.getParameterName(earlier) == name;
  }))
    name += '_';
  Builder builder(kernel.getContext());
  StringAttr spelled = builder.getStringAttr(name);
  attributes.set(parameter::name, spelled);
  (void)kernel.insertArgument(position, type,
                              attributes.getDictionary(builder.getContext()),
                              NameLoc::get(spelled, kernel.getLoc()));
  return kernel.getArgument(position);
}

BlockArgument HiddenParameters::add(std::string name, Type type, Role role,
                                    NamedAttrList entries) {
  Builder builder(kernel.getContext());
  entries.set(hidden::role, builder.getStringAttr(::jtg::enumName(role)));
  NamedAttrList attributes;
  attributes.set(role < Role::Tags ? hidden::staticState : hidden::identity,
                 entries.getDictionary(builder.getContext()));
  return append(std::move(name), type, std::move(attributes));
}

Value HiddenParameters::companionOf(ImplicitLocOpBuilder &builder, Value root,
                                    Role role, Type type, unsigned key) {
  auto request = Placeholder::create(builder, type, root);
  request->setAttr("role", builder.getI32IntegerAttr(int32_t(role)));
  request->setAttr("key", builder.getI32IntegerAttr(int32_t(key)));
  return request.getResult(0);
}

Value HiddenParameters::counter() {
  if (!counterPlaceholder)
    counterPlaceholder = placeholder(ArrayType::get(
        IntegerType::get(kernel.getContext(), 32), Space::Global));
  return counterPlaceholder;
}

/// Wherever the kernel chooses among arrays, it chooses alike among their
/// companions.
Value HiddenParameters::resolve(Value root, DictionaryAttr which, Type type) {
  if (Value known = companions.lookup({root, which}))
    return known;
  auto remember = [&](Value companion) {
    return companions[{root, which}] = companion;
  };
  if (auto request = root.getDefiningOp<Placeholder>())
    return resolve(resolve(request.getOperand(0), request->getAttrDictionary(),
                           root.getType()),
                   which, type);
  if (Operation *source = root.getDefiningOp()) {
    OpBuilder builder(source);
    auto select = dyn_cast<arith::SelectOp>(source);
    if (!select)
      return remember(EmptyOp::create(builder, root.getLoc(), type));
    Value ifTrue = resolve(select.getTrueValue(), which, type);
    Value ifFalse = resolve(select.getFalseValue(), which, type);
    return remember(arith::SelectOp::create(
        builder, root.getLoc(), select.getCondition(), ifTrue, ifFalse));
  }

  auto argument = cast<BlockArgument>(root);
  Block *block = argument.getOwner();
  if (block->isEntryBlock()) {
    auto role = Role(which.getAs<IntegerAttr>("role").getInt());
    NamedAttrList entries;
    entries.set(hidden::subject,
                Builder(kernel.getContext())
                    .getI32IntegerAttr(argument.getArgNumber()));
    return remember(
        add(cast<KernelOp>(*kernel).getParameterName(argument.getArgNumber()) +
                "." + std::string(::jtg::enumName(role)),
            type, role, std::move(entries)));
  }
  // All edges get their operand before any is followed, since they may loop.
  BlockArgument companion = block->addArgument(type, root.getLoc());
  remember(companion);
  auto operandsOf = [](BlockOperand &edge) {
    return cast<BranchOpInterface>(edge.getOwner())
        .getSuccessorOperands(edge.getOperandNumber());
  };
  for (BlockOperand &edge : block->getUses())
    operandsOf(edge).append(companion);
  for (BlockOperand &edge : block->getUses()) {
    Value passed =
        resolve(operandsOf(edge)[argument.getArgNumber()], which, type);
    operandsOf(edge).slice(companion.getArgNumber(), 1).assign(passed);
  }
  return companion;
}

void HiddenParameters::finish() {
  SmallVector<Placeholder> requests;
  kernel.walk([&](Placeholder op) {
    if (op.getNumOperands() != 0)
      requests.push_back(op);
  });
  for (Placeholder request : requests)
    request.getResult(0).replaceAllUsesWith(
        resolve(request.getOperand(0), request->getAttrDictionary(),
                request.getType(0)));
  for (Placeholder request : requests)
    request.erase();
  if (counterPlaceholder && !counterPlaceholder.use_empty())
    counterPlaceholder.replaceAllUsesWith(
        add("new_objects", counterPlaceholder.getType(), Role::Counter, {}));
  for (Operation *op : placeholders)
    op->erase();
}

} // namespace mlir::jtg::importer
