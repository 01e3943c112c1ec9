// A kernel's method tests.
//
//   jtg.kernel @sum(...) attributes {jtg.tests = [
//       {id = "small", inputs = ["in.json"], expectedOutputs = ["out.json"]}]}

#ifndef JTG_DIALECTS_JTG_TESTS_H
#define JTG_DIALECTS_JTG_TESTS_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::jtg::test {

/// An array of dictionaries on a kernel. The keys are `@GPUTest`'s elements,
/// and each is optional.
inline constexpr StringLiteral attribute = "jtg.tests";
inline constexpr StringLiteral id = "id";
inline constexpr StringLiteral tolerance = "tolerance";
inline constexpr StringLiteral inputs = "inputs";
inline constexpr StringLiteral expectedOutputs = "expectedOutputs";
inline constexpr StringLiteral tags = "tags";
inline constexpr StringLiteral selectionProbe = "selectionProbe";

} // namespace mlir::jtg::test

#endif // JTG_DIALECTS_JTG_TESTS_H
