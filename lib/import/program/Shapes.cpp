#include "lib/import/program/Shapes.h"

#include "dialects/jtg/Dialect.h"
#include "dialects/jtg/Layout.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg::importer {

Type storedType(MLIRContext *context, char descriptor) {
  Builder builder(context);
  switch (descriptor) {
  case 'Z':
    return builder.getI1Type();
  case 'B':
    return builder.getI8Type();
  case 'C':
  case 'S':
    return builder.getI16Type();
  case 'I':
    return builder.getI32Type();
  case 'J':
    return builder.getI64Type();
  case 'F':
    return builder.getF32Type();
  default:
    return builder.getF64Type();
  }
}

static constexpr size_t maxLeaves = 4096;

const Annotation *findAnnotation(const Annotations &annotations,
                                 StringRef name) {
  for (const Annotation &annotation : annotations)
    if (StringRef type = annotation.name;
        type.consume_front("jtg/api/annotations/") && type == name)
      return &annotation;
  return nullptr;
}

const Annotation *pointerTypeOf(const ClassFile &type, bool isPrivate) {
  const Annotation *pointer =
      findAnnotation(type.annotations, "GPUPointerType");
  return pointer && llvm::is_contained({"", "PRIVATE"},
                                       (*pointer)["addressSpace"].text) ==
                        isPrivate
             ? pointer
             : nullptr;
}

std::optional<SmallVector<int32_t>>
RawAttribute::argumentsOf(StringRef name) const {
  auto [head, tail] = text.trim().split('(');
  if (head.trim() != name)
    return std::nullopt;
  SmallVector<int32_t> numbers;
  if (tail.consume_back(")"))
    for (StringRef argument : llvm::split(tail, ','))
      if (argument.trim().getAsInteger(0, numbers.emplace_back()))
        return std::nullopt;
  return numbers;
}

std::vector<RawAttribute> RawAttribute::allIn(const Annotations &annotations) {
  std::vector<RawAttribute> all;
  auto add = [&](const Annotation &attribute) {
    auto isAny = [&](StringRef selector) {
      return llvm::is_contained({"", "ANY"}, attribute[selector].text);
    };
    all.push_back(
        {attribute["value"].text, attribute["backend"].text == "OPENCL" &&
                                      isAny("vendor") && isAny("deviceClass")});
  };
  if (const Annotation *list = findAnnotation(annotations, "OpenCLAttributes"))
    for (const Annotation &attribute : (*list)["value"].parts)
      all.push_back({attribute.text});
  if (const Annotation *one = findAnnotation(annotations, "GPUAttribute"))
    add(*one);
  if (const Annotation *many = findAnnotation(annotations, "GPUAttributes"))
    llvm::for_each((*many)["value"].parts, add);
  return all;
}

const Shape &Shape::partAt(size_t fieldCell) const {
  return *llvm::find_if(
      parts, [&](const Shape &part) { return part.cell == fieldCell; });
}

bool Shape::hasFixedArray() const {
  return form == Form::FixedArray ||
         llvm::any_of(parts, std::mem_fn(&Shape::hasFixedArray));
}

/// Each step gives whether it succeeded, and leaves `refusal` if not.
class Shapes::Builder {
public:
  explicit Builder(Shapes &shapes)
      : program(shapes.program), context(shapes.context) {}

  bool build(Shape &shape, const Field *field) {
    shape.firstLeaf = leafCount + tagCount;
    if (kindOf(shape.descriptor) == Kind::Reference) {
      bool built = shape.descriptor.starts_with("[")
                       ? buildFixedArray(shape, field)
                       : buildClass(shape);
      shape.leaves += Shape::tagLeaf;
      ++tagCount;
      return built;
    }
    shape.type = primitiveType(shape.descriptor.front());
    return addLeaves(shape, shape.descriptor.front(), 1);
  }

  Refusal refusal;

private:
  struct Packing {
    bool packed = false;
    unsigned alignment = 1;
  };

  bool fail(const Twine &message, const Twine &remedy) {
    refusal = {"parameter-type", message.str(), remedy.str()};
    return false;
  }

  Type primitiveType(char descriptor) {
    return descriptor == 'C'
               ? IntegerType::get(context, 16, IntegerType::Unsigned)
               : storedType(context, descriptor);
  }

  bool addLeaves(Shape &shape, char descriptor, size_t count) {
    leafCount += count;
    if (leafCount > maxLeaves)
      return fail("a struct may hold at most " + Twine(maxLeaves) +
                      " primitives",
                  "pass its large arrays as parameters of their own");
    shape.leaves.assign(count, descriptor);
    return true;
  }

  bool buildFixedArray(Shape &shape, const Field *field) {
    if (!field)
      return fail("a buffer cannot hold arrays",
                  "pass a matrix as one flat array");
    const Annotation *annotation =
        findAnnotation(field->annotations, "GPUArrayLength");
    int32_t length = annotation ? (*annotation)["value"].intOr(0) : 0;
    if (length < 1 || shape.descriptor.size() != 2)
      return fail("'" + field->spell() +
                      "' must be an array of primitives with a fixed length",
                  "give it a positive @GPUArrayLength");
    shape.form = Shape::Form::FixedArray;
    shape.type =
        RankedTensorType::get(length, primitiveType(shape.descriptor[1]));
    shape.parts.push_back({.parent = &shape});
    return addLeaves(shape, shape.descriptor[1], length);
  }

  bool addPart(Shape &shape, const Field &field) {
    Shape &part = shape.parts.emplace_back();
    part.descriptor = field.descriptor;
    part.parent = &shape;
    part.position = shape.parts.size() - 1;
    part.cell = *shape.instanceOf->positionOf(field);
    if (!build(part, &field))
      return false;
    shape.leaves += part.leaves;
    return true;
  }

  bool buildClass(Shape &shape) {
    Found<Class> type =
        program.instantiate(classfile::classNameOf(shape.descriptor));
    if (!type && type.why().rule != "jdk" && type.why().rule != "string") {
      refusal = type.why();
      return false;
    }
    std::string name = "'" + classfile::spellType(shape.descriptor) + "'";
    auto find = [&](StringRef annotation) {
      return type ? findAnnotation(type->file->annotations, annotation)
                  : nullptr;
    };
    auto inherits = [&](StringRef supertype) {
      return type && type->supertypes.contains(supertype);
    };
    shape.instanceOf = type ? &*type : nullptr;
    for (const Shape *outer = shape.parent; outer; outer = outer->parent)
      if (outer->descriptor == shape.descriptor)
        return fail(name + " contains itself",
                    "refer to another element by its index");
    if (find("GPUScalarAliasType"))
      return buildAlias(shape, name);
    if (find("GPUVectorType") || inherits("jtg/api/GpuVector"))
      return buildVector(shape, name, find("GPUVectorType"));
    if (find("GPUStruct") || inherits("java/lang/Record"))
      return buildStruct(shape, name);
    return fail(name + " is not a primitive, a vector, a record or a struct",
                "mark a class of your own @GPUStruct, or pass numbers instead");
  }

  bool buildAlias(Shape &shape, const std::string &name) {
    ArrayRef<const Field *> fields = shape.instanceOf->fields;
    if (fields.size() != 1 || fields[0]->descriptor.size() != 1)
      return fail("the alias " + name + " must have one field, a primitive",
                  "mark it @GPUStruct instead");
    shape.form = Shape::Form::Alias;
    shape.type = primitiveType(fields[0]->descriptor.front());
    return addPart(shape, *fields[0]);
  }

  /// The instruction that gives the result of a method like `return 4;`.
  const Instruction *constantResult(const Class &type, StringRef name,
                                    StringRef descriptor) {
    Found<Method> method =
        program.findMethod({type.file->name, name, descriptor});
    Found<Body> body = method ? program.bodyOf(*method) : method.why();
    return body && body->code.instructions.size() == 2
               ? &body->code.instructions[0]
               : nullptr;
  }

  bool buildVector(Shape &shape, const std::string &name,
                   const Annotation *annotation) {
    const Class &type = *shape.instanceOf;
    std::vector<const Field *> lanes = type.fields;
    StringRef component;
    size_t width = 0;
    if (annotation) {
      component = (*annotation)["componentType"].text;
      for (const Annotation &lane : (*annotation)["fields"].parts) {
        auto found = llvm::find_if(
            llvm::drop_begin(lanes, width),
            [&](const Field *field) { return field->name == lane.text; });
        if (found == lanes.end())
          return fail("the vector " + name + " has no further field '" +
                          lane.text + "'",
                      "list each of its fields once");
        std::swap(lanes[width++], *found);
      }
    } else {
      const Instruction *text =
          constantResult(type, "componentType", "()Ljava/lang/String;");
      const Instruction *count = constantResult(type, "width", "()I");
      if (!text || text->op != Op::Text || !count || count->op != Op::Number)
        return fail("componentType() and width() of " + name +
                        " must return constants",
                    "write them as 'return \"float\";' and 'return 4;'");
      component = text->type;
      width = count->number.bits;
    }
    auto isLane = [&](const Field *field) {
      return StringRef("BSIJFD").contains(field->descriptor.front()) &&
             classfile::spellType(field->descriptor) == component;
    };
    if (lanes.size() != width || !llvm::all_of(lanes, isLane) ||
        !llvm::is_contained({2U, 3U, 4U, 8U, 16U}, width))
      return fail("the fields of the vector " + name + " must be its " +
                      Twine(width) + " lanes of '" + component + "'",
                  "a vector has 2, 3, 4, 8 or 16 fields of one signed or "
                  "floating type");
    size_t storage = width == 3 ? 4 : width;
    if (annotation &&
        !llvm::is_contained({size_t(0), storage},
                            size_t((*annotation)["storageWidth"].intOr(0))))
      return fail("the vector " + name + " takes up " + Twine(storage) +
                      " lanes",
                  "leave out storageWidth");
    shape.form = Shape::Form::Vector;
    shape.type =
        VectorType::get(width, primitiveType(lanes[0]->descriptor.front()));
    return llvm::all_of(
        lanes, [&](const Field *lane) { return addPart(shape, *lane); });
  }

  bool readPacking(const classfile::Declaration &declaration,
                   Packing &packing) {
    const Annotations &annotations = declaration.annotations;
    SmallVector<int32_t> alignments;
    packing.packed = findAnnotation(annotations, "GPUPacked");
    if (const Annotation *aligned = findAnnotation(annotations, "GPUAligned"))
      alignments.push_back((*aligned)["value"].intOr(1));
    for (const RawAttribute &attribute : RawAttribute::allIn(annotations)) {
      auto aligned = attribute.argumentsOf("aligned");
      if (attribute.isGeneral && aligned && aligned->size() == 1)
        alignments.push_back(aligned->front());
      else if (attribute.isGeneral && !declaration.owner &&
               attribute.argumentsOf("packed"))
        packing.packed = true;
      else
        return fail("'" + declaration.spell() +
                        "' cannot have the attribute '" + attribute.text + "'",
                    "a struct has one layout on every device; set it with "
                    "@GPUPacked and "
                    "@GPUAligned");
    }
    for (int32_t alignment : alignments) {
      if (!llvm::isPowerOf2_32(alignment) || alignment < 0 ||
          alignment > maxAlignment)
        return fail("'" + declaration.spell() + "' cannot be aligned to " +
                        Twine(alignment) + " bytes",
                    "use a power of two up to " + Twine(maxAlignment));
      packing.alignment = std::max<unsigned>(packing.alignment, alignment);
    }
    return true;
  }

  bool buildStruct(Shape &shape, const std::string &name) {
    const Class &type = *shape.instanceOf;
    shape.form = Shape::Form::Struct;
    SmallVector<FieldAttr> fields;
    for (const Field *field : type.fields) {
      Packing packing;
      if (!addPart(shape, *field) || !readPacking(*field, packing))
        return false;
      fields.push_back(
          FieldAttr::get(context, StringAttr::get(context, field->name),
                         shape.parts.back().type, packing.alignment));
    }
    Packing packing;
    if (!readPacking(*type.file, packing))
      return false;
    // The dialect has the rules on sizes and names.
    std::string problem;
    ScopedDiagnosticHandler capture(
        context, [&](Diagnostic &diagnostic) { problem = diagnostic.str(); });
    shape.type = StructType::getChecked(
        [&] { return emitError(UnknownLoc::get(context)); }, context,
        StringAttr::get(context, type.file->spell()), packing.packed,
        packing.alignment, ArrayRef(fields));
    return shape.type ||
           fail(name + " cannot be a struct: " + problem, "change its fields");
  }

  static constexpr int32_t maxAlignment = maxElementBytes;

  Program &program;
  MLIRContext *context;
  size_t leafCount = 0;
  size_t tagCount = 0;
};

Found<Shape> Shapes::of(StringRef descriptor, bool isLocal) {
  auto [entry, isNew] = shapes.try_emplace({descriptor, isLocal});
  Shape &shape = entry->second;
  shape.descriptor = descriptor;
  if (Builder builder(*this); isNew && !builder.build(shape, nullptr)) {
    shapes.erase(entry);
    return builder.refusal;
  }
  return &shape;
}

} // namespace mlir::jtg::importer
