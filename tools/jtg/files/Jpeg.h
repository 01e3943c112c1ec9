// JPEG files. One that cannot be read is a `Failure`.

#ifndef JTG_TOOLS_JTG_FILES_JPEG_H
#define JTG_TOOLS_JTG_FILES_JPEG_H

#include "tools/jtg/files/Values.h"

namespace jtg::cli {

/// The picture as RGBA bytes, turned as its Exif data says and with no colour
/// profile applied. `texels` receives them.
ImageShape readJpeg(const std::string &file, std::vector<std::byte> &texels);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_JPEG_H
