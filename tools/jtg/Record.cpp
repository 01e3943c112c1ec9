// `jtg test --record`. jtg.internal.Recorder, in jtg.jar, runs the methods.

#include "protocol/Fixtures.h"
#include "runtime/support/Files.h"
#include "runtime/support/TemporaryFolder.h"
#include "tools/jtg/Commands.h"

#include <iostream>

namespace fs = std::filesystem;

namespace jtg::cli {
namespace {

struct Job : ChosenTest {
  fs::path file;
  Fixture fixture;
  /// The test as it stands, unless its outputs are missing or out of date.
  std::optional<Fixture> earlier;

  std::string name() const {
    return concat(kernel->qualifiedName, " '", test->id, "'");
  }

  Failure refusal(const std::string &reason) const {
    return {Exit::Refused, concat("cannot record ", name(), ": ", reason)};
  }

  /// Goes by the values, so that a file keeps its author's formatting.
  bool isRecorded() const {
    if (!earlier)
      return false;
    Fixture expected = *earlier;
    for (Fixture::Value &value : expected.values)
      value.bytes = value.expected.value_or(std::vector<std::byte>());
    return spellOutputs(*kernel, expected) == spellOutputs(*kernel, fixture);
  }
};

void put(jni::Writer &out, const Job &job) {
  out(job.kernel->qualifiedName);
  jni::writeFixture(out, *job.kernel, job.fixture);
}

Job plan(const ChosenTest &chosen, const TestOptions &options) {
  Job job{chosen};
  const auto &[kernel, test] = chosen;
  try {
    job.file = fileForOutputs(*kernel, *test, options);
    job.fixture = loadInputs(*kernel, *test, options);
    if (problemWithFixture(*kernel, *test, options).empty())
      job.earlier = loadFixture(*kernel, *test, options);
  } catch (const Error &error) {
    throw job.refusal(error.details().summary);
  }
  // A recording holds every written array, and the first of them sets the grid.
  if (job.earlier && job.earlier->grid.global != job.fixture.grid.global)
    throw job.refusal(
        concat("its ", job.earlier->grid.global[0], " work-items would become ",
               job.fixture.grid.global[0], "; give \"@global\" in its inputs"));
  return job;
}

void write(const fs::path &file, std::string_view content) {
  if (std::error_code problem = detail::writeWhole(file, content))
    throw Failure(Exit::Refused, concat("cannot write '", file.string(),
                                        "': ", problem.message()));
}

void runOnJvm(const RunOptions &options, std::vector<Job> &jobs) {
  fs::path jar =
      fs::read_symlink("/proc/self/exe").parent_path() / "../lib/jtg.jar";
  detail::TemporaryFolder scratch;
  write(scratch.path + "/request",
        jni::Writer()(options.input, join(options.compile.classPath, ":"), jobs)
            .bytes);
  // That it compiles the class is no news here.
  std::string logging = scratch.path + "/logging.properties";
  write(logging,
        "handlers=java.util.logging.ConsoleHandler\njtg.level=WARNING\n");
  // In the C locale, Java cannot open a file whose name is not ASCII.
  setenv("LC_ALL", "C.UTF-8", /*replace=*/1);
  int status = runProgram({"java", "-ea", "--enable-native-access=ALL-UNNAMED",
                           "-Djava.util.logging.config.file=" + logging, "-cp",
                           jar, "jtg.internal.Recorder", scratch.path},
                          "the JVM", "recording needs a JDK on PATH");
  std::optional<std::string> answer =
      detail::readWhole(scratch.path + "/answer");
  if (status != 0 || !answer)
    throw Failure(Exit::Refused, "the JVM gave no outputs to record");
  jni::Reader in(std::move(*answer));
  for (Job &job : jobs) {
    if (std::string failure = in.text(); !failure.empty())
      throw job.refusal(failure);
    jni::readValues(in, job.fixture);
  }
}

} // namespace

void record(const RunOptions &options, const std::vector<ChosenTest> &tests) {
  if (fs::path kind = fs::path(options.input).extension();
      kind != ".java" && kind != ".class" && kind != ".jar" &&
      !fs::is_directory(options.input))
    throw Failure(Exit::Usage,
                  concat("--record runs the Java method, which '",
                         options.input,
                         "' does not hold; name its source or its classes"));
  const TestOptions fixtures = testOptionsOf(options);
  std::vector<Job> jobs;
  jobs.reserve(tests.size());
  for (const ChosenTest &test : tests)
    jobs.push_back(plan(test, fixtures));
  runOnJvm(options, jobs);

  std::map<fs::path, std::string> texts;
  for (const Job &job : jobs)
    if (std::string text = spellOutputs(*job.kernel, job.fixture);
        texts.try_emplace(job.file, text).first->second != text)
      throw job.refusal(concat("another test has other outputs for '",
                               job.file.string(), "'"));
  for (const Job &job : jobs) {
    bool isCurrent = job.isRecorded();
    if (!isCurrent)
      write(job.file, texts[job.file]);
    std::cout << (isCurrent ? "unchanged: " : "wrote: ") << job.file.string()
              << " for " << job.name() << "\n";
  }
}

} // namespace jtg::cli
