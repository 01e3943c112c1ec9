// Proves that nothing changes what a field holds, once its class is
// initialised.
//
// Only the classes of its nest can read a private field, so all uses of its
// value can be followed: through variables, elements, fields and calls. The
// result is a depth. With `private static final int[][] ROWS`,
//
//   return ROWS[i][j];      exposes nothing,
//   return ROWS[i];         exposes depth 1: the rows, but not which they are,
//   ROWS[i] = new int[2];   exposes depth 0: everything.

#ifndef JTG_LIB_IMPORT_STATICS_EXPOSURE_H
#define JTG_LIB_IMPORT_STATICS_EXPOSURE_H

#include "lib/import/program/Program.h"

namespace mlir::jtg::importer {

/// How many references lie between a value and an object that it reaches.
using Depth = uint8_t;
inline constexpr Depth beyondReach = UINT8_MAX;

class Exposure {
public:
  explicit Exposure(Program &program) : program(program) {}

  /// The least depth at which code may change an object, or hand it on.
  Depth depthOf(const Field &field);
  /// Whether code outside the initialiser may assign to a static field.
  bool isAssignedLater(const Field &field);

private:
  /// What a method does with the values that are followed.
  struct Effect {
    Depth exposed = beyondReach;
    Depth returned = beyondReach;
  };
  /// The depth of what an instruction pushes, if it brings in such a value.
  using Source = function_ref<Depth(const Method &, const Instruction &)>;
  /// Nothing if some of the code cannot be read.
  using Bodies = std::optional<std::vector<const Body *>>;
  class Follower;

  /// The code that can use a private member of `type` after its initialiser.
  const Bodies &laterCodeOf(const ClassFile &type);
  Depth followInNest(const ClassFile &type, Source source,
                     DenseSet<const Method *> &returning);
  Effect effectOf(const Method &method, unsigned argument);

  Program &program;
  DenseMap<const Field *, Depth> depths;
  std::map<const ClassFile *, Bodies> laterCode;
  std::map<std::pair<const Method *, unsigned>, Effect> effects;
  unsigned callDepth = 0;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATICS_EXPOSURE_H
