#include "lib/classfile/Zip.h"

#include "llvm/ADT/ScopeExit.h"

#include <minizip/unzip.h>

namespace jtg::classfile {
namespace {

/// What minizip takes for a file.
struct MemoryFile {
  llvm::StringRef bytes;
  ZPOS64_T position = 0;

  static MemoryFile &at(void *address) {
    return *static_cast<MemoryFile *>(address);
  }

  zlib_filefunc64_def functions() {
    return {
        .zopen64_file = [](void *self, const void *, int) { return self; },
        .zread_file = [](void *self, void *, void *to, uLong size) -> uLong {
          llvm::StringRef part = at(self).bytes.substr(at(self).position, size);
          std::ranges::copy(part, static_cast<char *>(to));
          at(self).position += part.size();
          return part.size();
        },
        .ztell64_file = [](void *self, void *) { return at(self).position; },
        .zseek64_file = [](void *self, void *, ZPOS64_T offset,
                           int from) -> long {
          MemoryFile &file = at(self);
          file.position = from == ZLIB_FILEFUNC_SEEK_SET ? offset
                          : from == ZLIB_FILEFUNC_SEEK_CUR
                              ? file.position + offset
                              : file.bytes.size() + offset;
          return 0;
        },
        .zclose_file = [](void *, void *) { return 0; },
        .zerror_file = [](void *, void *) { return 0; },
        .opaque = this};
  }
};

} // namespace

llvm::Error forEachEntry(llvm::MemoryBufferRef jar, VisitEntry visit) {
  auto damaged = [&](const llvm::Twine &why) {
    return llvm::createStringError("cannot read '" + jar.getBufferIdentifier() +
                                   "': not a readable jar (" + why + ")");
  };
  MemoryFile file{jar.getBuffer()};
  zlib_filefunc64_def functions = file.functions();
  unzFile zip = unzOpen2_64("", &functions);
  if (!zip)
    return damaged("it has no list of entries");
  llvm::scope_exit close([&] { unzClose(zip); });
  unz_global_info64 whole{};
  unzGetGlobalInfo64(zip, &whole);
  if (whole.number_entry == 0)
    return llvm::Error::success();

  unz_file_info64 entry{};
  std::string nameSpace(UINT16_MAX, '\0');
  auto name = [&] {
    return llvm::StringRef(nameSpace).take_front(entry.size_filename);
  };
  auto read = [&]() -> llvm::Expected<std::string> {
    std::string bytes(entry.uncompressed_size, '\0');
    // Closing it compares the checksum.
    if (unzOpenCurrentFile(zip) != UNZ_OK ||
        std::cmp_not_equal(unzReadCurrentFile(zip, bytes.data(), bytes.size()),
                           bytes.size()) ||
        unzCloseCurrentFile(zip) != UNZ_OK)
      return damaged("'" + name() + "' is damaged");
    return bytes;
  };
  for (int status = unzGoToFirstFile(zip); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(zip)) {
    if (status != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &entry, nameSpace.data(), nameSpace.size(),
                                nullptr, 0, nullptr, 0) != UNZ_OK)
      return damaged("its list of entries is damaged");
    if (llvm::Error error = visit(name(), entry.uncompressed_size, read))
      return error;
  }
  return llvm::Error::success();
}

} // namespace jtg::classfile
