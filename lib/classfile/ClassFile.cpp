#include "lib/classfile/ClassFile.h"

#include "lib/classfile/Cursor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

namespace jtg::classfile {
namespace {

constexpr StringRef magic = "\xCA\xFE\xBA\xBE";
/// A class file's major version is its Java release plus this.
constexpr unsigned versionOffset = 44;
/// A later one is read as far as it holds nothing new.
constexpr unsigned newestJava = 25;
/// The minor version of a class that uses preview features.
constexpr unsigned preview = 0xFFFF;
constexpr unsigned maxAnnotationDepth = 64;

/// Class files spell a character past U+FFFF as two encoded surrogates, and
/// U+0000 in two bytes (JVMS 4.4.7).
std::string decodeText(StringRef text) {
  std::string decoded;
  while (!text.empty()) {
    auto low = [&](size_t i, unsigned mask) { return text[i] & mask; };
    if (text.size() >= 6 && text[0] == '\xED' && low(1, 0xF0) == 0xA0 &&
        text[3] == '\xED' && low(4, 0xF0) == 0xB0) {
      unsigned point = 0x10000 + (low(1, 0xF) << 16 | low(2, 0x3F) << 10 |
                                  low(4, 0xF) << 6 | low(5, 0x3F));
      char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
      char *end = bytes;
      llvm::ConvertCodePointToUTF8(point, end);
      decoded.append(bytes, end);
      text = text.drop_front(6);
    } else if (text.consume_front("\xC0\x80")) {
      decoded += '\0';
    } else {
      decoded += text.front();
      text = text.drop_front();
    }
  }
  return llvm::json::isUTF8(decoded) ? decoded : llvm::json::fixUTF8(decoded);
}

bool holdsAnnotations(StringRef attribute) {
  return attribute == "RuntimeVisibleAnnotations" ||
         attribute == "RuntimeInvisibleAnnotations";
}

class Parser : public Cursor {
public:
  Parser(StringRef bytes, ClassFile &file, StringRef erased)
      : Cursor(bytes, file), file(file), erased(erased) {}

  void readClass() {
    readConstants();
    file.access = u2();
    file.name = constant(u2(), Constant::Class).text;
    file.superclass = optionalText(Constant::Class);
    repeat([&] {
      file.interfaces.push_back(constant(u2(), Constant::Class).text);
    });
    repeat([&] { readField(file.fields.emplace_back()); });
    repeat([&] { readMethod(file.methods.emplace_back()); });
    readAttributes([&](StringRef name) {
      if (name == "SourceFile")
        file.sourceFile = text();
      else if (holdsAnnotations(name))
        readAnnotations(file.annotations);
      else if (name == "BootstrapMethods")
        repeat([&] { readBootstrap(file.bootstraps.emplace_back()); });
      else if (name == "NestHost")
        file.nestHost = constant(u2(), Constant::Class).text;
      else if (name == "NestMembers")
        repeat([&] {
          file.nestMembers.push_back(constant(u2(), Constant::Class).text);
        });
    });
    if (!rest.empty())
      fail("it has bytes after its end");
  }

private:
  StringRef text() { return constant(u2(), Constant::Utf8).text; }

  StringRef optionalText(Constant::Tag tag) {
    unsigned index = u2();
    return index == 0 ? StringRef() : constant(index, tag).text;
  }

  void check(bool valid, StringRef text) {
    if (!valid)
      fail("'" + text + "' is not a valid name or type");
  }

  void readConstants() {
    file.constants.resize(u2());
    std::vector<unsigned> links(file.constants.size());
    for (size_t i = 1; i < file.constants.size() && ok(); ++i) {
      Constant &entry = file.constants[i];
      links[i] = readConstant(entry);
      if (entry.isNumber() && widthOf(entry.number.kind) == 2)
        ++i;
    }
    // An entry refers only to entries whose tags come earlier in this list.
    for (Constant::Tag tag :
         {Constant::Class, Constant::String, Constant::MethodType,
          Constant::NameAndType, Constant::FieldRef, Constant::MethodRef,
          Constant::InterfaceMethodRef, Constant::Dynamic,
          Constant::InvokeDynamic, Constant::MethodHandle})
      for (auto [entry, link] : llvm::zip(file.constants, links))
        if (entry.tag == tag)
          resolve(entry, link);
  }

  /// Gives the entry that this one refers to; `index` holds any other.
  unsigned readConstant(Constant &entry) {
    entry.tag = Constant::Tag(read(1));
    switch (entry.tag) {
    case Constant::Utf8: {
      std::string decoded = decodeText(take(u2()));
      if (!erased.empty())
        decoded = llvm::join(llvm::split(decoded, erased), "");
      entry.text = file.keep(decoded);
      return 0;
    }
    case Constant::Integer:
    case Constant::Float:
    case Constant::Long:
    case Constant::Double: {
      auto kind = Kind("IFJD"[entry.tag - Constant::Integer]);
      entry.number = {kind, read(4 * widthOf(kind))};
      return 0;
    }
    case Constant::Class:
    case Constant::String:
    case Constant::MethodType:
    case Constant::Module:
    case Constant::Package:
      return u2();
    case Constant::FieldRef:
    case Constant::MethodRef:
    case Constant::InterfaceMethodRef:
    case Constant::NameAndType:
    case Constant::Dynamic:
    case Constant::InvokeDynamic:
    case Constant::MethodHandle:
      entry.index = read(entry.tag == Constant::MethodHandle ? 1 : 2);
      return u2();
    default:
      fail("a constant has the unknown tag " + llvm::Twine(+entry.tag));
      return 0;
    }
  }

  void resolve(Constant &entry, unsigned link) {
    switch (entry.tag) {
    case Constant::String:
      entry.text = constant(link, Constant::Utf8).text;
      return;
    case Constant::Class:
      entry.text = constant(link, Constant::Utf8).text;
      return check(isClassName(entry.text) || (entry.text.starts_with("[") &&
                                               isFieldDescriptor(entry.text)),
                   entry.text);
    case Constant::MethodType:
      entry.text = constant(link, Constant::Utf8).text;
      return check(parseSignature(entry.text).has_value(), entry.text);
    case Constant::NameAndType:
      entry.member.name = constant(entry.index, Constant::Utf8).text;
      entry.member.descriptor = constant(link, Constant::Utf8).text;
      return;
    case Constant::MethodHandle:
      entry.member = (entry.index < Constant::InvokeVirtual
                          ? constant(link, Constant::FieldRef)
                          : constant(link, Constant::MethodRef,
                                     Constant::InterfaceMethodRef))
                         .member;
      return;
    default:
      entry.member = constant(link, Constant::NameAndType).member;
      if (entry.tag <= Constant::InterfaceMethodRef)
        entry.member.owner = constant(entry.index, Constant::Class).text;
      StringRef type = entry.member.descriptor;
      check(entry.tag == Constant::FieldRef || entry.tag == Constant::Dynamic
                ? isFieldDescriptor(type)
                : parseSignature(type).has_value(),
            type);
    }
  }

  /// Calls `readOne` with each attribute's name, confined to its bytes.
  void readAttributes(llvm::function_ref<void(StringRef)> readOne) {
    repeat([&] {
      StringRef name = text();
      StringRef content = take(read(4));
      StringRef after = std::exchange(rest, content);
      readOne(name);
      if (ok())
        rest = after;
    });
  }

  void readDeclaration(Declaration &member) {
    member.owner = &file;
    member.access = u2();
    member.name = text();
    member.descriptor = text();
  }

  void readField(Field &field) {
    readDeclaration(field);
    check(isFieldDescriptor(field.descriptor), field.descriptor);
    readAttributes([&](StringRef name) {
      if (holdsAnnotations(name))
        readAnnotations(field.annotations);
      if (name != "ConstantValue")
        return;
      const Constant &value =
          constant(u2(), Constant::Integer, Constant::String);
      field.initialValue = value;
      if (ok() && kindOf(field.descriptor) !=
                      (value.isNumber() ? value.number.kind : Kind::Reference))
        fail("the value of '" + field.name + "' is of the wrong type");
    });
  }

  void readMethod(Method &method) {
    readDeclaration(method);
    std::optional<Signature> signature = parseSignature(method.descriptor);
    check(signature.has_value(), method.descriptor);
    method.signature = signature.value_or(Signature());
    method.parameterAnnotations.resize(method.signature.parameters.size());
    readAttributes([&](StringRef name) {
      if (name == "Code")
        readCode(method);
      else if (name == "MethodParameters")
        readParameterNames(method);
      else if (holdsAnnotations(name))
        readAnnotations(method.annotations);
      else if (name == "RuntimeVisibleParameterAnnotations" ||
               name == "RuntimeInvisibleParameterAnnotations")
        readParameterAnnotations(method);
    });
  }

  void readParameterNames(Method &method) {
    auto readOne = [&] {
      method.parameterNames.push_back(optionalText(Constant::Utf8));
      u2();
    };
    repeat(readOne, 1);
  }

  void readParameterAnnotations(Method &method) {
    size_t count = read(1);
    if (count > method.parameterAnnotations.size())
      return fail("'" + method.name + "' annotates parameters that it lacks");
    for (size_t i = 0; i < count; ++i)
      readAnnotations(method.parameterAnnotations[i]);
  }

  void readCode(Method &method) {
    constexpr size_t maxCodeSize = 65535;
    u2();
    method.localCount = u2();
    method.bytecode = file.keep(take(read(4)));
    if (method.bytecode.size() > maxCodeSize)
      fail("the code of '" + method.name + "' is too long");
    repeat([&] {
      method.handlers.push_back(
          {u2(), u2(), u2(), optionalText(Constant::Class)});
    });
    readAttributes([&](StringRef name) {
      if (name == "LineNumberTable")
        repeat([&] { method.lines.insert({u2(), u2()}); });
      else if (name == "LocalVariableTable")
        repeat([&] { method.variables.push_back(readVariable()); });
    });
  }

  Method::Variable readVariable() {
    unsigned start = u2();
    unsigned end = start + u2();
    StringRef name = text();
    u2();
    return {start, end, u2(), name};
  }

  void readBootstrap(Bootstrap &bootstrap) {
    bootstrap.method = constant(u2(), Constant::MethodHandle).member;
    repeat([&] {
      bootstrap.arguments.push_back(
          constant(u2(), Constant::Integer, Constant::Dynamic));
    });
  }

  void readAnnotations(Annotations &annotations) {
    repeat([&] {
      StringRef type = text();
      check(isFieldDescriptor(type), type);
      if (ok())
        readElements(annotations.emplace_back(Annotation{classNameOf(type)}),
                     0);
    });
  }

  void readElements(Annotation &annotation, unsigned depth) {
    repeat([&] {
      readValue(annotation.parts.emplace_back(Annotation{text()}), depth);
    });
  }

  void readValue(Annotation &value, unsigned depth) {
    if (depth > maxAnnotationDepth)
      fail("its annotations are nested too deeply");
    char tag = read(1);
    if (tag == '@' || tag == 'e')
      u2();
    if (StringRef("ZBCSIJFD").contains(tag))
      value.number = constant(u2(), Constant::Integer, Constant::Double).number;
    else if (tag == '@')
      readElements(value, depth + 1);
    else if (tag == '[')
      repeat([&] { readValue(value.parts.emplace_back(), depth + 1); });
    else
      value.text = text();
  }

  ClassFile &file;
  StringRef erased;
};

/// Its objects have no identity, so `==` compares their fields.
bool isValueClass(const ClassFile &file) {
  constexpr unsigned identity = 0x20;
  return (file.access & (identity | Declaration::Interface)) == 0;
}

template <typename Member>
const Member *find(const std::vector<Member> &members, StringRef name,
                   StringRef descriptor) {
  for (const Member &member : members)
    if (member.name == name && member.descriptor == descriptor)
      return &member;
  return nullptr;
}

} // namespace

llvm::Expected<std::unique_ptr<ClassFile>> ClassFile::parse(StringRef bytes,
                                                            StringRef erased) {
  if (!bytes.consume_front(magic))
    return llvm::createStringError("not a class file");
  auto file = std::make_unique<ClassFile>();
  Parser parser(bytes, *file, erased);
  unsigned minor = parser.u2();
  unsigned major = parser.u2();
  bool isNewer = major > newestJava + versionOffset;
  parser.readClass();
  if (isNewer && minor == preview && isValueClass(*file))
    parser.fail("it is a value class");
  if (!parser.ok() && isNewer)
    return llvm::createStringError(
        "compiled for Java %u, and not understood: %s; compile it with "
        "'--release %u'",
        major - versionOffset, parser.problem.c_str(), newestJava);
  if (!parser.ok())
    return llvm::createStringError("damaged class file: " + parser.problem);
  return file;
}

const Annotation &Annotation::operator[](StringRef element) const {
  static const Annotation none;
  for (const Annotation &part : parts)
    if (part.name == element)
      return part;
  return none;
}

StringRef ClassFile::keep(const llvm::Twine &text) const {
  return llvm::StringSaver(strings).save(text);
}

const Field *ClassFile::findField(StringRef name, StringRef descriptor) const {
  sought.emplace(name, descriptor);
  return find(fields, name, descriptor);
}

const Method *ClassFile::findMethod(StringRef name,
                                    StringRef descriptor) const {
  sought.emplace(name, descriptor);
  return find(methods, name, descriptor);
}

std::string Declaration::spell() const {
  return owner ? spellClass(owner->name) + "." + name.str() : spellClass(name);
}

StringRef Method::variableName(unsigned local, unsigned offset) const {
  for (const Variable &variable : variables)
    if (variable.local == local && variable.start <= offset &&
        offset < variable.end)
      return variable.name;
  return {};
}

StringRef Method::parameterName(unsigned position) const {
  if (position < parameterNames.size() && !parameterNames[position].empty())
    return parameterNames[position];
  unsigned local = is(Static) ? 0 : 1;
  for (StringRef type : ArrayRef(signature.parameters).take_front(position))
    local += widthOf(kindOf(type));
  return variableName(local, 0);
}

} // namespace jtg::classfile
