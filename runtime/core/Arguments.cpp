// From the caller's arguments to the values of an entry point's slots.

#include "runtime/bundle/Text.h"

#include "runtime/core/PreparedLaunch.h"
#include <algorithm>

namespace jtg::detail {

static std::string typeOf(const Parameter &parameter) {
  return concat(parameter.kind == ParameterKind::Local ? "local " : "",
                nameOf(parameter.type),
                parameter.kind == ParameterKind::Value ? "" : "[]");
}

static std::string typeOf(const Argument &argument) {
  if (const auto *scalar = std::get_if<Scalar>(&argument))
    return concat(nameOf(scalar->type));
  if (const auto *array = std::get_if<HostArray>(&argument))
    return concat(nameOf(array->type), "[]");
  if (const auto *buffer = std::get_if<Buffer>(&argument))
    return concat("a buffer of ", nameOf(buffer->type()));
  return "a local array";
}

static bool suits(const Argument &argument, const Parameter &parameter) {
  if (parameter.kind == ParameterKind::Local)
    return std::holds_alternative<LocalArray>(argument);
  if (parameter.kind == ParameterKind::Value) {
    const auto *scalar = std::get_if<Scalar>(&argument);
    return scalar && scalar->type == parameter.type;
  }
  if (const auto *array = std::get_if<HostArray>(&argument))
    return array->type == parameter.type;
  const auto *buffer = std::get_if<Buffer>(&argument);
  return buffer && buffer->type() == parameter.type;
}

[[noreturn]] static void refuse(const Parameter &parameter, std::string blocker,
                                std::string_view problem) {
  throw Error(
      {.kind = ErrorKind::Invocation,
       .blocker = std::move(blocker),
       .summary = concat("parameter '", parameter.name, "' ", problem)});
}

void PreparedLaunch::takeArguments(std::span<const Argument> arguments) {
  const std::vector<Parameter> &parameters = kernel.parameters;
  if (arguments.size() != parameters.size()) {
    std::string missing =
        arguments.size() < parameters.size()
            ? concat("; parameter '", parameters[arguments.size()].name,
                     "' has none")
            : "";
    auto declaration = [](const Parameter &parameter) {
      return concat(typeOf(parameter), " ", parameter.name);
    };
    throw Error({.kind = ErrorKind::Invocation,
                 .blocker = concat(session.info().backend,
                                   "-driver-argument-count-mismatch"),
                 .summary = concat("the kernel takes ", parameters.size(),
                                   " arguments, but was given ",
                                   arguments.size(), missing),
                 .help = concat("it is ", kernel.name, "(",
                                join(parameters, ", ", declaration), ")")});
  }
  staging.clear();
  for (std::uint32_t i = 0; i < arguments.size(); ++i)
    takeArgument(i, arguments[i]);
}

void PreparedLaunch::takeArgument(std::uint32_t index,
                                  const Argument &argument) {
  const Parameter &parameter = kernel.parameters[index];
  if (!suits(argument, parameter))
    refuse(
        parameter, "argument-type-mismatch",
        concat("is ", typeOf(parameter), ", but was given ", typeOf(argument)));

  Binding &binding = facts.bindings[index] = {};
  std::size_t elementBytes = sizeOf(parameter.type);
  auto setLength = [&](std::size_t length) {
    if (length > maxArrayLength)
      refuse(parameter, "array-too-long",
             concat("takes at most ", maxArrayLength,
                    " elements, but was given ", length));
    binding.length = length;
    binding.bytes = length * elementBytes;
  };

  if (const auto *scalar = std::get_if<Scalar>(&argument)) {
    binding.bits = scalar->bits;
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
  } else {
    const auto &array = std::get<HostArray>(argument);
    if (parameter.written && !array.writable)
      refuse(parameter, "argument-not-writable",
             "is written by the kernel, but was given a const array");
    if (reinterpret_cast<std::uintptr_t>(array.data) % elementBytes != 0)
      refuse(parameter, "argument-misaligned",
             concat("needs an address that is a multiple of ", elementBytes));
    if (!array.data && array.length != 0)
      refuse(parameter, "argument-null", "was given a null array");
    setLength(array.length);
    buffers[index].reset();
    if (array.length != 0)
      staging.add(index, array.bytes(), elementBytes);
  }
  if (binding.length == 0 && parameter.kind != ParameterKind::Local) {
    binding.memory = session.placeholder.get();
    binding.offset = 0;
  }
}

backend::Argument PreparedLaunch::valueOf(const Slot &slot,
                                          const Extent &groupOffset) const {
  using Kind = backend::Argument::Kind;
  auto integer = [](std::uint64_t value) {
    return backend::Argument{.size = sizeof(std::int32_t), .bits = value};
  };
  auto global = [](const backend::Memory *memory, std::size_t offset = 0) {
    return backend::Argument{
        .kind = Kind::Global, .memory = memory, .offset = offset};
  };
  switch (slot.kind) {
  case Slot::Kind::Value:
    return {.size = sizeOf(kernel.parameters[slot.index].type),
            .bits = facts.bindings[slot.index].bits};
  case Slot::Kind::Array: {
    const Parameter &parameter = kernel.parameters[slot.index];
    const Binding &binding = facts.bindings[slot.index];
    if (parameter.kind == ParameterKind::Local)
      return {.kind = Kind::Local,
              .size = std::max(binding.bytes, sizeOf(parameter.type))};
    return global(binding.memory, binding.offset);
  }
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
  case Slot::Kind::PrintBuffer:
    return global(loaded->watches[chosen].printBuffer.get());
  case Slot::Kind::FaultRecord:
    break;
  }
  return global(loaded->watches[chosen].record.get());
}

} // namespace jtg::detail
