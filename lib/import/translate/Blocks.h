// Walks the blocks and loops of a method.
//
// A loop is translated on the guess that little changes in it. Where the back
// edges disagree, the blocks are thrown away and the guess is widened.

#ifndef JTG_LIB_IMPORT_TRANSLATE_BLOCKS_H
#define JTG_LIB_IMPORT_TRANSLATE_BLOCKS_H

#include "lib/import/state/Path.h"

namespace mlir::jtg::importer {

class Blocks : Part {
public:
  using Execute = std::function<void(const Instruction &)>;

  Blocks(Path &path, Execute execute)
      : Part(path), execute(std::move(execute)) {}

  void translateBlocks(const llvm::BitVector *loop);

private:
  /// What a failed attempt at a loop goes back to.
  struct Checkpoint {
    Block *lastBlock;
    size_t complaints;
    size_t returns;
    std::map<unsigned, size_t> pending;
  };

  void translateBlock(unsigned position);
  void checkHandlers();
  void translateLoop(unsigned header);
  void generalizeLoop(unsigned header, const Edge &entry);
  void unrollLoop(unsigned header, const Edge &entry);
  std::vector<Edge> translateIteration(unsigned header, Edge start);
  Checkpoint checkpoint();
  void rollBack(const Checkpoint &checkpoint);

  Execute execute;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_TRANSLATE_BLOCKS_H
