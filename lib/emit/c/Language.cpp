#include "lib/emit/c/Language.h"

namespace mlir::jtg::c {

static std::string replaced(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::to_vector(llvm::split(text, from)), to);
}

std::string Language::defineForTexture(StringRef verb, ImageType image,
                                       StringRef pattern) {
  std::string rank = std::to_string(image.getTextureRank());
  std::string text;
  for (StringRef rest = pattern; !rest.empty();) {
    auto [common, tail] = rest.split("<<");
    auto [third, next] = tail.split(">>");
    text += (common + (rank == "3" ? third : "")).str();
    rest = next;
  }
  return define("jtg_" + verb + rank + "d", replaced(text, "$N", rank),
                VectorType::get(4, IntegerType::get(image.getContext(), 32)));
}

std::string Language::pointerName(Type element, Space space, bool isConst,
                                  bool aliasesAnyType) {
  std::string pointee = typeName(element);
  if (aliasesAnyType && space == Space::Global)
    pointee = define("jtg_aliased_" + javaName(element), R"(
// An array of another type may be the same memory.
typedef $T __attribute__((may_alias)) $name;
)",
                     element);
  return pointerQualifier(space).str() + (isConst ? "const " : "") + pointee +
         " *";
}

std::string Language::define(const Twine &name, StringRef pattern, Type type) {
  std::string spelled = name.str();
  if (!definedNames.insert(spelled).second)
    return spelled;
  std::string text = replaced(pattern, "$name", spelled);
  text = replaced(text, "$function", functionPrefix());
  if (type)
    text = replaced(text, "$T", typeName(type));
  if (type && type.isIntOrFloat()) {
    Type bits =
        IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
    text = replaced(text, "$U", unsignedName(bits));
  }
  defined += text;
  return spelled;
}

std::string Language::defineRaw(StringRef result, StringRef parameters,
                                StringRef body) {
  std::string rest = llvm::formatv(
      "({0}) {{\n{1}\n}\n", parameters.empty() ? "void" : parameters, body);
  auto [entry, isNew] = rawNames.try_emplace(
      result.str() + rest, "jtg_raw_" + std::to_string(rawNames.size() + 1));
  if (isNew)
    defined += llvm::formatv("\n{0} {1} {2}{3}", functionPrefix(), result,
                             entry->second, rest);
  return entry->second;
}

StringRef javaName(Type type) {
  if (type.isFloat())
    return type.isF32() ? "float" : "double";
  constexpr std::array names{"byte", "short", "int", "long"};
  return names[llvm::Log2_32(byteSizeOf(type))];
}

} // namespace mlir::jtg::c
