// The expected texts are what String.format(Locale.ROOT, ...) gives.

#include "test/runtime/MockTest.h"

namespace jtg::test {
namespace {

using Words = std::vector<std::uint32_t>;

class Print : public MockTest {
protected:
  /// Loads a kernel whose launches leave `records` in the print buffer.
  Kernel printing(std::vector<PrintSite> sites, Words records) {
    KernelInfo kernel = addKernel();
    kernel.entries[0].slots.push_back({Kind::PrintBuffer});
    kernel.entries[0].printSites = std::move(sites);
    mock.onLaunch = [this,
                     records = std::move(records)](const MockLaunch &launch) {
      auto *buffer = launch.argument<std::uint32_t *>(6);
      std::size_t kept = std::min<std::size_t>(records.size(), printCapacity);
      std::copy_n(records.begin(), kept, buffer + 2 + buffer[0]);
      buffer[0] += records.size();
      buffer[1] = kept < records.size();
      launch.argument<FaultRecord *>(5)->site = faults;
    };
    return load(kernel, Context({.backend = "cuda",
                                 .print = [this](std::string_view more) {
                                   text += more;
                                 }}));
  }

  template <typename... Values>
  std::string format(std::string pattern, Values... values) {
    Words record = {0};
    auto add = [&]<typename T>(T value) {
      std::uint64_t bits = Scalar(value).bits;
      if constexpr (std::is_integral_v<T>)
        bits = static_cast<std::int64_t>(
            value); // NOLINT(bugprone-signed-char-misuse)
      record.push_back(bits);
      if (sizeof value == 8)
        record.push_back(bits >> 32);
    };
    (add(values), ...);
    printing({{std::move(pattern), {scalarTypeOf<Values>()...}}}, record)
        .run({}, 1, in, out);
    return std::exchange(text, {});
  }

  std::string text;
  bool faults = false;
};

TEST_F(Print, Integers) {
  EXPECT_EQ(format("%d|%+d|%5d|%-5d|%05d", 0, 7, -42, 42, -42),
            "0|+7|  -42|42   |-0042");
  EXPECT_EQ(format("%d", INT64_MIN), "-9223372036854775808");
  EXPECT_EQ(format("%x %X %o %08x", std::int8_t{-1}, std::int16_t{-2}, -1, 255),
            "ff FFFE 37777777777 000000ff");
}

TEST_F(Print, RealsRoundHalfUpFromTheirShortestDecimal) {
  EXPECT_EQ(format("%.2f %.0f %.1f %.2f", 1.005, 0.5, 99.95, -0.0004),
            "1.01 1 100.0 -0.00");
  EXPECT_EQ(format("%.20f %.10f %f", 0.1, 0.1F, -0.0),
            "0.10000000000000000000 0.1000000015 -0.000000");
  EXPECT_EQ(format("%e %.1e %.0e %+010.2f", 0.0, 9.96e99, 2.5e-7, 3.14159),
            "0.000000e+00 1.0e+100 3e-07 +000003.14");
  EXPECT_EQ(format("%05f|%+f|%e", NAN, INFINITY, -INFINITY),
            "  NaN|+Infinity|-Infinity");
}

TEST_F(Print, CharactersAndTruths) {
  EXPECT_EQ(format("%b %.1b %b 100%%%n", false, true, 0),
            "false t true 100%\n");
  EXPECT_EQ(format("%c%3c%c", u'a', u'é', 0x1F600), "a  é😀");
  EXPECT_EQ(format("%c%c %c", u'\xD83D', u'\xDE00', u'\xDE00'), "😀 ?");
}

TEST_F(Print, EachRunPrintsItsOwnRecordsEvenIfItFaults) {
  Kernel kernel = printing({{"a%d ", {ScalarType::Int}}, {"b "}}, {1, 0, 7});
  kernel.run({}, 1, in, out);
  faults = true;
  EXPECT_THROW(kernel.run({}, 1, in, out), Error);
  EXPECT_EQ(text, "b a7 b a7 ");
}

TEST_F(Print, SaysWhenOutputWasCut) {
  printing({{"x", {ScalarType::Long}}}, Words(printCapacity + 2))
      .run({}, 1, in, out);
  EXPECT_EQ(text.find('\n'), printCapacity / 3);
  EXPECT_THAT(text.substr(printCapacity / 3), HasSubstr("was cut"));
}

} // namespace
} // namespace jtg::test
