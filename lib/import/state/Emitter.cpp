#include "lib/import/state/Emitter.h"

#include "lib/import/program/Fold.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::jtg::importer {

/// A choice among more constants than this reads a table.
static constexpr size_t maxSelects = 4;

static APInt bitsOf(Type type, uint64_t bits) {
  return APInt(64, bits).trunc(type.getIntOrFloatBitWidth());
}

TableOp Tables::get(StringRef name, Type element, ArrayRef<uint64_t> bits) {
  OpBuilder builder(element.getContext());
  Type integer = builder.getIntegerType(element.getIntOrFloatBitWidth());
  DenseElementsAttr content =
      DenseElementsAttr::get(
          RankedTensorType::get(bits.size(), integer),
          llvm::map_to_vector(
              bits, [&](uint64_t value) { return bitsOf(element, value); }))
          .bitcast(element);
  TableOp &table = byContent[content];
  if (!table) {
    table = TableOp::create(builder, builder.getUnknownLoc(),
                            name.empty() ? "table" : name, content);
    symbols.insert(table, symbols.getOp()->getRegion(0).front().begin());
  }
  return table;
}

TableOp Tables::get(ArrayRef<Target> arrays) {
  TableOp &table = byArrays[arrays.vec()];
  if (!table) {
    std::vector<uint64_t> bits;
    for (Target array : arrays)
      llvm::append_range(bits, array.fixed->bits);
    const StaticObject &first = *arrays.front().fixed;
    table = get(first.name,
                storedType(symbols.getOp()->getContext(), first.type[1]), bits);
  }
  return table;
}

void Tables::eraseUnused() {
  DenseSet<StringRef> used;
  symbols.getOp()->walk([&](GetTableOp op) { used.insert(op.getTable()); });
  for (auto [content, table] : byContent.takeVector())
    if (!used.contains(table.getSymName()))
      symbols.erase(table);
  byArrays.clear();
}

template <typename Build>
Value Emitter::atEntry(Attribute key, Build build) {
  Value &value = constants[key];
  if (!value) {
    ImplicitLocOpBuilder top(entry.getParentOp()->getLoc(), &entry,
                             entry.begin());
    if (lastConstant)
      top.setInsertionPointAfter(lastConstant);
    lastConstant = build(top);
    value = lastConstant->getResult(0);
  }
  return value;
}

Type Emitter::typeOf(Scalar scalar) {
  return scalar.value ? scalar.value.getType()
                      : storedType(context, char(scalar.number.kind));
}

Value Emitter::valueOf(Scalar scalar) {
  if (scalar.value)
    return scalar.value;
  Type type = typeOf(scalar);
  APInt bits = bitsOf(type, scalar.number.bits);
  TypedAttr constant;
  if (auto real = dyn_cast<FloatType>(type))
    constant = getFloatAttr(type, APFloat(real.getFloatSemantics(), bits));
  else
    constant = getIntegerAttr(type, bits);
  return atEntry(constant, [&](ImplicitLocOpBuilder &top) {
    return arith::ConstantOp::create(top, constant);
  });
}

Value Emitter::placeholder(Type type) {
  return atEntry(TypeAttr::get(type),
                 [&](ImplicitLocOpBuilder &top) -> Operation * {
                   if (isa<ArrayType>(type))
                     return EmptyOp::create(top, type);
                   return arith::ConstantOp::create(top, getZeroAttr(type));
                 });
}

Value Emitter::arrayOf(TableOp table) {
  ShapedType content = table.getValues().getShapedType();
  auto type = ArrayType::get(content.getElementType(), Space::Constant);
  if (content.getNumElements() == 0)
    return placeholder(type);
  return atEntry(table.getSymNameAttr(), [&](ImplicitLocOpBuilder &top) {
    return GetTableOp::create(top, type, table.getSymName(),
                              content.getNumElements());
  });
}

bool Emitter::isEverywhere(Scalar scalar) const {
  return !scalar.value || scalar.value.getParentBlock() == &entry;
}

Block *Emitter::newBlock() { return &entry.getParent()->emplaceBlock(); }

Value Emitter::widen(Value stored, char descriptor) {
  if (descriptor == 'Z' || descriptor == 'C')
    return arith::ExtUIOp::create(*this, getI32Type(), stored);
  if (descriptor == 'B' || descriptor == 'S')
    return arith::ExtSIOp::create(*this, getI32Type(), stored);
  return stored;
}

Value Emitter::narrow(Scalar scalar, char descriptor) {
  Type type = storedType(context, descriptor);
  Value value = valueOf(scalar);
  return type == value.getType()
             ? value
             : arith::TruncIOp::create(*this, type, value).getResult();
}

Value Emitter::convert(Value value, const Instruction &instruction) {
  char descriptor = instruction.type.front();
  Type type = storedType(context, descriptor);
  bool fromFloat = isa<FloatType>(value.getType());
  bool widens =
      type.getIntOrFloatBitWidth() > value.getType().getIntOrFloatBitWidth();
  if (isa<FloatType>(type)) {
    if (!fromFloat)
      return arith::SIToFPOp::create(*this, type, value);
    if (widens)
      return arith::ExtFOp::create(*this, type, value);
    return arith::TruncFOp::create(*this, type, value);
  }
  if (fromFloat)
    return SaturateOp::create(
        *this, storedType(context, char(instruction.push)), value);
  if (widens)
    return arith::ExtSIOp::create(*this, type, value);
  return widen(narrow(value, descriptor), descriptor);
}

Value Emitter::computeInteger(Op op, Value lhs, Scalar right) {
  Kind kind = lhs.getType().isInteger(64) ? Kind::Long : Kind::Int;
  if (op == Op::Shl || op == Op::Shr || op == Op::UShr) {
    unsigned mask = lhs.getType().getIntOrFloatBitWidth() - 1;
    right = compute({Op::And}, right, Scalar::of(mask));
    if (right.isConstant())
      right.number.kind = kind;
    else if (kind == Kind::Long)
      right = {arith::ExtUIOp::create(*this, lhs.getType(), right.value)};
  }
  Value rhs = valueOf(right);
  bool cannotFault = right.isConstant() && right.number.bits != 0;
  switch (op) {
  case Op::Add:
    return arith::AddIOp::create(*this, lhs, rhs);
  case Op::Sub:
    return arith::SubIOp::create(*this, lhs, rhs);
  case Op::Mul:
    return arith::MulIOp::create(*this, lhs, rhs);
  case Op::Div:
    return DivOp::create(*this, lhs, rhs, cannotFault);
  case Op::Rem:
    return RemOp::create(*this, lhs, rhs, cannotFault);
  case Op::Shl:
    return arith::ShLIOp::create(*this, lhs, rhs);
  case Op::Shr:
    return arith::ShRSIOp::create(*this, lhs, rhs);
  case Op::UShr:
    return arith::ShRUIOp::create(*this, lhs, rhs);
  case Op::And:
    return arith::AndIOp::create(*this, lhs, rhs);
  case Op::Or:
    return arith::OrIOp::create(*this, lhs, rhs);
  case Op::Xor:
    return arith::XOrIOp::create(*this, lhs, rhs);
  default:
    return arith::SubIOp::create(*this, valueOf(Number{kind}), lhs);
  }
}

Value Emitter::computeFloat(Op op, Value lhs, Value rhs) {
  switch (op) {
  case Op::Add:
    return arith::AddFOp::create(*this, lhs, rhs);
  case Op::Sub:
    return arith::SubFOp::create(*this, lhs, rhs);
  case Op::Mul:
    return arith::MulFOp::create(*this, lhs, rhs);
  case Op::Div:
    return arith::DivFOp::create(*this, lhs, rhs);
  case Op::Rem:
    return arith::RemFOp::create(*this, lhs, rhs);
  default:
    return arith::NegFOp::create(*this, lhs);
  }
}

Scalar Emitter::compute(const Instruction &instruction, Scalar lhs,
                        Scalar rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    if (std::optional<Number> result =
            fold(instruction, lhs.number, rhs.number))
      return *result;
  if (instruction.op == Op::Convert)
    return convert(valueOf(lhs), instruction);
  if (instruction.op == Op::Compare) {
    auto is = [&](Condition condition) {
      return widen(
          compare(condition, lhs, rhs, instruction.number.as<int32_t>()), 'Z');
    };
    Value greater = is(Condition::Gt);
    return computeInteger(Op::Sub, greater, is(Condition::Lt));
  }
  Value left = valueOf(lhs);
  return isa<FloatType>(left.getType())
             ? computeFloat(instruction.op, left, valueOf(rhs))
             : computeInteger(instruction.op, left, rhs);
}

std::optional<Scalar> Emitter::callMath(StringRef function,
                                        ArrayRef<Slot> arguments) {
  if (llvm::all_of(arguments,
                   [](const Slot &slot) { return slot.scalar.isConstant(); }))
    return std::nullopt;
  auto values = llvm::map_to_vector(
      arguments, [&](const Slot &slot) { return valueOf(slot.scalar); });
  return Scalar(MathOp::create(*this, values[0].getType(), function, values));
}

Value Emitter::compare(Condition condition, Scalar lhs, Scalar rhs,
                       int unordered) {
  using I = arith::CmpIPredicate;
  using F = arith::CmpFPredicate;
  constexpr I integer[] = {I::eq, I::ne, I::slt, I::sge, I::sgt, I::sle};
  constexpr F falseForNan[] = {F::OEQ, F::ONE, F::OLT, F::OGE, F::OGT, F::OLE};
  constexpr F trueForNan[] = {F::UEQ, F::UNE, F::ULT, F::UGE, F::UGT, F::ULE};
  Value left = valueOf(lhs);
  Value right = valueOf(rhs);
  if (!isa<FloatType>(left.getType()))
    return arith::CmpIOp::create(*this, integer[unsigned(condition)], left,
                                 right);
  const F *real = holds(condition, unordered, 0) ? trueForNan : falseForNan;
  return arith::CmpFOp::create(*this, real[unsigned(condition)], left, right);
}

Scalar Emitter::equal(Scalar lhs, Scalar rhs) {
  if (lhs == rhs || (lhs.isConstant() && rhs.isConstant()))
    return Scalar::of(lhs == rhs);
  return widen(compare(Condition::Eq, lhs, rhs), 'Z');
}

Scalar Emitter::flag(Condition condition, Scalar lhs, Scalar rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return Scalar::of(holds(condition, lhs.asInt(), rhs.asInt()));
  return widen(compare(condition, lhs, rhs), 'Z');
}

Scalar Emitter::both(Scalar lhs, Scalar rhs) {
  if (rhs.isConstant())
    std::swap(lhs, rhs);
  if (lhs.isConstant())
    return lhs.asInt() ? rhs : lhs;
  return compute({Op::And}, lhs, rhs);
}

Scalars Emitter::when(Scalar condition, ArrayRef<Scalar> otherwise,
                      function_ref<Scalars()> build) {
  if (condition.isConstant())
    return condition.asInt() ? build() : Scalars(otherwise);
  auto valuesOf = [&](ArrayRef<Scalar> scalars) {
    return llvm::map_to_vector(scalars,
                               [&](Scalar scalar) { return valueOf(scalar); });
  };
  Block *taken = newBlock();
  Block *after = newBlock();
  Value holds = compare(Condition::Ne, condition, Scalar::of(0));
  cf::CondBranchOp::create(*this, holds, taken, after, valuesOf(otherwise));
  setInsertionPointToEnd(taken);
  SmallVector<Value> built = valuesOf(build());
  cf::BranchOp::create(*this, after, built);
  setInsertionPointToEnd(after);
  Scalars results;
  for (Value value : built)
    results.push_back({after->addArgument(value.getType(), getLoc())});
  return results;
}

Value Emitter::test(const Slot &reference, function_ref<bool(Target)> holds) {
  ArrayRef<Target> targets = reference.targets;
  size_t count = llvm::count_if(targets, holds);
  if (count != 1 && count != targets.size() - 1)
    return compare(Condition::Ne, map(reference, holds), Scalar::of(0));
  const Target *odd = llvm::find_if(
      targets, [&](Target target) { return holds(target) == (count == 1); });
  return compare(count == 1 ? Condition::Eq : Condition::Ne, reference.scalar,
                 Scalar::of(odd - targets.begin()));
}

std::optional<Scalar> Emitter::chooseConstant(Value position,
                                              ArrayRef<Scalar> options) {
  if (!llvm::all_of(options, std::mem_fn(&Scalar::isConstant)))
    return std::nullopt;
  auto bits = llvm::map_to_vector(
      options, [](const Scalar &option) { return option.number.bits; });
  // Ordinals and the offsets of rows rise evenly.
  uint32_t stride = bits[1] - bits[0];
  if (options[0].number.kind == Kind::Int &&
      options[0].asInt() < options[1].asInt() &&
      llvm::all_of(llvm::seq(bits.size()), [&](size_t i) {
        return bits[i] == uint32_t(bits[0] + i * stride);
      })) {
    Value result = position;
    if (stride != 1)
      result = computeInteger(Op::Mul, result, Scalar::of(stride));
    return bits[0] == 0 ? result : computeInteger(Op::Add, result, options[0]);
  }
  if (options.size() <= maxSelects)
    return std::nullopt;
  Value table = arrayOf(tables.get("choices", typeOf(options[0]), bits));
  Value index = arith::MinUIOp::create(*this, position,
                                       valueOf(Scalar::of(options.size() - 1)));
  return Scalar(LoadOp::create(*this, table, index, /*unchecked=*/true));
}

Scalar Emitter::choose(Scalar position, ArrayRef<Scalar> options) {
  if (llvm::all_equal(options))
    return options[0];
  if (position.isConstant())
    return options[std::min<size_t>(position.number.bits, options.size() - 1)];
  if (std::optional<Scalar> chosen = chooseConstant(position.value, options))
    return *chosen;
  Value result = valueOf(options[0]);
  for (auto [i, option] : llvm::enumerate(options))
    if (option != options[0])
      result = arith::SelectOp::create(
          *this, compare(Condition::Eq, position, Scalar::of(i)),
          valueOf(option), result);
  return result;
}

Slot Emitter::choose(Scalar position, ArrayRef<Slot> options) {
  if (position.isConstant() || llvm::all_equal(options))
    return options[position.isConstant()
                       ? std::min<size_t>(position.number.bits,
                                          options.size() - 1)
                       : 0];
  if (llvm::any_of(options, std::mem_fn(&Slot::isRefused)))
    return Slot::refused();
  Slot chosen;
  chosen.form = options[0].form;
  std::map<Target, int32_t> positions;
  auto positionOf = [&](Target target) {
    auto [known, isNew] = positions.emplace(target, positions.size());
    if (isNew)
      chosen.targets.push_back(target);
    return known->second;
  };
  chosen.scalar = choose(
      position, llvm::map_to_vector(options, [&](const Slot &option) {
        return option.targets.empty() ? option.scalar : map(option, positionOf);
      }));
  return chosen;
}

Scalar Emitter::map(const Slot &reference,
                    function_ref<int32_t(Target)> function) {
  SmallVector<Scalar> results;
  for (Target target : reference.targets)
    results.push_back(Scalar::of(function(target)));
  return choose(reference.scalar, results);
}

Scalar Emitter::same(const Slot &lhs, const Slot &rhs) {
  if (rhs.targets.size() == 1)
    return map(lhs, [&](Target target) { return target == rhs.targets[0]; });
  if (llvm::none_of(lhs.targets, [&](Target target) {
        return llvm::is_contained(rhs.targets, target);
      }))
    return Scalar::of(0);
  Scalar position = map(lhs, [&](Target target) {
    return llvm::find(rhs.targets, target) - rhs.targets.begin();
  });
  return equal(position, rhs.scalar);
}

Slot Emitter::restrict(const Slot &reference, function_ref<bool(Target)> keep) {
  Slot restricted = reference;
  restricted.targets.clear();
  restricted.scalar = map(reference, [&](Target target) -> int32_t {
    if (!keep(target))
      return 0;
    restricted.targets.push_back(target);
    return restricted.targets.size() - 1;
  });
  return restricted;
}

} // namespace mlir::jtg::importer
