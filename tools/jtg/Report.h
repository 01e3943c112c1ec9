// The two forms of a command's report.

#ifndef JTG_TOOLS_JTG_REPORT_H
#define JTG_TOOLS_JTG_REPORT_H

#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace jtg::cli {

using Json = nlohmann::ordered_json;

inline void printJson(const Json &report) {
  std::cout << report.dump(2, ' ', false, Json::error_handler_t::replace)
            << "\n";
}

/// Rows of equal length, the headings first.
using Table = std::vector<std::vector<std::string>>;

/// An empty cell shows as `-`.
inline void printTable(const Table &rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto &row : rows)
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], row[c].size() + 2);
  for (const auto &row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      std::string cell = row[c].empty() ? "-" : row[c];
      if (c + 1 < row.size())
        cell.resize(widths[c], ' ');
      std::cout << cell;
    }
    std::cout << "\n";
  }
}

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_REPORT_H
