// What differs between the languages of the C family.

#ifndef JTG_LIB_EMIT_C_LANGUAGE_H
#define JTG_LIB_EMIT_C_LANGUAGE_H

#include "dialects/jtg/Dialect.h"
#include "lib/emit/c/Expr.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::jtg::c {

/// How one argument of an entry point arrives.
struct Binding {
  /// One or more of the function's parameters.
  std::string parameters;
  /// The statement that makes the argument's variable ready, or "".
  std::string setUp;
};

struct PointerArgument {
  PointerType type;
  bool isConst = false;
  bool isRestrict = false;
  bool aliasesAnyType = false;
  std::string name;
  /// A free name, for the byte offset.
  std::string offset;
};

enum class GridQuery { ThreadId, BlockId, BlockDim };

/// Spells one module, and collects the definitions that its text relies on.
class Language {
public:
  virtual ~Language() = default;

  virtual std::string preamble(bool usesDouble) const = 0;
  /// Everything before a kernel's name.
  virtual std::string kernelPrefix(gpu::GPUFuncOp kernel) const = 0;
  /// What precedes the type of a function, and of one that must stay a call.
  virtual StringRef functionPrefix() const = 0;
  virtual StringRef calledFunctionPrefix() const = 0;
  virtual Binding bind(const PointerArgument &argument) = 0;
  /// A parameter that every kernel has after its own, and its last statement.
  virtual std::optional<Binding> bindLast() { return std::nullopt; }
  virtual std::string kernelEnd() const { return ""; }
  /// The statement that ends a work-item early.
  virtual StringRef kernelExit() const { return "return;"; }
  /// The first lines of a function of the math library.
  virtual std::string shortcutFor(StringRef, ArrayRef<std::string>) const {
    return "";
  }

  virtual std::string imageTypeName(ImageType type) = 0;
  /// Take the image, the coordinates and, to store, the four channels.
  virtual std::string fetchName(ImageType type) = 0;
  virtual std::string storeName(ImageType type) = 0;

  /// A scalar or vector type.
  virtual std::string typeName(Type type) = 0;
  virtual std::string unsignedName(Type type) const = 0;
  /// What precedes the element type of a pointer, and of an array's definition.
  virtual StringRef pointerQualifier(Space space) const = 0;
  virtual StringRef storageQualifier(Space space) const = 0;
  virtual StringRef longSuffix() const = 0;
  /// A NaN and an infinity that may initialise a table.
  virtual StringRef constantNaN() const = 0;
  virtual StringRef constantInfinity() const = 0;

  virtual Expr query(GridQuery query, gpu::Dimension dimension) const = 0;
  virtual Expr barrier() const = 0;
  /// A statement for wherever a driver may start a stretch between barriers,
  /// or "".
  virtual std::string stretchStart() { return ""; }
  virtual Expr fence() = 0;
  virtual std::string atomicName(AtomicKind kind, Type type) = 0;
  /// For `fadd`, or "" if the language leaves that to a pass.
  virtual std::string floatAddName(Type, Space) { return ""; }
  virtual std::string compareExchangeName(Type type) = 0;

  virtual Expr makeVector(VectorType type, ArrayRef<Expr> elements) = 0;
  virtual Expr element(const Expr &vector, VectorType type,
                       unsigned position) = 0;
  /// The low 16 bits of an integer. NVIDIA's assembler (CUDA 13.0) does not
  /// wrap a 16-bit negation or absolute value, so its compilers must not see
  /// one.
  virtual Expr toShort(const Expr &value) = 0;
  virtual Expr bitcast(const Expr &value, Type to) = 0;
  /// For unsigned integers of 32 or 64 bits.
  virtual StringRef leadingZerosName(Type type) const = 0;
  virtual StringRef populationName(Type type) const = 0;

  /// `+`, `-`, `*` or `/`, rounded once.
  virtual Expr exactArithmetic(const Expr &lhs, StringRef symbol,
                               const Expr &rhs, Type type) = 0;
  /// `a * b + c`, fused or not as suits the device.
  virtual Expr multiplyAdd(const Expr &a, const Expr &b,
                           const Expr &c) const = 0;
  /// The function whose `double` form C calls `name`.
  virtual std::string mathName(StringRef name, Type type) = 0;
  /// What to pass that function for `value`.
  virtual Expr mathArgument(StringRef, const Expr &value, Type) {
    return value;
  }

  /// `aliasesAnyType` affects only global memory, as no other can overlap.
  std::string pointerName(Type element, Space space, bool isConst,
                          bool aliasesAnyType);

  /// Defines `$name` from `pattern` unless that is done, and returns its name.
  /// `$T` is `type`, `$U` the unsigned integer of its size, and `$function`
  /// what precedes a device function.
  std::string define(const Twine &name, StringRef pattern, Type type = {});
  /// Defines a function around the user's own text, and returns its name.
  std::string defineRaw(StringRef result, StringRef parameters, StringRef body);
  const std::string &definitions() const { return defined; }

protected:
  /// Defines a function for textures of one rank. In `pattern`, `$N` is the
  /// rank, and what stands between `<<` and `>>` is there only if that is 3.
  std::string defineForTexture(StringRef verb, ImageType image,
                               StringRef pattern);

private:
  llvm::StringSet<> definedNames;
  llvm::StringMap<std::string> rawNames;
  std::string defined;
};

std::unique_ptr<Language> createOpenClC(bool isForMesa);
std::unique_ptr<Language> createCudaC();

/// The Java keyword for a numeric type.
StringRef javaName(Type type);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_LANGUAGE_H
