// Any text is refused, or gives values that are spelled and read back the same.

#include "test/fuzz/Layouts.h"

#include <cassert>

using namespace jtg;
using namespace jtg::values;

static void readAsEachLayout(std::string_view text) {
  for (const Layout &layout : test::layouts)
    for (auto parse : {parseList, parseSingle}) {
      std::string spelled;
      try {
        spelled = spellArray(parse(text, layout));
      } catch (const BadValue &) {
        continue;
      }
      assert(spellArray(parseList(spelled, layout)) == spelled);
    }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  std::string_view text(data, size);
  // Zeros by the million are valid, and only slow.
  for (std::size_t at = 0; (at = text.find("zeros:", at)) < size; ++at) {
    std::string_view count = text.substr(at + 6);
    if (std::min(count.find_first_not_of("0123456789 \t\r\n"), count.size()) >
        3)
      return -1;
  }
  readAsEachLayout(text);
  try {
    parseObject(text, [](const std::string &, std::string_view value) {
      readAsEachLayout(value);
    });
  } catch (const BadValue &) {
    return 0;
  }
  return 0;
}
