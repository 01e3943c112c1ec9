#include "tools/jtg/Invocation.h"

#include <algorithm>
#include <iostream>

namespace jtg::cli {
namespace {

bool isBuffer(const Parameter &parameter) {
  ParameterKind kind = kindForCaller(parameter);
  return kind == ParameterKind::Global || kind == ParameterKind::Constant;
}

/// Checked before the run, so that a slip does not cost its result.
std::vector<Assignment> savesOf(const KernelInfo &kernel,
                                const RunOptions &options) {
  std::vector<Assignment> saves;
  for (const std::string &text : options.saves) {
    Assignment save = parseAssignment(kernel, "--save", text);
    const Parameter &parameter = kernel.parameters[save.parameter];
    std::string subject = concat("cannot save '", parameter.name, "': ");
    if (!isBuffer(parameter))
      throw misuse(kernel, subject + "it is not a global or constant array");
    std::filesystem::path file(save.text);
    std::string problem;
    if (file.empty() || is_directory(file))
      problem = "does not name a file";
    else if (!is_directory(absolute(file).parent_path()))
      problem = "is in a folder that does not exist";
    else if (file.extension() == ".png")
      problem = "names an image, but an array is saved as .npy";
    else if (std::ranges::count(saves, save.text, &Assignment::text))
      problem = "is named twice";
    if (!problem.empty())
      throw Failure(Exit::Usage,
                    concat(subject, "'", save.text, "' ", problem));
    saves.push_back(std::move(save));
  }
  return saves;
}

/// The account goes to standard error, which leaves the results as they are.
void runDiagnostic(const Invocation &call) {
  Diagnosis diagnosis = diagnose(call.bundle, call.options.kernel, call.grid,
                                 call.arguments, call.contextOptions());
  for (const Receipt &receipt : diagnosis.receipts) {
    std::string line(nameOf(receipt.stage));
    line.resize(10, ' ');
    line += nameOf(receipt.status);
    if (receipt.status != Status::Skipped)
      line += concat(" in ", receipt.duration.count() / 1000, " us");
    for (const std::string &blocker : receipt.blockers)
      line += concat(" [", blocker, "]");
    std::cerr << line << "\n";
  }
  if (diagnosis.failure)
    throw Error(*diagnosis.failure);
}

} // namespace

void run(const RunOptions &options) {
  Invocation call(options);
  const KernelInfo &kernel = call.kernel;
  const std::vector<Array> &arrays = call.arrays;
  std::vector<Assignment> saves = savesOf(kernel, options);
  if (options.diagnose)
    runDiagnostic(call);
  else
    call.prepare(call.open()).run();

  for (const Assignment &save : saves)
    writeNpy(save.text, arrays[save.parameter]);
  auto isWritten = [&](std::size_t i) {
    return std::ranges::any_of(
        call.bundle.variants(options.kernel),
        [&](const KernelInfo *any) { return any->parameters[i].written; });
  };
  for (std::size_t i = 0; saves.empty() && i < arrays.size(); ++i)
    if (isBuffer(kernel.parameters[i]) && isWritten(i))
      std::cout << kernel.parameters[i].name << " = " << abridge(arrays[i])
                << "\n";
}

} // namespace jtg::cli
