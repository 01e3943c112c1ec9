#include "bench/Workloads.h"

#include "bench/Peer.h"

#include <nlohmann/json.hpp>

namespace jtg::bench {
namespace {

using Json = nlohmann::json;

std::array<std::int64_t, 3> readExtent(const Json &sizes) {
  std::array<std::int64_t, 3> extent{1, 1, 1};
  for (std::size_t d = 0; d < sizes.size(); ++d)
    extent.at(d) = sizes[d];
  return extent;
}

std::variant<Scalar, RandomArray, LocalArray>
readArgument(const Json &json, const Parameter &parameter) {
  if (parameter.kind == ParameterKind::Value)
    return withType(parameter.type, [&](auto zero) {
      return Scalar(json.get<decltype(zero)>());
    });
  if (parameter.kind == ParameterKind::Local)
    return LocalArray{json};
  RandomArray array{parameter.type, json.at("length"), json.at("low"),
                    json.at("high")};
  if (json.contains("ascendsTo"))
    array.ascendsTo = json["ascendsTo"].get<double>();
  return array;
}

Problem readProblem(const Json &json, const KernelInfo &kernel) {
  Problem problem{.size = json.at("size"),
                  .peerSizes = json.at("peerSizes"),
                  .tolerance = {json.value("absoluteTolerance", 0.0),
                                json.value("relativeTolerance", 0.0)},
                  .needsExactMath = json.value("needsExactMath", false),
                  .bytesMoved = json.value("bytesMoved", 0.0)};
  problem.grid.dimensions = json.at("global").size();
  problem.grid.global = readExtent(json["global"]);
  if (json.contains("local"))
    problem.grid = inGroups(problem.grid, readExtent(json["local"]));

  const Json &arguments = json.at("arguments");
  if (arguments.size() != kernel.parameters.size())
    throw std::runtime_error(kernel.qualifiedName + " takes " +
                             std::to_string(kernel.parameters.size()) +
                             " arguments, but is given " +
                             std::to_string(arguments.size()));
  for (std::size_t i = 0; i < arguments.size(); ++i)
    problem.arguments.push_back(
        readArgument(arguments[i], kernel.parameters[i]));

  if (json.contains("product")) {
    auto [m, n, k] = json["product"].get<std::array<int, 3>>();
    for (const Parameter &parameter : kernel.parameters)
      if (parameter.written)
        problem.product = {parameter.type, m, n, k};
  }
  return problem;
}

} // namespace

std::vector<Workload> readWorkloads(const std::filesystem::path &file,
                                    const Bundle &bundle) {
  constexpr std::array scaleNames{"gpu", "cpu", "small"};
  std::vector<Workload> workloads;
  for (const Json &json : Json::parse(readFile(file))) {
    Workload &workload = workloads.emplace_back(Workload{json.at("name")});
    const KernelInfo &kernel = bundle.kernel(workload.kernelName());
    for (std::size_t scale = 0; scale < scaleNames.size(); ++scale)
      for (std::size_t size : {0, 1})
        for (const Json &problem : json.at(scaleNames[scale]).at(size))
          workload.scales[scale][size].push_back(readProblem(problem, kernel));
  }
  return workloads;
}

Grid inGroups(Grid grid, const std::array<std::int64_t, 3> &shape) {
  grid.local = shape;
  for (std::size_t d = 0; d < 3; ++d)
    grid.global[d] = (grid.global[d] + shape[d] - 1) / shape[d] * shape[d];
  return grid;
}

std::vector<Argument> allocateArguments(const Problem &problem,
                                        const Context &context) {
  std::vector<Argument> arguments;
  for (const auto &argument : problem.arguments) {
    if (const auto *array = std::get_if<RandomArray>(&argument))
      arguments.emplace_back(context.allocate(array->type, array->length));
    else if (const auto *local = std::get_if<LocalArray>(&argument))
      arguments.emplace_back(*local);
    else
      arguments.emplace_back(std::get<Scalar>(argument));
  }
  return arguments;
}

} // namespace jtg::bench
