#include "lib/import/translate/RawCode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::jtg::importer {

/// Builds a `jtg.raw`. That takes only scalars and arrays, so text around the
/// user's code makes vectors of lanes and lanes of vectors.
class RawCode::RawCall {
public:
  RawCall(RawCode &raw, const Method &method)
      : raw(raw), emitter(raw.emitter), method(method) {}

  /// `code` is a function's body, in which the arguments have `argumentNames`.
  void emit(StringRef code, ArrayRef<std::string> argumentNames,
            Operands arguments) {
    SmallVector<StringRef> types(method.signature.parameters);
    if (!method.is(Method::Static))
      types.insert(types.begin(),
                   method.owner->keep("L" + method.owner->name + ";"));
    for (auto [name, type, argument] :
         llvm::zip_equal(argumentNames, types, arguments))
      if (!pass(name, type, argument))
        return;
    StringRef result = method.signature.result;
    if (kindOf(result) == Kind::Reference)
      return emitReturningLanes(code, result);
    Value value = build(
        code, result == "V" ? Type()
                            : storedType(emitter.getContext(), result.front()));
    if (value)
      raw.path.push(Scalar(emitter.widen(value, result.front())));
  }

private:
  void add(const Twine &name, Value value) {
    names.push_back(emitter.getStringAttr(name));
    values.push_back(value);
  }

  Value allocate(char descriptor, size_t length) {
    return AllocOp::create(
        emitter,
        ArrayType::get(storedType(emitter.getContext(), descriptor),
                       Space::Private),
        length);
  }

  Scalar load(Value array, int32_t index, char descriptor) {
    return emitter.widen(
        LoadOp::create(emitter, array, emitter.valueOf(Scalar::of(index))),
        descriptor);
  }

  /// Gives null, after refusing, unless the type is a vector or an alias.
  const Shape *lanesOf(StringRef type) {
    Found<Shape> shape = raw.path.session.shapes.of(type);
    if (shape && (shape->form == Shape::Form::Vector ||
                  shape->form == Shape::Form::Alias))
      return &*shape;
    raw.path.refuse({"raw-code",
                     "OpenCL C in '" + method.spell() +
                         "' cannot take or give a '" +
                         classfile::spellType(type) + "'",
                     "use primitives, their arrays, vectors, aliases and "
                     "private pointers"});
    return nullptr;
  }

  static std::string typeNameOf(const Shape &shape) {
    const Annotations &annotations = shape.instanceOf->file->annotations;
    if (const Annotation *alias =
            findAnnotation(annotations, "GPUScalarAliasType"))
      return (*alias)["backendType"].text.str();
    if (const Annotation *vector = findAnnotation(annotations, "GPUVectorType"))
      return (*vector)["openClType"].text.str();
    StringRef lane = shape.parts.front().descriptor;
    return (lane == "B" ? "char" : classfile::spellType(lane)) +
           std::to_string(shape.primitiveCount());
  }

  bool pass(const std::string &name, StringRef type, Slot &argument) {
    if (type == "C") {
      add("jtg_" + name, emitter.valueOf(argument.scalar));
      prologue += llvm::formatv("ushort {0} = jtg_{0};\n", name);
    } else if (type.size() == 1) {
      add(name, emitter.narrow(argument.scalar, type.front()));
    } else if (type.size() == 2) {
      return passArray(name, type, argument);
    } else {
      Found<Class> known = raw.program.findClass(classfile::classNameOf(type));
      if (known && pointerTypeOf(*known->file, /*isPrivate=*/true) &&
          known->fields.size() == 1 && known->fields[0]->descriptor.size() == 1)
        return passPointer(name, *known, argument);
      return passLanes(name, type, argument);
    }
    return true;
  }

  bool passArray(const std::string &name, StringRef type, Slot &array) {
    if (!raw.arrays.checkArray({.op = Op::ArrayLoad,
                                .type = type == "[Z" ? "B" : type.drop_front()},
                               array))
      return false;
    for (Target target : array.targets)
      if (const Object *object = raw.path.heapObject(target))
        raw.buffers.checkHeld(*object);
    add(name, raw.storage.memoryOf(array));
    return true;
  }

  bool passPointer(const std::string &name, const Class &type, Slot &pointer) {
    auto isExact = [&](Target target) {
      return raw.state.classOf(target) == &type;
    };
    if (!raw.path.requireNonNull(pointer) ||
        !raw.path.require(pointer, isExact, FaultKind::Exception,
                          "java.lang.ClassCastException"))
      return false;
    if (!raw.objects.checkWritable(pointer)) {
      raw.path.pushRefused();
      return false;
    }
    char descriptor = type.fields[0]->descriptor.front();
    auto same = llvm::find_if(pointers, [&](const Pointer &other) {
      return other.reference == pointer;
    });
    if (same == pointers.end()) {
      auto read = [&](Target target) {
        return raw.objects.readCell(target, 0);
      };
      Slot value = emitter.choose(pointer.scalar,
                                  llvm::map_to_vector(pointer.targets, read));
      same =
          pointers.insert(same, {pointer, allocate(descriptor, 1), descriptor});
      Value stored = emitter.narrow(value.scalar, descriptor);
      StoreOp::create(emitter, stored, same->cell,
                      emitter.valueOf(Scalar::of(0)));
    }
    add(name, same->cell);
    return true;
  }

  bool passLanes(const std::string &name, StringRef type, Slot &argument) {
    const Shape *shape = lanesOf(type);
    if (!shape || !raw.path.requireNonNull(argument))
      return false;
    SmallVector<std::string> lanes;
    Scalars leaves = raw.layout.flatten(*shape, argument, Scalar::of(1));
    for (Scalar leaf : ArrayRef(leaves).drop_back()) {
      lanes.push_back(llvm::formatv("jtg_{0}_{1}", name, lanes.size()));
      add(lanes.back(), emitter.narrow(leaf, shape->leaves[0]));
    }
    prologue += llvm::formatv("{0} {1} = ({0})({2});\n", typeNameOf(*shape),
                              name, llvm::join(lanes, ", "));
    return true;
  }

  Value build(const Twine &code, Type result) {
    auto op =
        RawOp::create(emitter, result, emitter.getStringAttr(prologue + code),
                      emitter.getArrayAttr(names), values);
    for (const Pointer &pointer : pointers)
      raw.objects.writeCell(pointer.reference, 0,
                            load(pointer.cell, 0, pointer.descriptor));
    return op.getResult();
  }

  void emitReturningLanes(StringRef code, StringRef type) {
    const Shape *shape = lanesOf(type);
    if (!shape)
      return;
    char descriptor = shape->leaves[0];
    Value lanes = allocate(descriptor, shape->primitiveCount());
    add("jtg_lanes", lanes);
    // C has no nested functions, so `return x;` assigns and then jumps.
    std::string text =
        llvm::formatv("{0} jtg_result;\n"
                      "#define return for (int jtg_set = 0;; jtg_set = 1) if "
                      "(jtg_set) goto jtg_end; else jtg_result =\n"
                      "{{\n{1}\n}\n#undef return\njtg_end:",
                      typeNameOf(*shape), code);
    for (size_t i = 0; i < shape->primitiveCount(); ++i)
      text += llvm::formatv(
          "\njtg_lanes[{0}] = jtg_result{1};", i,
          shape->form == Shape::Form::Vector ? ".s" + llvm::utohexstr(i) : "");
    build(text, nullptr);
    Scalars leaves;
    for (size_t i = 0; i < shape->primitiveCount(); ++i)
      leaves.push_back(load(lanes, i, descriptor));
    raw.path.push(raw.layout.assembleLanes(*shape, leaves));
  }

  struct Pointer {
    Slot reference;
    Value cell;
    char descriptor;
  };

  RawCode &raw;
  Emitter &emitter;
  const Method &method;
  SmallVector<Attribute> names;
  SmallVector<Value> values;
  std::vector<Pointer> pointers;
  std::string prologue;
};

/// The expression that an intrinsic stands for; nothing if its template is bad.
static std::optional<std::string> expand(const Annotation &intrinsic,
                                         const Method &method,
                                         ArrayRef<std::string> operands) {
  StringRef code = intrinsic["code"].text;
  if (StringRef op = intrinsic["operator"].text; code.empty() && !op.empty())
    return operands.size() == 1 ? op.str() + operands[0]
                                : llvm::join(operands, (" " + op + " ").str());
  if (StringRef name = intrinsic["name"].text; code.empty())
    return (name.empty() ? method.name : name).str() + "(" +
           llvm::join(operands, ", ") + ")";
  unsigned receivers = method.is(Method::Static) ? 0 : 1;
  std::string text;
  while (code.contains('{')) {
    auto [before, rest] = code.split('{');
    auto [placeholder, after] = rest.split('}');
    size_t position = 0;
    if (placeholder == "this" ? receivers == 0
                              : placeholder.getAsInteger(10, position) ||
                                    position >= operands.size() - receivers)
      return std::nullopt;
    text += before.str() +
            operands[placeholder == "this" ? 0 : position + receivers];
    code = after;
  }
  return text + code.str();
}

Found<Method> RawCode::supported(const Method &method) {
  const Annotation *helper = findAnnotation(method.annotations, "CCode");
  // The versions' names sort in order.
  if (!helper || (*helper)["support"].text <= "OpenCL_1_2")
    return &method;
  const Method *callback =
      method.owner->findMethod((*helper)["callback"].text, method.descriptor);
  const Annotation *next =
      callback ? findAnnotation(callback->annotations, "CCode") : nullptr;
  if (!callback || callback->is(Method::Static) != method.is(Method::Static) ||
      (next && (*next)["support"].text >= (*helper)["support"].text))
    return Refusal{
        "raw-code",
        "'" + method.spell() + "' needs " + (*helper)["support"].text.str() +
            ", but kernels are OpenCL C 1.2",
        "name a callback of the same class and signature that needs less"};
  return callback;
}

bool RawCode::invokeRaw(const Method &method, Operands arguments) {
  const Annotation *helper = findAnnotation(method.annotations, "CCode");
  const Annotation *intrinsic =
      findAnnotation(method.annotations, "GPUIntrinsic");
  auto fail = [&](const Twine &problem, StringRef remedy) {
    path.refuse({"raw-code", ("'" + method.spell() + "' " + problem).str(),
                 remedy.str()});
    return true;
  };
  if (!intrinsic && (!helper || (*helper)["code"].text.empty()))
    return false;
  if (llvm::any_of(arguments, std::mem_fn(&Slot::isRefused))) {
    path.pushRefused();
    return true;
  }
  ArrayRef<Annotation> backends =
      (*(intrinsic ? intrinsic : helper))["backends"].parts;
  if (!backends.empty() &&
      llvm::none_of(backends, [](const Annotation &backend) {
        return backend.text == "OPENCL";
      }))
    return fail("is not for OpenCL, the only back end that takes raw code",
                "write it in Java");

  SmallVector<std::string> names;
  if (!method.is(Method::Static))
    names.push_back("self");
  for (unsigned i = 0; i < method.signature.parameters.size(); ++i)
    names.push_back(intrinsic ? "operand" + std::to_string(i)
                              : method.parameterName(i).str());
  if (llvm::is_contained(names, ""))
    return fail("has lost the parameters' names that its code uses",
                "compile its class with jtg.jar on javac's processor path, or "
                "with 'javac -parameters'");
  std::string code = helper ? (*helper)["code"].text.str() : "";
  if (intrinsic) {
    std::optional<std::string> expression = expand(*intrinsic, method, names);
    if (!expression)
      return fail("has a placeholder that names no operand",
                  "use {0}, {1}... and {this}");
    code =
        (method.signature.result == "V" ? "" : "return ") + *expression + ";";
  }
  RawCall(*this, method).emit(code, names, arguments);
  return true;
}

} // namespace mlir::jtg::importer
