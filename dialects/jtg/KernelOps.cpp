#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/Tests.h"
#include "dialects/jtg/Variant.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::jtg;

void KernelOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                     TypeRange parameters) {
  state.addAttribute(getSymNameAttrName(state.name),
                     builder.getStringAttr(name));
  state.addAttribute(getFunctionTypeAttrName(state.name),
                     TypeAttr::get(builder.getFunctionType(parameters, {})));
  state.addRegion()->emplaceBlock().addArguments(
      parameters, SmallVector<Location>(parameters.size(), state.location));
}

static std::string defaultName(unsigned position) {
  return "arg" + std::to_string(position);
}

std::string KernelOp::getParameterName(unsigned position) {
  auto name = getArgAttrOfType<StringAttr>(position, parameter::name);
  return name ? name.str() : defaultName(position);
}

void KernelOp::addGuard(ExprAttr condition) {
  SmallVector<Attribute> conditions;
  if (ArrayAttr guard = getGuardAttr())
    llvm::append_range(conditions, guard);
  if (!llvm::is_contained(conditions, condition))
    conditions.push_back(condition);
  setGuardAttr(ArrayAttr::get(getContext(), conditions));
}

unsigned KernelOp::getDimensionOnAxis(unsigned axis) {
  return getAxes() ? (*getAxes())[axis] : axis;
}

unsigned KernelOp::getAxisOfDimension(unsigned dimension) {
  auto axes = getAxes();
  return axes ? llvm::find(*axes, static_cast<int32_t>(dimension)) -
                    axes->begin()
              : dimension;
}

bool KernelOp::observesGroup() {
  auto isLocal = [](Type type) {
    return isa<ArrayType>(type) && spaceOf(type) == Space::Local;
  };
  return getLocalSize() || llvm::any_of(getArgumentTypes(), isLocal) ||
         walk([](Operation *op) {
           return op->hasTrait<ObservesGroup>() ? WalkResult::interrupt()
                                                : WalkResult::advance();
         }).wasInterrupted();
}

void KernelOp::getAsmBlockArgumentNames(Region &body,
                                        OpAsmSetValueNameFn setName) {
  for (BlockArgument argument : body.getArguments())
    setName(argument, getParameterName(argument.getArgNumber()));
}

ParseResult KernelOp::parse(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  SmallVector<OpAsmParser::Argument> arguments;
  if (parser.parseSymbolName(name, getSymNameAttrName(state.name),
                             state.attributes) ||
      parser.parseArgumentList(arguments, OpAsmParser::Delimiter::Paren,
                               /*allowType=*/true, /*allowAttrs=*/true) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes))
    return failure();

  Builder &builder = parser.getBuilder();
  SmallVector<Type> types;
  for (auto [position, argument] : llvm::enumerate(arguments)) {
    types.push_back(argument.type);
    NamedAttrList attributes(argument.attrs);
    StringRef ssaName = argument.ssaName.name.drop_front();
    if (!attributes.get(parameter::name) && !llvm::isDigit(ssaName.front()) &&
        ssaName != defaultName(position))
      attributes.set(parameter::name, builder.getStringAttr(ssaName));
    argument.attrs = attributes.getDictionary(builder.getContext());
  }
  state.addAttribute(getFunctionTypeAttrName(state.name),
                     TypeAttr::get(builder.getFunctionType(types, {})));
  call_interface_impl::addArgAndResultAttrs(builder, state, arguments, {},
                                            getArgAttrsAttrName(state.name),
                                            getResAttrsAttrName(state.name));
  return parser.parseRegion(*state.addRegion(), arguments);
}

void KernelOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer << '(';
  llvm::interleaveComma(getArguments(), printer, [&](BlockArgument argument) {
    unsigned position = argument.getArgNumber();
    std::string ssaName;
    llvm::raw_string_ostream stream(ssaName);
    printer.printOperand(argument, stream);
    NamedAttrList attributes(getArgAttrDict(position));
    if (ssaName == "%" + getParameterName(position))
      attributes.erase(parameter::name);
    printer.printRegionArgument(argument, attributes.getAttrs());
  });
  printer << ')';
  function_interface_impl::printFunctionAttributes(printer, *this,
                                                   {getFunctionTypeAttrName(),
                                                    getArgAttrsAttrName(),
                                                    getResAttrsAttrName()});
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

static bool isParameterType(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return llvm::is_contained({Space::Global, Space::Constant, Space::Local},
                              array.getSpace());
  return isPrimitive(type) || halfFormatOf(type) ||
         isa<ImageType, SamplerType>(type);
}

static bool isVariant(Attribute attribute) {
  auto isValid = [](NamedAttribute entry) {
    if (entry.getName() == variant::priority) {
      auto number = dyn_cast<IntegerAttr>(entry.getValue());
      return number && number.getType().isSignlessInteger(32);
    }
    return isa<StringAttr>(entry.getValue()) &&
           llvm::is_contained({variant::group, variant::id, variant::note},
                              entry.getName().getValue());
  };
  auto entries = dyn_cast<DictionaryAttr>(attribute);
  return entries && llvm::all_of(entries, isValid) &&
         entries.contains(variant::group) &&
         !entries.getAs<StringAttr>(variant::group).empty();
}

static bool isListOf(Attribute attribute,
                     function_ref<bool(Attribute)> isItem) {
  auto list = dyn_cast<ArrayAttr>(attribute);
  return list && llvm::all_of(list, isItem);
}

static bool isTest(Attribute attribute) {
  auto isValid = [](NamedAttribute entry) {
    StringRef key = entry.getName();
    if (key == test::selectionProbe)
      return isa<BoolAttr>(entry.getValue());
    if (key == test::id || key == test::tolerance)
      return isa<StringAttr>(entry.getValue());
    return llvm::is_contained({test::inputs, test::expectedOutputs, test::tags},
                              key) &&
           isListOf(entry.getValue(), llvm::IsaPred<StringAttr>);
  };
  auto entries = dyn_cast<DictionaryAttr>(attribute);
  return entries && llvm::all_of(entries, isValid);
}

LogicalResult KernelOp::verify() {
  if (Attribute tests = (*this)->getDiscardableAttr(test::attribute);
      tests && !isListOf(tests, isTest))
    return emitOpError("needs in 'jtg.tests' a list of dictionaries with the "
                       "elements of @GPUTest");
  if (Attribute place = (*this)->getDiscardableAttr(variant::attribute);
      place && !isVariant(place))
    return emitOpError("needs a 'group' in 'jtg.variant', and may add only the "
                       "strings 'id' and 'note' and an 'i32' 'priority'");
  if (getFunctionType().getNumResults() != 0)
    return emitOpError("must not have results");
  llvm::StringSet<> names;
  for (auto [position, type] : llvm::enumerate(getArgumentTypes())) {
    std::string name = getParameterName(position);
    if (!isParameterType(type))
      return emitOpError("parameter '")
             << name
             << "' must be a primitive, an image, a sampler, or an array in "
                "the global, constant or local space, but is "
             << type;
    if (!names.insert(name).second)
      return emitOpError("has two parameters named '") << name << "'";
    Type element = isa<ArrayType>(type) ? elementTypeOf(type) : type;
    if (getArgAttr(position, parameter::isUnsigned) && !element.isInteger(16))
      return emitOpError("parameter '")
             << name << "' is unsigned, which only 'i16' can be";
    if (getArgAttr(position, parameter::half) &&
        (!element.isInteger(16) || getArgAttr(position, parameter::isUnsigned)))
      return emitOpError("parameter '")
             << name << "' holds 16-bit floats, which only a signed 'i16' can";
    if (getArgAttr(position, parameter::single) &&
        !(isa<ArrayType>(type) && spaceOf(type) == Space::Constant))
      return emitOpError("parameter '")
             << name << "' is single, which only a constant array can be";
  }
  if (getSpecializes().has_value() != getEntry().has_value())
    return emitOpError("needs 'specializes' and 'entry' together");
  if (getAxes() &&
      !std::ranges::is_permutation(*getAxes(), std::array{0, 1, 2}))
    return emitOpError("has axes that do not run each dimension once");
  if (getGuard() && !getSpecializes())
    return emitOpError("has a guard, but specializes no general kernel");
  return success();
}

LogicalResult AssertOp::verify() {
  if (!getReported().empty() &&
      (getReported().size() != 2 || getKind() != FaultKind::Bounds))
    return emitOpError("may report only the index and length of 'bounds'");
  return success();
}

LogicalResult AssertOp::canonicalize(AssertOp op, PatternRewriter &rewriter) {
  if (!matchPattern(op.getCondition(), m_One()))
    return failure();
  rewriter.eraseOp(op);
  return success();
}

LogicalResult RawOp::verify() {
  if (getNames().size() != getValues().size())
    return emitOpError("needs one name for each operand");
  return success();
}

LogicalResult ThrowOp::verify() {
  if (!isa<FunctionOpInterface>((*this)->getParentOp()))
    return emitOpError("must end a block of a kernel or function; use "
                       "'jtg.assert' inside structured control flow");
  return success();
}
