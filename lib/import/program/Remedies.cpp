#include "lib/import/program/Remedies.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::jtg::importer {

std::string remedyForJdk(StringRef name) {
  name.consume_front("new ");
  auto startsWithAny = [&](std::initializer_list<StringRef> prefixes) {
    return llvm::any_of(
        prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
  };
  if (startsWithAny({"java.lang.System.out", "java.lang.System.err",
                     "java.io.PrintStream", "java.io.PrintWriter",
                     "java.util.logging."}))
    return R"(print with jtg.api.GPU.printf, as in 'GPU.printf("x = %d\n", x)')";
  if (startsWithAny({"java.lang.String"}))
    return "work on a byte[] or a char[], and make the text on the host; to "
           "print numbers, call jtg.api.GPU.printf";
  if (startsWithAny({"java.lang.Math.random", "java.lang.StrictMath.random",
                     "java.util.concurrent.ThreadLocalRandom",
                     "java.util.Random", "java.util.SplittableRandom"}))
    return "give each work-item a generator with a seed of its own, as in 'new "
           "SplittableRandom(seed + i).nextDouble()'";
  if (startsWithAny({"java.util.concurrent.atomic."}))
    return "use a plain field or element; jtg makes an update such as "
           "'count[0]++' atomic";
  if (startsWithAny({"java.util.stream.", "java.util.Arrays.stream",
                     "java.util.List.stream", "java.util.Collection.stream"}))
    return "write the inner stream as a loop";
  if (startsWithAny({"java.util.Map", "java.util.HashMap", "java.util.TreeMap",
                     "java.util.Set", "java.util.HashSet",
                     "java.util.TreeSet"}))
    return "copy the entries to arrays on the host, and index those by key, or "
           "search sorted keys with Arrays.binarySearch";
  if (startsWithAny({"java.util.List", "java.util.ArrayList",
                     "java.util.ArrayDeque", "java.util.LinkedList",
                     "java.util.Collection."}))
    return "a kernel can only read a list that the host made; collect results "
           "with a stream's toArray(), or write them to an array";
  if (startsWithAny({"java.util.BitSet"}))
    return "pass the bits as the long[] of toLongArray(), and test 'words[i >> "
           "6] >>> i & 1'";
  if (startsWithAny({"java.lang.System.nanoTime",
                     "java.lang.System.currentTimeMillis", "java.time."}))
    return "read the clock on the host, before and after the launch";
  return "do this on the host and pass the result in; of the JDK, a kernel has "
         "Math, the boxed numbers, array copies, fills, sorts and searches, "
         "seeded random numbers, and the reading of lists";
}

} // namespace mlir::jtg::importer
