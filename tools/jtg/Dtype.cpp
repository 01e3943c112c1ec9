#include "tools/jtg/Dtype.h"

#include <algorithm>
#include <ostream>

namespace jtg::cli {
namespace {

using Shape = std::vector<std::uint64_t>;

struct NumPyType {
  std::string_view code;
  std::string_view name;
};

NumPyType numPyTypeOf(ScalarType type) {
  constexpr std::array<NumPyType, 8> types{{{"|b1", "bool"},
                                            {"|i1", "int8"},
                                            {"<i2", "int16"},
                                            {"<u2", "uint16"},
                                            {"<i4", "int32"},
                                            {"<i8", "int64"},
                                            {"<f4", "float32"},
                                            {"<f8", "float64"}}};
  return types.at(static_cast<std::size_t>(type));
}

/// A file's dtype, or one of its fields.
struct Dtype {
  std::string_view name;
  std::size_t offset = 0;
  /// Such as `<f4`; empty for a struct.
  std::string_view code;
  std::vector<Dtype> fields;
  /// Without the repeats of `shape`.
  std::size_t size = 0;
  Shape shape;
};

/// Reads `'<f4'` or `[('name', DTYPE[, SHAPE]), ...]`.
class DtypeParser {
public:
  explicit DtypeParser(std::string_view text) : rest(text) {}

  Dtype dtype(int depth = 0) {
    constexpr int deepest = 64;
    Dtype result;
    if (!take('[')) {
      result.code = quoted();
      std::size_t digits = result.code.find_first_of("0123456789");
      if (digits != std::string_view::npos)
        result.size = number(result.code.substr(digits));
      return result;
    }
    if (depth == deepest)
      throw Failure(Exit::Refused,
                    concat("its dtype nests more than ", deepest, " deep"));
    for (; !take(']'); take(',')) {
      Dtype &added = result.fields.emplace_back(field(depth));
      added.offset = result.size;
      std::size_t bytes = added.size;
      for (std::uint64_t count : added.shape) {
        bytes *= count;
        require(bytes <= maxLength);
      }
      result.size += bytes;
      require(result.size <= maxLength);
    }
    return result;
  }

private:
  Dtype field(int depth) {
    require(take('('));
    std::string_view name = quoted();
    require(take(','));
    Dtype result = dtype(depth + 1);
    result.name = name;
    if (take(',') && take('('))
      for (std::string_view count : splitAtCommas(upTo(')')))
        if (!count.empty())
          result.shape.push_back(number(count));
    require(take(')'));
    return result;
  }

  static void require(bool holds) {
    if (!holds)
      throw Failure(Exit::Refused, "its dtype is damaged");
  }
  static std::size_t number(std::string_view text) {
    text = text.substr(0, text.find_first_not_of("0123456789"));
    require(!text.empty() && text.size() < 10);
    return parseInteger(text, 0, maxLength);
  }
  bool take(char mark) {
    bool found = rest.starts_with(mark);
    rest.remove_prefix(found);
    return found;
  }
  std::string_view upTo(char mark) {
    std::string_view text = rest.substr(0, rest.find(mark));
    rest.remove_prefix(text.size());
    require(take(mark));
    return text;
  }
  std::string_view quoted() {
    require(take('\''));
    return upTo('\'');
  }

  std::string_view rest;
};

bool holds(std::string_view code, ScalarType type) {
  if (code.size() != 3 || code.find_first_of("<>|=") != 0)
    return false;
  // Java's signed types also carry unsigned data, such as pixels.
  std::string_view wanted = numPyTypeOf(type).code;
  return code[2] == wanted[2] &&
         (code[1] == wanted[1] || (code[1] == 'u' && wanted[1] == 'i'));
}

/// Tells whether `dtype`, repeated by `shape`, holds exactly `layout`.
bool match(const Layout &layout, std::size_t offset, const Dtype &dtype,
           std::span<const std::uint64_t> shape, std::size_t storedOffset,
           Packing &packing) {
  if (layout.kind == Layout::Kind::Scalar) {
    packing.scalars.push_back(
        {layout.type, offset, storedOffset, dtype.code.starts_with('>')});
    return shape.empty() && holds(dtype.code, layout.type);
  }
  if (layout.kind == Layout::Kind::Struct) {
    // Padding is a field without a name.
    auto named = std::ranges::count_if(
        dtype.fields, [](const Dtype &field) { return !field.name.empty(); });
    return shape.empty() && named == std::ssize(layout.members) &&
           std::ranges::all_of(layout.members, [&](const Layout &member) {
             auto field =
                 std::ranges::find(dtype.fields, member.name, &Dtype::name);
             return field != dtype.fields.end() &&
                    match(member, offset + member.offset, *field, field->shape,
                          storedOffset + field->offset, packing);
           });
  }
  if (shape.empty() || shape[0] != layout.count)
    return false;
  std::size_t stride = dtype.size;
  for (std::uint64_t count : shape.subspan(1))
    stride *= count;
  const Layout &item = layout.members[0];
  for (std::size_t i = 0; i < layout.count; ++i)
    if (!match(item, offset + i * item.size, dtype, shape.subspan(1),
               storedOffset + i * stride, packing))
      return false;
  return true;
}

/// A Python string.
std::string literal(std::string_view text) {
  std::string escaped;
  for (char c : text)
    escaped += c == '\n'
                   ? "\\n"
                   : concat(c == '\'' || c == '\\' ? "\\" : "", std::string{c});
  return concat("'", escaped, "'");
}

void writeValue(std::ostream &out, const Layout &layout, const std::byte *from,
                std::size_t count) {
  if (layout.kind == Layout::Kind::Scalar) {
    out.write(reinterpret_cast<const char *>(from), count * layout.size);
    return;
  }
  for (; count > 0; --count, from += layout.size)
    for (const Layout &member : layout.members)
      writeValue(out, member, from + member.offset,
                 layout.kind == Layout::Kind::Struct ? 1 : layout.count);
}

} // namespace

std::string tupleOf(const Shape &shape) {
  return concat("(", join(shape, ", "), shape.size() == 1 ? ",)" : ")");
}

std::string dtypeOf(const Layout &layout, Shape &shape) {
  if (layout.kind == Layout::Kind::Scalar)
    return concat("'", numPyTypeOf(layout.type).code, "'");
  if (layout.kind != Layout::Kind::Struct) {
    shape.push_back(layout.count);
    return dtypeOf(layout.members[0], shape);
  }
  auto spellField = [](const Layout &field) {
    Shape repeats;
    std::string dtype = dtypeOf(field, repeats);
    return concat("(", literal(field.name), ", ", dtype,
                  repeats.empty() ? "" : ", " + tupleOf(repeats), ")");
  };
  return concat("[", join(layout.members, ", ", spellField), "]");
}

Packing matchDtype(std::string_view descr, Shape &shape,
                   const Layout &element) {
  Shape lanes;
  std::string wanted = dtypeOf(element, lanes);
  if (shape.size() < lanes.size() ||
      !std::equal(lanes.rbegin(), lanes.rend(), shape.rbegin()))
    throw Failure(Exit::Usage, concat("it has shape ", tupleOf(shape), ", but ",
                                      nameOf(element), "[] needs (N, ",
                                      join(lanes, ", "), ")"));
  shape.resize(shape.size() - lanes.size());

  Dtype dtype = DtypeParser(descr).dtype();
  Packing packing{.storedSize = dtype.size};
  for (std::uint64_t count : lanes)
    packing.storedSize *= count;
  if (match(element, 0, dtype, lanes, 0, packing))
    return packing;
  std::string found =
      dtype.code.empty()
          ? concat("the fields ", join(dtype.fields, ", ", &Dtype::name))
          : concat("'", dtype.code, "'");
  std::string remedy = element.kind == Layout::Kind::Scalar
                           ? concat("; save it with astype(numpy.",
                                    numPyTypeOf(element.type).name, ")")
                           : "";
  throw Failure(Exit::Usage,
                concat("it holds ", found, ", but ", nameOf(element),
                       "[] needs ", wanted, remedy));
}

std::vector<std::byte> Packing::unpack(std::vector<std::byte> stored,
                                       const Layout &element) const {
  bool asStored = storedSize == element.size &&
                  std::ranges::all_of(scalars, [](const Place &place) {
                    return place.offset == place.storedOffset &&
                           !place.bigEndian &&
                           place.type != ScalarType::Boolean;
                  });
  if (asStored)
    return stored;
  std::size_t length = storedSize ? stored.size() / storedSize : 0;
  std::vector<std::byte> bytes(length * element.size);
  for (std::size_t i = 0; i < length; ++i)
    for (const Place &place : scalars) {
      std::byte *to = &bytes[i * element.size + place.offset];
      std::byte *end = std::copy_n(&stored[i * storedSize + place.storedOffset],
                                   sizeOf(place.type), to);
      if (place.bigEndian)
        std::reverse(to, end);
      if (place.type == ScalarType::Boolean)
        *to = std::byte{*to != std::byte{}};
    }
  return bytes;
}

void writePacked(std::ostream &out, const Array &array) {
  writeValue(out, array.element, array.bytes.data(), array.length());
}

} // namespace jtg::cli
