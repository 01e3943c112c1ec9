#include "lib/emit/cpu/Link.h"

#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

namespace mlir::jtg::cpu {

using llvm::cantFail;
using namespace llvm::object;

namespace {

/// LLVM has just written the object file, so reading it cannot fail.
class Linker {
public:
  Linker(StringRef bytes, size_t headerBytes)
      : object(cantFail(ObjectFile::createELFObjectFile({bytes, ""}))),
        image(headerBytes) {
    for (ELFSectionRef section : object->sections()) {
      if (!(section.getFlags() & llvm::ELF::SHF_ALLOC))
        continue;
      image.resize(llvm::alignTo(image.size(), section.getAlignment()));
      starts[section] = image.size();
      llvm::append_range(image, cantFail(section.getContents()));
    }
  }

  llvm::Error relocate() {
    for (SectionRef relocations : object->sections()) {
      section_iterator target = cantFail(relocations.getRelocatedSection());
      if (target == object->section_end() || !starts.contains(*target))
        continue;
      for (ELFRelocationRef each : relocations.relocations()) {
        SymbolRef symbol = *each.getSymbol();
        std::optional<uint64_t> offset = offsetOf(symbol);
        if (!offset || (each.getType() != llvm::ELF::R_X86_64_PC32 &&
                        each.getType() != llvm::ELF::R_X86_64_PLT32))
          return llvm::createStringError("the code would need '" +
                                         cantFail(symbol.getName()) + "'");
        uint64_t place = starts[*target] + each.getOffset();
        llvm::support::endian::write32le(
            &image[place], *offset + cantFail(each.getAddend()) - place);
      }
    }
    return llvm::Error::success();
  }

  uint32_t offsetOfFunction(StringRef name) const {
    return *offsetOf(*llvm::find_if(object->symbols(), [&](SymbolRef symbol) {
      return cantFail(symbol.getName()) == name;
    }));
  }

  /// Nothing recurses, so no chain of calls needs more than all functions do.
  uint32_t boundStack() const {
    uint64_t total = 0;
    for (SectionRef section : object->sections()) {
      if (cantFail(section.getName()) != ".stack_sizes")
        continue;
      StringRef sizes = cantFail(section.getContents());
      for (const uint8_t *next = sizes.bytes_begin();
           next < sizes.bytes_end();) {
        next += sizeof(uint64_t);
        total += llvm::decodeULEB128AndInc(next, sizes.bytes_end());
      }
    }
    return total;
  }

private:
  std::optional<uint64_t> offsetOf(SymbolRef symbol) const {
    section_iterator section = cantFail(symbol.getSection());
    if (section == object->section_end() || !starts.contains(*section))
      return std::nullopt;
    return starts.at(*section) + cantFail(symbol.getValue());
  }

  std::unique_ptr<ObjectFile> object;
  std::map<SectionRef, uint64_t> starts;

public:
  std::vector<uint8_t> image;
};

} // namespace

llvm::Expected<std::vector<uint8_t>>
linkModule(StringRef objectFile, ArrayRef<EntryFunction> entries) {
  std::string symbols;
  for (const EntryFunction &entry : entries)
    symbols += entry.symbol;
  size_t nextRecord = sizeof(uint32_t);
  size_t nextSymbol = nextRecord + entries.size() * sizeof(FunctionRecord);
  Linker linker(objectFile, nextSymbol + symbols.size());
  if (llvm::Error error = linker.relocate())
    return error;

  uint8_t *image = linker.image.data();
  llvm::support::endian::write32le(image, entries.size());
  llvm::copy(symbols, image + nextSymbol);
  static_assert(std::has_unique_object_representations_v<FunctionRecord>);
  for (const EntryFunction &entry : entries) {
    FunctionRecord record = entry.record;
    record.symbol = nextSymbol;
    record.symbolBytes = entry.symbol.size();
    record.code = linker.offsetOfFunction(entry.name);
    record.stackBytes = linker.boundStack();
    std::memcpy(image + nextRecord, &record, sizeof record);
    nextRecord += sizeof record;
    nextSymbol += record.symbolBytes;
  }
  return std::move(linker.image);
}

} // namespace mlir::jtg::cpu
