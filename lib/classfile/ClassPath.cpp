#include "lib/classfile/ClassPath.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <archive.h>
#include <archive_entry.h>
#include <clocale>

namespace fs = llvm::sys::fs;

namespace jtg::classfile {
namespace {

using Sources = std::map<std::string, ClassPath::Source>;

constexpr StringRef extension = ".class";
constexpr size_t maxFileMiB = 64;
constexpr size_t maxJarMiB = 1024;
/// The oldest Java that launches kernels.
constexpr unsigned oldestJvm = 17;

/// Leaves out other releases' classes, and the `._` files that macOS adds.
bool isClassPath(StringRef path) {
  return path.ends_with(extension) && !path.starts_with("META-INF/") &&
         !llvm::sys::path::filename(path).starts_with("._");
}

llvm::Error errorIn(const llvm::Twine &origin, const llvm::Twine &problem) {
  return llvm::createStringError("cannot read '" + origin + "': " + problem);
}

llvm::Error tooLarge(StringRef origin) {
  return errorIn(origin, "a class or manifest may take at most " +
                             llvm::Twine(maxFileMiB) + " MiB");
}

llvm::Expected<ClassPath::Source> readFile(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return errorIn(path, buffer.getError().message());
  if ((*buffer)->getBufferSize() > maxFileMiB << 20)
    return tooLarge(path);
  return ClassPath::Source{path.str(), (*buffer)->getBuffer().str()};
}

/// Gives the content of the jar's entry that is being visited.
using ReadEntry = llvm::function_ref<llvm::Expected<std::string>()>;
using VisitEntry =
    llvm::function_ref<llvm::Error(StringRef name, size_t size, ReadEntry)>;

llvm::Error forEachEntry(StringRef path, VisitEntry visit) {
  constexpr size_t blockSize = 1 << 16;
  std::unique_ptr<archive, decltype(&archive_read_free)> jar(archive_read_new(),
                                                             archive_read_free);
  auto failed = [&] {
    StringRef problem = archive_error_string(jar.get());
    return errorIn(path, "not a readable jar (" + problem.trim() + ")");
  };
  archive_read_support_format_zip_seekable(jar.get());
  // libarchive gives names in the thread's locale, which may not spell them.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  llvm::scope_exit restore(
      [previous = uselocale(utf8)] { uselocale(previous); });
  archive_read_set_format_option(jar.get(), "zip", "hdrcharset", "UTF-8");
  if (archive_read_open_filename(jar.get(), path.str().c_str(), blockSize) <
      ARCHIVE_WARN)
    return failed();
  archive_entry *entry = nullptr;
  auto read = [&]() -> llvm::Expected<std::string> {
    std::string bytes(archive_entry_size(entry), '\0');
    if (archive_read_data(jar.get(), bytes.data(), bytes.size()) < 0)
      return failed();
    return bytes;
  };
  for (int status = 0;
       (status = archive_read_next_header(jar.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN)
      return failed();
    if (llvm::Error error = visit(archive_entry_pathname(entry),
                                  archive_entry_size(entry), read))
      return error;
  }
  return llvm::Error::success();
}

/// Takes `META-INF/versions/N/` off `name` and gives N, or else 0.
unsigned takeRelease(StringRef &name) {
  StringRef rest = name;
  unsigned release = 0;
  if (!rest.consume_front("META-INF/versions/") ||
      rest.consumeInteger(10, release) || !rest.consume_front("/"))
    return 0;
  name = rest;
  return release;
}

bool saysMultiRelease(StringRef manifest) {
  return llvm::any_of(llvm::split(manifest, '\n'), [](StringRef line) {
    return line.rtrim().equals_insensitive("Multi-Release: true");
  });
}

/// Checks the sizes that a jar claims, before anything large is unpacked.
llvm::Error surveyJar(StringRef path, bool &isMultiRelease) {
  size_t total = 0;
  return forEachEntry(
      path, [&](StringRef name, size_t size, ReadEntry read) -> llvm::Error {
        bool isManifest = name.equals_insensitive("META-INF/MANIFEST.MF");
        if (!isManifest && !name.ends_with(extension))
          return llvm::Error::success();
        if (size > maxFileMiB << 20)
          return tooLarge((path + "(" + name + ")").str());
        total += size;
        if (total > maxJarMiB << 20)
          return errorIn(path, "a jar's classes may take at most " +
                                   llvm::Twine(maxJarMiB) + " MiB unpacked");
        std::string manifest;
        if (isManifest)
          if (llvm::Error error = read().moveInto(manifest))
            return error;
        isMultiRelease |= saysMultiRelease(manifest);
        return llvm::Error::success();
      });
}

llvm::Error readJar(StringRef path, Sources &classes) {
  bool isMultiRelease = false;
  if (llvm::Error error = surveyJar(path, isMultiRelease))
    return error;
  std::map<std::string, std::map<unsigned, ClassPath::Source>> versions;
  auto keep = [&](StringRef name, size_t, ReadEntry read) -> llvm::Error {
    StringRef place = name;
    unsigned release = isMultiRelease ? takeRelease(place) : 0;
    if (!isClassPath(place))
      return llvm::Error::success();
    ClassPath::Source &source =
        versions[place.drop_back(extension.size()).str()][release];
    source.origin = (path + "(" + name + ")").str();
    return read().moveInto(source.bytes);
  };
  if (llvm::Error error = forEachEntry(path, keep))
    return error;
  for (auto &[name, byRelease] : versions) {
    auto later = byRelease.upper_bound(oldestJvm);
    auto chosen = later == byRelease.begin() ? later : std::prev(later);
    if (later != byRelease.end()) {
      chosen->second.origin = later->second.origin;
      chosen->second.laterRelease = later->first;
    }
    classes.emplace(name, std::move(chosen->second));
  }
  return llvm::Error::success();
}

llvm::Error readFolder(StringRef root, Sources &classes) {
  std::error_code error;
  for (fs::recursive_directory_iterator file(root, error), end;
       file != end && !error; file.increment(error)) {
    StringRef path = StringRef(file->path()).drop_front(root.size()).ltrim('/');
    if (!isClassPath(path))
      continue;
    if (llvm::Error unread =
            readFile(file->path()).moveInto(classes[path.str()]))
      return unread;
  }
  return error ? errorIn(root, error.message()) : llvm::Error::success();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
char AmbiguousClass::ID;

llvm::Expected<std::unique_ptr<ClassFile>>
ClassPath::Source::parse(StringRef erased) const {
  auto file = ClassFile::parse(bytes, erased);
  if (!file)
    return errorIn(origin, toString(file.takeError()));
  return file;
}

llvm::Error ClassPath::addClassFile(StringRef path, Entry &entry) {
  llvm::Expected<Source> source = readFile(path);
  if (!source)
    return source.takeError();
  auto file = source->parse();
  if (!file)
    return file.takeError();
  llvm::SmallString<128> root = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(root, ".");
  for (size_t up = (*file)->name.count('/'); up > 0; --up)
    llvm::sys::path::append(root, "..");
  surroundings.push_back({.root = root.str().str()});
  entry.classes.emplace((*file)->name, std::move(*source));
  return llvm::Error::success();
}

llvm::Error ClassPath::add(StringRef path) {
  if (std::error_code error = fs::access(path, fs::AccessMode::Exist))
    return errorIn(path, error.message());
  Entry &entry = entries.emplace_back();
  if (fs::is_directory(path)) {
    entry.root = path;
    return llvm::Error::success();
  }
  return path.ends_with_insensitive(extension) ? addClassFile(path, entry)
                                               : readJar(path, entry.classes);
}

llvm::Error
ClassPath::addAndVisit(StringRef path,
                       llvm::function_ref<void(const ClassFile &)> visit) {
  if (llvm::Error error = add(path))
    return error;
  Entry &entry = entries.back();
  if (!entry.root.empty())
    if (llvm::Error error = readFolder(entry.root, entry.classes))
      return error;
  // A class goes by the name inside it, wherever its file lies.
  for (auto &[place, source] : std::exchange(entry.classes, {})) {
    auto file = source.parse();
    if (!file)
      return file.takeError();
    visit(**file);
    entry.classes.emplace((*file)->name, std::move(source));
  }
  return llvm::Error::success();
}

std::optional<std::string> ClassPath::Entry::fileOf(StringRef name) const {
  std::string path = (root + "/" + name + extension).str();
  if (root.empty() || !fs::exists(path))
    return std::nullopt;
  return path;
}

bool ClassPath::contains(StringRef name) const {
  return llvm::any_of(llvm::concat<const Entry>(entries, surroundings),
                      [&](const Entry &entry) {
                        return entry.classes.contains(name.str()) ||
                               entry.fileOf(name);
                      });
}

llvm::Expected<std::unique_ptr<ClassFile>>
ClassPath::load(StringRef name, StringRef erased) const {
  for (const Entry &entry : llvm::concat<const Entry>(entries, surroundings)) {
    if (auto found = entry.classes.find(name.str());
        found != entry.classes.end()) {
      const Source &source = found->second;
      if (source.laterRelease)
        return llvm::make_error<AmbiguousClass>(
            "the class '" + spellClass(name) + "' depends on the JVM: '" +
                source.origin + "' is only for Java " +
                llvm::Twine(source.laterRelease) + " and later",
            llvm::inconvertibleErrorCode());
      return source.parse(erased);
    }
    std::optional<std::string> path = entry.fileOf(name);
    if (!path)
      continue;
    llvm::Expected<Source> source = readFile(*path);
    if (!source)
      return source.takeError();
    return source->parse(erased);
  }
  return nullptr;
}

} // namespace jtg::classfile
