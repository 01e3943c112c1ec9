// Proves that no two work-items touch one element at the same time.
//
// Suppose that two do: their forms are equal, and each has passed its guards.
// If `y * w + x = y' * w + x'`, and `x - x'` lies strictly between `-w` and
// `w`, then `x = x'` and `y = y'`. An equation is split like this at each of
// its strides, until it shows that the two are one work-item, or is impossible.
//
// Where no guard says `x < w`, the launch may: the proof then rests on the
// assumption `global_size(0) <= w`.

#ifndef JTG_PASSES_ANALYSIS_ACCESSES_SHARING_H
#define JTG_PASSES_ANALYSIS_ACCESSES_SHARING_H

#include "passes/analysis/accesses/Element.h"
#include "passes/analysis/accesses/Phases.h"
#include "passes/analysis/integers/RangeAnalysis.h"
#include "passes/analysis/values/Uniformity.h"

namespace mlir::jtg {

/// An access to global or local memory.
struct SharedAccess {
  Operation *op;
  Element element;

  bool writes() const { return !isa<LoadOp>(op); }
  bool isLocal() const;
};

class Sharing {
public:
  explicit Sharing(IndexAnalysis &indices);

  /// In the order of the code.
  ArrayRef<SharedAccess> getAccesses() const { return accesses; }

  /// Gives the conditions under which no work-item touches through `a` what
  /// another touches through `b`, were both of one array; or nothing. The grid
  /// is taken to be 1 long in each dimension that `ignores`.
  std::optional<Assumptions> proveApart(const SharedAccess &a,
                                        const SharedAccess &b);
  /// The same for each write, and every access of an array that it may touch.
  std::optional<Assumptions> proveAllApart();
  /// As `proveApart`, where there must be no conditions.
  bool areAlwaysApart(const SharedAccess &a, const SharedAccess &b);

  /// Whether the kernel seems meant for launches in which `id` is always 0, as
  /// it does not ask for it.
  bool isIdle(SymbolId id) const;
  /// Whether it reads some id, but none of `dimension`.
  bool ignores(unsigned dimension) const;

  size_t countProofs() const { return proofs.size(); }
  Phases &getPhases() { return phases; }

private:
  class Proof;
  std::optional<Assumptions> prove(const SharedAccess &a, const SharedAccess &b,
                                   bool mayAssume);

  IndexAnalysis &indices;
  Phases phases;
  std::optional<Uniformity> uniformity;
  SmallVector<SharedAccess, 0> accesses;
  std::array<bool, 3> readsGroup{};
  std::array<bool, 3> readsLocal{};

  using Site = std::pair<SmallVector<Polynomial, 1>, Block *>;
  std::map<std::tuple<Site, Site, Operation *, bool, bool, bool>,
           std::optional<Assumptions>>
      proofs;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_ACCESSES_SHARING_H
