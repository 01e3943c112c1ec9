// From the caller's arguments to the values of an entry point's slots.

#include "runtime/support/Text.h"

#include "runtime/launch/PreparedLaunch.h"
#include <algorithm>

namespace jtg::detail {

static std::string typeOf(const Parameter &parameter) {
  if (parameter.image)
    return concat("a ", nameOf(parameter.image->kind), " image");
  if (parameter.kind == ParameterKind::Sampler)
    return "a sampler";
  const std::optional<Layout> &layout = parameter.layout;
  return concat(parameter.kind == ParameterKind::Local ? "local " : "",
                layout ? nameOf(*layout) : spell(parameter.type),
                kindForCaller(parameter) == ParameterKind::Value ? "" : "[]",
                layout ? concat(" (", spell(elementTypeOf(parameter)), ")")
                       : "");
}

static std::string typeOf(const Argument &argument) {
  if (const auto *scalar = std::get_if<Scalar>(&argument))
    return spell(scalar->type);
  if (const auto *array = std::get_if<HostArray>(&argument))
    return concat(spell(array->type), "[", array->length, "]");
  if (const auto *buffer = std::get_if<Buffer>(&argument))
    return concat("a buffer of ", spell(buffer->type()));
  if (std::holds_alternative<LocalArray>(argument))
    return "a local array";
  return std::holds_alternative<Sampler>(argument) ? "a sampler" : "an image";
}

/// Java has 16-bit floats only as the bits of a `short`.
static bool standsFor(const ElementType &given, const Parameter &parameter) {
  return given == elementTypeOf(parameter) ||
         (given == ScalarType::Short && isHalf(parameter.type));
}

static bool suits(const Argument &argument, const Parameter &parameter) {
  if (parameter.kind == ParameterKind::Local)
    return std::holds_alternative<LocalArray>(argument);
  if (parameter.kind == ParameterKind::Sampler)
    return std::holds_alternative<Sampler>(argument);
  if (parameter.image)
    return std::holds_alternative<Image>(argument) ||
           std::holds_alternative<HostImage>(argument);
  if (parameter.kind == ParameterKind::Value) {
    const auto *scalar = std::get_if<Scalar>(&argument);
    return scalar && standsFor(scalar->type, parameter);
  }
  if (const auto *array = std::get_if<HostArray>(&argument))
    return standsFor(array->type, parameter) &&
           (!parameter.single || array->length == 1);
  const auto *buffer = std::get_if<Buffer>(&argument);
  return buffer && standsFor(buffer->type(), parameter) && !parameter.single;
}

void refuse(const Parameter &parameter, std::string blocker,
            std::string_view problem) {
  throw Error(
      {.kind = ErrorKind::Invocation,
       .blocker = std::move(blocker),
       .summary = concat("parameter '", parameter.name, "' ", problem)});
}

void PreparedLaunch::takeArguments(std::span<const Argument> arguments) {
  const std::vector<Parameter> &parameters = kernel.parameters;
  if (arguments.size() != parameters.size() &&
      arguments.size() != kernel.countAll()) {
    std::string missing =
        arguments.size() < parameters.size()
            ? concat("; parameter '", parameters[arguments.size()].name,
                     "' has none")
            : "";

    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = concat(session.info().backend,
                                   "-driver-argument-count-mismatch"),
                 .summary = concat("the kernel takes ", parameters.size(),
                                   " arguments, but was given ",
                                   arguments.size(), missing),
                 .help = concat("it is ", kernel.name, "(",
                                join(parameters, ", ", declarationOf), ")")});
  }
  staging.clear();
  for (std::uint32_t i = 0; i < arguments.size(); ++i)
    takeArgument(i, arguments[i]);
  for (std::size_t i = arguments.size(); i < kernel.countAll(); ++i)
    takeDefault(i, kernel.hidden[i - parameters.size()]);
}

/// Without a JVM, static state is what its initialisers give, and objects have
/// no identities.
void PreparedLaunch::takeDefault(std::uint32_t index,
                                 const HiddenParameter &hidden) {
  const Parameter &parameter = hidden.parameter;
  if (hidden.isStatic() && !hidden.initial)
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = "static-state-unknown",
                 .summary = concat("only a JVM knows '", parameter.name,
                                   "': it depends on ", hidden.unknownReason),
                 .help = "launch the kernel from Java, compute the value in "
                         "plain Java, or pass it as a parameter"});
  buffers[index].reset();
  Binding &binding = facts.bindings[index] = {};
  if (parameter.kind != ParameterKind::Local)
    binding.memory = session.open.placeholder.get();
  if (!hidden.initial)
    return;
  const std::vector<std::uint8_t> &bytes = kernel.tables[*hidden.initial];
  if (parameter.kind == ParameterKind::Value) {
    std::memcpy(&binding.bits, bytes.data(), bytes.size());
    return;
  }
  binding.memory = loaded->tables[*hidden.initial].get();
  binding.bytes = bytes.size();
  binding.length = bytes.size() / sizeOf(parameter.type);
}

void requireSuits(const Argument &argument, const Parameter &parameter) {
  if (!suits(argument, parameter))
    refuse(
        parameter, "argument-type-mismatch",
        concat("is ", typeOf(parameter), ", but was given ", typeOf(argument)));
}

void PreparedLaunch::takeArgument(std::uint32_t index,
                                  const Argument &argument) {
  const Parameter &parameter = kernel.parameterAt(index);
  requireSuits(argument, parameter);
  if (parameter.image)
    return takeImage(index, argument);
  Binding &binding = facts.bindings[index] = {};
  std::size_t elementBytes = elementTypeOf(parameter).size;
  std::size_t unit = sizeOf(parameter.type);
  auto setLength = [&](std::size_t length) {
    // The device counts units in an int.
    std::size_t most = maxArrayLength / (elementBytes / unit);
    if (length > most)
      refuse(
          parameter, "array-too-long",
          concat("takes at most ", most, " elements, but was given ", length));
    binding.length = length;
    binding.bytes = length * elementBytes;
  };
  auto requireAligned = [&](std::uint64_t address) {
    if (address % unit != 0)
      refuse(parameter, "argument-misaligned",
             concat("needs an address that is a multiple of ", unit));
  };

  if (const auto *scalar = std::get_if<Scalar>(&argument)) {
    binding.bits = scalar->bits;
  } else if (const auto *sampler = std::get_if<Sampler>(&argument)) {
    binding.bits = static_cast<unsigned>(sampler->normalized) |
                   static_cast<unsigned>(sampler->addressing) << 8 |
                   static_cast<unsigned>(sampler->filter) << 16;
  } else if (const auto *local = std::get_if<LocalArray>(&argument)) {
    setLength(local->length);
  } else if (const auto *buffer = std::get_if<Buffer>(&argument)) {
    if (buffer->allocation->session.get() != &session)
      refuse(parameter, "buffer-of-other-context",
             "was given a buffer of another context");
    setLength(buffer->length());
    buffers[index] = buffer->allocation;
    binding.memory = buffer->allocation->memory.get();
    binding.offset = buffer->byteOffset;
    requireAligned(binding.start());
  } else {
    const auto &array = std::get<HostArray>(argument);
    if (parameter.written && !array.writable)
      refuse(parameter, "argument-not-writable",
             "is written by the kernel, but was given a const array");
    requireAligned(reinterpret_cast<std::uintptr_t>(array.data));
    if (!array.data && array.length != 0)
      refuse(parameter, "argument-null", "was given a null array");
    setLength(array.length);
    if (parameter.single)
      return takeSingle(index, array);
    buffers[index].reset();
    if (array.length != 0)
      staging.add(index, array.bytes(), unit);
  }
  if (binding.length == 0 && parameter.kind != ParameterKind::Local) {
    binding.memory = session.open.placeholder.get();
    binding.offset = 0;
  }
}

void PreparedLaunch::takeSingle(std::uint32_t index, const HostArray &value) {
  // A recording that shares the memory keeps the old value.
  if (buffers[index].use_count() != 1)
    buffers[index] = session.make<Allocation>(
        loaded->session, session.memory.take(value.type.size));
  const Pool::Block &memory = buffers[index]->memory;
  // The queue is in order, so launches already in it see the old value.
  session.awaitUpload(value.type.size);
  session.markBusy();
  session.device().upload(*memory, 0, value.bytes());
  facts.bindings[index].memory = memory.get();
}

backend::Argument PreparedLaunch::valueOf(const Slot &slot,
                                          const Extent &groupOffset) const {
  using Kind = backend::Argument::Kind;
  auto integer = [](std::uint64_t value) {
    return backend::Argument{.size = sizeof(std::int32_t), .bits = value};
  };
  auto global = [](const backend::Memory *memory) {
    return backend::Argument{.kind = Kind::Global, .memory = memory};
  };
  switch (slot.kind) {
  case Slot::Kind::Value:
    return {.size = sizeOf(kernel.parameterAt(slot.index).type),
            .bits = facts.bindings[slot.index].bits};
  case Slot::Kind::Array: {
    const Parameter &parameter = kernel.parameterAt(slot.index);
    const Binding &binding = facts.bindings[slot.index];
    if (parameter.kind == ParameterKind::Local)
      return {.kind = Kind::Local,
              .size = std::max(binding.bytes, elementTypeOf(parameter).size)};
    return {.kind = Kind::Global,
            .size = binding.bytes,
            .memory = binding.memory,
            .offset = binding.offset};
  }
  case Slot::Kind::Image:
    return {.kind = Kind::Texture,
            .memory = facts.bindings[slot.index].memory,
            .isWritten = kernel.parameterAt(slot.index).written};
  case Slot::Kind::Width:
  case Slot::Kind::Height:
  case Slot::Kind::Depth:
  case Slot::Kind::ChannelOrder:
  case Slot::Kind::ChannelType:
    return integer(propertyOf(slot));
  case Slot::Kind::Length:
    return integer(facts.bindings[slot.index].length);
  case Slot::Kind::Table:
    return global(loaded->tables[slot.index].get());
  case Slot::Kind::GlobalSize:
    return integer(facts.global[slot.index]);
  case Slot::Kind::GroupOffset:
    return integer(groupOffset[slot.index]);
  case Slot::Kind::WorkDim:
    return integer(facts.dimensions);
  case Slot::Kind::Computed:
    return integer(static_cast<std::uint32_t>(guard.valueOf(slot.index)));
  case Slot::Kind::Scratch:
    return global(scratch[slot.index]->memory.get());
  case Slot::Kind::PrintBuffer:
    return global(loaded->watches[chosen].printBuffer.get());
  case Slot::Kind::FaultRecord:
    break;
  }
  return global(loaded->watches[chosen].record.get());
}

} // namespace jtg::detail
