#include "lib/classfile/Descriptor.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace jtg::classfile {

Kind kindOf(StringRef descriptor) {
  char first = descriptor.front();
  if (first == 'L' || first == '[')
    return Kind::Reference;
  return StringRef("ZBCS").contains(first) ? Kind::Int : Kind(first);
}

bool isClassName(StringRef name) {
  return llvm::none_of(llvm::split(name, '/'), [](StringRef part) {
    return part.empty() || part.find_first_of(".;[") != StringRef::npos;
  });
}

/// Takes one field descriptor off the front of `text`, or gives "".
static StringRef takeType(StringRef &text) {
  constexpr size_t maxDimensions = 255;
  size_t last = text.find_first_not_of('[');
  if (last > maxDimensions)
    return {};
  if (text[last] == 'L') {
    size_t end = text.find(';', last);
    if (end == StringRef::npos || !isClassName(text.slice(last + 1, end)))
      return {};
    last = end;
  } else if (!StringRef("ZBCSIJFD").contains(text[last])) {
    return {};
  }
  StringRef type = text.take_front(last + 1);
  text = text.drop_front(last + 1);
  return type;
}

bool isFieldDescriptor(StringRef descriptor) {
  return !takeType(descriptor).empty() && descriptor.empty();
}

std::optional<Signature> parseSignature(StringRef descriptor) {
  if (!descriptor.consume_front("("))
    return std::nullopt;
  Signature signature;
  while (!descriptor.consume_front(")"))
    if (signature.parameters.emplace_back(takeType(descriptor)).empty())
      return std::nullopt;
  if (descriptor != "V" && !isFieldDescriptor(descriptor))
    return std::nullopt;
  signature.result = descriptor;
  return signature;
}

StringRef classNameOf(StringRef descriptor) {
  return descriptor.starts_with("L") ? descriptor.drop_front().drop_back()
                                     : descriptor;
}

std::string spellClass(StringRef name) {
  if (name.starts_with("["))
    return spellType(name);
  return llvm::join(llvm::split(name, '/'), ".");
}

std::string spellType(StringRef descriptor) {
  if (descriptor.consume_front("["))
    return spellType(descriptor) + "[]";
  if (descriptor.starts_with("L"))
    return spellClass(classNameOf(descriptor));
  return llvm::StringSwitch<const char *>(descriptor)
      .Case("Z", "boolean")
      .Case("B", "byte")
      .Case("C", "char")
      .Case("S", "short")
      .Case("I", "int")
      .Case("J", "long")
      .Case("F", "float")
      .Case("D", "double")
      .Default("void");
}

std::string spellParameters(StringRef descriptor) {
  auto types =
      llvm::map_to_vector(parseSignature(descriptor)->parameters, spellType);
  return "(" + llvm::join(types, ",") + ")";
}

} // namespace jtg::classfile
