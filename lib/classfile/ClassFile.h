// A Java class file, parsed (JVMS 4). Bytecode.h decodes the methods' code.

#ifndef JTG_LIB_CLASSFILE_CLASSFILE_H
#define JTG_LIB_CLASSFILE_CLASSFILE_H

#include "lib/classfile/Descriptor.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

#include <map>
#include <memory>
#include <set>
#include <vector>

namespace jtg::classfile {

struct ClassFile;

/// A field or method as code names it.
struct MemberName {
  StringRef owner;
  StringRef name;
  StringRef descriptor;
};

/// An entry of the constant pool, with its references followed.
struct Constant {
  enum Tag : uint8_t {
    Unused = 0,
    Utf8 = 1,
    Integer = 3,
    Float = 4,
    Long = 5,
    Double = 6,
    Class = 7,
    String = 8,
    FieldRef = 9,
    MethodRef = 10,
    InterfaceMethodRef = 11,
    NameAndType = 12,
    MethodHandle = 15,
    MethodType = 16,
    Dynamic = 17,
    InvokeDynamic = 18,
    Module = 19,
    Package = 20,
  };
  enum HandleKind : uint8_t {
    GetField = 1,
    InvokeVirtual = 5,
    InvokeStatic = 6,
    InvokeSpecial = 7,
    NewInvokeSpecial = 8,
    InvokeInterface = 9,
  };

  Tag tag = Unused;
  Number number;
  StringRef text;
  MemberName member;
  /// A handle's kind, or a dynamic entry's place among the bootstraps.
  unsigned index = 0;

  bool isNumber() const { return tag >= Integer && tag <= Double; }
};

struct Bootstrap {
  MemberName method;
  std::vector<Constant> arguments;
};

/// An annotation, or the value of one of its elements.
struct Annotation {
  /// The annotation's class, or the element's name.
  StringRef name;
  std::optional<Number> number;
  /// A string, or an enum constant's name.
  StringRef text;
  /// An annotation's elements, or an array's.
  std::vector<Annotation> parts;

  /// An element that is left at its default is empty.
  const Annotation &operator[](StringRef element) const;
  int32_t intOr(int32_t absent) const {
    return number ? number->as<int32_t>() : absent;
  }
};

using Annotations = std::vector<Annotation>;

struct Declaration {
  StringRef name;
  StringRef descriptor;
  const ClassFile *owner = nullptr;
  unsigned access = 0;
  Annotations annotations;

  enum Access : unsigned {
    Public = 0x1,
    Private = 0x2,
    Protected = 0x4,
    Static = 0x8,
    Final = 0x10,
    Synchronized = 0x20,
    Native = 0x100,
    Interface = 0x200,
    Abstract = 0x400,
    Synthetic = 0x1000,
    Enum = 0x4000,
  };
  bool is(Access flag) const { return access & flag; }

  /// `a.B.name`
  std::string spell() const;
};

struct Field : Declaration {
  std::optional<Constant> initialValue;
};

struct Method : Declaration {
  struct Handler {
    unsigned start, end, target;
    /// Empty for `finally`.
    StringRef caught;
  };
  struct Variable {
    unsigned start, end, local;
    StringRef name;
  };

  Signature signature;
  /// Empty where the method is abstract or native.
  StringRef bytecode;
  unsigned localCount = 0;
  std::vector<Handler> handlers;
  /// The source line that starts at each bytecode offset.
  std::map<unsigned, unsigned> lines;
  std::vector<Variable> variables;
  std::vector<StringRef> parameterNames;
  std::vector<Annotations> parameterAnnotations;

  /// The name of a local variable at a bytecode offset, or "".
  StringRef variableName(unsigned local, unsigned offset) const;
  /// The name of a parameter, or "".
  StringRef parameterName(unsigned position) const;
};

struct ClassFile : Declaration {
  /// Empty only for java.lang.Object.
  StringRef superclass;
  std::vector<StringRef> interfaces;
  StringRef sourceFile;
  /// The classes of a nest may use each other's private members. Its host lists
  /// the others, and each of those names the host.
  StringRef nestHost;
  std::vector<StringRef> nestMembers;
  std::vector<Constant> constants;
  std::vector<Bootstrap> bootstraps;
  std::vector<Field> fields;
  std::vector<Method> methods;
  /// The name and descriptor of every member that was looked for. One that is
  /// absent matters too: a later version of the class may add it.
  mutable std::set<std::pair<std::string, std::string>> sought;

  const Field *findField(StringRef name, StringRef descriptor) const;
  const Method *findMethod(StringRef name, StringRef descriptor) const;

  /// Copies `text` into memory that lives as long as the class.
  StringRef keep(const llvm::Twine &text) const;

  /// Parses `bytes`, deleting `erased` wherever it stands in a name.
  static llvm::Expected<std::unique_ptr<ClassFile>>
  parse(StringRef bytes, StringRef erased = {});

private:
  mutable llvm::BumpPtrAllocator strings;
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_CLASSFILE_H
