// SHA-256, in hexadecimal.

#ifndef JTG_RUNTIME_TOKENS_DIGEST_H
#define JTG_RUNTIME_TOKENS_DIGEST_H

#include "jtg/Manifest.h"

namespace jtg::detail {

std::string digestOf(std::string_view bytes);

/// Of what decides how a kernel runs, its proposal included. Tokens hold it, so
/// it must stay the same for a bundle in every release.
std::string digestOf(const KernelInfo &kernel);

} // namespace jtg::detail

#endif // JTG_RUNTIME_TOKENS_DIGEST_H
