#include "bench/Nvcc.h"

#include <fstream>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jtg::bench {

Module compileWithNvcc(std::span<const std::uint8_t> source,
                       const DeviceInfo &device, const char *floatFlag) {
  std::string folder = std::filesystem::temp_directory_path() / "jtg-XXXXXX";
  if (!mkdtemp(folder.data()))
    throw std::runtime_error("cannot make the folder " + folder);
  std::string input = folder + "/kernel.cu";
  std::string output = folder + "/kernel.cubin";
  std::ofstream(input) << std::string(source.begin(), source.end());

  std::string arch = "sm_" + device.facts.at("computeCapability");
  std::erase(arch, '.');
  std::array<const char *, 10> command{
      "nvcc",       "-O3", floatFlag,      "-cubin",      "-arch",
      arch.c_str(), "-o",  output.c_str(), input.c_str(), nullptr};
  pid_t child = 0;
  int status = 0;
  bool built =
      posix_spawnp(&child, command[0], nullptr, nullptr,
                   const_cast<char **>(command.data()), environ) == 0 &&
      waitpid(child, &status, 0) == child && status == 0;
  std::ifstream cubin(output, std::ios::binary);
  Module module{ModuleFormat::Cubin,
                {std::istreambuf_iterator<char>(cubin), {}},
                "",
                {{"cuda.target", arch}}};
  std::filesystem::remove_all(folder);
  if (!built)
    throw std::runtime_error("nvcc failed, or is not on PATH");
  return module;
}

} // namespace jtg::bench
