// Images as the command line takes them. A bad one is a `Failure`.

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
/// Whether it has an extension other than that and `.npy`, such as `.jpg`.
bool namesOtherFormat(const std::string &file);

} // namespace jtg::cli

#endif // JTG_TOOLS_JTG_IMAGES_H
