#include "tools/jtg/files/Dtype.h"

#include <algorithm>
#include <ostream>

namespace jtg::cli {
namespace {

using Shape = std::vector<std::uint64_t>;

struct NumPyType {
  std::string_view code;
  /// Of the type to convert other data to.
  std::string_view name;
};

NumPyType numPyTypeOf(ScalarType type) {
  constexpr std::array<NumPyType, 10> types{{{"|b1", "bool"},
                                             {"|i1", "int8"},
                                             {"<i2", "int16"},
                                             {"<u2", "uint16"},
                                             {"<i4", "int32"},
                                             {"<i8", "int64"},
                                             {"<f4", "float32"},
                                             {"<f8", "float64"},
                                             {"<f2", "float16"},
                                             {"<V2", "float32"}}};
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

/// Tells whether `dtype`, repeated by `shape`, can be read as `layout`.
bool match(const Layout &layout, std::size_t offset, const Dtype &dtype,
           std::span<const std::uint64_t> shape, std::size_t storedOffset,
           Packing &packing) {
  if (layout.kind == Layout::Kind::Scalar) {
    std::optional stored = StoredNumber::of(dtype.code, layout.type);
    if (stored)
      packing.scalars.push_back({layout.type, offset, *stored, storedOffset});
    return stored && shape.empty();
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

std::string spellDtype(const Layout &layout, std::size_t offset,
                       const std::set<std::size_t> &unsignedOffsets,
                       Shape &shape) {
  if (layout.kind == Layout::Kind::Scalar) {
    std::string code(numPyTypeOf(layout.type).code);
    if (unsignedOffsets.contains(offset))
      code[1] = 'u';
    return concat("'", code, "'");
  }
  if (layout.kind != Layout::Kind::Struct) {
    shape.push_back(layout.count);
    return spellDtype(layout.members[0], offset, unsignedOffsets, shape);
  }
  auto spellField = [&](const Layout &field) {
    Shape repeats;
    std::string dtype =
        spellDtype(field, offset + field.offset, unsignedOffsets, repeats);
    return concat("(", literal(field.name), ", ", dtype,
                  repeats.empty() ? "" : ", " + tupleOf(repeats), ")");
  };
  return concat("[", join(layout.members, ", ", spellField), "]");
}

} // namespace

std::string tupleOf(const Shape &shape) {
  return concat("(", join(shape, ", "), shape.size() == 1 ? ",)" : ")");
}

std::string dtypeOf(const Array &array, Shape &shape) {
  return spellDtype(array.element, 0, array.unsignedOffsets, shape);
}

Packing matchDtype(std::string_view descr, Shape &shape,
                   const Layout &element) {
  Shape lanes;
  std::string wanted = spellDtype(element, 0, {}, lanes);
  if (shape.size() < lanes.size() ||
      !std::equal(lanes.rbegin(), lanes.rend(), shape.rbegin()))
    throw Failure(Exit::Usage, concat("it has shape ", tupleOf(shape), ", but ",
                                      nameOf(element), "[] needs (N, ",
                                      join(lanes, ", "), ")"));
  shape.resize(shape.size() - lanes.size());

  Dtype dtype = DtypeParser(descr).dtype();
  Packing packing{.storedSize = dtype.size, .itemSize = dtype.size};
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

void Packing::unpack(std::vector<std::byte> stored, Array &array) const {
  const std::size_t size = array.element.size;
  bool asStored = storedSize == size;
  for (const Place &place : scalars) {
    bool keepsBits = place.stored.hasBitsOf(place.type);
    if (keepsBits && place.stored.kind == 'u')
      array.unsignedOffsets.insert(place.offset);
    asStored &= keepsBits && !place.stored.isBigEndian &&
                place.offset == place.storedOffset;
  }
  if (asStored) {
    array.bytes = std::move(stored);
    return;
  }
  std::size_t length = storedSize ? stored.size() / storedSize : 0;
  array.bytes.resize(length * size);
  std::size_t i = 0;
  try {
    for (; i < length; ++i)
      for (const Place &place : scalars)
        place.stored.convert(&stored[i * storedSize + place.storedOffset],
                             place.type, &array.bytes[i * size + place.offset]);
  } catch (const BadValue &problem) {
    throw BadValue(concat("element ", i, ": ", problem.what()));
  }
}

void writePacked(std::ostream &out, const Array &array) {
  writeValue(out, array.element, array.bytes.data(), array.length());
}

} // namespace jtg::cli
