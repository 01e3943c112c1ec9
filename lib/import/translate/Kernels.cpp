#include "lib/import/translate/Kernels.h"

#include "dialects/jtg/Tests.h"
#include "dialects/jtg/Variant.h"
#include "lib/import/memory/Images.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace mlir::jtg::importer {
namespace {

std::string kernelName(const Method &method) {
  bool overloaded =
      llvm::any_of(method.owner->methods, [&](const Method &other) {
        return &other != &method && other.name == method.name &&
               isKernel(other);
      });
  StringRef owner = method.owner->name;
  if (soleInstanceOf(*method.owner))
    owner.consume_back("$");
  return spellClass(owner) + "." + method.name.str() +
         (overloaded ? classfile::spellParameters(method.descriptor) : "");
}

SmallVector<int32_t> groupShapeOf(const Annotation &size) {
  return {size["x"].intOr(1), size["y"].intOr(1), size["z"].intOr(1)};
}

class Declarer {
public:
  Declarer(Session &session, OpBuilder &builder, const Method &method)
      : session(session), builder(builder), method(method),
        loc(locationOf(builder.getContext(), method)) {}

  KernelOp run() {
    size_t complaints = session.complaints.size();
    if (method.signature.result != "V")
      complain({"kernel-signature",
                "kernel '" + method.name.str() + "' must be 'void'",
                "write results to an array"});
    else if (!method.is(Method::Static) && !session.graph &&
             !soleInstanceOf(*method.owner))
      complain({"kernel-signature",
                "kernel '" + method.name.str() + "' is not static",
                "pass everything as parameters", /*needsJvm=*/true});
    std::vector<NamedAttrList> attributes;
    SmallVector<Type> types;
    for (unsigned position : llvm::seq(method.signature.parameters.size())) {
      if (session.graph && isInGraph(builder.getContext(), method, position))
        continue;
      types.push_back(declareParameter(position, attributes.emplace_back()));
      if (session.graph)
        session.answer.parameters.push_back(
            {.leaves = {{GraphLeaf::Kind::Argument,
                         int32_t(position + !method.is(Method::Static))}}});
    }
    if (session.complaints.size() > complaints)
      return nullptr;

    kernel = KernelOp::create(builder, loc, kernelName(method), types);
    for (auto [position, list] : llvm::enumerate(attributes)) {
      kernel.setArgAttrs(position, list.getAttrs());
      if (auto name = cast_if_present<StringAttr>(list.get(parameter::name)))
        kernel.getArgument(position).setLoc(NameLoc::get(name, loc));
    }
    kernel.setUnchecked(find("GPUUnchecked"));
    kernel.setAssumeUniform(find("GPUAssumeUniform"));
    if (const Annotation *optimize = find("GPUOptimize"))
      steerOptimizer(*optimize);
    if (const Annotation *size = find("GPUWorkGroupSize"))
      requireGroupShape(groupShapeOf(*size));
    if (const Annotation *constraint = find("GPUDeviceConstraint"))
      constrain(*constraint);
    if (const Annotation *member = find("GPUFallbackVariant"))
      joinGroup(*member);
    addTests();
    addOpenClAttributes();
    return kernel;
  }

private:
  const Annotation *find(StringRef name) const {
    return findAnnotation(method.annotations, name);
  }

  void complain(Refusal refusal) {
    session.complaints.push_back({loc, std::move(refusal)});
  }

  void ignore(const Twine &message, StringRef remedy) {
    session.warnings.push_back(
        {loc, {"ignored-attribute", message.str(), remedy.str()}});
  }

  Space spaceOf(const Annotations &annotations, bool isArray,
                const std::string &what) {
    const Annotation *global = findAnnotation(annotations, "GPUGlobal");
    bool constant = findAnnotation(annotations, "GPUConstant");
    bool local = findAnnotation(annotations, "GPULocal");
    if ((global != nullptr) + constant + local > (isArray ? 1 : 0))
      complain(
          {"address-space",
           what + (isArray ? " is in more than one address space"
                           : " has an address space, but is no array"),
           "give each array one of @GPUGlobal, @GPUConstant and @GPULocal"});
    constant |= global && (*global)["constant"].intOr(0);

    if (const Annotation *qualifiers =
            findAnnotation(annotations, "OpenCLQualifiers")) {
      for (const Annotation &qualifier : (*qualifiers)["value"].parts) {
        // A launch finds out for itself whether arrays overlap.
        if (qualifier.text == "const" && !local)
          constant = true;
        else if (qualifier.text != "restrict")
          ignore("'" + qualifier.text + "' has no effect on " + what,
                 "share data between work-items with barriers and atomics");
      }
    }
    for (const RawAttribute &attribute : RawAttribute::allIn(annotations))
      ignore("'" + attribute.text + "' has no effect on " + what,
             "remove the attribute");
    return local ? Space::Local : constant ? Space::Constant : Space::Global;
  }

  /// A class that asks for a layout, and breaks its rules, is a mistake.
  bool isLiveType(StringRef descriptor) {
    StringRef name = classfile::classNameOf(descriptor.ltrim('['));
    Found<Class> type =
        descriptor.ends_with(";") ? session.program.findClass(name) : nullptr;
    if (!type)
      return name != stringClass && type.why().rule != "missing-class";
    return descriptor.starts_with("[") ||
           (!type->supertypes.contains("jtg/api/GpuVector") &&
            llvm::none_of(
                ArrayRef<StringRef>{"GPUStruct", "GPUVectorType",
                                    "GPUScalarAliasType", "GPUPointerType"},
                [&](StringRef layout) {
                  return findAnnotation(type->file->annotations, layout);
                }));
  }

  void noteHalves(unsigned position, StringRef element, const std::string &what,
                  NamedAttrList &attributes) {
    const Annotations &given = method.parameterAnnotations[position];
    bool isIeee = findAnnotation(given, "GPUFloat16");
    bool isBfloat = findAnnotation(given, "GPUBfloat16");
    if (!isIeee && !isBfloat)
      return;
    if (element != "S" || (isIeee && isBfloat))
      complain({"parameter-type", what + " cannot hold those 16-bit floats",
                "put one of @GPUFloat16 and @GPUBfloat16 on a short or a "
                "short[]"});
    attributes.set(
        parameter::half,
        TypeAttr::get(isIeee ? builder.getF16Type() : builder.getBF16Type()));
  }

  Type declareParameter(unsigned position, NamedAttrList &attributes) {
    StringRef type = method.signature.parameters[position];
    StringRef name = method.parameterName(position);
    if (!name.empty())
      attributes.set(parameter::name, builder.getStringAttr(name));
    std::string what = "parameter '" + nameOfParameter(method, position) + "'";
    bool isArray = type.consume_front("[");
    Space space = spaceOf(method.parameterAnnotations[position], isArray, what);
    noteHalves(position, type, what, attributes);
    if (Type image = imageTypeOf(builder.getContext(), type)) {
      if (isArray)
        complain({"parameter-type",
                  what + ": a buffer cannot hold images or samplers",
                  "pass each by itself, or use an Image2DArrayReadOnly"});
      return image;
    }
    Found<Shape> shape = session.shapes.of(type, space == Space::Local);
    if (!shape) {
      Refusal refusal = shape.why();
      refusal.message = what + ": " + refusal.message;
      refusal.needsJvm = space != Space::Local && isLiveType(type);
      complain(std::move(refusal));
      return nullptr;
    }

    if (session.graph && shape->instanceOf)
      complain({"parameter-type",
                what + ": a kernel that takes live objects cannot have a local "
                       "array of objects",
                "use a local array for each field"});
    Type element = shape->type;
    if (element.isUnsignedInteger()) {
      element = builder.getI16Type();
      attributes.set(parameter::isUnsigned, builder.getUnitAttr());
    }
    if (isArray)
      return ArrayType::get(element, space);
    if (isPrimitive(element))
      return element;
    attributes.set(parameter::single, builder.getUnitAttr());
    return ArrayType::get(element, Space::Constant);
  }

  void steerOptimizer(const Annotation &optimize) {
    auto listOf = [&](StringRef element) {
      SmallVector<StringRef> names;
      for (const Annotation &name : optimize[element].parts)
        names.push_back(name.text);
      return names.empty() ? nullptr : builder.getStrArrayAttr(names);
    };
    kernel.setFastMath(optimize["fastMath"].intOr(0));
    kernel.setUnoptimized(!optimize["enabled"].intOr(1));
    kernel.setJournaled(optimize["journal"].intOr(0));
    kernel.setDumped(optimize["dumpArtifacts"].intOr(0));
    kernel.setEnabledFamiliesAttr(listOf("enabledFamilies"));
    kernel.setDisabledFamiliesAttr(listOf("disabledFamilies"));
    if (StringRef wish = optimize["vectorization"].text; !wish.empty())
      kernel.setVectorization(wish);
  }

  void requireGroupShape(ArrayRef<int32_t> shape) {
    if (shape.size() != 3 || *llvm::min_element(shape) < 1)
      return complain({"work-group-size",
                       "a group's shape must be three positive sizes",
                       "use 1 for a dimension that the kernel does not have"});
    if (kernel.getLocalSize() && *kernel.getLocalSize() != shape)
      complain({"work-group-size",
                "the kernel requires two different group shapes",
                "keep only @GPUWorkGroupSize"});
    kernel.setLocalSize(shape);
  }

  void constrain(const Annotation &constraint) {
    SmallVector<Attribute> features;
    auto addChoices = [&](StringRef element, StringRef prefix) {
      ArrayRef<Annotation> choices = constraint[element].parts;
      if (llvm::none_of(choices, [](const Annotation &choice) {
            return choice.text == "ANY";
          }))
        for (const Annotation &choice : choices)
          features.push_back(
              builder.getStringAttr(prefix + choice.text.lower()));
    };
    addChoices("backends", "backend:");
    addChoices("vendors", "vendor:");
    addChoices("deviceClasses", "class:");
    for (const Annotation &feature : constraint["requiredFeatures"].parts)
      features.push_back(builder.getStringAttr(feature.text));
    if (!features.empty())
      kernel.setRequiredFeaturesAttr(builder.getArrayAttr(features));
  }

  void joinGroup(const Annotation &member) {
    if (member["group"].text.trim().empty())
      return complain({"variant-group", "the fallback group has no name",
                       "give the kernels that stand in for each other the same "
                       "'group'"});
    NamedAttrList entries;
    for (auto [key, element] : {std::pair(variant::group, "group"),
                                {variant::id, "id"},
                                {variant::note, "compatibilityNote"}})
      if (StringRef text = member[element].text.trim(); !text.empty())
        entries.set(key, builder.getStringAttr(text));
    entries.set(variant::priority,
                builder.getI32IntegerAttr(member["priority"].intOr(0)));
    kernel->setDiscardableAttr(variant::attribute,
                               entries.getDictionary(builder.getContext()));
  }

  Attribute describeTest(const Annotation &given) {
    NamedAttrList entries;
    for (StringRef key : {test::id, test::tolerance})
      if (!given[key].text.empty())
        entries.set(key, builder.getStringAttr(given[key].text));
    for (StringRef key : {test::inputs, test::expectedOutputs, test::tags})
      if (!given[key].parts.empty())
        entries.set(key, builder.getStrArrayAttr(llvm::map_to_vector(
                             given[key].parts, [](const Annotation &part) {
                               return part.text;
                             })));
    if (!given[test::selectionProbe].intOr(1))
      entries.set(test::selectionProbe, builder.getBoolAttr(false));
    return entries.getDictionary(builder.getContext());
  }

  void addTests() {
    SmallVector<Attribute> tests;
    if (const Annotation *one = find("GPUTest"))
      tests.push_back(describeTest(*one));
    if (const Annotation *several = find("GPUTests"))
      for (const Annotation &one : (*several)["value"].parts)
        tests.push_back(describeTest(one));
    if (!tests.empty())
      kernel->setDiscardableAttr(test::attribute, builder.getArrayAttr(tests));
  }

  void addTypeHint(StringRef type, SmallVectorImpl<Attribute> &texts) {
    static const llvm::Regex typeNames(
        "^(u?(char|short|int|long)|float|double)(2|3|4|8|16)?$");
    if (typeNames.match(type))
      texts.push_back(builder.getStringAttr("vec_type_hint(" + type + ")"));
    else
      ignore("the hint '" + type + "' is left out: it names no type",
             "name a scalar or vector type of OpenCL C, such as float4");
  }

  void addOpenClAttributes() {
    SmallVector<Attribute> texts;
    if (const Annotation *hint = find("GPUWorkGroupSizeHint"))
      texts.push_back(builder.getStringAttr(llvm::formatv(
          "work_group_size_hint({0:$[, ]})",
          llvm::iterator_range(ArrayRef<int32_t>(groupShapeOf(*hint))))));
    if (const Annotation *hint = find("GPUVectorTypeHint"))
      addTypeHint((*hint)["value"].text.trim(), texts);
    for (const RawAttribute &attribute :
         RawAttribute::allIn(method.annotations)) {
      if (!attribute.isGeneral)
        ignore("'" + attribute.text +
                   "' is left out: attributes reach only OpenCL C, and all its "
                   "devices alike",
               "drop the selectors, and limit the devices with "
               "@GPUDeviceConstraint");
      else if (auto shape = attribute.argumentsOf("reqd_work_group_size"))
        requireGroupShape(*shape);
      else
        texts.push_back(builder.getStringAttr(attribute.text));
    }
    if (!texts.empty())
      kernel.setOpenclAttributesAttr(builder.getArrayAttr(texts));
  }

  Session &session;
  OpBuilder &builder;
  const Method &method;
  Location loc;
  KernelOp kernel;
};

} // namespace

bool isKernel(const Method &method) {
  return findAnnotation(method.annotations, "GPU");
}

const Field *soleInstanceOf(const ClassFile &type) {
  for (const Field &field : type.fields)
    if (field.is(Field::Static) && field.is(Field::Final) &&
        classfile::classNameOf(field.descriptor) == type.name &&
        (field.name == "MODULE$" ||
         (field.name == "INSTANCE" &&
          llvm::any_of(type.annotations, [](const Annotation &each) {
            return each.name.contains("kotlin/Metadata");
          }))))
      return &field;
  return nullptr;
}

std::string nameOfParameter(const Method &method, unsigned position) {
  StringRef name = method.parameterName(position);
  return name.empty() ? "arg" + std::to_string(position) : name.str();
}

bool isInGraph(MLIRContext *context, const Method &method, unsigned position) {
  return !imageTypeOf(context, method.signature.parameters[position]) &&
         !findAnnotation(method.parameterAnnotations[position], "GPULocal");
}

KernelOp declareKernel(Session &session, OpBuilder &builder,
                       const Method &method) {
  return Declarer(session, builder, method).run();
}

} // namespace mlir::jtg::importer
