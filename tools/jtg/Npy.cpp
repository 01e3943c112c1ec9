// NumPy's .npy format: a magic string, a version, the length of a header that
// is a Python dictionary, then the elements.

#include "tools/jtg/Values.h"

#include <algorithm>
#include <fstream>

#include <unistd.h>

namespace fs = std::filesystem;

namespace jtg::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t maxHeaderBytes = 65535;

struct Dtype {
  std::string_view code;
  std::string_view name;
};

Dtype dtypeOf(ScalarType type) {
  constexpr std::array<Dtype, 8> dtypes{{{"|b1", "bool"},
                                         {"|i1", "int8"},
                                         {"<i2", "int16"},
                                         {"<u2", "uint16"},
                                         {"<i4", "int32"},
                                         {"<i8", "int64"},
                                         {"<f4", "float32"},
                                         {"<f8", "float64"}}};
  return dtypes.at(static_cast<std::size_t>(type));
}

class Reader {
public:
  explicit Reader(const std::string &file)
      : file(file), in(file, std::ios::binary) {
    if (!in)
      refuse(concat("cannot be read: ", std::strerror(errno)));
  }

  Array read(ScalarType type) {
    readHeader();
    bool bigEndian = checkDtype(type);
    Array array{.type = type};
    std::size_t length = readShape(array.shape);
    readElements(array.bytes, length * sizeOf(type));
    if (bigEndian)
      for (auto at = array.bytes.begin(); at != array.bytes.end();
           at += sizeOf(type))
        std::reverse(at, at + sizeOf(type));
    if (type == ScalarType::Boolean)
      for (std::byte &truth : array.bytes)
        truth = std::byte{truth != std::byte{}};
    return array;
  }

private:
  [[noreturn]] void refuse(std::string_view problem,
                           Exit status = Exit::Refused) const {
    throw Failure(status, concat("'", file, "' ", problem));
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
    header.resize(std::min<std::size_t>(size, maxHeaderBytes));
    if (size > maxHeaderBytes || !in.read(header.data(), size))
      refuse("has a damaged header");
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

  /// Tells whether the elements are big-endian.
  bool checkDtype(ScalarType type) const {
    std::string_view found = field("descr", "'", "'");
    Dtype wanted = dtypeOf(type);
    // Java's byte also carries unsigned data, such as pixels.
    if (!found.ends_with(wanted.code.substr(1)) &&
        !(type == ScalarType::Byte && found.ends_with("u1")))
      refuse(concat("holds '", found, "', but ", nameOf(type), "[] needs '",
                    wanted.code, "'; save it with astype(numpy.", wanted.name,
                    ")"),
             Exit::Usage);
    return found.starts_with('>');
  }

  /// Gives the number of elements.
  std::size_t readShape(std::vector<std::uint64_t> &shape) const {
    std::int64_t length = 1;
    for (std::string_view size : splitAtCommas(field("shape", "(", ")"))) {
      if (size.empty())
        continue;
      try {
        shape.push_back(parseInteger(size, 0, INT64_MAX));
      } catch (const Failure &) {
        refuse("has a damaged shape");
      }
      if (__builtin_mul_overflow(length, shape.back(), &length) ||
          length > maxLength)
        refuse(concat("has more than ", maxLength, " elements"));
    }
    auto extended = std::ranges::count_if(shape, [](auto n) { return n > 1; });
    if (field("fortran_order", "", ",}") != "False" && extended > 1)
      refuse("is in column order; save it with numpy.ascontiguousarray");
    return length;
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
  std::string text =
      concat("{'descr': '", dtypeOf(array.type).code,
             "', 'fortran_order': False, 'shape': (", join(array.shape, ", "),
             array.shape.size() == 1 ? "," : "", "), }");
  // The elements start at a multiple of 64 bytes.
  text.append(63 - (magic.size() + 4 + text.size()) % 64, ' ');
  text += '\n';
  std::string versionAndSize{1, 0, static_cast<char>(text.size() % 256),
                             static_cast<char>(text.size() / 256)};
  return concat(magic, versionAndSize, text);
}

} // namespace

Array readNpy(const std::string &file, ScalarType type) {
  return Reader(file).read(type);
}

void writeNpy(const std::string &file, const Array &array) {
  // An existing file, which may be an input, is replaced only by a whole one.
  std::error_code problem;
  bool replace = fs::is_regular_file(fs::symlink_status(file, problem));
  std::string target = replace ? concat(file, ".", getpid(), ".tmp") : file;
  std::ofstream out(target, std::ios::binary);
  out << headerOf(array);
  out.write(reinterpret_cast<const char *>(array.bytes.data()),
            array.bytes.size());
  out.close();
  problem.assign(out ? 0 : errno, std::generic_category());
  if (replace && !problem)
    fs::rename(target, file, problem);
  if (!problem)
    return;
  std::string reason = problem.message();
  if (replace)
    fs::remove(target, problem);
  throw Failure(Exit::Refused, concat("cannot write '", file, "': ", reason));
}

} // namespace jtg::cli
