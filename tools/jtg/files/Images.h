// Images as the command line takes them. A bad one is a `Failure`.

#ifndef JTG_TOOLS_JTG_FILES_IMAGES_H
#define JTG_TOOLS_JTG_FILES_IMAGES_H

#include "tools/jtg/files/Values.h"

namespace jtg::cli {

/// From a `.png`, `.jpg` or `.npy` file, or `zeros:WxH[,FORMAT]`. `storage`
/// receives the texels.
HostImage parseImage(const std::string &text, const ImageUse &use,
                     Array &storage);

/// Whether the name ends in `.png`, in any case.
bool namesPng(const std::string &file);
/// The same for `.npy`, or no extension.
bool namesNpy(const std::string &file);

/// Comes before any memory is taken for what a picture's header claims.
void requireFewPixels(const std::string &file, std::uint32_t width,
                      std::uint32_t height);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_FILES_IMAGES_H
