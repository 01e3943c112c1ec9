#include "passes/lower/PrintRecords.h"

#include "passes/utils/UnitAccess.h"

namespace mlir::jtg {

static constexpr int64_t usedWord = 0;
static constexpr int64_t cutWord = 1;
static constexpr int64_t firstRecordWord = 2;
static constexpr int64_t capacity = 262144;

void appendPrintRecord(CodeBuilder &b, Value buffer, int32_t site,
                       ValueRange values) {
  Type word = b.getI32Type();
  SmallVector<Value> words;
  for (Value value : values)
    words.append(splitIntoUnits(b, value, word));
  int64_t size = std::ssize(words) + 1;
  auto updateUsed = [&](AtomicKind kind, int64_t operand) -> Value {
    return AtomicOp::create(b, word, kind, b.i32(operand), buffer,
                            b.i32(usedWord), /*unchecked=*/true);
  };

  Value start = updateUsed(AtomicKind::Add, size);
  auto put = [&](Value value, int64_t position) {
    b.store(value, buffer,
            b.addExact(start, b.i32(firstRecordWord + position)));
  };
  // The site of a record that does not fit tells the host where to stop.
  b.when(b.compare(start, Predicate::ult, b.i32(capacity)),
         [&] { put(b.i32(site), 0); });
  auto fits = scf::IfOp::create(
      b,
      b.compare(start, Predicate::ult,
                b.i32(std::max<int64_t>(capacity - size + 1, 0))),
      /*withElseRegion=*/true);
  b.inside(fits.thenBlock(), [&] {
    int64_t position = 0;
    for (Value value : words)
      put(value, ++position);
  });
  b.inside(fits.elseBlock(), [&] {
    b.store(b.i32(1), buffer, b.i32(cutWord));
    // However much is printed, the count must not wrap round into the buffer.
    updateUsed(AtomicKind::Min, capacity);
  });
}

} // namespace mlir::jtg
