// What a launch is given: a grid of work-items, and an argument for each of the
// kernel's parameters.

#ifndef JTG_ARGUMENT_H
#define JTG_ARGUMENT_H

#include "jtg/Half.h"
#include "jtg/ImageShape.h"

#include <cstring>
#include <ranges>
#include <variant>

namespace jtg {

namespace detail {
struct Allocation;
struct ImageMemory;
class PreparedLaunch;
} // namespace detail

/// The C++ types that stand for Java's primitives, and the 16-bit floats.
template <typename T>
concept Primitive = (std::is_arithmetic_v<T> && sizeof(T) <= 8) ||
                    std::is_same_v<T, Float16> || std::is_same_v<T, Bfloat16>;

/// Integers go by size, since Java has no unsigned ones but `char`.
template <Primitive T>
constexpr ScalarType scalarTypeOf() {
  using enum ScalarType;
  if (std::is_same_v<T, bool>)
    return Boolean;
  if (std::is_class_v<T>)
    return std::is_same_v<T, jtg::Float16> ? Float16 : Bfloat16;
  if (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? Float : Double;
  if (sizeof(T) == 2)
    return std::is_signed_v<T> ? Short : Char;
  if (sizeof(T) == 1)
    return Byte;
  return sizeof(T) == 4 ? Int : Long;
}

/// A primitive; or a vector or struct, which is known only by its size.
struct ElementType {
  constexpr ElementType(ScalarType type) : scalar(type), size(sizeOf(type)) {}
  static constexpr ElementType record(std::size_t bytes) {
    ElementType type = ScalarType::Byte;
    type.scalar = std::nullopt;
    type.size = bytes;
    return type;
  }
  bool operator==(const ElementType &) const = default;

  std::optional<ScalarType> scalar;
  std::size_t size;
};

/// A C++ struct that mirrors the `Layout` of a vector or struct.
template <typename T>
concept Record = std::is_class_v<T> && std::is_aggregate_v<T> &&
                 std::is_trivially_copyable_v<T>;
template <typename T>
concept Element = Primitive<T> || Record<T>;

template <Element T>
constexpr ElementType elementTypeOf() {
  if constexpr (Primitive<T>)
    return scalarTypeOf<T>();
  else
    return ElementType::record(sizeof(T));
}

inline ElementType elementTypeOf(const Parameter &parameter) {
  return parameter.layout ? ElementType::record(parameter.layout->size)
                          : parameter.type;
}

struct Scalar {
  template <Primitive T>
  Scalar(T value) : type(scalarTypeOf<T>()) {
    std::memcpy(&bits, &value, sizeof value);
  }

  ScalarType type;
  /// The value's bytes, then zeros.
  std::uint64_t bits = 0;
};

/// A view of the caller's memory, which a launch copies to and from the device
/// as the kernel needs. Views may overlap.
struct HostArray {
  HostArray(ElementType type, void *data, std::size_t length, bool writable)
      : type(type), data(static_cast<std::byte *>(data)), length(length),
        writable(writable) {}

  /// From a vector, array or span.
  template <std::ranges::contiguous_range R>
    requires std::ranges::borrowed_range<R> &&
             Element<std::ranges::range_value_t<R>>
  HostArray(R &&range)
      : HostArray(elementTypeOf<std::ranges::range_value_t<R>>(),
                  const_cast<std::ranges::range_value_t<R> *>(
                      std::ranges::data(range)),
                  std::ranges::size(range),
                  std::ranges::output_range<R, std::ranges::range_value_t<R>>) {
  }

  std::span<std::byte> bytes() const { return {data, length * type.size}; }

  ElementType type;
  std::byte *data;
  std::size_t length;
  bool writable;
};

/// The argument of a vector or struct parameter: an array of one, which is
/// copied when the launch is prepared.
template <Record T>
HostArray byValue(const T &value) {
  return std::span(&value, 1);
}

class HostBuffer;

/// An array that stays on the device. Copies and slices share its memory.
class JTG_API Buffer {
public:
  ElementType type() const { return elementType; }
  std::size_t length() const { return count; }
  Buffer slice(std::size_t first, std::size_t length) const;

  /// The other array must have the same type and length. `read` is a wait, so
  /// it reports the fault of an earlier `Launch::submit`.
  void write(const HostArray &from) const;
  void read(const HostArray &to) const;
  /// Queues a copy. The two must not overlap.
  void copyFrom(const Buffer &from) const;
  void copyFrom(const HostBuffer &from) const;

  /// The first element's address, for another CUDA library.
  std::uint64_t deviceAddress() const;

  template <Element T>
  std::vector<T> toVector() const {
    std::vector<T> values(count);
    read(values);
    return values;
  }

private:
  friend class Context;
  friend class HostBuffer;
  friend class detail::PreparedLaunch;
  Buffer(std::shared_ptr<detail::Allocation> allocation, ElementType type,
         std::size_t length)
      : allocation(std::move(allocation)), elementType(type), count(length) {}

  std::shared_ptr<detail::Allocation> allocation;
  ElementType elementType;
  std::size_t count;
  std::size_t byteOffset = 0;
};

/// An array in pinned host memory, which the device copies at full speed and
/// while the host goes on. Copies and slices share its memory.
class JTG_API HostBuffer {
public:
  ElementType type() const { return pinned.type(); }
  std::size_t length() const { return pinned.length(); }
  HostBuffer slice(std::size_t first, std::size_t length) const {
    return HostBuffer(pinned.slice(first, length));
  }

  /// A view, which does not keep the memory alive.
  operator HostArray() const;
  /// `T` must be the element's type.
  template <Element T>
  std::span<T> values() const {
    return {reinterpret_cast<T *>(dataAs(elementTypeOf<T>())), length()};
  }

  /// Queues a copy. The values are there after the next wait.
  void copyFrom(const Buffer &from) const { pinned.copyFrom(from); }

private:
  friend class Buffer;
  friend class Context;
  explicit HostBuffer(Buffer pinned) : pinned(std::move(pinned)) {}
  std::byte *dataAs(ElementType type) const;

  Buffer pinned;
};

/// The length of a `@GPULocal` array.
struct LocalArray {
  std::size_t length;
};

/// An image that stays on the device. Copies share it. A launch may read it or
/// write it, but not both.
class JTG_API Image {
public:
  const ImageShape &shape() const;

  /// These move one mip level, or all. `read` is a wait.
  void write(const HostArray &from,
             std::optional<std::int64_t> level = {}) const;
  void read(const HostArray &to, std::optional<std::int64_t> level = {}) const;

  template <Primitive T>
  std::vector<T> toVector(std::optional<std::int64_t> level = {}) const {
    std::vector<T> values(shape().length(level));
    read(values, level);
    return values;
  }

  /// Refuses further use. Its memory goes once no launch or recording has it.
  void close() const;

private:
  friend class Context;
  friend class detail::PreparedLaunch;
  explicit Image(std::shared_ptr<detail::ImageMemory> memory)
      : memory(std::move(memory)) {}

  std::shared_ptr<detail::ImageMemory> memory;
};

/// An image in the caller's memory, which a launch copies as it does a
/// `HostArray`.
struct HostImage {
  ImageShape shape;
  HostArray texels;
};

using Argument = std::variant<Scalar, HostArray, Buffer, LocalArray, Image,
                              HostImage, Sampler>;

/// The work-items of a launch: `n`, `{width, height}` or `{x, y, z}`.
struct Grid {
  /// One work-item for each element of the arrays, which must be equally long.
  /// Without arrays, one for each texel of the first image that is written. A
  /// kernel that reads no id and has no atomics runs once.
  Grid() = default;
  Grid(std::integral auto x) : Grid(x, 1, 1) { dimensions = 1; }
  Grid(std::integral auto x, std::integral auto y) : Grid(x, y, 1) {
    dimensions = 2;
  }
  Grid(std::integral auto x, std::integral auto y, std::integral auto z)
      : dimensions(3),
        global{static_cast<std::int64_t>(x), static_cast<std::int64_t>(y),
               static_cast<std::int64_t>(z)} {}

  /// Sets the size of a work-group, which must divide the global size.
  Grid withLocal(std::int64_t x, std::int64_t y = 1, std::int64_t z = 1) const {
    Grid grid = *this;
    grid.local = {x, y, z};
    return grid;
  }

  /// 0 leaves the global size to the arrays.
  std::uint32_t dimensions = 0;
  std::array<std::int64_t, 3> global{1, 1, 1};
  std::optional<std::array<std::int64_t, 3>> local;
};

} // namespace jtg

#endif // JTG_ARGUMENT_H
