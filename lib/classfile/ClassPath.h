// Finds classes in class files, jars, class folders and memory.

#ifndef JTG_LIB_CLASSFILE_CLASSPATH_H
#define JTG_LIB_CLASSFILE_CLASSPATH_H

#include "lib/classfile/ClassFile.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace jtg::classfile {

/// A class that is not the same on every JVM that could launch a kernel.
struct AmbiguousClass : llvm::ErrorInfo<AmbiguousClass, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static char ID; // NOLINT(readability-identifier-naming)
};

/// Gives the class file for a name such as `a/B`, if there is one.
using ClassProvider = std::function<std::optional<std::string>(StringRef name)>;

/// Where entries have a class of the same name, the one added first counts.
class ClassPath {
public:
  struct Source {
    /// A path, or `archive.jar(path)`.
    std::string origin;
    std::string bytes;
    /// Unless 0, `origin` names a class that only JVMs from this release see.
    unsigned laterRelease = 0;

    /// As `ClassFile::parse`, with errors that name the origin.
    llvm::Expected<std::unique_ptr<ClassFile>>
    parse(StringRef erased = {}) const;
  };

  llvm::Error add(StringRef path);
  llvm::Error addJar(llvm::MemoryBufferRef jar);
  /// It is asked once for each class that is needed.
  void addProvider(ClassProvider provider);
  /// Shares the other's entries.
  void append(const ClassPath &other);

  /// Adds an entry, and shows each of its classes to `visit`.
  llvm::Error addAndVisit(StringRef path,
                          llvm::function_ref<void(const ClassFile &)> visit);

  bool contains(StringRef name) const;

  /// Gives null where no entry has the class.
  llvm::Expected<std::unique_ptr<ClassFile>> load(StringRef name,
                                                  StringRef erased = {}) const;

private:
  struct Entry {
    /// By class name.
    std::map<std::string, Source> classes;
    /// A folder to look in for any other class.
    std::string root;
    ClassProvider provider;
    llvm::StringSet<> asked;

    /// Null if neither `classes` nor the provider has it.
    const Source *inMemory(StringRef name);
    /// The class's file in that folder, if it is there.
    std::optional<std::string> fileOf(StringRef name) const;
  };
  using SharedEntry = std::shared_ptr<Entry>;

  llvm::Error addClassFile(StringRef path, Entry &entry);

  std::vector<SharedEntry> entries;
  /// The packages' roots around single class files, which are searched last.
  std::vector<SharedEntry> surroundings;
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_CLASSPATH_H
