#include "runtime/Providers.h"

namespace jtg::backend {

std::span<const Provider> providers() {
  static const std::vector<Provider> table = {
      {"cuda", loadCuda},
      {"opencl", loadOpenCl},
      {"vulkan", loadVulkan},
  };
  return table;
}

} // namespace jtg::backend
