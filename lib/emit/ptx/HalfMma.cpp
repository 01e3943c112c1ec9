#include "lib/emit/ptx/HalfMma.h"

#include "dialects/utils/Builder.h"

#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::jtg {
namespace {

// The operands of `jtg.half_mma`.
constexpr int32_t runBytes = 16;
constexpr int32_t lineBytes = 128;
constexpr int32_t blockBytes = 64 * lineBytes;
/// The instructions that take one line, with 16 terms each.
constexpr int32_t stepsOfLine = 4;

/// `{$first, ...}`
std::string listOf(size_t first, size_t count) {
  auto names =
      llvm::map_range(llvm::seq(first, first + count),
                      [](size_t each) { return "$" + std::to_string(each); });
  return "{" + llvm::join(names, ", ") + "}";
}

class AssemblyBuilder : public CodeBuilder {
public:
  AssemblyBuilder(Operation *op, OpBuilder &builder)
      : CodeBuilder(op->getLoc(), builder) {}

  /// The text numbers `updated`, those again, and then `inputs`.
  SmallVector<Value> update(const Twine &text, ValueRange updated,
                            ValueRange inputs = {}) {
    return emit(text, updated.getTypes(), updated, inputs);
  }

  SmallVector<Value> emit(const Twine &text, TypeRange results, ValueRange tied,
                          ValueRange inputs) {
    auto letterOf = [](Type type) {
      return type.isF32() ? "f" : type.isInteger(32) ? "r" : "l";
    };
    SmallVector<std::string> constraints;
    for (Type type : results)
      constraints.push_back(std::string("=") + letterOf(type));
    for (size_t position : llvm::seq(tied.size()))
      constraints.push_back(std::to_string(position));
    for (Type type : inputs.getTypes())
      constraints.emplace_back(letterOf(type));
    constraints.emplace_back("~{memory}");

    SmallVector<Type, 1> all;
    if (!results.empty())
      all.push_back(LLVM::LLVMStructType::getLiteral(
          getContext(), SmallVector<Type>(results)));
    SmallVector<Value> operands(tied);
    llvm::append_range(operands, inputs);
    auto assembly = LLVM::InlineAsmOp::create(
        *this, all, operands, text.str(), llvm::join(constraints, ","),
        /*has_side_effects=*/true, /*is_align_stack=*/false,
        LLVM::tailcallkind::TailCallKind::None, LLVM::AsmDialectAttr(),
        ArrayAttr());
    return llvm::map_to_vector<6>(
        llvm::seq<int64_t>(std::ssize(results)), [&](int64_t each) -> Value {
          return LLVM::ExtractValueOp::create(*this, assembly.getRes(), each);
        });
  }

  Value addressOf(Value halves, Value index, unsigned bits) {
    Value element = LLVM::GEPOp::create(*this, halves.getType(), getI16Type(),
                                        halves, ValueRange{index});
    return LLVM::PtrToIntOp::create(*this, getIntegerType(bits), element);
  }

  /// `value / size`, times `weight`.
  Value part(Value value, int32_t size, int32_t weight) {
    return mul(split(value, i32(size))[1], i32(weight));
  }
  Value threadRank() { return NVVM::ThreadIdXOp::create(*this, getI32Type()); }
};

/// A thread's lanes go by rows, but the instructions take blocks of 2 by 2.
size_t laneOf(size_t place, size_t lanes) {
  return place / 4 * 2 + place % 2 + place / 2 % 2 * (lanes / 2);
}

SmallVector<Value> inBlocks(ValueRange lanes) {
  return llvm::map_to_vector<6>(llvm::seq(lanes.size()), [&](size_t place) {
    return lanes[laneOf(place, lanes.size())];
  });
}

SmallVector<Value> inRows(ValueRange blocks) {
  SmallVector<Value> lanes(blocks.size());
  for (auto [place, sum] : llvm::enumerate(blocks))
    lanes[laneOf(place, lanes.size())] = sum;
  return lanes;
}

/// Each half of the group multiplies 64 rows.
SmallVector<Value> multiplyOnHopper(AssemblyBuilder &b, HalfMmaOp op,
                                    ValueRange sums, Value columns,
                                    Value rows) {
  constexpr int64_t swizzled = int64_t{1} << 62;
  constexpr int64_t strides =
      int64_t{8 * lineBytes / runBytes} << 32 | blockBytes / runBytes << 16;
  SmallVector<Value> descriptors;
  auto describe = [&](Value address, bool isTransposed, int64_t step) {
    Value start =
        arith::ExtUIOp::create(b, b.getI64Type(), b.part(address, runBytes, 1));
    int64_t advance =
        (isTransposed ? 16 * lineBytes : lineBytes / stepsOfLine) / runBytes;
    descriptors.push_back(
        b.add(start, b.integer((swizzled | strides) + step * advance,
                               b.getI64Type())));
  };
  rows = b.add(rows, b.part(b.threadRank(), 128, blockBytes));
  std::string text = "wgmma.fence.sync.aligned;";
  for (int32_t step = 0; step < stepsOfLine; ++step) {
    size_t first = 2 * sums.size() + descriptors.size();
    describe(rows, op.getTransposedRows(), step);
    describe(columns, op.getTransposedColumns(), step);
    text += llvm::formatv("\n\twgmma.mma_async.sync.aligned.m64n{0}k16.f32.{1}."
                          "{1} {2}, ${3}, ${4}, "
                          "1, 1, 1, {5}, {6};",
                          2 * sums.size(), stringifyHalfFormat(op.getFormat()),
                          listOf(0, sums.size()), first, first + 1,
                          int{op.getTransposedRows()},
                          int{op.getTransposedColumns()});
  }
  return b.update(text + "\n\twgmma.commit_group.sync.aligned;", sums,
                  descriptors);
}

/// Four matrices of 8 by 8, each of whose lines one thread names. `items` and
/// `terms` number this thread's matrix.
SmallVector<Value> loadMatrices(AssemblyBuilder &b, Value start,
                                bool isTransposed, Value items, Value terms) {
  Value eight = b.i32(8);
  Value line = b.split(b.threadRank(), eight)[0];
  auto [inBlock, block] = b.split(items, eight);
  Value lines = b.add(
      b.mul(isTransposed ? b.add(b.mul(block, eight), terms) : items, eight),
      line);
  Value run = arith::XOrIOp::create(b, isTransposed ? inBlock : terms, line);
  Value address = b.add(start, b.add(b.mul(lines, b.i32(lineBytes)),
                                     b.mul(run, b.i32(runBytes))));
  return b.emit(Twine("ldmatrix.sync.aligned.m8n8.x4") +
                    (isTransposed ? ".trans" : "") +
                    ".shared.b16 {$0, $1, $2, $3}, [$4];",
                SmallVector<Type>(4, b.getI32Type()), {}, address);
}

/// Each subgroup multiplies 16 rows.
SmallVector<Value> multiplyOnAmpere(AssemblyBuilder &b, HalfMmaOp op,
                                    SmallVector<Value> sums, Value columns,
                                    Value rows) {
  auto [inSubgroup, subgroup] = b.split(b.threadRank(), b.i32(32));
  auto [low, high] = b.split(b.part(inSubgroup, 8, 1), b.i32(2));
  std::string text = llvm::formatv(
      "mma.sync.aligned.m16n8k16.row.col.f32.{0}.{0}.f32 {1}, {2}, {3}, {1};",
      stringifyHalfFormat(op.getFormat()), listOf(0, 4), listOf(8, 4),
      listOf(12, 2));
  for (int64_t step = 0; step < stepsOfLine; ++step) {
    SmallVector<Value> left = loadMatrices(
        b, rows, op.getTransposedRows(), b.add(b.mul(subgroup, b.i32(2)), low),
        b.add(high, b.i32(2 * step)));
    SmallVector<Value> right;
    for (int64_t block = 0; block < std::ssize(sums) / 4; ++block) {
      if (block % 2 == 0)
        right = loadMatrices(b, columns, op.getTransposedColumns(),
                             b.add(high, b.i32(block)),
                             b.add(low, b.i32(2 * step)));
      SmallVector<Value> factors(left);
      llvm::append_range(factors, ArrayRef(right).slice(block % 2 * 2, 2));
      llvm::copy(b.update(text, ArrayRef(sums).slice(4 * block, 4), factors),
                 &sums[4 * block]);
    }
  }
  return sums;
}

template <typename Op>
class ConvertToAssembly : public ConvertOpToLLVMPattern<Op> {
public:
  ConvertToAssembly(const LLVMTypeConverter &converter, bool isHopper)
      : ConvertOpToLLVMPattern<Op>(converter), isHopper(isHopper) {}

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor given,
                  ConversionPatternRewriter &rewriter) const override {
    AssemblyBuilder b(op, rewriter);
    rewriter.replaceOp(op, convert(b, op, given));
    return success();
  }

private:
  SmallVector<Value> convert(AssemblyBuilder &b, CopyAsyncOp op,
                             CopyAsyncOpAdaptor given) const {
    bool isWhole = getConstantIntValue(op.getCount()) == runBytes / 2;
    return b.update(Twine("cp.async.cg.shared.global [$0], [$1], 16") +
                        (isWhole ? ";" : ", $2;"),
                    {},
                    {b.addressOf(given.getTarget(), given.getTo(), 32),
                     b.addressOf(given.getSource(), given.getFrom(), 64),
                     b.mul(given.getCount(), b.i32(2))});
  }

  SmallVector<Value> convert(AssemblyBuilder &b, AwaitCopiesOp op,
                             AwaitCopiesOpAdaptor) const {
    return b.update(
        "cp.async.commit_group;\n\tcp.async.wait_group " +
            Twine(op.getPending()) +
            (isHopper ? ";\n\tfence.proxy.async.shared::cta;" : ";"),
        {});
  }

  SmallVector<Value> convert(AssemblyBuilder &b, HalfMmaOp op,
                             HalfMmaOpAdaptor given) const {
    Value columns = b.addressOf(given.getFactors(), given.getColumns(), 32);
    Value rows = b.addressOf(given.getFactors(), given.getRows(), 32);
    SmallVector<Value> sums = inBlocks(given.getSums());
    return inRows(isHopper ? multiplyOnHopper(b, op, sums, columns, rows)
                           : multiplyOnAmpere(b, op, sums, columns, rows));
  }

  SmallVector<Value> convert(AssemblyBuilder &b, AwaitMmaOp op,
                             AwaitMmaOpAdaptor given) const {
    if (!isHopper)
      return given.getSums();
    return b.update("wgmma.wait_group.sync.aligned " + Twine(op.getPending()) +
                        ";",
                    given.getSums());
  }

  bool isHopper;
};

} // namespace

void populateHalfMmaPatterns(const LLVMTypeConverter &converter,
                             RewritePatternSet &patterns, bool isHopper) {
  patterns.add<ConvertToAssembly<CopyAsyncOp>, ConvertToAssembly<AwaitCopiesOp>,
               ConvertToAssembly<HalfMmaOp>, ConvertToAssembly<AwaitMmaOp>>(
      converter, isHopper);
}

} // namespace mlir::jtg
