#include "bench/Functions.h"

#include "bench/Measure.h"
#include "bench/Nvcc.h"
#include "bench/Peer.h"

#include <future>

namespace jtg::bench {
namespace {

struct Function {
  std::string name;
  std::string operands;
  /// Where each operand lies.
  double low;
  double high;
};

std::vector<Function> allFunctions() {
  return {
      {"sin", "x", -100, 100},    {"cos", "x", -100, 100},
      {"tan", "x", -100, 100},    {"exp", "x", -20, 20},
      {"log", "x", 0.001, 1000},  {"log10", "x", 0.001, 1000},
      {"pow", "x, y", 0.01, 10},  {"tanh", "x", -4, 4},
      {"atan", "x", -4, 4},       {"atan2", "x, y", -4, 4},
      {"asin", "x", -0.99, 0.99}, {"acos", "x", -0.99, 0.99},
      {"hypot", "x, y", -4, 4},   {"cbrt", "x", -100, 100},
      {"expm1", "x", -4, 4},      {"log1p", "x", -0.9, 4},
      {"sinh", "x", -4, 4},       {"cosh", "x", -4, 4},
  };
}

Module buildPeerOf(const Function &function, std::vector<std::uint8_t> source,
                   const DeviceInfo &device) {
  std::string macro =
      "#define CALL " + function.name + "(" + function.operands + ")\n";
  source.insert(source.begin(), macro.begin(), macro.end());
  return compileWithNvcc(source, device, "-fmad=false");
}

} // namespace

void printFunctions(const std::filesystem::path &folder,
                    std::span<const Context> contexts) {
  const Context &cuda = contexts.front();
  if (cuda.device().backend != "cuda")
    throw std::runtime_error("--math needs a CUDA device for its peers");
  Bundle bundle = Bundle::load(folder / "functions.jtgb");
  std::vector<Function> functions = allFunctions();
  std::vector<std::shared_future<Module>> peers;
  peers.reserve(functions.size());
  for (const Function &function : functions)
    peers.push_back(std::async(std::launch::async, buildPeerOf, function,
                               readFile(folder / "Functions.cu"),
                               cuda.device()));
  for (const auto &peer : peers)
    peer.wait();

  std::string heading = "\n| Function | Operands | Peer, ps |";
  std::string rule = "|-|-|-:|";
  for (const Context &context : contexts) {
    heading += " " + context.device().backend + " |";
    rule += "-:|";
  }
  std::printf("%s\n%s\n", heading.c_str(), rule.c_str());

  constexpr int items = 1 << 21;
  constexpr int iterations = 64;
  Answer answer;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const auto &[name, operands, low, high] = functions[i];
    RandomArray operand{ScalarType::Double, items, low, high};
    Trial trial({.grid = items,
                 .arguments = {iterations, operand, operand,
                               RandomArray{ScalarType::Double, items}},
                 .peerSizes = 1,
                 .tolerance = {.ofLargest = 1e-13}},
                answer);
    std::string kernel = "Functions." + name;
    const KernelInfo &twin = bundle.kernel(kernel);
    Bundle wrapped = wrapPeer(peers[i].get(), twin, /*sizes=*/1);
    double peer =
        trial.timePeer(cuda, cuda.load(wrapped, kernel), twin).seconds;
    std::printf("| `%s` | %g to %g | %.2f |", name.c_str(), low, high,
                peer / items / iterations * 1e12);
    for (const Context &context : contexts)
      std::printf(" %.2f |",
                  trial.timeJtg(context, context.load(bundle, kernel)).seconds /
                      peer);
    std::printf("\n");
  }
}

} // namespace jtg::bench
