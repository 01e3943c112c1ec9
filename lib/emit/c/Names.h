// Turns the user's names into C identifiers that mean nothing else.

#ifndef JTG_LIB_EMIT_C_NAMES_H
#define JTG_LIB_EMIT_C_NAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringSet.h"

#include <string>
#include <vector>

namespace mlir::jtg::c {

class Names {
public:
  /// Frees the names that were claimed during its life, as a C block does.
  class Scope {
  public:
    explicit Scope(Names &names)
        : names(names), start(names.claimed.size()), numbers(names.nextNumber) {
    }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope();

  private:
    Names &names;
    size_t start;
    llvm::StringMap<unsigned> numbers;
  };

  /// An identifier as near to `wish` as is safe, which hides no other. An empty
  /// wish gives a numbered temporary.
  std::string claim(StringRef wish);

private:
  llvm::StringSet<> visible;
  std::vector<std::string> claimed;
  /// For each stem, the numbers below this one are taken.
  llvm::StringMap<unsigned> nextNumber;
};

/// `text` without whatever could end or extend a `//` comment.
std::string commentText(StringRef text);

} // namespace mlir::jtg::c

#endif // JTG_LIB_EMIT_C_NAMES_H
