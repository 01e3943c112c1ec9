#include "tools/jtg/Invocation.h"
#include "tools/jtg/files/Images.h"
#include "tools/jtg/files/Png.h"

#include <algorithm>
#include <iostream>

namespace jtg::cli {
namespace {

bool isBuffer(const Parameter &parameter) {
  ParameterKind kind = kindForCaller(parameter);
  return kind == ParameterKind::Global || kind == ParameterKind::Constant ||
         kind == ParameterKind::Image;
}

/// Checked before the run, so that a slip does not cost its result.
std::vector<Assignment> savesOf(const Invocation &call) {
  const KernelInfo &kernel = call.kernel;
  std::vector<Assignment> saves;
  for (const std::string &text : call.options.saves) {
    Assignment save = parseAssignment(kernel, "--save", text);
    const Parameter &parameter = kernel.parameters[save.parameter];
    std::string subject = concat("cannot save '", parameter.name, "': ");
    if (!isBuffer(parameter))
      throw misuse(kernel,
                   subject +
                       "it is not a global or constant array, nor an image");
    std::filesystem::path file(save.text);
    const auto *image = std::get_if<HostImage>(&call.arguments[save.parameter]);
    std::string problem;
    if (file.empty() || is_directory(file))
      problem = "does not name a file";
    else if (!is_directory(absolute(file).parent_path()))
      problem = "is in a folder that does not exist";
    else if (!image && !namesNpy(save.text))
      problem = "is not a .npy file, which is how an array is saved";
    else if (!namesPng(save.text) && !namesNpy(save.text))
      problem = "is neither .png nor .npy";
    else if (namesPng(save.text) && !fitsPng(image->shape))
      problem = concat("cannot hold a ", nameOf(image->shape), "; use .npy");
    else if (std::ranges::count(saves, save.text, &Assignment::text))
      problem = "is named twice";
    if (!problem.empty())
      throw Failure(Exit::Usage,
                    concat(subject, "'", save.text, "' ", problem));
    saves.push_back(std::move(save));
  }
  return saves;
}

/// Unsigned channels as longs, so that they print as what they are.
Array widened(const Array &array) {
  Array wide{layoutOf({.type = ScalarType::Long})};
  wide.bytes.resize(array.length() * wide.element.size);
  for (std::size_t i = 0; i < array.length(); ++i)
    std::copy_n(&array.bytes[i * array.element.size], array.element.size,
                &wide.bytes[i * wide.element.size]);
  return wide;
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
  std::vector<Assignment> saves = savesOf(call);
  if (options.diagnose)
    runDiagnostic(call);
  else
    call.prepare(call.open()).run();

  for (const Assignment &save : saves) {
    if (namesPng(save.text))
      writePng(save.text, std::get<HostImage>(call.arguments[save.parameter]));
    else
      writeNpy(save.text, arrays[save.parameter]);
  }
  auto isWritten = [&](std::size_t i) {
    return std::ranges::any_of(
        call.bundle.variants(options.kernel),
        [&](const KernelInfo *any) { return any->parameters[i].written; });
  };
  for (std::size_t i = 0; saves.empty() && i < arrays.size(); ++i)
    if (isBuffer(kernel.parameters[i]) && isWritten(i))
      std::cout << kernel.parameters[i].name << " = "
                << (kernel.parameters[i].image &&
                            !arrays[i].unsignedOffsets.empty()
                        ? abridge(widened(arrays[i]))
                        : abridge(arrays[i]))
                << "\n";
}

} // namespace jtg::cli
