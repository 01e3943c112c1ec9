// Structured values on their way to or from Java: numbers of 64 bits, and
// counted lists and UTF-8 texts. The other half is
// jtg.internal.support.Message.

#ifndef JTG_PROTOCOL_MESSAGE_H
#define JTG_PROTOCOL_MESSAGE_H

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace jtg::jni {

/// A type other than a number, a text, a pair or a list of those needs a
/// function `put(Writer &, const T &)`.
class Writer {
public:
  template <typename... T>
  Writer &operator()(const T &...values) {
    (add(values), ...);
    return *this;
  }

  std::string bytes;

private:
  template <typename T>
  void add(const T &value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      auto number = static_cast<std::int64_t>(value);
      bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      add(value.size());
      bytes += value;
    } else if constexpr (requires { value.begin(); }) {
      add(value.size());
      for (const auto &item : value)
        add(item);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else {
      put(*this, value);
    }
  }
};

class Reader {
public:
  explicit Reader(std::string bytes) : bytes(std::move(bytes)) {}

  template <typename T = std::int64_t>
  T number() {
    std::int64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return static_cast<T>(value);
  }

  std::string text() { return std::string(take(number<std::size_t>())); }

  template <typename Read>
  auto list(Read read) {
    std::vector<std::invoke_result_t<Read, Reader &>> items;
    for (auto left = number(); left > 0; --left)
      items.push_back(read(*this));
    return items;
  }

  std::vector<std::string> texts() {
    return list([](Reader &in) { return in.text(); });
  }

private:
  std::string_view take(std::size_t count) {
    if (count > bytes.size() - position)
      throw std::logic_error("a message from Java is too short");
    position += count;
    return std::string_view(bytes).substr(position - count, count);
  }

  std::string bytes;
  std::size_t position = 0;
};

} // namespace jtg::jni

#endif // JTG_PROTOCOL_MESSAGE_H
