// The classes that kernels can reach, linked as the JVM would link them. A JDK
// class is its model in the kernel API, or is missing.

#ifndef JTG_LIB_IMPORT_PROGRAM_PROGRAM_H
#define JTG_LIB_IMPORT_PROGRAM_PROGRAM_H

#include "lib/classfile/ClassPath.h"
#include "lib/classfile/Flow.h"
#include "lib/import/program/UsedClass.h"

#include "mlir/IR/Location.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::jtg::importer {

namespace classfile = ::jtg::classfile;
using classfile::ClassFile;
using classfile::Code;
using classfile::Condition;
using classfile::Field;
using classfile::Instruction;
using classfile::Kind;
using classfile::kindOf;
using classfile::MemberName;
using classfile::Method;
using classfile::Number;
using classfile::Op;
using classfile::spellClass;

inline constexpr StringLiteral objectClass = "java/lang/Object";
inline constexpr StringLiteral stringClass = "java/lang/String";
inline constexpr StringLiteral constructorName = "<init>";
/// javac guards each `assert` with this field. In a kernel they are all on.
inline constexpr StringLiteral assertionsDisabled = "$assertionsDisabled";

struct Refusal {
  StringRef rule;
  std::string message;
  std::string remedy;
  /// It would not apply if a running JVM described the objects.
  bool needsJvm = false;

  static Refusal invalid(const Twine &message);
};

/// Something that was looked up, or why it cannot be used.
template <typename T>
class Found {
public:
  Found(const T *value) : value(value) {}
  Found(Refusal refusal) : refusal(std::move(refusal)) {}

  explicit operator bool() const { return value; }
  const T *operator->() const { return value; }
  const T &operator*() const { return *value; }
  const Refusal &why() const { return refusal; }

private:
  const T *value = nullptr;
  Refusal refusal;
};

struct Class {
  std::unique_ptr<ClassFile> file;
  const Class *superclass = nullptr;
  /// Why a superclass is missing, so that there can be no instances.
  std::optional<Refusal> incomplete;
  /// The class itself and all that it extends or implements.
  llvm::SetVector<StringRef> supertypes;
  /// The instance fields, inherited ones first.
  std::vector<const Field *> fields;
  /// Part of jtg.jar or made by the importer; its lines mean nothing to users.
  bool isLibrary = false;
  /// Of a lambda that a JVM made: the variable that each field captures.
  std::vector<StringRef> variableNames;

  bool isEnum() const { return supertypes.contains("java/lang/Enum"); }
  bool isImmutable() const;
  std::optional<unsigned> positionOf(const Field &field) const;
};

struct Body {
  Body(const Method &method, Code decoded)
      : method(method), code(std::move(decoded)), flow(code) {}

  const Method &method;
  Code code;
  classfile::Flow flow;
};

class Program {
public:
  explicit Program(const classfile::ClassPath &classPath);

  Found<Class> findClass(StringRef name);
  bool isLoaded(StringRef name) const { return classes.contains(name); }
  const Class &classOf(const classfile::Declaration &member);
  /// The class of a `new`, if it can have instances.
  Found<Class> instantiate(StringRef name);

  Found<Field> resolveField(const Instruction &access);
  /// The method that a call runs. `receiver` matters only to a virtual call.
  Found<Method> resolveCall(const Method &caller, const Instruction &call,
                            StringRef receiver = {});
  Found<Method> findMethod(const MemberName &member) {
    return findMethod(member.owner, member, nullptr);
  }
  Found<Body> bodyOf(const Method &method);
  /// The same, for a search of a nest for the uses of a private field. The body
  /// does not count as used, so it may change without making a bundle stale:
  /// Java's `Mutators` repeats the search when it loads the bundle.
  Found<Body> scanBodyOf(const Method &method);

  /// Gives nothing where the answer hangs on a class that is missing.
  std::optional<bool> isSubtype(StringRef type, StringRef target);
  bool isThrowable(StringRef name);

  /// Adds a class that the importer made, with the code of each method.
  Found<Class> define(std::unique_ptr<ClassFile> file, std::vector<Code> code,
                      std::vector<StringRef> variableNames = {});

  std::vector<UsedClass> listUsed() const;

private:
  bool isJdk(StringRef name) const;
  Found<Class> load(StringRef name);
  const Class &link(std::unique_ptr<ClassFile> file);
  Found<Method> findMethod(StringRef type, const MemberName &member,
                           const Method *overridden);
  Found<Body> addBody(const Method &method, llvm::Expected<Code> code);

  const classfile::ClassPath &classPath;
  llvm::StringMap<Found<Class>> classes;
  std::map<const ClassFile *, Class> linked;
  std::map<const Method *, Body> bodies;
  DenseSet<const Method *> usedBodies;
  DenseMap<const Instruction *, const Field *> fields;
  DenseMap<std::pair<const Instruction *, StringRef>, const Method *> callees;
  unsigned loadDepth = 0;
};

/// The frame of `instruction`, or else of the method's first line.
Location locationOf(MLIRContext *context, const Method &method,
                    const Instruction *instruction = nullptr,
                    unsigned column = 0);

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_PROGRAM_PROGRAM_H
