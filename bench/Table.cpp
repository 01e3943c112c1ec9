#include "bench/Table.h"

#include <algorithm>

namespace jtg::bench {

/// Keeps a few very slow peers from making the mean.
static constexpr double ratioCap = 10;

static double geometricMean(const std::vector<double> &values) {
  double logarithms = 0;
  for (double value : values)
    logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

Table::Table() {
  std::puts(
      "\n| Kernel | Size | Back end | jtg, ms | Entry, group | Peer, ms | "
      "Group | Ratio | Limit, ms | Of the limit | Checks |\n"
      "|-|-:|-|-:|-|-:|-|-:|-:|-:|-:|");
}

void Table::add(const Row &row) {
  double seconds = row.jtg.seconds;
  std::printf("| %s | %s | %s | %.4f | %s | %.4f | %s | %.2f | ",
              row.kernel.c_str(), row.size.c_str(), row.backend.c_str(),
              seconds * 1e3, row.jtg.setting.c_str(), row.peer.seconds * 1e3,
              row.peer.setting.c_str(), row.ratio());
  if (row.limitSeconds > 0)
    std::printf("%.4f | %.0f%% | ", row.limitSeconds * 1e3,
                100 * row.limitSeconds / seconds);
  else
    std::printf("| | ");
  if (!row.unchecked.setting.empty())
    std::printf("%+.1f%% ", 100 * (seconds / row.unchecked.seconds - 1));
  std::puts("|");
  std::fflush(stdout);
  groups[{row.backend, !row.isRound}].push_back(row);
}

void Table::printMeans() const {
  std::printf("\nGeometric means, with each ratio counted as at most %g and "
              "each share as at most 100%%:\n\n"
              "| Back end | Sizes | Kernels | Ratio | Worst ratio | "
              "Of the limit |\n|-|-|-:|-:|-|-:|\n",
              ratioCap);
  for (const std::vector<Row> &rows : std::views::values(groups)) {
    std::vector<double> ratios;
    std::vector<double> shares;
    for (const Row &row : rows) {
      ratios.push_back(std::min(row.ratio(), ratioCap));
      if (row.limitSeconds > 0)
        shares.push_back(std::min(row.limitSeconds / row.jtg.seconds, 1.0));
    }
    const Row &worst = *std::ranges::min_element(rows, {}, &Row::ratio);
    std::printf("| %s | %s | %zu | %.2f | %.2f, %s | ", worst.backend.c_str(),
                worst.isRound ? "round" : "one less", rows.size(),
                geometricMean(ratios), worst.ratio(), worst.kernel.c_str());
    if (!shares.empty())
      std::printf("%.0f%%, over %zu ", 100 * geometricMean(shares),
                  shares.size());
    std::puts("|");
  }
}

} // namespace jtg::bench
