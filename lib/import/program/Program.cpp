#include "lib/import/program/Program.h"

#include "dialects/jtg/Source.h"
#include "lib/import/program/Remedies.h"
#include "lib/import/program/Synthesis.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::jtg::importer {

static constexpr StringLiteral modelPrefix = "jtg/model/";
/// javac's processor makes a kernel ask this class whether to launch itself.
static constexpr StringLiteral launchClass = "jtg/internal/KernelCall";
static constexpr unsigned maxInheritanceDepth = 256;

static Refusal unavailable(StringRef owner, const std::string &what) {
  if (owner.starts_with("java/lang/String"))
    return {"string", "a kernel cannot work with strings",
            remedyForJdk("java.lang.String")};
  return {"jdk", "'" + what + "' is not available in a kernel",
          remedyForJdk(what)};
}

/// For a class that the kernel API lacks.
static bool isHostApi(StringRef name) {
  return name.starts_with("jtg/api/") || name.starts_with("jtg/runtime/") ||
         name.starts_with("jtg/internal/");
}

static Refusal missingMember(const MemberName &member, const Refusal *cause) {
  std::string what = spellClass(member.owner) + "." + member.name.str();
  if (member.name == constructorName)
    what = "new " + spellClass(member.owner);
  if (member.descriptor.starts_with("("))
    what += classfile::spellParameters(member.descriptor);
  if (cause && cause->rule != "jdk")
    return *cause;
  if (cause || member.owner.starts_with("java/"))
    return unavailable(member.owner, what);
  return {"missing-member", "cannot find '" + what + "'",
          "a member that the JDK supplies is not available in a kernel; if it "
          "is your own, recompile the classes together"};
}

static StringRef packageOf(const Method &method) {
  StringRef name = method.owner->name;
  return name.take_front(name.rfind('/') + 1);
}

static bool overrides(const Method &method, const Method &other) {
  return !method.is(Method::Private) && !method.is(Method::Static) &&
         (other.is(Method::Public) || other.is(Method::Protected) ||
          packageOf(method) == packageOf(other));
}

Refusal Refusal::invalid(const Twine &message) {
  return {"invalid-class", message.str(), "compile the class again with javac"};
}

bool Class::isImmutable() const {
  return llvm::all_of(
      fields, [](const Field *field) { return field->is(Field::Final); });
}

std::optional<unsigned> Class::positionOf(const Field &field) const {
  auto found = llvm::find(fields, &field);
  if (found == fields.end())
    return std::nullopt;
  return found - fields.begin();
}

Program::Program(const classfile::ClassPath &classPath) : classPath(classPath) {
  defineObjectClass(*this);
}

/// Libraries use the JDK's other prefixes too, as in `javax.vecmath`.
bool Program::isJdk(StringRef name) const {
  return name.starts_with("java/") ||
         ((name.starts_with("javax/") || name.starts_with("jdk/") ||
           name.starts_with("sun/")) &&
          !classPath.contains(name));
}

Found<Class> Program::findClass(StringRef name) {
  if (auto found = classes.find(name); found != classes.end())
    return found->second;
  // A class that inherits from itself meets this entry.
  Refusal cycle =
      Refusal::invalid("'" + spellClass(name) + "' has no end of superclasses");
  llvm::SaveAndRestore depth(loadDepth, loadDepth + 1);
  if (loadDepth > maxInheritanceDepth)
    return cycle;
  classes.try_emplace(name, cycle);
  return classes.insert_or_assign(name, load(name)).first->second;
}

Found<Class> Program::load(StringRef name) {
  auto file = isJdk(name) || name == launchClass
                  ? classPath.load((modelPrefix + name).str(), modelPrefix)
                  : classPath.load(name);
  if (file.errorIsA<classfile::AmbiguousClass>())
    return Refusal{"multi-release", toString(file.takeError()),
                   "unpack the version that you mean into a folder, and name "
                   "that before the jar"};
  if (!file)
    return Refusal::invalid(toString(file.takeError()));
  if (*file && (*file)->name == name)
    return &link(std::move(*file));
  if (isJdk(name))
    return unavailable(name, spellClass(name));
  if (isHostApi(name))
    return Refusal{"host-api",
                   "'" + spellClass(name) + "' is not available in a kernel",
                   "it launches kernels; call it on the host"};
  return Refusal{"missing-class",
                 "cannot find the class '" + spellClass(name) + "'",
                 "add its jar or class folder with --class-path, or as a "
                 "dependency of the kernel's project"};
}

const Class &Program::link(std::unique_ptr<ClassFile> file) {
  Class &type = linked[file.get()];
  StringRef name = file->name;
  type.isLibrary = isJdk(name) || name.starts_with("jtg/api/") ||
                   name.starts_with("jtg/lib/") ||
                   name.starts_with("jtg/internal/device/");
  type.supertypes.insert(name);
  auto inherit = [&](StringRef parentName) {
    Found<Class> parent = findClass(parentName);
    type.supertypes.insert(parentName);
    if (parent)
      type.supertypes.insert_range(parent->supertypes);
    return parent;
  };
  if (!file->superclass.empty()) {
    if (Found<Class> parent = inherit(file->superclass)) {
      type.superclass = &*parent;
      type.incomplete = parent->incomplete;
      type.fields = parent->fields;
    } else {
      type.incomplete = parent.why();
    }
  }
  llvm::for_each(file->interfaces, inherit);
  for (Field &field : file->fields) {
    if (!field.is(Field::Static))
      type.fields.push_back(&field);
    // Scala 2.12 assigns an object to this once, in its constructor.
    else if (field.name == "MODULE$")
      field.access |= Field::Final;
  }
  type.file = std::move(file);
  return type;
}

Found<Class> Program::define(std::unique_ptr<ClassFile> file,
                             std::vector<Code> code,
                             std::vector<StringRef> variableNames) {
  const Class &type = link(std::move(file));
  linked[type.file.get()].isLibrary = true;
  linked[type.file.get()].variableNames = std::move(variableNames);
  for (auto [method, body] : llvm::zip_equal(type.file->methods, code)) {
    if (llvm::Error error = body.verify(method))
      return addBody(method, std::move(error)).why();
    addBody(method, std::move(body));
  }
  return classes.insert_or_assign(type.file->name, &type).first->second;
}

const Class &Program::classOf(const classfile::Declaration &member) {
  return linked.at(member.owner);
}

Found<Class> Program::instantiate(StringRef name) {
  Found<Class> type = findClass(name);
  return type && type->incomplete ? *type->incomplete : type;
}

Found<Field> Program::resolveField(const Instruction &access) {
  if (const Field *known = fields.lookup(&access))
    return known;
  const MemberName &member = access.member;
  Found<Class> owner = findClass(member.owner);
  if (!owner)
    return missingMember(member, &owner.why());
  const Field *field = nullptr;
  for (StringRef name : owner->supertypes)
    if (Found<Class> type = findClass(name); type && !field)
      field = type->file->findField(member.name, member.descriptor);
  bool isStatic = access.op == Op::GetStatic || access.op == Op::PutStatic;
  if (!field || field->is(Field::Static) != isStatic)
    return missingMember(member, nullptr);
  return fields[&access] = field;
}

Found<Method> Program::findMethod(StringRef type, const MemberName &member,
                                  const Method *overridden) {
  Found<Class> start =
      findClass(type.starts_with("[") ? StringRef(objectClass) : type);
  if (!start)
    return missingMember(member, &start.why());
  for (const Class *owner = &*start; owner; owner = owner->superclass) {
    const Method *method =
        owner->file->findMethod(member.name, member.descriptor);
    if (method && (!overridden || overrides(*method, *overridden)))
      return method;
    if (member.name == constructorName)
      return missingMember(member, nullptr);
  }
  if (start->incomplete)
    return missingMember(member, &*start->incomplete);

  // The default method of the most specific interface.
  const Method *best = nullptr;
  for (StringRef name : start->supertypes) {
    Found<Class> owner = findClass(name);
    const Method *method =
        owner ? owner->file->findMethod(member.name, member.descriptor)
              : nullptr;
    if (method && method->is(Method::Public) && !method->is(Method::Static) &&
        (!best || owner->supertypes.contains(best->owner->name) ||
         (best->is(Method::Abstract) &&
          !classOf(*best).supertypes.contains(name))))
      best = method;
  }
  if (!best)
    return missingMember(member, nullptr);
  return best;
}

Found<Method> Program::resolveCall(const Method &caller,
                                   const Instruction &call,
                                   StringRef receiver) {
  if (call.op != Op::InvokeVirtual)
    receiver = {};
  if (const Method *known = callees.lookup({&call, receiver}))
    return known;
  const MemberName &member = call.member;
  Found<Method> method = call.op == Op::InvokeDynamic
                             ? linkDynamicCall(*this, caller, call)
                             : findMethod(member.owner, member, nullptr);
  // The JDK's interfaces are missing, but objects can still implement them.
  if (!receiver.empty() && !(method && method->is(Method::Private)))
    method = findMethod(receiver, member, method ? &*method : nullptr);
  if (!method)
    return method;
  bool isStatic = call.op == Op::InvokeStatic || call.op == Op::InvokeDynamic;
  if (method->is(Method::Static) != isStatic)
    return missingMember(member, nullptr);
  return callees[{&call, receiver}] = &*method;
}

Found<Body> Program::bodyOf(const Method &method) {
  usedBodies.insert(&method);
  return scanBodyOf(method);
}

Found<Body> Program::scanBodyOf(const Method &method) {
  if (auto found = bodies.find(&method); found != bodies.end())
    return &found->second;
  if (method.is(Method::Native) || method.is(Method::Abstract))
    return Refusal{"native-method", "'" + method.spell() + "' has no Java body",
                   "write the method in Java"};
  return addBody(method, Code::decode(method));
}

Found<Body> Program::addBody(const Method &method, llvm::Expected<Code> code) {
  if (!code)
    return Refusal::invalid("cannot read the code of '" + method.spell() +
                            "': " + toString(code.takeError()));
  return &bodies.try_emplace(&method, method, std::move(*code)).first->second;
}

std::vector<UsedClass> Program::listUsed() const {
  std::map<StringRef, const ClassFile *> files;
  for (const auto &[file, type] : linked)
    if (!type.isLibrary)
      files[file->name] = file;
  std::vector<UsedClass> used;
  for (auto [className, file] : files) {
    used.push_back({.name = className.str(),
                    .sought = {file->sought.begin(), file->sought.end()}});
    for (const Method &method : file->methods)
      if (usedBodies.contains(&method))
        used.back().bodies.emplace_back(method.name, method.descriptor);
  }
  return used;
}

std::optional<bool> Program::isSubtype(StringRef type, StringRef target) {
  if (type == target || target == objectClass)
    return true;
  if (target.consume_front("["))
    return type.consume_front("[") && kindOf(type) == Kind::Reference &&
                   kindOf(target) == Kind::Reference
               ? isSubtype(classfile::classNameOf(type),
                           classfile::classNameOf(target))
               : false;
  if (type.starts_with("["))
    return target == "java/lang/Cloneable" || target == "java/io/Serializable";
  if (target == stringClass)
    return false;
  Found<Class> known = findClass(type);
  if (known && known->supertypes.contains(target))
    return true;
  auto couldHideTarget = [&](StringRef name) {
    return !findClass(name) &&
           (!isJdk(name) || (isJdk(target) && !findClass(target)));
  };
  if (known ? llvm::any_of(known->supertypes, couldHideTarget)
            : couldHideTarget(type))
    return std::nullopt;
  return false;
}

bool Program::isThrowable(StringRef name) {
  if (isJdk(name))
    return name.ends_with("Exception") || name.ends_with("Error") ||
           name == "java/lang/Throwable";
  Found<Class> type = findClass(name);
  return type && llvm::any_of(type->supertypes, [&](StringRef supertype) {
           return isJdk(supertype) && isThrowable(supertype);
         });
}

Location locationOf(MLIRContext *context, const Method &method,
                    const Instruction *instruction, unsigned column) {
  unsigned line = instruction            ? instruction->line
                  : method.lines.empty() ? 0
                                         : method.lines.begin()->second;
  std::string name = method.spell();
  std::string file = method.owner->sourceFile.str();
  if (line == 0 || file.empty()) {
    line = 0;
    file = name + ", bytecode offset " +
           std::to_string(instruction ? instruction->offset : 0);
  }
  return frameLocation(context, {file, line, name}, column);
}

} // namespace mlir::jtg::importer
