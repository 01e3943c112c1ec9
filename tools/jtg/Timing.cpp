// `jtg bench` and `jtg tune`.

#include "tools/jtg/Invocation.h"

namespace jtg::cli {

static double microseconds(Seconds time) { return time.count() * 1e6; }

static std::string describe(const std::string &entry,
                            const std::array<std::uint32_t, 3> &groupSize) {
  return concat(entry, " in groups of ", join(groupSize, "x"));
}

static Launch announce(const Invocation &call) {
  Context context = call.open();
  std::printf("%s on %s (%s)\n", context.selection().winner()->kernel.c_str(),
              context.device().id.c_str(), context.device().name.c_str());
  return call.prepare(context);
}

void bench(const RunOptions &options, std::size_t samples) {
  Invocation call(options);
  Launch launch = announce(call);
  std::vector<Seconds> times = launch.measure(samples);
  std::printf("%s\nmedian %.2f us of %zu runs, from %.2f to %.2f\n",
              describe(launch.entry().name, launch.groupSize()).c_str(),
              microseconds(times[samples / 2]), samples,
              microseconds(times.front()), microseconds(times.back()));
}

void tune(const RunOptions &options) {
  if (const char *cache = std::getenv("JTG_CACHE");
      cache && cache == std::string_view("off"))
    throw Failure(Exit::Usage, "JTG_CACHE is off, so nothing would remember "
                               "the winner; set it to a folder");
  Invocation call(options);
  Seconds untuned{};
  Measurement best = announce(call).tune(
      [&](const Measurement &tried, std::size_t done, std::size_t total) {
        if (done == 1)
          untuned = tried.time;
        std::printf("[%zu/%zu] %s: %.2f us\n", done, total,
                    describe(tried.entry, tried.groupSize).c_str(),
                    microseconds(tried.time));
        std::fflush(stdout);
      });
  std::printf("remembered %s: %.2f us, against %.2f untuned\n",
              describe(best.entry, best.groupSize).c_str(),
              microseconds(best.time), microseconds(untuned));
}

} // namespace jtg::cli
