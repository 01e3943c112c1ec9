#include "dialects/utils/Builder.h"
#include "passes/Passes.h"
#include "protocol/CpuConvention.h"

#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::jtg {

#define GEN_PASS_DEF_EXPANDTEXTURESPASS
#include "passes/Passes.h.inc"

using ::jtg::backend::cpu::TextureHeader;

namespace {

/// One texel of a texture that lies in global memory.
class Texel {
public:
  Texel(const CodeBuilder &builder, Value texture, ValueRange place)
      : b(builder), texture(texture),
        words(header(offsetof(TextureHeader, texelWords))),
        hasBytes(b.compare(header(offsetof(TextureHeader, channelBytes)),
                           Predicate::eq, b.i32(1))) {
    Value row = place[1];
    if (place.size() == 3)
      row =
          b.add(b.mul(place[2], header(offsetof(TextureHeader, height))), row);
    Value position =
        b.add(b.mul(row, header(offsetof(TextureHeader, width))), place[0]);
    first = b.add(b.mul(position, words),
                  b.i32(sizeof(TextureHeader) / sizeof(uint32_t)));
  }

  Value fetch(int64_t channel) {
    Value last = b.sub(words, b.i32(1));
    Value word = b.load(texture, b.add(first, b.min(b.i32(channel), last)));
    Value shifted = b.createOrFold<arith::ShRUIOp>(word, b.i32(8 * channel));
    return b.select(hasBytes, b.both(shifted, b.i32(0xFF)), word);
  }

  void store(ValueRange channels) {
    Value packed = b.i32(0);
    for (int64_t shift = 0; Value bits : channels) {
      packed = b.either(b.createOrFold<arith::ShLIOp>(b.both(bits, b.i32(0xFF)),
                                                      b.i32(shift)),
                        packed);
      shift += 8;
    }
    b.store(b.select(hasBytes, packed, channels[0]), texture, first);
    for (int64_t channel = 1; channel < std::ssize(channels); ++channel)
      b.when(b.compare(b.i32(channel), Predicate::ult, words), [&] {
        b.store(channels[channel], texture, b.add(first, b.i32(channel)));
      });
  }

private:
  Value header(int64_t offset) {
    return b.load(texture, b.i32(offset / int64_t{sizeof(uint32_t)}));
  }

  CodeBuilder b;
  Value texture;
  Value words;
  Value hasBytes;
  Value first;
};

// A fetched vector may pass through branches. These patterns make it four
// values.

struct ExpandFetch : OpConversionPattern<FetchTexelOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(FetchTexelOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    Texel texel({op.getLoc(), rewriter}, adaptor.getImage(),
                adaptor.getPlace());
    rewriter.replaceOpWithMultiple(
        op, {{texel.fetch(0), texel.fetch(1), texel.fetch(2), texel.fetch(3)}});
    return success();
  }
};

struct SplitConstant : OpConversionPattern<arith::ConstantOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(arith::ConstantOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> parts;
    for (auto part : cast<ElementsAttr>(op.getValue()).getValues<TypedAttr>())
      parts.push_back(arith::ConstantOp::create(rewriter, op.getLoc(), part));
    rewriter.replaceOpWithMultiple(op, {parts});
    return success();
  }
};

struct PickPart : OpConversionPattern<vector::ExtractOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult
  matchAndRewrite(vector::ExtractOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOp(op, adaptor.getSource()[op.getStaticPosition()[0]]);
    return success();
  }
};

struct ExpandTextures : impl::ExpandTexturesPassBase<ExpandTextures> {
  void runOnOperation() override {
    getOperation()->walk([&](gpu::GPUFuncOp function) {
      if (llvm::none_of(function.getArgumentTypes(), llvm::IsaPred<ImageType>))
        return;
      takeArrays(function);
      function.walk([](StoreTexelOp op) {
        Texel(CodeBuilder(op), op->getOperand(op.getChannels().size()),
              op.getPlace())
            .store(op.getChannels());
        op.erase();
      });
      if (failed(expandFetches(function)))
        signalPassFailure();
    });
  }

  static void takeArrays(gpu::GPUFuncOp function) {
    Builder builder(function);
    for (BlockArgument image : function.getArguments())
      if (isa<ImageType>(image.getType()))
        image.setType(PointerType::get(builder.getI32Type(), Space::Global));
    function.setFunctionType(
        builder.getFunctionType(function.front().getArgumentTypes(), {}));
  }

  LogicalResult expandFetches(gpu::GPUFuncOp function) {
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([](VectorType type, SmallVectorImpl<Type> &parts) {
      parts.append(type.getNumElements(), type.getElementType());
      return success();
    });
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [&](Operation *op) { return converter.isLegal(op); });
    RewritePatternSet patterns(&getContext());
    patterns.add<ExpandFetch, PickPart, SplitConstant>(converter,
                                                       &getContext());
    scf::populateSCFStructuralTypeConversions(converter, patterns);
    return applyFullConversion(function, target, std::move(patterns));
  }
};

} // namespace
} // namespace mlir::jtg
