#include "bench/Table.h"

namespace jtg::bench {

/// Its ratio is so large that it would hide the others.
static constexpr std::string_view leftOutOfMean = "ByteHistogram";

Table::Table(double copyBytesPerSecond)
    : copyBytesPerSecond(copyBytesPerSecond) {
  std::puts("| Kernel | Size | Back end | jtg, ms | Entry, group | Peer, ms | "
            "Group | Ratio | Of the copy | Checks |\n"
            "|-|-:|-|-:|-|-:|-|-:|-:|-:|");
}

void Table::add(const Row &row) {
  double seconds = row.jtg.seconds;
  double ratio = row.peer.seconds / seconds;
  std::printf("| %s | %d | %s | %.4f | %s | %.4f | %s | %.2f | ",
              std::string(row.kernel).c_str(), row.size, row.backend.c_str(),
              seconds * 1e3, row.jtg.setting.c_str(), row.peer.seconds * 1e3,
              row.peer.setting.c_str(), ratio);
  if (row.bytesMoved > 0)
    std::printf("%.0f%% ", 100 * row.bytesMoved / seconds / copyBytesPerSecond);
  std::printf("| ");
  if (!row.unchecked.setting.empty())
    std::printf("%+.1f%% ", 100 * (seconds / row.unchecked.seconds - 1));
  std::puts("|");
  std::fflush(stdout);
  if (row.isRound && row.kernel != leftOutOfMean)
    ratios[row.backend].push_back(ratio);
}

void Table::printMeans() const {
  std::printf("\nGeometric mean at the round sizes, without %s:\n\n",
              std::string(leftOutOfMean).c_str());
  for (const auto &[backend, all] : ratios) {
    double logarithms = 0;
    for (double ratio : all)
      logarithms += std::log(ratio);
    std::printf("- %s: %.2f\n", backend.c_str(),
                std::exp(logarithms / static_cast<double>(all.size())));
  }
}

} // namespace jtg::bench
