// Finds classes in class files, jars and class folders.

#ifndef JTG_LIB_CLASSFILE_CLASSPATH_H
#define JTG_LIB_CLASSFILE_CLASSPATH_H

#include "lib/classfile/ClassFile.h"

namespace jtg::classfile {

/// A class that is not the same on every JVM that could launch a kernel.
struct AmbiguousClass : llvm::ErrorInfo<AmbiguousClass, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static char ID; // NOLINT(readability-identifier-naming)
};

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

    /// The class's file in that folder, if it is there.
    std::optional<std::string> fileOf(StringRef name) const;
  };

  llvm::Error addClassFile(StringRef path, Entry &entry);

  std::vector<Entry> entries;
  /// The packages' roots around single class files, which are searched last.
  std::vector<Entry> surroundings;
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_CLASSPATH_H
