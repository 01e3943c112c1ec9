// PNG files. One that cannot be read or written is a `Failure`.

#ifndef JTG_TOOLS_JTG_FILES_PNG_H
#define JTG_TOOLS_JTG_FILES_PNG_H

#include "tools/jtg/files/Values.h"

namespace jtg::cli {

/// The file's samples as RGBA, with no gamma or colour profile applied: bytes,
/// or floats from 0 to 1 where it has 16 bits. `texels` receives them.
ImageShape readPng(const std::string &file, std::vector<std::byte> &texels);

bool fitsPng(const ImageShape &shape);
void writePng(const std::string &file, const HostImage &image);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_PNG_H
