#ifndef JTG_BENCH_ANSWER_H
#define JTG_BENCH_ANSWER_H

#include "bench/Workloads.h"

namespace jtg::bench {

/// The arrays that the first implementation of a problem wrote. It serves one
/// problem after another, since fresh memory costs more than reading into it.
class Answer {
public:
  void forget() { known = 0; }
  bool isKnown() const { return known != 0; }

  /// Gives the first element at which `buffer` departs from the answer's array
  /// number `ordinal`. If that is not known yet, `buffer` becomes it.
  std::optional<std::size_t> compare(std::size_t ordinal, const Buffer &buffer,
                                     const Tolerance &tolerance);

private:
  struct Expected {
    std::vector<std::byte> bytes;
    /// The error that a float may have.
    double allowed = 0;
  };

  std::vector<Expected> arrays;
  std::size_t known = 0;
  std::vector<std::byte> found;
};

} // namespace jtg::bench

#endif // JTG_BENCH_ANSWER_H
