// Any file is refused, or gives an array that is saved and read back the same.

#include "test/fuzz/Layouts.h"
#include "tools/jtg/files/Values.h"

#include <cassert>
#include <fstream>

using namespace jtg;
using namespace jtg::cli;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  std::ofstream("given.npy", std::ios::binary).write(data, size);
  for (const Layout &layout : test::layouts) {
    Array array;
    try {
      array = readNpy("given.npy", layout);
    } catch (const Failure &) {
      continue;
    }
    writeNpy("saved.npy", array);
    Array again = readNpy("saved.npy", layout);
    assert(again.shape == array.shape);
    assert(spellArray(again) == spellArray(array));
  }
  return 0;
}
