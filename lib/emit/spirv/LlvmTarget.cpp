#include "lib/emit/spirv/LlvmTarget.h"

#include "lib/emit/spirv/Binary.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <sys/wait.h>
#include <unistd.h>

static void runTarget(llvm::Module &module, llvm::raw_ostream &out) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();
  llvm::Triple triple("spirv64v1.2-unknown-unknown");
  std::string ignored;
  std::unique_ptr<llvm::TargetMachine> machine(
      llvm::TargetRegistry::lookupTarget(triple, ignored)
          ->createTargetMachine(triple, "", "", {}, std::nullopt, std::nullopt,
                                llvm::CodeGenOptLevel::None));
  module.setTargetTriple(triple);
  module.setDataLayout(machine->createDataLayout());

  llvm::buffer_ostream seekable(out);
  llvm::legacy::PassManager passes;
  machine->addPassesToEmitFile(passes, seekable, nullptr,
                               llvm::CodeGenFileType::ObjectFile);
  passes.run(module);
}

/// LLVM 22's target remembers labels by their function's address, and does not
/// forget them between modules. So each module gets a process of its own.
static llvm::Error runTargetInChild(llvm::Module &module,
                                    llvm::SmallVectorImpl<char> &code) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  auto [readEnd, writeEnd] = ends;
  pid_t child = fork();
  if (child == 0) {
    llvm::raw_fd_ostream out(writeEnd, /*shouldClose=*/false,
                             /*unbuffered=*/true);
    runTarget(module, out);
    _exit(0);
  }
  close(writeEnd);
  llvm::Error error = llvm::sys::fs::readNativeFileToEOF(readEnd, code);
  close(readEnd);
  if (child > 0)
    waitpid(child, nullptr, 0);
  // The child writes once, when it has finished.
  if (!error && code.empty())
    return llvm::createStringError("LLVM's SPIR-V target did not finish");
  return error;
}

llvm::Expected<std::vector<uint8_t>>
mlir::jtg::generateOpenClSpirV(llvm::Module &module) {
  llvm::SmallString<0> code;
  if (llvm::Error error = runTargetInChild(module, code))
    return error;
  std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), code.data(), words.size() * sizeof(uint32_t));
  if (llvm::Error error = validateForOpenCl(words))
    return error;
  return std::vector<uint8_t>(code.begin(), code.end());
}
