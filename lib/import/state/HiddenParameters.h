// The parameters that the importer adds to a kernel. Which of them it needs is
// known only at its end, so until then placeholders stand in for them.

#ifndef JTG_LIB_IMPORT_STATE_HIDDENPARAMETERS_H
#define JTG_LIB_IMPORT_STATE_HIDDENPARAMETERS_H

#include "dialects/jtg/Dialect.h"
#include "runtime/support/Names.h"

namespace mlir::jtg::importer {

using Role = ::jtg::HiddenParameter::Role;

class HiddenParameters {
public:
  explicit HiddenParameters(FunctionOpInterface kernel) : kernel(kernel) {}

  /// A value that can be used in every block.
  Value placeholder(Type type);
  /// Appends a parameter, and makes its name unique.
  BlockArgument append(std::string name, Type type, NamedAttrList attributes);
  /// Appends a hidden one. `entries` are those of dialects/jtg/Hidden.h.
  BlockArgument add(std::string name, Type type, Role role,
                    NamedAttrList entries);

  /// The array that goes with whichever parameter `root` turns out to be. There
  /// is one of each role and `key`.
  static Value companionOf(ImplicitLocOpBuilder &builder, Value root, Role role,
                           Type type, unsigned key = 0);
  Value counter();

  /// Adds the companions, and erases all placeholders.
  void finish();

private:
  Value resolve(Value root, DictionaryAttr which, Type type);

  FunctionOpInterface kernel;
  SmallVector<Operation *> placeholders;
  Value counterPlaceholder;
  DenseMap<std::pair<Value, Attribute>, Value> companions;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_HIDDENPARAMETERS_H
