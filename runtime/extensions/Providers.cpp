#include "runtime/backends/common/Drivers.h"

#include "runtime/extensions/BuiltIns.h"

void jtg::detail::addBackendProviders(Registry &registry) {
  using enum ModuleFormat;
  auto add = [&](const char *id, int order, BackendProvider provider,
                 std::initializer_list<std::string> capabilities) {
    Extension extension = builtIn(id, std::move(provider), order);
    extension.capabilities.insert(extension.capabilities.end(), capabilities);
    registry.add(std::move(extension));
  };
  add("cuda", 100,
      {backend::loadCuda, Support::FullPipeline, {Cubin, Fatbin, Ptx}},
      {"native-recording", "native-subgroups", "foreign-memory",
       "compute-capability"});
#ifdef __x86_64__
  add("cpu", 150, {backend::loadCpu, Support::FullPipeline, {Cpu}}, {});
#endif
  add("opencl", 200,
      {backend::loadOpenCl,
       Support::FullPipeline,
       {OpenClC, SpirV},
       backend::openClHasOnlyCpus},
      {"raw-opencl-c"});
  add("vulkan", 300,
      {backend::loadVulkan,
       Support::FullPipeline,
       {SpirV},
       backend::vulkanHasOnlyCpus},
      {"native-recording"});
  add("metal", 400, {nullptr, Support::LoweringOnly, {MetalShadingLanguage}},
      {});
}
