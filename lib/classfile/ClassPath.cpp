#include "lib/classfile/ClassPath.h"

#include "lib/classfile/Zip.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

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
llvm::Error surveyJar(llvm::MemoryBufferRef jar, bool &isMultiRelease) {
  StringRef path = jar.getBufferIdentifier();
  size_t total = 0;
  return forEachEntry(
      jar, [&](StringRef name, size_t size, ReadEntry read) -> llvm::Error {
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

llvm::Error readJar(llvm::MemoryBufferRef jar, Sources &classes) {
  StringRef path = jar.getBufferIdentifier();
  bool isMultiRelease = false;
  if (llvm::Error error = surveyJar(jar, isMultiRelease))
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
  if (llvm::Error error = forEachEntry(jar, keep))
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
  surroundings.push_back(std::make_shared<Entry>());
  surroundings.back()->root = root.str();
  entry.classes.emplace((*file)->name, std::move(*source));
  return llvm::Error::success();
}

llvm::Error ClassPath::add(StringRef path) {
  if (std::error_code error = fs::access(path, fs::AccessMode::Exist))
    return errorIn(path, error.message());
  Entry &entry = *entries.emplace_back(std::make_shared<Entry>());
  if (fs::is_directory(path)) {
    entry.root = path;
    return llvm::Error::success();
  }
  if (path.ends_with_insensitive(extension))
    return addClassFile(path, entry);
  auto jar = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                         /*RequiresNullTerminator=*/false);
  return jar ? readJar(**jar, entry.classes)
             : errorIn(path, jar.getError().message());
}

llvm::Error ClassPath::addJar(llvm::MemoryBufferRef jar) {
  return readJar(jar, entries.emplace_back(std::make_shared<Entry>())->classes);
}

void ClassPath::addProvider(ClassProvider provider) {
  entries.push_back(std::make_shared<Entry>());
  entries.back()->provider = std::move(provider);
}

void ClassPath::append(const ClassPath &other) {
  llvm::append_range(entries, other.entries);
}

llvm::Error
ClassPath::addAndVisit(StringRef path,
                       llvm::function_ref<void(const ClassFile &)> visit) {
  if (llvm::Error error = add(path))
    return error;
  Entry &entry = *entries.back();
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

const ClassPath::Source *ClassPath::Entry::inMemory(StringRef name) {
  if (provider && asked.insert(name).second)
    if (std::optional<std::string> bytes = provider(name))
      classes.emplace(name,
                      Source{(name + extension).str(), std::move(*bytes)});
  auto found = classes.find(name.str());
  return found == classes.end() ? nullptr : &found->second;
}

bool ClassPath::contains(StringRef name) const {
  return llvm::any_of(llvm::concat<const SharedEntry>(entries, surroundings),
                      [&](const SharedEntry &entry) {
                        return entry->inMemory(name) || entry->fileOf(name);
                      });
}

llvm::Expected<std::unique_ptr<ClassFile>>
ClassPath::load(StringRef name, StringRef erased) const {
  for (const SharedEntry &entry :
       llvm::concat<const SharedEntry>(entries, surroundings)) {
    if (const Source *found = entry->inMemory(name)) {
      const Source &source = *found;
      if (source.laterRelease)
        return llvm::make_error<AmbiguousClass>(
            "the class '" + spellClass(name) + "' depends on the JVM: '" +
                source.origin + "' is only for Java " +
                llvm::Twine(source.laterRelease) + " and later",
            llvm::inconvertibleErrorCode());
      return source.parse(erased);
    }
    std::optional<std::string> path = entry->fileOf(name);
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
