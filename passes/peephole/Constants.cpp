// The family `constant-folding`: what is left to fold once upstream's folders
// have run.

#include "dialects/utils/Builder.h"
#include "dialects/utils/ValueFlow.h"
#include "passes/peephole/Rules.h"

namespace mlir::jtg {

Value soleVariableOf(Operation *op) {
  auto variables = llvm::filter_to_vector(op->getOperands(), [](Value operand) {
    return !matchPattern(operand, m_Constant());
  });
  return variables.size() == 1 ? variables.front() : Value();
}

TypedAttr evaluate(Operation *op, TypedAttr input) {
  auto valueOf = [&](Value operand) {
    Attribute constant = input;
    matchPattern(operand, m_Constant(&constant));
    return constant;
  };
  SmallVector<OpFoldResult, 1> folded;
  if (failed(
          op->fold(llvm::map_to_vector(op->getOperands(), valueOf), folded)) ||
      folded.size() != 1)
    return {};
  auto same = dyn_cast<Value>(folded.front());
  if (same && !llvm::is_contained(op->getOperands(), same))
    return {};
  Attribute result = same ? valueOf(same) : cast<Attribute>(folded.front());
  return isa<IntegerAttr, FloatAttr>(result) ? cast<TypedAttr>(result)
                                             : TypedAttr();
}

static bool hasFastMath(Operation *op) {
  return op->getParentOfType<KernelOp>().getFastMath();
}

/// `x / 8` is `x * 0.125`. Any other reciprocal is rounded.
static LogicalResult multiplyByReciprocal(arith::DivFOp division,
                                          PatternRewriter &rewriter) {
  std::optional<APFloat> divisor = floatConstantOf(division.getRhs());
  if (!divisor)
    return rewriter.notifyMatchFailure(division, "the divisor varies");
  APFloat reciprocal = APFloat::getOne(divisor->getSemantics());
  APFloat::opStatus status =
      reciprocal.divide(*divisor, APFloat::rmNearestTiesToEven);
  if (!reciprocal.isNormal() ||
      (status != APFloat::opOK && !hasFastMath(division)))
    return rewriter.notifyMatchFailure(division, "the result would change");
  Value factor = arith::ConstantOp::create(
      rewriter, division.getLoc(),
      rewriter.getFloatAttr(division.getType(), reciprocal));
  rewriter.replaceOpWithNewOp<arith::MulFOp>(division, division.getLhs(),
                                             factor);
  return success();
}

/// `x + 0` is `x`, but for -0.0.
static LogicalResult dropAddedZero(arith::AddFOp sum,
                                   PatternRewriter &rewriter) {
  if (!matchPattern(sum.getRhs(), m_AnyZeroFloat()) || !hasFastMath(sum))
    return rewriter.notifyMatchFailure(sum, "the result would change");
  rewriter.replaceOp(sum, sum.getLhs());
  return success();
}

static TableOp tableOf(GetTableOp use) {
  return SymbolTable::lookupNearestSymbolFrom<TableOp>(use, use.getTableAttr());
}

static LogicalResult readTable(LoadOp load, PatternRewriter &rewriter) {
  auto table = load.getMemory().getDefiningOp<GetTableOp>();
  APInt index;
  if (!table || !matchPattern(load.getIndex(), m_ConstantInt(&index)) ||
      index.uge(table.getLength()))
    return rewriter.notifyMatchFailure(load, "not a known element");
  Attribute element =
      tableOf(table).getValues().getValues<Attribute>()[index.getZExtValue()];
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(load,
                                                 cast<TypedAttr>(element));
  return success();
}

/// The table that `array` is, or is a slice of; or null.
static GetTableOp tableUnder(Value array) {
  while (auto slice = array.getDefiningOp<SliceOp>())
    array = slice.getSource();
  return array.getDefiningOp<GetTableOp>();
}

/// The same part of `table` as `array` is of its own.
static Value samePartOf(CodeBuilder &b, TableOp table, Value array) {
  if (auto slice = array.getDefiningOp<SliceOp>())
    return SliceOp::create(b, samePartOf(b, table, slice.getSource()),
                           slice.getOffset(), slice.getLength());
  ElementsAttr values = table.getValues();
  return GetTableOp::create(
      b, ArrayType::get(values.getElementType(), Space::Constant),
      table.getSymName(), values.getNumElements());
}

/// Integers that all fit in a byte are kept as bytes.
static DenseElementsAttr pack(ArrayRef<Attribute> elements, Type type) {
  auto values = DenseElementsAttr::get(
      RankedTensorType::get(elements.size(), type), elements);
  if (!type.isInteger() ||
      !llvm::all_of(values.getValues<APInt>(),
                    [](const APInt &value) { return value.isIntN(8); }))
    return values;
  return values.mapValues(IntegerType::get(type.getContext(), 8),
                          [](const APInt &value) { return value.trunc(8); });
}

static TableOp findOrAddTable(TableOp origin, DenseElementsAttr values) {
  auto module = cast<ModuleOp>(origin->getParentOp());
  for (TableOp table : module.getOps<TableOp>())
    if (table.getValues() == values)
      return table;
  TableOp table = origin.clone();
  table.setValuesAttr(values);
  SymbolTable(module).insert(table, origin->getIterator());
  return table;
}

/// A costly function of a table's element is an element of another table:
///
///   (double) (TABLE[i] % 12)   ->   TABLE_0[i]
template <typename Op>
static LogicalResult tabulate(Op last, PatternRewriter &rewriter) {
  // A larger one would cost more in the cache than it saves.
  constexpr unsigned maxBytes = 2048;
  SmallVector<Operation *> steps{last};
  while (!isa<LoadOp>(steps.back())) {
    Value input = soleVariableOf(steps.back());
    Operation *op = input ? input.getDefiningOp() : nullptr;
    if (!op || !op->hasOneUse() ||
        !(isa<LoadOp>(op) || isa<arith::ArithDialect>(op->getDialect())))
      return rewriter.notifyMatchFailure(last, "not a function of one load");
    steps.push_back(op);
  }
  auto load = cast<LoadOp>(steps.pop_back_val());
  GetTableOp source = tableUnder(load.getMemory());
  // A fault names the table, and a load may have lost its check to another.
  bool isChecked = llvm::any_of(load.getMemory().getUsers(), mayFault);
  if (!source || isChecked ||
      source.getLength() > maxBytes / byteSizeOf(last.getType()))
    return rewriter.notifyMatchFailure(last, "not of a small, unchecked table");

  TableOp origin = tableOf(source);
  auto elements = llvm::to_vector(origin.getValues().getValues<Attribute>());
  for (Attribute &element : elements)
    for (Operation *step : llvm::reverse(steps))
      if (element = evaluate(step, cast<TypedAttr>(element)); !element)
        return rewriter.notifyMatchFailure(last, "an element has no result");

  CodeBuilder b(last.getLoc(), rewriter);
  TableOp table = findOrAddTable(origin, pack(elements, last.getType()));
  Value result =
      b.load(samePartOf(b, table, load.getMemory()), load.getIndex());
  if (result.getType() != last.getType())
    result = arith::ExtUIOp::create(b, last.getType(), result);
  rewriter.replaceOp(last, result);
  return success();
}

void populateConstantRules(RewritePatternSet &rules) {
  addRule(rules, multiplyByReciprocal,
          "a division by a constant became a product");
  addRule(rules, dropAddedZero, "an added zero is gone");
  addRule(rules, readTable, "an element of a table became a constant");
  constexpr StringLiteral tabulated =
      "a function of a table's element became a table";
  addRule(rules, tabulate<arith::DivSIOp>, tabulated);
  addRule(rules, tabulate<arith::RemSIOp>, tabulated);
  addRule(rules, tabulate<arith::SIToFPOp>, tabulated);
  addRule(rules, tabulate<arith::DivFOp>, tabulated);
}

} // namespace mlir::jtg
