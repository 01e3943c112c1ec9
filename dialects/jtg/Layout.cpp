#include "dialects/jtg/Layout.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringSet.h"

#include <numeric>

namespace mlir::jtg {

static Type signless(Type type) {
  return type.isUnsignedInteger(16) ? IntegerType::get(type.getContext(), 16)
                                    : type;
}

bool isElementType(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return isPrimitive(type) || isa<StructType>(type);
  if (!shaped.hasStaticShape() || shaped.getRank() != 1)
    return false;
  Type part = signless(shaped.getElementType());
  int64_t count = shaped.getNumElements();
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && isPrimitive(part) && !part.isInteger(1) &&
           llvm::is_contained({2, 3, 4, 8, 16}, count);
  return isa<RankedTensorType>(type) && isElementType(part) && count > 0 &&
         count <= maxElementBytes / layoutOf(part).size;
}

/// Lays out the fields before `end`, and aligns for the next.
static Layout layOutFields(ArrayRef<FieldAttr> fields, bool packed,
                           size_t end) {
  Layout whole{0, 1};
  for (auto [position, field] : llvm::enumerate(fields.take_front(end + 1))) {
    Layout part = layoutOf(field.getType());
    int64_t alignment =
        std::max<int64_t>(packed ? 1 : part.alignment, field.getAlignment());
    whole.size = static_cast<int64_t>(llvm::alignTo(whole.size, alignment));
    whole.alignment = std::max(whole.alignment, alignment);
    if (position < end)
      whole.size += part.size;
  }
  return whole;
}

static Layout layOutStruct(ArrayRef<FieldAttr> fields, bool packed,
                           unsigned alignment) {
  Layout whole = layOutFields(fields, packed, fields.size());
  whole.alignment = std::max<int64_t>(whole.alignment, alignment);
  whole.size = static_cast<int64_t>(llvm::alignTo(whole.size, whole.alignment));
  return whole;
}

Layout layoutOf(Type element) {
  if (auto record = dyn_cast<StructType>(element))
    return layOutStruct(record.getFields(), record.getPacked(),
                        record.getAlignment());
  if (auto fixed = dyn_cast<RankedTensorType>(element)) {
    Layout part = layoutOf(fixed.getElementType());
    return {part.size * fixed.getNumElements(), part.alignment};
  }
  auto size = static_cast<int64_t>(llvm::PowerOf2Ceil(byteSizeOf(element)));
  return {size, size};
}

int64_t countMembers(Type element) {
  if (auto record = dyn_cast<StructType>(element))
    return std::ssize(record.getFields());
  auto shaped = dyn_cast<ShapedType>(element);
  return shaped ? shaped.getNumElements() : 0;
}

Member memberOf(Type element, int64_t position) {
  if (auto record = dyn_cast<StructType>(element))
    return {
        signless(record.getFields()[position].getType()),
        layOutFields(record.getFields(), record.getPacked(), position).size};
  Type part = cast<ShapedType>(element).getElementType();
  return {signless(part), position * layoutOf(part).size};
}

Type unitOf(Type element) {
  if (isPrimitive(element))
    return element.isInteger(1) ? IntegerType::get(element.getContext(), 8)
                                : element;
  if (isa<ShapedType>(element))
    return unitOf(memberOf(element, 0).type);

  Type shared = unitOf(memberOf(element, 0).type);
  int64_t bytes = layoutOf(element).size;
  for (int64_t position = 0; position < countMembers(element); ++position) {
    Member member = memberOf(element, position);
    Type unit = unitOf(member.type);
    bytes = std::gcd(std::gcd(bytes, member.offset), int64_t{byteSizeOf(unit)});
    shared = unit == shared ? shared : Type();
  }
  return shared && byteSizeOf(shared) == bytes
             ? shared
             : IntegerType::get(element.getContext(), bytes * 8);
}

LogicalResult StructType::verify(function_ref<InFlightDiagnostic()> emitError,
                                 StringAttr name, bool packed,
                                 unsigned alignment,
                                 ArrayRef<FieldAttr> fields) {
  auto isAlignment = [](unsigned bytes) {
    return llvm::isPowerOf2_32(bytes) && bytes <= maxElementBytes;
  };
  if (fields.empty())
    return emitError() << "struct " << name << " has no fields";
  llvm::StringSet<> names;
  for (FieldAttr field : fields) {
    if (!isElementType(signless(field.getType())))
      return emitError() << "field " << field.getName() << " cannot be "
                         << field.getType();
    if (!names.insert(field.getName()).second)
      return emitError() << "struct " << name << " has two fields named "
                         << field.getName();
  }
  if (!isAlignment(alignment) || !llvm::all_of(fields, [&](FieldAttr field) {
        return isAlignment(field.getAlignment());
      }))
    return emitError() << "each alignment in struct " << name
                       << " must be a power of two, at most "
                       << maxElementBytes;
  if (layOutStruct(fields, packed, alignment).size > maxElementBytes)
    return emitError() << "struct " << name << " is larger than "
                       << maxElementBytes << " bytes";
  return success();
}

Type StructType::parse(AsmParser &parser) {
  SMLoc where = parser.getCurrentLocation();
  std::string name;
  if (parser.parseLess() || parser.parseString(&name) || parser.parseComma())
    return {};
  bool packed = succeeded(parser.parseOptionalKeyword("packed"));
  unsigned alignment = 1;
  SmallVector<FieldAttr> fields;
  auto parseField = [&]() -> ParseResult {
    fields.push_back(cast_if_present<FieldAttr>(FieldAttr::parse(parser, {})));
    return success(fields.back() != nullptr);
  };
  if ((packed && parser.parseComma()) ||
      (succeeded(parser.parseOptionalKeyword("align")) &&
       (parser.parseInteger(alignment) || parser.parseComma())) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Braces,
                                     parseField) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<StructType>(where, parser.getContext(),
                                       parser.getBuilder().getStringAttr(name),
                                       packed, alignment, ArrayRef(fields));
}

void StructType::print(AsmPrinter &printer) const {
  printer << '<' << getName() << (getPacked() ? ", packed" : "");
  if (getAlignment() > 1)
    printer << ", align " << getAlignment();
  printer << ", {";
  llvm::interleaveComma(getFields(), printer,
                        [&](FieldAttr field) { field.print(printer); });
  printer << "}>";
}

} // namespace mlir::jtg
