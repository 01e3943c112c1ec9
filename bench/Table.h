// The results, as a Markdown table.

#ifndef JTG_BENCH_TABLE_H
#define JTG_BENCH_TABLE_H

#include "bench/Measure.h"

namespace jtg::bench {

struct Row {
  std::string_view kernel;
  int size = 0;
  std::string backend;
  bool isRound = false;
  double bytesMoved = 0;
  Timing jtg;
  Timing peer;
  /// Of the kernel that opts out of checks; may be left unmeasured.
  Timing unchecked;
};

class Table {
public:
  explicit Table(double copyBytesPerSecond);

  /// Prints the row at once.
  void add(const Row &row);
  void printMeans() const;

private:
  double copyBytesPerSecond;
  /// For each back end.
  std::map<std::string, std::vector<double>> ratios;
};

} // namespace jtg::bench

#endif // JTG_BENCH_TABLE_H
