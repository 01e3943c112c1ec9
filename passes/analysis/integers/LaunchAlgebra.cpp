#include "passes/analysis/integers/LaunchAlgebra.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <algorithm>

namespace mlir::jtg {

static constexpr unsigned maxExprSize = 256;
static constexpr unsigned maxProofDepth = 4;
static constexpr int64_t typicalSize = 64;

std::optional<int64_t> LaunchAlgebra::constantOf(ExprAttr expr) {
  if (expr && expr.getKind() == ExprKind::Constant)
    return expr.getFirst();
  return std::nullopt;
}

int64_t LaunchAlgebra::apply(ExprKind kind, int64_t a, int64_t b) {
  auto saturate = [](__int128 wide) {
    return static_cast<int64_t>(
        std::clamp<__int128>(wide, INT64_MIN, INT64_MAX));
  };
  switch (kind) {
  case ExprKind::Add:
    return saturate(static_cast<__int128>(a) + b);
  case ExprKind::Sub:
    return saturate(static_cast<__int128>(a) - b);
  case ExprKind::Mul:
    return saturate(static_cast<__int128>(a) * b);
  case ExprKind::FloorDiv:
    return llvm::divideFloorSigned(a, std::max<int64_t>(b, 1));
  case ExprKind::FloorMod:
    return llvm::mod(a, std::max<int64_t>(b, 1));
  case ExprKind::Min:
    return std::min(a, b);
  case ExprKind::Max:
    return std::max(a, b);
  case ExprKind::Equal:
    return a == b;
  default:
    return a <= b;
  }
}

LaunchAlgebra::Summary LaunchAlgebra::summarize(ExprAttr expr) {
  switch (expr.getKind()) {
  case ExprKind::Constant:
    return {expr.getFirst(), expr.getFirst(), 1};
  case ExprKind::Scalar:
    return {INT32_MIN, INT32_MAX, 1};
  case ExprKind::Length:
    return {0, INT32_MAX, 1};
  case ExprKind::GlobalSize:
  case ExprKind::LocalSize:
    return {1, INT32_MAX, 1};
  case ExprKind::Device:
    return {0, 1 << 16, 1};
  case ExprKind::Aligned:
  case ExprKind::Disjoint:
    return {0, 1, 1};
  default:
    if (auto known = summaries.find(expr); known != summaries.end())
      return known->second;
    Summary summary = summarizeOperation(expr);
    return summaries[expr] = summary;
  }
}

LaunchAlgebra::Summary LaunchAlgebra::summarizeOperation(ExprAttr expr) {
  ExprKind kind = expr.getKind();
  Summary a = summarize(expr.getLhs());
  Summary b = summarize(expr.getRhs());
  Summary result{0, 1, a.size + b.size + 1};
  if (kind == ExprKind::FloorMod) {
    result.highest = std::max<int64_t>(b.highest, 1) - 1;
  } else if (kind != ExprKind::Equal && kind != ExprKind::LessEqual) {
    // The rest are monotonic in each operand, so the extremes are at corners.
    std::tie(result.lowest, result.highest) = std::minmax(
        {apply(kind, a.lowest, b.lowest), apply(kind, a.lowest, b.highest),
         apply(kind, a.highest, b.lowest), apply(kind, a.highest, b.highest)});
  }
  return result;
}

ExprAttr LaunchAlgebra::combine(ExprKind kind, ExprAttr a, ExprAttr b) {
  if (!a || !b)
    return {};
  std::optional<int64_t> x = constantOf(a);
  std::optional<int64_t> y = constantOf(b);
  if (x && y) {
    int64_t value = apply(kind, *x, *y);
    return llvm::isInt<62>(value) ? constant(value) : ExprAttr();
  }
  ExprAttr expr = ExprAttr::get(kind, a, b);
  return summarize(expr).size <= maxExprSize ? expr : ExprAttr();
}

namespace {
/// An expression as `base + offset`. Constants are kept outermost, where they
/// can cancel.
struct Shifted {
  ExprAttr base;
  int64_t offset = 0;

  explicit Shifted(ExprAttr expr) : base(expr) {
    if (std::optional<int64_t> value = LaunchAlgebra::constantOf(expr)) {
      base = ExprAttr::get(expr.getContext(), ExprKind::Constant, 0);
      offset = *value;
    } else if (expr && expr.getKind() == ExprKind::Add &&
               LaunchAlgebra::constantOf(expr.getRhs())) {
      base = expr.getLhs();
      offset = expr.getRhs().getFirst();
    }
  }
  bool isConstant() const { return LaunchAlgebra::constantOf(base) == 0; }
};
} // namespace

ExprAttr LaunchAlgebra::add(ExprAttr a, int64_t offset) {
  Shifted x(a);
  offset += x.offset;
  if (!llvm::isInt<62>(offset))
    return {};
  return offset == 0 ? x.base
                     : combine(ExprKind::Add, x.base, constant(offset));
}

ExprAttr LaunchAlgebra::add(ExprAttr a, ExprAttr b) {
  Shifted x(a);
  Shifted y(b);
  if (x.isConstant())
    return add(b, x.offset);
  if (y.isConstant())
    return add(a, y.offset);
  return add(combine(ExprKind::Add, x.base, y.base), x.offset + y.offset);
}

ExprAttr LaunchAlgebra::sub(ExprAttr a, ExprAttr b) {
  Shifted x(a);
  Shifted y(b);
  if (y.isConstant())
    return add(a, -y.offset);
  ExprAttr difference = a && x.base == y.base
                            ? constant(0)
                            : combine(ExprKind::Sub, x.base, y.base);
  return add(difference, x.offset - y.offset);
}

ExprAttr LaunchAlgebra::mul(ExprAttr a, ExprAttr b) {
  if (!a || !b)
    return {};
  if (constantOf(a))
    std::swap(a, b);
  std::optional<int64_t> factor = constantOf(b);
  if (factor == 0)
    return b;
  if (factor == 1)
    return a;
  if (!factor)
    return combine(ExprKind::Mul, a, b);
  Shifted x(a);
  return add(combine(ExprKind::Mul, x.base, b),
             combine(ExprKind::Mul, constant(x.offset), b));
}

ExprAttr LaunchAlgebra::floorDiv(ExprAttr a, ExprAttr b) {
  return constantOf(b) == 1 ? a : combine(ExprKind::FloorDiv, a, b);
}

ExprAttr LaunchAlgebra::floorMod(ExprAttr a, ExprAttr b) {
  return combine(ExprKind::FloorMod, a, b);
}

ExprAttr LaunchAlgebra::min(ExprAttr a, ExprAttr b) {
  if (alwaysLessEqual(a, b))
    return a;
  if (alwaysLessEqual(b, a))
    return b;
  int64_t offset = Shifted(a).offset;
  return add(combine(ExprKind::Min, add(a, -offset), add(b, -offset)), offset);
}

ExprAttr LaunchAlgebra::max(ExprAttr a, ExprAttr b) {
  if (alwaysLessEqual(a, b))
    return b;
  return alwaysLessEqual(b, a) ? a : combine(ExprKind::Max, a, b);
}

ExprAttr LaunchAlgebra::equal(ExprAttr a, ExprAttr b) {
  if (a && a == b)
    return constant(1);
  if (alwaysLessEqual(add(a, 1), b) || alwaysLessEqual(add(b, 1), a))
    return constant(0);
  int64_t offset = Shifted(a).offset;
  return combine(ExprKind::Equal, add(a, -offset), add(b, -offset));
}

ExprAttr LaunchAlgebra::lessEqual(ExprAttr a, ExprAttr b) {
  if (alwaysLessEqual(a, b))
    return constant(1);
  if (alwaysLessEqual(add(b, 1), a))
    return constant(0);
  int64_t offset = constantOf(b) ? Shifted(a).offset : Shifted(b).offset;
  return combine(ExprKind::LessEqual, add(a, -offset), add(b, -offset));
}

bool LaunchAlgebra::alwaysLessEqual(ExprAttr a, ExprAttr b) {
  return provesLessEqual(a, b, maxProofDepth);
}

bool LaunchAlgebra::provesLessEqual(ExprAttr a, ExprAttr b, unsigned depth) {
  if (!a || !b)
    return false;
  Shifted x(a);
  Shifted y(b);
  if (x.base == y.base)
    return x.offset <= y.offset;
  // A saturated bound is no bound.
  int64_t highest = summarize(a).highest;
  if (llvm::isInt<62>(highest) && highest <= summarize(b).lowest)
    return true;
  if (depth == 0)
    return false;

  auto left = [&](ExprAttr part) {
    return provesLessEqual(add(part, x.offset), b, depth - 1);
  };
  auto right = [&](ExprAttr part) {
    return provesLessEqual(a, add(part, y.offset), depth - 1);
  };
  if (x.base.getKind() == ExprKind::Max)
    return left(x.base.getLhs()) && left(x.base.getRhs());
  if (y.base.getKind() == ExprKind::Min)
    return right(y.base.getLhs()) && right(y.base.getRhs());
  return (x.base.getKind() == ExprKind::Min &&
          (left(x.base.getLhs()) || left(x.base.getRhs()))) ||
         (y.base.getKind() == ExprKind::Max &&
          (right(y.base.getLhs()) || right(y.base.getRhs())));
}

bool LaunchAlgebra::implies(ExprAttr premise, ExprAttr conclusion) {
  if (premise.getKind() != ExprKind::LessEqual ||
      conclusion.getKind() != ExprKind::LessEqual)
    return premise == conclusion;
  // Line the left sides up, since each condition has moved its constants.
  int64_t shift =
      Shifted(conclusion.getLhs()).offset - Shifted(premise.getLhs()).offset;
  return llvm::any_of(std::array<int64_t, 2>{0, shift}, [&](int64_t by) {
    return alwaysLessEqual(conclusion.getLhs(), add(premise.getLhs(), by)) &&
           alwaysLessEqual(add(premise.getRhs(), by), conclusion.getRhs());
  });
}

/// In a launch with ample arrays and a round grid.
static int64_t imagine(ExprAttr expr, function_ref<int64_t(int64_t)> scalarAt) {
  switch (expr.getKind()) {
  case ExprKind::Constant:
    return expr.getFirst();
  case ExprKind::Scalar:
    return scalarAt(expr.getFirst());
  case ExprKind::Length:
    return 1 << 26;
  case ExprKind::GlobalSize:
    return typicalSize;
  case ExprKind::LocalSize:
    return 16;
  case ExprKind::FloorDiv:
    // A grid that is cut into rows has more than one.
    if (!LaunchAlgebra::constantOf(expr.getRhs()))
      return std::max(typicalSize - 1,
                      LaunchAlgebra::apply(ExprKind::FloorDiv,
                                           imagine(expr.getLhs(), scalarAt),
                                           imagine(expr.getRhs(), scalarAt)));
    [[fallthrough]];
  default:
    return expr.isLeaf()
               ? 1
               : LaunchAlgebra::apply(expr.getKind(),
                                      imagine(expr.getLhs(), scalarAt),
                                      imagine(expr.getRhs(), scalarAt));
  }
}

bool LaunchAlgebra::isPlausible(ExprAttr condition) {
  if (!condition)
    return false;
  SetVector<int64_t> scalars;
  auto alike = [&](int64_t position) {
    scalars.insert(position);
    return typicalSize;
  };
  if (imagine(condition, alike) == 1)
    return true;
  // A product of many sizes has small factors.
  if (condition.getKind() == ExprKind::LessEqual &&
      imagine(condition.getLhs(), alike) > 1 << 26)
    return imagine(condition, [](int64_t) { return 8; }) == 1;
  // One may be much larger than the rest, as a width is than a radius.
  return llvm::any_of(scalars, [&](int64_t odd) {
    return imagine(condition, [&](int64_t position) {
             return position == odd ? typicalSize * typicalSize : typicalSize;
           }) == 1;
  });
}

std::string describe(ExprAttr expr, KernelOp kernel) {
  ExprKind kind = expr.getKind();
  if (kind == ExprKind::Constant)
    return std::to_string(expr.getFirst());
  if (kind == ExprKind::Scalar || kind == ExprKind::Length)
    return kernel.getParameterName(expr.getFirst()) +
           (kind == ExprKind::Length ? ".length" : "");
  if (expr.isLeaf())
    return llvm::formatv("{0}({1})", stringifyExprKind(kind), expr.getFirst());

  auto signOf = [](ExprAttr of) -> StringRef {
    static constexpr std::pair<ExprKind, StringLiteral> signs[] = {
        {ExprKind::Add, "+"},    {ExprKind::Sub, "-"},
        {ExprKind::Mul, "*"},    {ExprKind::FloorDiv, "/"},
        {ExprKind::Equal, "=="}, {ExprKind::LessEqual, "<="}};
    for (auto [each, sign] : signs)
      if (each == of.getKind())
        return sign;
    return "";
  };
  bool isInfix = !signOf(expr).empty();
  auto operand = [&](ExprAttr part) {
    bool isBare =
        !isInfix || kind == ExprKind::LessEqual || signOf(part).empty();
    std::string text = describe(part, kernel);
    return isBare ? text : "(" + text + ")";
  };
  return llvm::formatv(isInfix ? "{1} {0} {2}" : "{0}({1}, {2})",
                       isInfix ? signOf(expr) : stringifyExprKind(kind),
                       operand(expr.getLhs()), operand(expr.getRhs()));
}

std::string describe(ArrayRef<ExprAttr> conditions, KernelOp kernel) {
  return llvm::join(
      llvm::map_range(conditions,
                      [&](ExprAttr each) { return describe(each, kernel); }),
      " and ");
}

} // namespace mlir::jtg
