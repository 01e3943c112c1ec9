#include "lib/import/program/Synthesis.h"

namespace mlir::jtg::importer {
namespace {

using classfile::Constant;
using classfile::parseSignature;
using classfile::Signature;

struct Box {
  StringRef primitive;
  StringRef type;
};
constexpr Box boxes[] = {
    {"Z", "Ljava/lang/Boolean;"},   {"B", "Ljava/lang/Byte;"},
    {"C", "Ljava/lang/Character;"}, {"S", "Ljava/lang/Short;"},
    {"I", "Ljava/lang/Integer;"},   {"J", "Ljava/lang/Long;"},
    {"F", "Ljava/lang/Float;"},     {"D", "Ljava/lang/Double;"}};

const Box *findBox(StringRef descriptor) {
  for (const Box &box : boxes)
    if (box.primitive == descriptor || box.type == descriptor)
      return &box;
  return nullptr;
}

/// Writes a class, one method after another.
class Assembler {
public:
  Assembler(const Twine &name, StringRef superclass)
      : file(std::make_unique<ClassFile>()) {
    file->name = file->keep(name);
    file->superclass = superclass;
  }

  void startMethod(StringRef name, const Twine &descriptor, unsigned access) {
    Method &method = file->methods.emplace_back();
    declare(method, name, descriptor, access);
    method.signature = *parseSignature(method.descriptor);
    parameters.clear();
    if (!method.is(Method::Static))
      parameters.push_back(Kind::Reference);
    for (StringRef type : method.signature.parameters)
      parameters.push_back(kindOf(type));
    code.push_back({.localCount = localOf(parameters.size())});
  }

  MemberName addField(StringRef descriptor) {
    Field &field = file->fields.emplace_back();
    declare(field, "captured" + Twine(file->fields.size()), descriptor,
            Field::Final);
    return {file->name, field.name, field.descriptor};
  }

  void add(Instruction instruction) {
    code.back().instructions.push_back(std::move(instruction));
  }
  void access(Op op, MemberName member) {
    add(Instruction::access(op, member));
  }
  void call(Op op, StringRef owner, const Twine &name, const Twine &type) {
    access(op, {owner, file->keep(name), file->keep(type)});
  }
  /// The receiver is parameter 0.
  void load(unsigned parameter) {
    add({.op = Op::Load,
         .push = parameters[parameter],
         .index = localOf(parameter)});
  }
  void push(int32_t value) {
    add({.op = Op::Number,
         .push = Kind::Int,
         .number = Number::of<int32_t>(value)});
  }
  void test(Op op, StringRef type) {
    add({.op = op,
         .pops = "A",
         .push = op == Op::CheckCast ? Kind::Reference : Kind::Int,
         .type = type});
  }
  void create(StringRef type) {
    add({.op = Op::New, .push = Kind::Reference, .type = type});
    add({.op = Op::Shuffle, .pops = "a", .order = {0, 0}});
  }
  void leave() {
    Kind kind = kindOf(file->methods.back().signature.result);
    add({.op = Op::Return,
         .pops = kind == Kind::Void ? "" : std::string{char(kind)}});
  }
  /// Returns `result` if `condition` holds of the operands on the stack.
  void leaveIf(Condition condition, StringRef operands, int32_t result) {
    add({.op = Op::If,
         .pops = operands.str(),
         .condition = opposite(condition),
         .targets = {here() + 3}});
    push(result);
    leave();
  }
  unsigned here() const { return code.back().instructions.size(); }

  /// Boxes, unboxes or widens the top of the stack.
  void adapt(StringRef from, StringRef to) {
    Kind source = kindOf(from);
    Kind target = kindOf(to);
    if (source == target || source == Kind::Void || target == Kind::Void)
      return;
    const Box &box = *(findBox(from) ? findBox(from) : findBox(to));
    StringRef owner = classfile::classNameOf(box.type);
    if (target == Kind::Reference) {
      call(Op::InvokeStatic, owner, "valueOf", "(" + from + ")" + box.type);
    } else if (source == Kind::Reference) {
      call(Op::InvokeVirtual, owner,
           classfile::spellType(box.primitive) + "Value", "()" + box.primitive);
      adapt(box.primitive, to);
    } else {
      add({.op = Op::Convert,
           .pops = {char(source)},
           .push = target,
           .type = to});
    }
  }

  /// Gives the method that was started last.
  Found<Method> finish(Program &program,
                       std::vector<StringRef> variableNames = {}) {
    Found<Class> type = program.define(std::move(file), std::move(code),
                                       std::move(variableNames));
    if (!type)
      return type.why();
    return &type->file->methods.back();
  }

  std::unique_ptr<ClassFile> file;

private:
  void declare(classfile::Declaration &member, const Twine &name,
               const Twine &descriptor, unsigned access) {
    member.name = file->keep(name);
    member.descriptor = file->keep(descriptor);
    member.owner = file.get();
    member.access = access;
  }

  unsigned localOf(unsigned parameter) const {
    unsigned local = 0;
    for (Kind kind : ArrayRef(parameters).take_front(parameter))
      local += widthOf(kind);
    return local;
  }

  std::vector<Code> code;
  SmallVector<Kind> parameters;
};

/// The interface's method: it passes the captured values and its own arguments
/// to `handle`. `exact` is its type with the generics filled in.
bool writeLambdaMethod(Assembler &out, StringRef name, StringRef descriptor,
                       ArrayRef<MemberName> captured, const Constant &handle,
                       const Signature &exact) {
  const MemberName &member = handle.member;
  bool creates = handle.index == Constant::NewInvokeSpecial;
  Op op = handle.index == Constant::InvokeStatic ? Op::InvokeStatic
          : creates || handle.index == Constant::InvokeSpecial
              ? Op::InvokeSpecial
              : Op::InvokeVirtual;
  StringRef ownerType = out.file->keep("L" + member.owner + ";");
  Signature callee = *parseSignature(member.descriptor);
  if (creates)
    callee.result = ownerType;
  else if (op != Op::InvokeStatic)
    callee.parameters.insert(callee.parameters.begin(), ownerType);
  Signature erased = *parseSignature(descriptor);
  if (erased.parameters.size() != exact.parameters.size() ||
      captured.size() + exact.parameters.size() != callee.parameters.size())
    return false;

  out.startMethod(name, descriptor, Method::Public);
  if (creates)
    out.create(member.owner);
  for (const MemberName &field : captured) {
    out.load(0);
    out.access(Op::GetField, field);
  }
  for (auto [i, type] : llvm::enumerate(exact.parameters)) {
    out.load(i + 1);
    if (type != erased.parameters[i])
      out.test(Op::CheckCast, classfile::classNameOf(type));
    out.adapt(type, callee.parameters[captured.size() + i]);
  }
  out.access(op, member);
  out.adapt(callee.result, exact.result);
  out.leave();
  return true;
}

/// The arguments are those of `LambdaMetafactory.altMetafactory`.
bool writeLambda(Assembler &out, const MemberName &site,
                 ArrayRef<Constant> arguments) {
  if (arguments.size() < 3 || arguments[1].tag != Constant::MethodHandle ||
      arguments[1].index < Constant::InvokeVirtual ||
      arguments[2].tag != Constant::MethodType)
    return false;
  Signature factory = *parseSignature(site.descriptor);
  out.file->interfaces.push_back(classfile::classNameOf(factory.result));
  auto captured = llvm::map_to_vector(
      factory.parameters, [&](StringRef type) { return out.addField(type); });
  for (auto [position, argument] : llvm::enumerate(arguments)) {
    if (argument.tag == Constant::Class)
      out.file->interfaces.push_back(argument.text);
    if (argument.tag == Constant::MethodType && position != 2 &&
        !writeLambdaMethod(out, site.name, argument.text, captured,
                           arguments[1], *parseSignature(arguments[2].text)))
      return false;
  }

  std::string constructor =
      site.descriptor.drop_back(factory.result.size()).str() + "V";
  out.startMethod(constructorName, constructor, Method::Private);
  for (auto [i, field] : llvm::enumerate(captured)) {
    out.load(0);
    out.load(i + 1);
    out.access(Op::PutField, field);
  }
  out.leave();

  out.startMethod("<create>", site.descriptor, Method::Static);
  out.create(out.file->name);
  for (unsigned i = 0; i < captured.size(); ++i)
    out.load(i);
  out.call(Op::InvokeSpecial, out.file->name, constructorName, constructor);
  out.leave();
  return true;
}

/// The arguments are the record's class, its components' names and a handle
/// for each component.
bool writeRecordEquals(Assembler &out, const MemberName &site,
                       ArrayRef<Constant> arguments) {
  if (arguments.size() < 2 || arguments[0].tag != Constant::Class ||
      parseSignature(site.descriptor)->parameters.size() != 2)
    return false;
  out.startMethod("<equals>", site.descriptor, Method::Static);
  out.load(1);
  out.test(Op::InstanceOf, arguments[0].text);
  out.leaveIf(Condition::Eq, "I", 0);
  for (const Constant &component : arguments.drop_front(2)) {
    if (component.tag != Constant::MethodHandle ||
        component.index != Constant::GetField)
      return false;
    for (unsigned record : {0, 1}) {
      out.load(record);
      out.access(Op::GetField, component.member);
    }
    StringRef type = component.member.descriptor;
    bool isObject = kindOf(type) == Kind::Reference;
    if (isObject)
      out.call(Op::InvokeStatic, "java/util/Objects", "equals",
               "(Ljava/lang/Object;Ljava/lang/Object;)Z");
    else
      out.call(Op::InvokeStatic, classfile::classNameOf(findBox(type)->type),
               "compare", "(" + type + type + ")I");
    out.leaveIf(isObject ? Condition::Eq : Condition::Ne, "I", 0);
  }
  out.push(1);
  out.leave();
  return true;
}

/// Gives the first label, from the second parameter on, that the first
/// parameter is an instance of; -1 for null.
bool writeTypeSwitch(Assembler &out, const MemberName &site,
                     ArrayRef<Constant> labels) {
  if (parseSignature(site.descriptor)->parameters.size() != 2)
    return false;
  out.startMethod("<switch>", site.descriptor, Method::Static);
  out.load(0);
  out.leaveIf(Condition::Eq, "A", -1);
  for (auto [position, label] : llvm::enumerate(labels)) {
    if (label.tag != Constant::Class)
      return false;
    constexpr unsigned toNextLabel = 6;
    out.load(1);
    out.push(position);
    out.add({.op = Op::If,
             .pops = "II",
             .condition = Condition::Gt,
             .targets = {out.here() + toNextLabel}});
    out.load(0);
    out.test(Op::InstanceOf, label.text);
    out.leaveIf(Condition::Ne, "I", position);
  }
  out.push(labels.size());
  out.leave();
  return true;
}

/// The JDK's lambdas are numbered otherwise than those of its model.
StringRef withoutNumber(const MemberName &member) {
  return member.owner.starts_with("java/") && member.name.starts_with("lambda$")
             ? member.name.take_front(member.name.find('$', strlen("lambda$")) +
                                      1)
             : member.name;
}

bool isBoxing(const MemberName &member) {
  return member.owner.starts_with("java/lang/") &&
         (member.name == "valueOf" || member.name.ends_with("Value"));
}

/// How well a call site explains a lambda's class; 0 if it cannot be its own.
unsigned likenessOf(const GraphNode &lambda, const Constant &site,
                    const classfile::Bootstrap &bootstrap) {
  ArrayRef<Constant> arguments = bootstrap.arguments;
  if (bootstrap.method.owner != "java/lang/invoke/LambdaMetafactory" ||
      arguments.size() < 3 || arguments[0].tag != Constant::MethodType ||
      arguments[2].tag != Constant::MethodType)
    return 0;
  Signature factory = *parseSignature(site.member.descriptor);
  const MemberName &callee = arguments[1].member;
  auto mentions = [&](const Twine &text) {
    return llvm::is_contained(lambda.mentioned, text.str());
  };
  if (!llvm::is_contained(lambda.interfaces,
                          classfile::classNameOf(factory.result)) ||
      !llvm::equal(factory.parameters, lambda.captured) ||
      !mentions(callee.owner + "." + withoutNumber(callee) + callee.descriptor))
    return 0;
  // The class also calls the methods that box and unbox, and has casts.
  constexpr unsigned moreThanAllCasts = 256;
  unsigned likeness = isBoxing(callee) ? 1 : moreThanAllCasts;
  Signature erased = *parseSignature(arguments[0].text);
  Signature exact = *parseSignature(arguments[2].text);
  for (auto [declared, type] : llvm::zip(erased.parameters, exact.parameters)) {
    if (type != declared && !mentions(classfile::classNameOf(type)))
      return 0;
    likeness += type != declared;
  }
  return likeness;
}

std::vector<StringRef> namesOfCaptured(Program &program,
                                       const ClassFile &lambda,
                                       const Constant &handle) {
  Found<Method> body = program.findMethod(handle.member);
  bool capturesThis = handle.index != Constant::InvokeStatic;
  std::vector<StringRef> names;
  for (auto [position, field] : llvm::enumerate(lambda.fields)) {
    StringRef name;
    if (capturesThis && position == 0)
      name = "this";
    else if (body)
      name = body->parameterName(position - capturesThis);
    names.push_back(name.empty() ? field.name : name);
  }
  return names;
}

} // namespace

Found<Class> defineLambda(Program &program, const GraphNode &lambda) {
  if (program.isLoaded(lambda.type))
    return program.findClass(lambda.type);
  Found<Class> host =
      program.findClass(StringRef(lambda.type).split(';').first);
  if (!host)
    return host;
  const ClassFile &file = *host->file;
  const Constant *best = nullptr;
  unsigned bestLikeness = 0;
  bool isAmbiguous = false;
  auto calleeOf = [&](const Constant &site) {
    const MemberName &callee = file.bootstraps[site.index].arguments[1].member;
    return std::tie(callee.owner, callee.name, callee.descriptor);
  };
  for (const Constant &site : file.constants) {
    if (site.tag != Constant::InvokeDynamic ||
        site.index >= file.bootstraps.size())
      continue;
    unsigned likeness = likenessOf(lambda, site, file.bootstraps[site.index]);
    if (likeness > bestLikeness)
      std::tie(best, bestLikeness, isAmbiguous) =
          std::tuple(&site, likeness, false);
    else if (likeness != 0 && likeness == bestLikeness)
      isAmbiguous |= calleeOf(site) != calleeOf(*best);
  }
  Assembler out(lambda.type, objectClass);
  if (!best || isAmbiguous ||
      !writeLambda(out, best->member, file.bootstraps[best->index].arguments))
    return Refusal{"dynamic-call",
                   "cannot find the code of a '" +
                       spellClass(lambda.interfaces.front()) + "' that '" +
                       spellClass(file.name) + "' made",
                   "write it as a lambda with a body, or as a class"};
  std::vector<StringRef> names = namesOfCaptured(
      program, *out.file, file.bootstraps[best->index].arguments[1]);
  Found<Method> defined = out.finish(program, std::move(names));
  return defined ? program.findClass(lambda.type) : defined.why();
}

void defineObjectClass(Program &program) {
  Assembler out(objectClass, {});
  out.startMethod(constructorName, "()V", Method::Public);
  out.leave();

  out.startMethod("equals", "(Ljava/lang/Object;)Z", Method::Public);
  out.load(0);
  out.load(1);
  out.leaveIf(Condition::Eq, "AA", 1);
  out.push(0);
  out.leave();
  out.finish(program);
}

Found<Method> linkDynamicCall(Program &program, const Method &caller,
                              const Instruction &call) {
  const auto &[bootstrap, arguments] = caller.owner->bootstraps[call.index];
  const MemberName &site = call.member;
  // No class file can have a name with a semicolon.
  Assembler out(caller.owner->name + ";" +
                    Twine(&caller - caller.owner->methods.data()) + "@" +
                    Twine(call.offset),
                objectClass);
  StringRef factory = bootstrap.owner;
  if ((factory == "java/lang/invoke/LambdaMetafactory" &&
       writeLambda(out, site, arguments)) ||
      (factory == "java/lang/runtime/ObjectMethods" && site.name == "equals" &&
       writeRecordEquals(out, site, arguments)) ||
      (factory == "java/lang/runtime/SwitchBootstraps" &&
       bootstrap.name == "typeSwitch" && writeTypeSwitch(out, site, arguments)))
    return out.finish(program);
  if (factory == "java/lang/invoke/StringConcatFactory")
    return program.findClass(stringClass).why();
  return Refusal{"dynamic-call",
                 "the JVM makes this '" + site.name.str() +
                     "' at run time, which a kernel cannot",
                 "write the method, or the comparisons, by hand"};
}

} // namespace mlir::jtg::importer
