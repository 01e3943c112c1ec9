// Which element of which parameter an access touches.

#ifndef JTG_PASSES_ANALYSIS_ACCESSES_ELEMENT_H
#define JTG_PASSES_ANALYSIS_ACCESSES_ELEMENT_H

#include "passes/analysis/integers/IndexAnalysis.h"

namespace mlir::jtg {

/// A step from an array towards a scalar: the sum of some indices and offsets,
/// or the position of a field.
struct Coordinate {
  SmallVector<Value, 2> summands;
  int64_t field = 0;

  bool operator==(const Coordinate &) const = default;
};

/// `shapes[i].corners[k]` has the path `i`, the position of `corners`, and `k`.
/// Two accesses of one root touch the same scalar if their paths are equal.
struct Element {
  Element(AccessOpInterface access, IndexAnalysis &indices);

  /// The arrays that it may be in, and the one that the path starts from: a
  /// root, or a choice among them.
  SmallVector<Value, 2> roots;
  Value array;
  /// Empty where a choice hides an offset or a field.
  SmallVector<Coordinate, 1> path;
  SmallVector<Polynomial, 1> forms;

  /// Whether a device moves it in several parts, as it does a `long` beside an
  /// `int` in a struct.
  bool isMovedInParts = false;

  bool sharesRootWith(const Element &other) const;
  /// These two are for accesses of one work-item, in one iteration.
  bool isSameAs(const Element &other) const;
  bool mayBeSameAs(const Element &other) const;
};

} // namespace mlir::jtg

#endif // JTG_PASSES_ANALYSIS_ACCESSES_ELEMENT_H
