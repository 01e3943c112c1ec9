// Images as the command line reads and writes them. A bad one is a `Failure`.

#ifndef JTG_TOOLS_JTG_IMAGES_H
#define JTG_TOOLS_JTG_IMAGES_H

#include "tools/jtg/Values.h"

namespace jtg::cli {

/// From a `.png` or `.npy` file, or `zeros:WxH[,FORMAT]`. `storage` receives
/// the texels.
HostImage parseImage(const std::string &text, const ImageUse &use,
                     Array &storage);

/// Whether the name ends in `.png`, in any case.
bool namesPng(const std::string &file);
bool fitsPng(const ImageShape &shape);
void writePng(const std::string &file, const HostImage &image);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_IMAGES_H
