// NumPy's .npy format: a magic string, a version, the length of a header that
// is a Python dictionary, then the elements.

#include "tools/jtg/files/Dtype.h"

#include <algorithm>
#include <fstream>

namespace jtg::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t maxHeaderBytes = 1 << 20;

std::string fromLatin1(std::string_view text) {
  std::string utf8;
  for (unsigned char c : text) {
    if (c >= 0x80)
      utf8 += static_cast<char>(0xC0 | c >> 6);
    utf8 += static_cast<char>(c >= 0x80 ? c & 0xBF : c);
  }
  return utf8;
}

/// In column order, the first index is the one that changes fastest.
std::vector<std::byte> inRowOrder(const std::vector<std::byte> &columns,
                                  const std::vector<std::uint64_t> &shape,
                                  std::size_t itemSize) {
  std::vector<std::size_t> strides{itemSize};
  for (std::uint64_t count : shape)
    strides.push_back(strides.back() * count);
  std::vector<std::byte> rows(columns.size());
  std::vector<std::uint64_t> index(shape.size());
  for (std::size_t from = 0, to = 0; to < rows.size(); to += itemSize) {
    std::copy_n(&columns[from], itemSize, &rows[to]);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      from += strides[axis];
      if (++index[axis] < shape[axis])
        break;
      from -= strides[axis + 1];
      index[axis] = 0;
    }
  }
  return rows;
}

class NpyReader {
public:
  explicit NpyReader(const std::string &file)
      : file(file), in(file, std::ios::binary) {
    if (!in)
      refuse(concat("cannot be read: ", std::strerror(errno)));
  }

  Array read(const Layout &element) {
    readHeader();
    Array array{element};
    readShape(array.shape);
    const std::vector<std::uint64_t> storedShape = array.shape;
    std::size_t at = header.find("'descr':");
    if (at == std::string::npos)
      refuse("has no 'descr' in its header");
    Packing packing = about(concat("'", file, "'"), [&] {
      return matchDtype(std::string_view(header).substr(at + 8), array.shape,
                        element);
    });
    std::size_t length = 1;
    for (std::uint64_t count : array.shape)
      length *= count;
    std::vector<std::byte> stored;
    readElements(stored, length * packing.storedSize);
    if (field("fortran_order", "", ",}") != "False")
      stored = inRowOrder(stored, storedShape, packing.itemSize);
    about(concat("'", file, "'"),
          [&] { packing.unpack(std::move(stored), array); });
    return array;
  }

  std::string readTypeCode() {
    readHeader();
    std::string_view descr = field("descr", "'", "'");
    return std::string(descr.substr(descr.find_first_of("<>|=") == 0));
  }

private:
  [[noreturn]] void refuse(std::string_view problem) const {
    throw Failure(Exit::Refused, concat("'", file, "' ", problem));
  }

  void readHeader() {
    std::string start(magic.size() + 2, '\0');
    if (!in.read(start.data(), start.size()) || !start.starts_with(magic))
      refuse("is not a .npy file; write one with numpy.save");
    int version = static_cast<unsigned char>(start[magic.size()]);
    if (version < 1 || version > 3)
      refuse(concat("has .npy version ", version, ", but 1 to 3 are known"));
    std::uint32_t size = 0;
    in.read(reinterpret_cast<char *>(&size), version == 1 ? 2 : 4);
    if (size > maxHeaderBytes)
      refuse(concat("has a header of more than ", maxHeaderBytes, " bytes"));
    header.resize(size);
    if (!in.read(header.data(), size))
      refuse("has a damaged header");
    // NumPy keeps to these versions for a field named `größe`.
    if (version < 3)
      header = fromLatin1(header);
    std::erase(header, ' ');
    std::ranges::replace(header, '"', '\'');
  }

  /// The text between `open` and `close` that follows `'key':`.
  std::string_view field(std::string_view key, std::string_view open,
                         std::string_view close) const {
    std::string label = concat("'", key, "':", open);
    std::size_t at = header.find(label);
    std::size_t end = at == std::string::npos
                          ? at
                          : header.find_first_of(close, at + label.size());
    if (end == std::string::npos)
      refuse(concat("has no plain '", key, "' in its header"));
    at += label.size();
    return std::string_view(header).substr(at, end - at);
  }

  void readShape(std::vector<std::uint64_t> &shape) const {
    std::int64_t length = 1;
    for (std::string_view size : splitAtCommas(field("shape", "(", ")"))) {
      if (size.empty())
        continue;
      try {
        shape.push_back(parseInteger(size, 0, INT64_MAX));
      } catch (const BadValue &) {
        refuse("has a damaged shape");
      }
      if (__builtin_mul_overflow(length, shape.back(), &length) ||
          length > maxLength)
        refuse(concat("has more than ", maxLength, " elements"));
    }
  }

  /// In pieces, so that a header's claim alone takes no memory.
  void readElements(std::vector<std::byte> &bytes, std::size_t size) {
    constexpr std::size_t piece = 1 << 24;
    while (bytes.size() < size) {
      std::size_t done = bytes.size();
      bytes.resize(std::min(size, done + piece));
      if (!in.read(reinterpret_cast<char *>(&bytes[done]), bytes.size() - done))
        refuse(concat("is cut short: its shape needs ", size,
                      " bytes, but it has ", done + in.gcount()));
    }
    if (in.peek() != std::ifstream::traits_type::eof())
      refuse(concat("has more than the ", size, " bytes that its shape needs"));
  }

  const std::string &file;
  std::ifstream in;
  std::string header;
};

std::string headerOf(const Array &array) {
  std::vector<std::uint64_t> shape = array.shape;
  std::string dtype = dtypeOf(array, shape);
  std::string text =
      concat("{'descr': ", dtype,
             ", 'fortran_order': False, 'shape': ", tupleOf(shape), ", }");
  // Version 1.0 cannot hold every field name, nor thousands of them.
  bool plain =
      text.size() + 64 <= UINT16_MAX &&
      std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  std::size_t sizeBytes = plain ? 2 : 4;
  // The elements start at a multiple of 64 bytes.
  text.append(63 - (magic.size() + 2 + sizeBytes + text.size()) % 64, ' ');
  text += '\n';
  std::size_t size = text.size();
  return concat(
      magic, std::string{plain ? '\1' : '\3', '\0'},
      std::string_view(reinterpret_cast<const char *>(&size), sizeBytes), text);
}

} // namespace

Array readNpy(const std::string &file, const Layout &element) {
  return NpyReader(file).read(element);
}

std::string readNpyTypeCode(const std::string &file) {
  return NpyReader(file).readTypeCode();
}

void writeNpy(const std::string &file, const Array &array) {
  writeFile(file, [&](std::ostream &out) {
    out << headerOf(array);
    writePacked(out, array);
  });
}

} // namespace jtg::cli
