// A plug-in that goes wrong in the way that $MISBEHAVE names.

#include "jtg/Extension.h"

#include <cstdlib>

using namespace jtg;

static bool shall(std::string_view misdeed) {
  const char *chosen = std::getenv("MISBEHAVE");
  return chosen && misdeed == chosen;
}

extern "C" JTG_API std::uint32_t jtgPluginAbiVersion() {
  return pluginAbiVersion + (shall("abi") ? 1 : 0);
}

extern "C" JTG_API void jtgRegisterPlugin(Registry &registry) {
  Extension hook = makeExtension("test.hook", Hook{[](const Receipt &) {
                                   if (shall("hook"))
                                     throw std::runtime_error("hook broke");
                                   return Fields{{"seen", "yes"}};
                                 }});
  if (shall("permission"))
    hook.permission = Permission::ProductionAffecting;
  registry.add(hook);
  registry.add(makeExtension(shall("duplicate") ? "opencl" : "test.policy",
                             DevicePolicy{[](auto &&...) {
                               if (shall("policy"))
                                 throw std::runtime_error("policy broke");
                               return DeviceAdvice();
                             }}));
  if (shall("start"))
    throw std::runtime_error("start broke");
}
