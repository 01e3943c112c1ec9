#include "runtime/planning/LaunchFacts.h"

#include <algorithm>

namespace jtg::detail {

/// Nothing after an overflow or a division by zero.
using Number = std::optional<std::int64_t>;
using Op = LaunchExpr::Op;

static std::int64_t widen(ScalarType type, std::uint64_t bits) {
  if (type == ScalarType::Boolean || type == ScalarType::Char)
    return static_cast<std::int64_t>(bits);
  std::size_t spare = 64 - 8 * sizeOf(type);
  return static_cast<std::int64_t>(bits << spare) >> spare;
}

bool areDisjoint(const Binding &a, const Binding &b) {
  if (a.bytes == 0 || b.bytes == 0)
    return true;
  if (!a.memory || !b.memory)
    return &a != &b;
  // Two wrappings of another library's memory may overlap.
  if (a.memory != b.memory && a.memory->address == 0)
    return true;
  return a.start() + a.bytes <= b.start() || b.start() + b.bytes <= a.start();
}

static Number apply(Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  switch (op) {
  case Op::Add:
    return __builtin_add_overflow(a, b, &result) ? Number() : result;
  case Op::Sub:
    return __builtin_sub_overflow(a, b, &result) ? Number() : result;
  case Op::Mul:
    return __builtin_mul_overflow(a, b, &result) ? Number() : result;
  case Op::FloorDiv:
  case Op::FloorMod: {
    if (b == 0)
      return {};
    if (b == -1)
      return op == Op::FloorMod ? 0 : apply(Op::Sub, 0, a);
    bool roundedUp = a % b != 0 && (a < 0) != (b < 0);
    return op == Op::FloorDiv ? a / b - roundedUp : a % b + (roundedUp ? b : 0);
  }
  case Op::Min:
    return std::min(a, b);
  case Op::Max:
    return std::max(a, b);
  case Op::Equal:
    return a == b;
  case Op::LessEqual:
    return a <= b;
  default:
    return {};
  }
}

bool GuardEvaluator::evaluate(const Guard &guard, const KernelInfo &kernel,
                              const LaunchFacts &facts,
                              const Extent &localSize) {
  auto compute = [&](const LaunchExpr &step) -> Number {
    auto [op, a, b] = step;
    switch (op) {
    case Op::Constant:
      return a;
    case Op::Scalar:
      return widen(kernel.parameterAt(a).type, facts.bindings[a].bits);
    case Op::Length:
      return facts.bindings[a].length;
    case Op::GlobalSize:
      return facts.global[a];
    case Op::LocalSize:
      return localSize[a];
    case Op::Device:
      return a == 0 ? facts.computeUnits : facts.isGpu;
    case Op::Piece:
      return b == 0 ? facts.piece.first[a] : facts.piece.end[a] - 1;
    case Op::Aligned:
      return backend::memoryAlignment % b == 0 &&
             facts.bindings[a].start() % b == 0;
    case Op::Disjoint:
      return areDisjoint(facts.bindings[a], facts.bindings[b]);
    default:
      return values[a] && values[b] ? apply(op, *values[a], *values[b])
                                    : Number();
    }
  };
  values.clear();
  for (const LaunchExpr &step : guard.steps)
    values.push_back(compute(step));
  return !findFalse(guard.conditions);
}

} // namespace jtg::detail
