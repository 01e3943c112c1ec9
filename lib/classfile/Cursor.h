// Reads big-endian data. After the first problem every read gives zero, so a
// parser need only look at the end.

#ifndef JTG_LIB_CLASSFILE_CURSOR_H
#define JTG_LIB_CLASSFILE_CURSOR_H

#include "lib/classfile/ClassFile.h"

namespace jtg::classfile {

class Cursor {
public:
  Cursor(StringRef bytes, const ClassFile &file) : rest(bytes), file(file) {}

  bool ok() const { return problem.empty(); }

  void fail(const llvm::Twine &why) {
    if (ok())
      problem = why.str();
    rest = {};
  }

  StringRef take(size_t size) {
    if (size > rest.size())
      fail("it ends too early");
    StringRef taken = rest.take_front(size);
    rest = rest.substr(size);
    return taken;
  }

  uint64_t read(unsigned size) {
    uint64_t value = 0;
    for (uint8_t byte : take(size).bytes())
      value = value << 8 | byte;
    return value;
  }
  unsigned u2() { return read(2); }

  /// Reads a count of `size` bytes, and calls `readOne` that many times.
  template <typename Read>
  void repeat(Read readOne, unsigned size = 2) {
    for (uint64_t left = read(size); left > 0 && ok(); --left)
      readOne();
  }

  /// The pool's entry, which must have a tag from `first` to `last`.
  const Constant &constant(unsigned index, Constant::Tag first,
                           Constant::Tag last) {
    static const Constant none;
    if (index < file.constants.size() && file.constants[index].tag >= first &&
        file.constants[index].tag <= last)
      return file.constants[index];
    fail("constant " + llvm::Twine(index) + " is missing or of the wrong kind");
    return none;
  }
  const Constant &constant(unsigned index, Constant::Tag tag) {
    return constant(index, tag, tag);
  }

  StringRef rest;
  std::string problem;

private:
  const ClassFile &file;
};

} // namespace jtg::classfile

#endif // JTG_LIB_CLASSFILE_CURSOR_H
