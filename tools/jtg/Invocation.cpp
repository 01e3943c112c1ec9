#include "tools/jtg/Invocation.h"

#include "tools/jtg/files/Images.h"

#include <algorithm>

namespace jtg::cli {

Failure misuse(const KernelInfo &kernel, std::string_view problem) {
  return {Exit::Usage,
          concat(problem, "\n  help: the kernel is ", signatureOf(kernel))};
}

Assignment parseAssignment(const KernelInfo &kernel, std::string_view flag,
                           std::string_view text) {
  std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw misuse(
        kernel, concat(flag, " takes NAME=", flag == "--arg" ? "VALUE" : "FILE",
                       ", but was given '", text, "'"));
  std::string_view name = text.substr(0, equals);
  auto found = std::ranges::find(kernel.parameters, name, &Parameter::name);
  if (found == kernel.parameters.end())
    throw misuse(kernel, concat(flag, ": there is no parameter '", name, "'"));
  return {static_cast<std::size_t>(found - kernel.parameters.begin()),
          std::string(text.substr(equals + 1))};
}

namespace {

Grid parseSizes(const std::string &flag, std::string_view text) {
  return about(flag, [&] {
    std::vector<std::string_view> parts = splitAtCommas(text);
    if (parts.empty() || parts.size() > 3)
      throw Failure(Exit::Usage,
                    concat("expected X, X,Y or X,Y,Z, but found '", text, "'"));
    Grid grid;
    for (std::string_view part : parts)
      grid.global[grid.dimensions++] = parseInteger(part, 1, maxLength);
    return grid;
  });
}

Grid gridOf(const RunOptions &options) {
  Grid grid = options.global ? parseSizes("--global", *options.global) : Grid();
  if (options.local)
    grid.local = parseSizes("--local", *options.local).global;
  return grid;
}

/// The text of each parameter's value, in the kernel's order.
std::vector<std::string> valueTexts(const KernelInfo &kernel,
                                    const RunOptions &options) {
  std::vector<std::optional<std::string>> given(kernel.parameters.size());
  for (const std::string &argument : options.arguments) {
    auto [i, text] = parseAssignment(kernel, "--arg", argument);
    if (given[i])
      throw misuse(kernel, concat("parameter '", kernel.parameters[i].name,
                                  "' is given twice"));
    given[i] = std::move(text);
  }
  std::vector<std::string> texts;
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i])
      texts.push_back(*given[i]);
    else
      missing.push_back(concat("'", kernel.parameters[i].name, "'"));
  }
  if (!missing.empty())
    throw misuse(kernel,
                 concat("no --arg gives parameter",
                        missing.size() == 1 ? " " : "s ", join(missing, ", ")));
  return texts;
}

/// `storage` receives the bytes of anything but a scalar or a local array.
Argument parseArgument(const Parameter &parameter, const std::string &text,
                       Array &storage) {
  if (parameter.kind == ParameterKind::Value)
    return parseScalar(text, parameter.type);
  if (parameter.kind == ParameterKind::Sampler)
    return parseSampler(text);
  if (parameter.image)
    return parseImage(text, *parameter.image, storage);
  if (parameter.kind != ParameterKind::Local) {
    Layout layout = layoutOf(parameter);
    storage = parameter.single
                  ? inText(text, [&] { return parseSingle(text, layout); })
                  : parseArray(text, layout);
    return HostArray(elementTypeOf(parameter), storage.bytes.data(),
                     storage.length(),
                     /*writable=*/true);
  }
  if (std::optional<std::size_t> length = parseZeros(text))
    return LocalArray{*length};
  throw Failure(Exit::Usage,
                concat("a local array takes zeros:N, not '", text, "'"));
}

} // namespace

Invocation::Invocation(const RunOptions &options)
    : options(options), grid(gridOf(options)),
      bundle(bundleOf(options.input, options.compile)),
      kernel(bundle.kernel(options.kernel)), arrays(kernel.parameters.size()) {
  std::vector<std::string> texts = valueTexts(kernel, options);
  for (std::size_t i = 0; const Parameter &parameter : kernel.parameters) {
    arguments.push_back(about(concat("parameter '", parameter.name, "'"), [&] {
      return parseArgument(parameter, texts[i], arrays[i]);
    }));
    ++i;
  }
}

ContextOptions Invocation::contextOptions() const {
  ContextOptions made = contextOptionsOf(options);
  if (made.hints.itemCount != 0)
    return made;
  // Without a grid, the arrays are equally long, or the launch is refused.
  for (std::size_t i = 0; i < arrays.size(); ++i)
    if (std::holds_alternative<HostArray>(arguments[i]) &&
        !kernel.parameters[i].single)
      made.hints.itemCount = arrays[i].length();
  if (auto [x, y, z] = grid.global; grid.dimensions != 0)
    made.hints.itemCount = std::min(x * y, maxLength) * z;
  return made;
}

Context Invocation::open() const {
  return {bundle, options.kernel, contextOptions()};
}

Launch Invocation::prepare(const Context &context) const {
  return context.load(bundle, options.kernel).prepare(grid, arguments);
}

} // namespace jtg::cli
