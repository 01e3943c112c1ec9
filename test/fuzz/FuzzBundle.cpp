// Any bytes are refused, or give a manifest that can be used and written again.

#include "jtg/Bundle.h"
#include "runtime/values/Values.h"

#include <zlib.h>

#include <cassert>

using namespace jtg;

/// Mends the header's size and checksum, so that changes reach the decoder.
static void seal(std::vector<std::uint8_t> &bytes) {
  constexpr std::size_t sizeAt = 8;
  constexpr std::size_t payloadAt = 16;
  if (bytes.size() < payloadAt)
    return;
  auto size = static_cast<std::uint32_t>(bytes.size() - payloadAt);
  std::array<std::uint32_t, 2> words{
      size,
      static_cast<std::uint32_t>(crc32(0, bytes.data() + payloadAt, size))};
  std::memcpy(&bytes[sizeAt], words.data(), sizeof words);
}

static void use(const Parameter &parameter) {
  declarationOf(parameter);
  Layout layout = values::layoutOf(parameter);
  try {
    values::parseList(values::spellArray(values::zeros(layout, 1)), layout);
  } catch (const values::BadValue &) {
    // No text may name such a field.
    assert(parameter.layout);
  }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data,
                                      std::size_t size) {
  std::vector<std::uint8_t> bytes(data, data + size);
  seal(bytes);
  Manifest manifest;
  try {
    manifest = decodeBundle(bytes);
  } catch (const Error &) {
    return 0;
  }
  for (const KernelInfo &kernel : manifest.kernels)
    for (const Parameter &parameter : kernel.parameters)
      use(parameter);
  bytes = encodeBundle(manifest);
  assert(encodeBundle(decodeBundle(bytes)) == bytes);
  return 0;
}
