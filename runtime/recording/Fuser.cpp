#include "runtime/recording/Fuser.h"

#include "runtime/platform/Platform.h"
#include "runtime/support/Files.h"
#include "runtime/support/TemporaryFolder.h"
#include "runtime/support/Text.h"

#include <utility>

namespace jtg::detail {
namespace {

constexpr std::size_t mostFusedLaunches = 12;
/// Drivers limit a kernel's arguments.
constexpr std::size_t mostFusedArguments = 64;

bool mayFault(const RecordedLaunch *each) {
  return !each->launch->entry().faultSites.empty();
}

/// A longer epilogue may leave a product with smaller tiles, which costs more
/// than a launch does.
bool losesTiles(const PreparedLaunch &part, const Entry &fused) {
  return part.getFacts().global[1] > 1 &&
         part.entry().localBytes > fused.localBytes;
}

/// Numbers the arguments of some launches, and writes the compiler's input.
class Request {
public:
  /// Tells why it cannot, and is then of no further use.
  std::string_view add(const RecordedLaunch &recorded) {
    const PreparedLaunch &launch = *recorded.launch;
    const KernelInfo &kernel = launch.loaded->info;
    if (kernel.fusibleForm.empty() || launch.getFacts().isEmpty())
      return "one of them is not of a kind that is fused";
    if (mayFault(&recorded))
      return "one of them keeps a check";
    Part &part = parts.emplace_back(Part{&kernel.fusibleForm});
    for (std::size_t i = 0; i < kernel.countAll(); ++i) {
      FusedArgument argument{&launch, i};
      const Parameter &parameter = kernel.parameterAt(i);
      if (parameter.kind != ParameterKind::Value)
        part.arguments.push_back(numberArray(argument, parameter));
      else if (parameter.type == ScalarType::Int && !recorded.isVariable[i])
        part.arguments.push_back(numberInt(argument));
      else
        part.arguments.push_back(append(argument));
    }
    for (std::uint32_t size : launch.getFacts().global)
      part.grid.push_back(numberInt({.size = size}));
    part.width = launch.getFacts().global[0];
    return overlapInPart() ? "their arrays overlap in part"
           : arguments.size() > mostFusedArguments
               ? "they have too many arguments"
               : "";
  }

  std::string text() const {
    std::string all = "module attributes {jtg.launches} {\n";
    for (const Part &part : parts)
      all +=
          concat("module attributes {jtg.arguments = ", listOf(part.arguments),
                 ", jtg.grid = ", listOf(part.grid),
                 ", jtg.factors = ", listOf(factorsOf(part.width)), "} {\n",
                 *part.form, "}\n");
    return all + "}\n";
  }

  std::vector<FusedArgument> arguments;

private:
  struct Part {
    const std::string *form;
    std::vector<int> arguments;
    std::vector<int> grid;
    std::uint64_t width = 0;
  };

  struct Array {
    Binding binding;
    const Parameter *parameter;
    bool isWritten;
  };

  static std::string listOf(const std::vector<int> &numbers) {
    return concat("array<i32", numbers.empty() ? "" : ": ", join(numbers, ", "),
                  ">");
  }

  int append(const FusedArgument &argument) {
    arguments.push_back(argument);
    return static_cast<int>(arguments.size() - 1);
  }

  int numberInt(const FusedArgument &argument) {
    std::uint64_t bits = argument.binding().bits;
    if (bits <= 1)
      return -1 - static_cast<int>(bits);
    auto [known, isNew] = ints.try_emplace(bits);
    return isNew ? known->second = append(argument) : known->second;
  }

  int numberArray(const FusedArgument &argument, const Parameter &parameter) {
    Binding binding = argument.binding();
    for (auto &[number, array] : arrays)
      if (!areDisjoint(array.binding, binding) &&
          array.binding.start() == binding.start() &&
          array.binding.bytes == binding.bytes &&
          elementTypeOf(*array.parameter) == elementTypeOf(parameter)) {
        array.isWritten |= parameter.written;
        return number;
      }
    int number = append(argument);
    arrays[number] = {binding, &parameter, parameter.written};
    return number;
  }

  bool overlapInPart() const {
    for (const auto &[number, array] : arrays)
      for (const auto &[otherNumber, other] : arrays)
        if (array.isWritten && number != otherNumber &&
            !areDisjoint(array.binding, other.binding))
          return true;
    return false;
  }

  /// In the order of their numbers, so that other values give the same text.
  std::vector<int> factorsOf(std::uint64_t product) const {
    std::map<int, int> pairs;
    for (auto [value, number] : ints)
      if (auto other = ints.find(product / value); product % value == 0 &&
                                                   other != ints.end() &&
                                                   number <= other->second)
        pairs[number] = other->second;
    std::vector<int> factors;
    for (auto [first, second] : pairs)
      factors.insert(factors.end(), {first, second});
    return factors;
  }

  std::vector<Part> parts;
  /// The number of each value, and the array of each number.
  std::map<std::uint64_t, int> ints;
  std::map<int, Array> arrays;
};

Request requestFor(Neighbours launches) {
  Request request;
  for (const RecordedLaunch *each : launches)
    request.add(*each);
  return request;
}

/// Machine code would need the toolkit, and the GPU's name.
std::string formatFor(const Module &module) {
  return module.format == ModuleFormat::Cubin ||
                 module.format == ModuleFormat::Fatbin
             ? "ptx"
             : std::string(backend::fieldOf(module, "emit"));
}

} // namespace

bool FusedLaunch::follow(Neighbours parts) {
  const KernelInfo &kernel = launch.loaded->info;
  if (!kernel.fusion || std::ranges::any_of(parts, mayFault))
    return false;
  facts = parts.front()->launch->getFacts();
  facts.bindings.resize(arguments.size());
  std::ranges::transform(arguments, facts.bindings.begin(),
                         &FusedArgument::binding);
  facts.dimensions = facts.global.size();
  facts.local.reset();
  // The grid's steps need only the arguments, but the conditions need the grid.
  guard.evaluate(kernel.fusion->when, kernel, facts, {1, 1, 1});
  for (std::size_t dimension = 0; dimension < facts.global.size(); ++dimension)
    facts.global[dimension] = guard.valueOf(kernel.fusion->grid[dimension]);
  if (!guard.evaluate(kernel.fusion->when, kernel, facts, {1, 1, 1}))
    return false;
  launch.adopt(facts);
  return launch.entry().faultSites.empty() &&
         std::ranges::none_of(parts, [&](const RecordedLaunch *part) {
           return losesTiles(*part->launch, launch.entry());
         });
}

std::unique_ptr<FusedLaunch> Fuser::fuse(Neighbours launches,
                                         std::string &obstacle) {
  obstacle = compiler.empty() ? "the recording has no compiler" : "";
  std::size_t count = 0;
  for (Request request; obstacle.empty() &&
                        count < std::min(launches.size(), mostFusedLaunches);) {
    obstacle = request.add(*launches[count]);
    count += obstacle.empty();
  }
  // The conditions of a shorter run may hold where those of a longer one do
  // not.
  for (; count >= 2; --count) {
    Answer answer = ask(launches.first(count));
    obstacle = answer.obstacle;
    if (!answer.bundle)
      return nullptr;
    count = answer.countFused();
    const KernelInfo &kernel = answer.bundle->manifest().kernels.front();
    Request request = requestFor(launches.first(count));
    if (request.arguments.size() != kernel.countAll())
      throw Error(
          {.kind = ErrorKind::Bundle,
           .blocker = "bundle-inconsistent",
           .summary =
               "the compiler has fused other launches than it was given"});
    auto fused = std::make_unique<FusedLaunch>(
        LoadedKernel::get(session.shared_from_this(), *answer.bundle, kernel),
        std::move(request.arguments));
    if (fused->follow(launches.first(count)))
      return fused;
    obstacle =
        "with these arguments, one kernel may be slower or give other results";
  }
  return nullptr;
}

/// An answer is kept under the launches that decided it: the fused ones, and
/// the next.
Fuser::Answer Fuser::ask(Neighbours launches) {
  std::string format = formatFor(*launches.front()->launch->loaded->module);
  std::error_code onPath;
  std::uintmax_t bytes = file_size(platform::pathOf(compiler.front()), onPath);
  auto keyFor = [&](std::size_t count) {
    return concat(join(compiler, " "), " ", bytes, " ",
                  launches.front()->launch->loaded->bundle.manifest().compiler,
                  " ", format, "\n", requestFor(launches.first(count)).text());
  };
  for (std::size_t count = 2; count <= launches.size(); ++count)
    if (std::optional<Answer> known = recall(keyFor(count));
        known && (known->countFused() < count || count == launches.size()))
      return *known;

  std::string stored = compile(requestFor(launches).text(), format);
  Answer answer = decode(stored);
  std::string key = keyFor(std::min(answer.countFused() + 1, launches.size()));
  try {
    session.fusions.put(key, stored);
  } catch (const Error &) {
    // The next process compiles it again.
    return answers[key] = answer;
  }
  return answers[key] = answer;
}

Fuser::Answer Fuser::decode(std::string_view stored) {
  if (!stored.starts_with("JTGB"))
    return {.obstacle = std::string(stored)};
  Bundle bundle(decodeBundle(
      {reinterpret_cast<const std::uint8_t *>(stored.data()), stored.size()}));
  const std::vector<KernelInfo> &kernels = bundle.manifest().kernels;
  if (kernels.size() != 1 || !kernels.front().fusion)
    return {.obstacle = "the compiler does not fuse launches"};
  return {bundle};
}

std::optional<Fuser::Answer> Fuser::recall(const std::string &key) {
  if (auto known = answers.find(key); known != answers.end())
    return known->second;
  if (std::optional<std::string> stored = session.fusions.find(key))
    return answers[key] = decode(*stored);
  return std::nullopt;
}

/// Gives a bundle, or what the compiler has said against one.
std::string Fuser::compile(const std::string &request,
                           const std::string &format) const {
  TemporaryFolder folder;
  std::string input = folder.path + "/launches.mlir";
  std::string output = folder.path + "/fused.jtgb";
  std::filesystem::path messages =
      platform::pathOf(folder.path + "/messages.txt");
  std::vector<std::string> words = compiler;
  words.insert(words.end(), {input, "-o", output, "--modules=" + format,
                             "--validation=off"});
  std::string problem;
  if (std::error_code unwritten = writeWhole(platform::pathOf(input), request))
    problem = unwritten.message();
  else
    problem = platform::runProgram(words, messages).problem;
  if (std::optional<std::string> bundle = readWhole(platform::pathOf(output)))
    return *bundle;
  std::string said = readWhole(messages).value_or("");
  constexpr std::string_view before = "error: ";
  if (std::size_t end = said.find(" [not-fused]"); end != std::string::npos)
    return said.substr(0, end).substr(said.find(before) + before.size());
  throw Error({.kind = ErrorKind::Compile,
               .blocker = "compiler-failed",
               .summary = concat("cannot fuse launches with '",
                                 compiler.front(), "': ", said, problem)});
}

} // namespace jtg::detail
