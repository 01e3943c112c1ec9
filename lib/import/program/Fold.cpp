#include "lib/import/program/Fold.h"

#include "dialects/jtg/Dialect.h"

#include <cmath>
#include <limits>

namespace mlir::jtg::importer {
namespace {

template <typename T>
auto asUnsigned(T value) {
  return static_cast<std::make_unsigned_t<T>>(value);
}

/// Java's `Math.min`.
template <typename T>
T minimum(T lhs, T rhs) {
  if (std::isnan(lhs) || (lhs == rhs && std::signbit(lhs)))
    return lhs;
  return lhs < rhs ? lhs : rhs;
}

template <typename To, typename From>
To javaCast(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(value))
      return 0;
    if (std::abs(value) >= -static_cast<From>(Limits::min()))
      return value < 0 ? Limits::min() : Limits::max();
  }
  return static_cast<To>(value);
}

template <typename T>
Number convert(T value, char type) {
  switch (type) {
  case 'B':
    return Number::of<int32_t>(llvm::SignExtend32<8>(javaCast<int32_t>(value)));
  case 'C':
    return Number::of<int32_t>(uint16_t(javaCast<int32_t>(value)));
  case 'S':
    return Number::of<int32_t>(int16_t(javaCast<int32_t>(value)));
  case 'I':
    return Number::of<int32_t>(javaCast<int32_t>(value));
  case 'J':
    return Number::of<int64_t>(javaCast<int64_t>(value));
  case 'F':
    return Number::of<float>(javaCast<float>(value));
  default:
    return Number::of<double>(javaCast<double>(value));
  }
}

template <std::integral T>
std::optional<T> compute(Op op, T lhs, T rhs) {
  auto left = asUnsigned(lhs);
  auto right = asUnsigned(rhs);
  unsigned distance = right % (8 * sizeof(T));
  if ((op == Op::Div || op == Op::Rem) && rhs == 0)
    return std::nullopt;
  switch (op) {
  case Op::Add:
    return left + right;
  case Op::Sub:
    return left - right;
  case Op::Mul:
    return left * right;
  case Op::Div:
    return rhs == -1 ? T(-left) : lhs / rhs;
  case Op::Rem:
    return rhs == -1 ? 0 : lhs % rhs;
  case Op::Shl:
    return left << distance;
  case Op::Shr:
    return lhs >> distance;
  case Op::UShr:
    return left >> distance;
  case Op::And:
    return left & right;
  case Op::Or:
    return left | right;
  case Op::Xor:
    return left ^ right;
  default:
    return -left;
  }
}

template <std::floating_point T>
std::optional<T> compute(Op op, T lhs, T rhs) {
  switch (op) {
  case Op::Add:
    return lhs + rhs;
  case Op::Sub:
    return lhs - rhs;
  case Op::Mul:
    return lhs * rhs;
  case Op::Div:
    return lhs / rhs;
  case Op::Rem:
    return std::fmod(lhs, rhs);
  default:
    return -lhs;
  }
}

template <typename T>
std::optional<Number> foldAs(const Instruction &instruction, Number left,
                             Number right) {
  T lhs = left.as<T>();
  T rhs = right.as<T>();
  if (instruction.op == Op::Convert)
    return convert(lhs, instruction.type.front());
  if (instruction.op == Op::Compare)
    return std::isunordered(lhs, rhs)
               ? instruction.number
               : Number::of<int32_t>((lhs > rhs) - (lhs < rhs));
  if (std::optional<T> result = compute(instruction.op, lhs, rhs))
    return Number::of<T>(*result);
  return std::nullopt;
}

const Builtin builtins[] = {
#include "lib/import/Builtins.inc"
};

} // namespace

std::optional<Number> fold(const Instruction &instruction, Number lhs,
                           Number rhs) {
  switch (lhs.kind) {
  case Kind::Long:
    return foldAs<int64_t>(instruction, lhs, rhs);
  case Kind::Float:
    return foldAs<float>(instruction, lhs, rhs);
  case Kind::Double:
    return foldAs<double>(instruction, lhs, rhs);
  default:
    return foldAs<int32_t>(instruction, lhs, rhs);
  }
}

bool holds(Condition condition, int32_t lhs, int32_t rhs) {
  const bool results[] = {lhs == rhs, lhs != rhs,  (lhs < rhs),
                          lhs >= rhs, (lhs > rhs), lhs <= rhs};
  return results[unsigned(condition)];
}

unsigned switchTarget(const Instruction &instruction, int32_t key) {
  const int32_t *found = llvm::lower_bound(instruction.keys, key);
  bool matches = found != instruction.keys.end() && *found == key;
  return instruction
      .targets[matches ? found - instruction.keys.begin() + 1 : 0];
}

bool isMathFunction(const Method &method) {
  return method.owner->name == "jtg/lib/SoftMath" &&
         method.is(Method::Public) && method.is(Method::Static);
}

const Builtin *Builtin::find(const Method &method) {
  static const auto byName = [] {
    llvm::StringMap<const Builtin *> map;
    for (const Builtin &builtin : builtins)
      map[builtin.method] = &builtin;
    return map;
  }();
  if (!method.owner->name.starts_with("jtg/") || !method.is(Method::Static))
    return nullptr;
  llvm::SmallString<64> name = {method.owner->name, ".", method.name,
                                method.descriptor};
  return byName.lookup(name);
}

} // namespace mlir::jtg::importer
