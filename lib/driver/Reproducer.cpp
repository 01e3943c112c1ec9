#include "lib/driver/Reproducer.h"

#include "llvm/Support/FileSystem.h"

namespace mlir::jtg {
namespace {

struct File final : ReproducerStream {
  File(StringRef path, int handle)
      : path(path), stream(handle, /*shouldClose=*/true) {}
  StringRef description() override { return path; }
  raw_ostream &os() override { return stream; }

  std::string path;
  llvm::raw_fd_ostream stream;
};

} // namespace

void keepReproducer(PassManager &pm, StringRef folder) {
  pm.enableCrashReproducerGeneration([folder = folder.str()](std::string &error)
                                         -> std::unique_ptr<ReproducerStream> {
    namespace fs = llvm::sys::fs;
    int handle = -1;
    SmallString<128> path;
    std::error_code problem =
        folder.empty()
            ? fs::createTemporaryFile("jtg-reproducer", "mlir", handle, path)
            : fs::createUniqueFile(folder + "/reproducer-%%%%%%.mlir", handle,
                                   path);
    error = problem.message();
    return problem ? nullptr : std::make_unique<File>(path, handle);
  });
}

} // namespace mlir::jtg
