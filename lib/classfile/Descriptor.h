// The JVM's types and numbers, and how class files spell them (JVMS 4.3).

#ifndef JTG_LIB_CLASSFILE_DESCRIPTOR_H
#define JTG_LIB_CLASSFILE_DESCRIPTOR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <bit>
#include <optional>
#include <string>

namespace jtg::classfile {

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

/// What a variable or a stack entry holds. The narrow types are all `Int`.
enum class Kind : char {
  Void = 'V',
  Int = 'I',
  Long = 'J',
  Float = 'F',
  Double = 'D',
  Reference = 'A',
};

Kind kindOf(StringRef descriptor);

/// How many local variables or stack words a value takes.
inline unsigned widthOf(Kind kind) {
  return kind == Kind::Long || kind == Kind::Double ? 2 : 1;
}

inline bool isFloating(Kind kind) {
  return kind == Kind::Float || kind == Kind::Double;
}

/// A primitive value. Equality is of the bits.
struct Number {
  Kind kind = Kind::Int;
  uint64_t bits = 0;

  template <typename T>
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

  template <typename T>
  static Number of(std::type_identity_t<T> value) {
    constexpr bool wide = sizeof(T) == 8;
    Kind kind = std::is_integral_v<T> ? (wide ? Kind::Long : Kind::Int)
                                      : (wide ? Kind::Double : Kind::Float);
    return {kind, std::bit_cast<Bits<T>>(value)};
  }

  template <typename T>
  T as() const {
    return std::bit_cast<T>(static_cast<Bits<T>>(bits));
  }

  bool operator==(const Number &) const = default;
};

struct Signature {
  SmallVector<StringRef> parameters;
  StringRef result;
};

bool isClassName(StringRef name);
bool isFieldDescriptor(StringRef descriptor);
std::optional<Signature> parseSignature(StringRef descriptor);

/// `a/B` for `La/B;`. An array's descriptor is its class name too.
StringRef classNameOf(StringRef descriptor);

/// As Java source spells it: `float[]` for `[F`, `a.B` for `La/B;`.
std::string spellType(StringRef descriptor);
std::string spellClass(StringRef name);
/// `(int,float[])` for `(I[F)V`.
std::string spellParameters(StringRef descriptor);

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_DESCRIPTOR_H
