#ifndef JTG_LIB_IMPORT_PROGRAM_USEDCLASS_H
#define JTG_LIB_IMPORT_PROGRAM_USEDCLASS_H

#include <string>
#include <vector>

namespace mlir::jtg {

/// What of a user's class an import has depended on, for Java to take digests
/// of.
struct UsedClass {
  /// A name and a descriptor.
  using Member = std::pair<std::string, std::string>;

  std::string name;
  /// The members that were looked for there, even in vain.
  std::vector<Member> sought;
  /// The methods whose bodies were used.
  std::vector<Member> bodies;
};

} // namespace mlir::jtg

#endif // JTG_LIB_IMPORT_PROGRAM_USEDCLASS_H
