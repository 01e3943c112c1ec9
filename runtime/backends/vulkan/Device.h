#ifndef JTG_RUNTIME_BACKENDS_VULKAN_DEVICE_H
#define JTG_RUNTIME_BACKENDS_VULKAN_DEVICE_H

#include "runtime/backends/vulkan/Hardware.h"

namespace jtg::vulkan {

std::unique_ptr<backend::Device> openDevice(const Api &api,
                                            const Hardware &hardware);

} // namespace jtg::vulkan

#endif // JTG_RUNTIME_BACKENDS_VULKAN_DEVICE_H
