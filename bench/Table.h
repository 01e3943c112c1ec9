// The results, as a Markdown table.

#ifndef JTG_BENCH_TABLE_H
#define JTG_BENCH_TABLE_H

#include "bench/Measure.h"

namespace jtg::bench {

struct Row {
  double ratio() const { return peer.seconds / jtg.seconds; }

  std::string kernel;
  std::string size;
  std::string backend;
  bool isRound = false;
  /// The time of the least traffic, or cuBLAS's; 0 if there is neither.
  double limitSeconds = 0;
  Timing jtg;
  Timing peer;
  /// Of the kernel that opts out of checks; may be left unmeasured.
  Timing unchecked;
};

class Table {
public:
  Table();

  /// Prints the row at once.
  void add(const Row &row);
  void printMeans() const;

private:
  /// By back end, and by whether the size is awkward.
  std::map<std::pair<std::string, bool>, std::vector<Row>> groups;
};

} // namespace jtg::bench

#endif // JTG_BENCH_TABLE_H
