#include "lib/emit/c/Names.h"

#include "dialects/jtg/NativeOps.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"

namespace mlir::jtg::c {
namespace {

/// Keywords, lower-case macros, and what the printer itself refers to. A
/// variable may hide any other function.
constexpr StringLiteral reservedWords =
    "abs alignas alignof and and_eq asm auto barrier bitand bitor blockDim "
    "blockIdx break case catch class clz co_await co_return co_yield compl "
    "complex concept const const_cast constant consteval constexpr constinit "
    "continue decltype default defined delete do dynamic_cast else enum errno "
    "explicit export extern false for friend generic global goto gridDim if "
    "imaginary inline kernel linux local mad math_errhandling max mem_fence "
    "min mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "pipe popcount private protected public read_only read_write register "
    "reinterpret_cast requires restrict return signed sizeof static "
    "static_assert static_cast stderr stdin stdout struct switch template this "
    "threadIdx thread_local throw true try typedef typeid typename typeof "
    "uniform union unix unsigned using vec_step virtual void volatile warpSize "
    "while write_only xor xor_eq";

bool isReserved(StringRef name) {
  static const llvm::StringSet<> words = [] {
    llvm::StringSet<> all;
    all.insert_range(llvm::split(reservedWords, ' '));
    for (const NativeOp &native : allNativeOps()) {
      all.insert(native.name);
      all.insert(std::string(native.name) + "f");
    }
    return all;
  }();
  // Each vendor's headers define their own macros, so whole families are out.
  static const llvm::Regex families(
      "^([A-Z].+|(as_|atom_|atomic|cl_|cles_|cuda|get_|jtg_).*|.*_t|"
      "(bool|u?(char|short|int|long)|half|float|double|quad)[0-9]*)$");
  return words.contains(name) || families.match(name);
}

/// ASCII letters and digits, with single underscores between them.
std::string identifierFrom(StringRef wish) {
  SmallVector<llvm::UTF16> units;
  if (!llvm::convertUTF8ToUTF16String(wish, units))
    units.assign(wish.bytes_begin(), wish.bytes_end());
  std::string name;
  for (llvm::UTF16 unit : units) {
    if (unit > 127)
      name += "u" + llvm::utohexstr(unit, /*LowerCase=*/true, /*Width=*/4);
    else if (llvm::isAlnum(static_cast<char>(unit)))
      name += static_cast<char>(unit);
    else if (!name.empty() && name.back() != '_')
      name += '_';
  }
  if (name.ends_with('_'))
    name.pop_back();
  return !name.empty() && llvm::isDigit(name.front()) ? "v" + name : name;
}

} // namespace

Names::Scope::~Scope() {
  for (const std::string &name : llvm::drop_begin(names.claimed, start))
    names.visible.erase(name);
  names.claimed.resize(start);
  names.nextNumber = std::move(numbers);
}

std::string Names::claim(StringRef wish) {
  std::string name = identifierFrom(wish);
  std::string stem = name.empty() ? "t" : name + "_";
  if (isReserved(name))
    name = stem;
  // `M_PI_2` is a macro too.
  if (name.size() > 1 && llvm::isUpper(name.front()))
    stem += 'v';
  while (name.empty() || !visible.insert(name).second)
    name = stem + std::to_string(++nextNumber[stem]);
  claimed.push_back(name);
  return name;
}

std::string commentText(StringRef text) {
  std::string safe = text.str();
  std::ranges::replace_if(
      safe, [](char c) { return !llvm::isPrint(c) || c == '\\' || c == '?'; },
      '_');
  return safe;
}

} // namespace mlir::jtg::c
