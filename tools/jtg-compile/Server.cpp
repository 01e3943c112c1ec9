// Each request is compiled in a fork of this process. So it finds what is warm
// here, and takes its memory, its plug-ins and any crash with it when it ends.

#include "tools/jtg-compile/Server.h"

#include "protocol/Message.h"
#include "tools/jtg-compile/Flags.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::jtg {

using ::jtg::jni::Reader;
using ::jtg::jni::Writer;

static void put(Writer &out, const Finding::Place &place) {
  out(place.method, place.file, place.line);
}

static void put(Writer &out, const Finding &finding) {
  out(finding.severityName().str(), finding.rule, finding.message,
      finding.places.size());
  for (const Finding::Place &place : finding.places)
    put(out, place);
  out(finding.details, finding.isShown);
}

static void put(Writer &out, const UsedClass &used) {
  out(used.name, used.sought, used.bodies);
}

static void put(Writer &out, const GraphRequest &request) {
  out(request.kind, request.name);
}

static void put(Writer &out, const GraphLeaf &leaf) {
  out(leaf.kind, leaf.node, leaf.name, leaf.type, leaf.part);
}

static void put(Writer &out, const GraphParameter &parameter) {
  out(parameter.isArray, parameter.leaves);
}

static GraphLink readLink(Reader &in) {
  return {in.text(), in.number<GraphLink::Form>(), in.list([](Reader &in) {
            return Referent{in.number<int32_t>(), in.number<int32_t>()};
          })};
}

static GraphNode readNode(Reader &in) {
  auto readConstant = [](Reader &in) {
    return std::pair{in.text(), in.number<int32_t>()};
  };
  GraphNode node{in.number<GraphNode::Form>(), in.text()};
  for (auto *texts : {&node.interfaces, &node.captured, &node.mentioned})
    *texts = in.texts();
  node.label = in.text();
  node.view = in.text();
  node.length = in.number<int32_t>();
  node.links = in.list(readLink);
  node.constants = in.list(readConstant);
  return node;
}

namespace {

/// Java has the same greeting, and these in the same order.
constexpr std::string_view greeting = "jtg " JTG_VERSION " protocol 2\n";
enum class Reply : std::uint8_t { NeedClass, Compiled, Ended };

/// Messages to and from the client, each after its length.
class Channel {
public:
  /// Takes over the standard streams, so that nothing else can use them.
  Channel()
      : input(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)),
        output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), /*shouldClose=*/false,
               /*unbuffered=*/true) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    output << greeting;
  }

  template <typename... T>
  void send(Reply kind, const T &...values) {
    output << Writer()(Writer()(kind, values...).bytes).bytes;
  }

  /// Ends the process if the client has gone.
  Reader receive() const {
    Reader length(take(sizeof(std::int64_t)));
    return Reader(take(length.number<size_t>()));
  }

  const int input;

private:
  std::string take(size_t count) const {
    std::string bytes(count, '\0');
    for (size_t done = 0; done < count;) {
      size_t more = llvm::expectedToOptional(
                        llvm::sys::fs::readNativeFile(
                            input, {bytes.data() + done, count - done}))
                        .value_or(0);
      if (more == 0)
        _exit(0);
      done += more;
    }
    return bytes;
  }

  llvm::raw_fd_ostream output;
};

int answer(const char *program, Reader &request, Channel &channel) {
  std::string className = request.text();
  std::vector<std::string> flags = request.texts();
  // Empty where all the class's kernels are to be compiled.
  std::string shape = request.text();
  std::vector<const char *> words{program};
  for (const std::string &flag : flags)
    words.push_back(flag.c_str());
  std::optional<CompileOptions> options = parseFlags(words);
  if (!options)
    return wrongUsage;

  auto ask = [&](StringRef name) -> std::optional<std::string> {
    channel.send(Reply::NeedClass, name.str());
    Reader found = channel.receive();
    return found.number<bool>() ? std::optional(found.text()) : std::nullopt;
  };
  CompiledClass compiled;
  if (shape.empty()) {
    compiled = compileClass(*options, className, ask);
  } else {
    Reader in(std::move(shape));
    compiled = compileForGraph(
        *options, {className, in.text(), in.text(), in.list(readNode)}, ask);
  }
  const GraphAnswer &graph = compiled.answer;
  channel.send(Reply::Compiled, compiled.bundle, compiled.findings,
               compiled.used, Writer()(graph.requests).bytes,
               Writer()(graph.dimensions, graph.parameters).bytes);
  llvm::outs().flush();
  std::fflush(nullptr);
  return 0;
}

/// Gives the start of what the worker prints, once it has ended. A client that
/// goes first ends this process, and with it the worker.
std::string watch(int printed, const Channel &channel) {
  constexpr size_t mostKept = 1 << 16;
  std::string text;
  std::array<pollfd, 2> ends{{{printed, POLLIN}, {channel.input, POLLRDHUP}}};
  for (std::array<char, BUFSIZ> part;;) {
    if (poll(ends.data(), ends.size(), /*timeout=*/-1) < 0)
      continue;
    if (ends[1].revents)
      _exit(0);
    ssize_t count = read(printed, part.data(), part.size());
    if (count == 0)
      return text;
    if (count > 0 && text.size() < mostKept)
      text.append(part.data(), count);
  }
}

} // namespace

int serve(const char *program) {
  Channel channel;
  warmUp();
  // The client may have left this ignored, which would hide a worker's status.
  std::signal(SIGCHLD, SIG_DFL);
  for (pid_t server = getpid();;) {
    Reader request = channel.receive();
    std::array<int, 2> printed{};
    pid_t worker = pipe2(printed.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (worker < 0) {
      std::perror("cannot start a process");
      return 1;
    }
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(printed[1], STDOUT_FILENO);
      dup2(printed[1], STDERR_FILENO);
      _exit(getppid() == server ? answer(program, request, channel) : 1);
    }
    close(printed[1]);
    std::string text = watch(printed[0], channel);
    close(printed[0]);
    int status = 0;
    waitpid(worker, &status, 0);
    bool hasCrashed = WIFSIGNALED(status);
    channel.send(Reply::Ended,
                 std::string(hasCrashed ? strsignal(WTERMSIG(status)) : ""),
                 text);
    // The worker may have left half a message in either direction.
    if (status != 0)
      return 1;
  }
}

} // namespace mlir::jtg
