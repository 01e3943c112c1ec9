// The text of `GPU.printf`, made on the host from what the device recorded.

#ifndef JTG_RUNTIME_SESSION_PRINTF_H
#define JTG_RUNTIME_SESSION_PRINTF_H

#include "jtg/Manifest.h"

#include <span>

namespace jtg::detail {

/// What `String.format(Locale.ROOT, ...)` gives for each whole record, in
/// UTF-8.
std::string formatRecords(const std::vector<PrintSite> &sites,
                          std::span<const std::uint32_t> words);

} // namespace jtg::detail

#endif // JTG_RUNTIME_SESSION_PRINTF_H
