#ifndef JTG_RUNTIME_SUPPORT_OVERRIDE_H
#define JTG_RUNTIME_SUPPORT_OVERRIDE_H

#include <utility>

namespace jtg {

/// Gives a variable another value until the end of the scope.
template <typename T>
class Override {
public:
  Override(T &variable, std::type_identity_t<T> value)
      : variable(variable), saved(std::exchange(variable, std::move(value))) {}
  Override(const Override &) = delete;
  ~Override() { variable = std::move(saved); }

private:
  T &variable;
  T saved;
};

} // namespace jtg

#endif // JTG_RUNTIME_SUPPORT_OVERRIDE_H
