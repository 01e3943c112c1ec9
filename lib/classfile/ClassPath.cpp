#include "lib/classfile/ClassPath.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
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
constexpr size_t maxClassMiB = 64;

/// Leaves out other releases' classes, and the `._` files that macOS adds.
bool isClassPath(StringRef path) {
  return path.ends_with(extension) && !path.starts_with("META-INF/") &&
         !llvm::sys::path::filename(path).starts_with("._");
}

llvm::Error errorIn(const llvm::Twine &origin, const llvm::Twine &problem) {
  return llvm::createStringError("cannot read '" + origin + "': " + problem);
}

llvm::Error tooLarge(StringRef origin) {
  return errorIn(origin, "a class may take at most " +
                             llvm::Twine(maxClassMiB) + " MiB");
}

llvm::Expected<ClassPath::Source> readFile(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return errorIn(path, buffer.getError().message());
  if ((*buffer)->getBufferSize() > maxClassMiB << 20)
    return tooLarge(path);
  return ClassPath::Source{path.str(), (*buffer)->getBuffer().str()};
}

llvm::Error readJar(StringRef path, Sources &classes) {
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
  for (int status = 0;
       (status = archive_read_next_header(jar.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN)
      return failed();
    StringRef name = archive_entry_pathname(entry);
    if (!isClassPath(name))
      continue;
    ClassPath::Source source{(path + "(" + name + ")").str()};
    if (size_t(archive_entry_size(entry)) > maxClassMiB << 20)
      return tooLarge(source.origin);
    source.bytes.resize(archive_entry_size(entry));
    if (archive_read_data(jar.get(), source.bytes.data(), source.bytes.size()) <
        0)
      return failed();
    classes.emplace(name.drop_back(extension.size()), std::move(source));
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

llvm::Expected<std::unique_ptr<ClassFile>>
ClassPath::load(StringRef name, StringRef erased) const {
  for (const Entry &entry : llvm::concat<const Entry>(entries, surroundings)) {
    if (auto found = entry.classes.find(name.str());
        found != entry.classes.end())
      return found->second.parse(erased);
    std::string path = (entry.root + "/" + name + extension).str();
    if (entry.root.empty() || !fs::exists(path))
      continue;
    llvm::Expected<Source> source = readFile(path);
    if (!source)
      return source.takeError();
    return source->parse(erased);
  }
  return nullptr;
}

} // namespace jtg::classfile
