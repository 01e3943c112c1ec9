// Translates one function: its arguments, control flow and memory accesses.
//
// Upstream's conversion from scf is not used: it loses the results of a loop
// that runs no iteration, and puts a loop's body where a thread may not return.
// Values cross a region's edge in variables, which drivers make registers.

#include "lib/emit/spirv/Binary.h"
#include "lib/emit/spirv/Prepare.h"
#include "lib/emit/spirv/Translate.h"
#include "protocol/VulkanConvention.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::jtg;
using spirv::MemorySemantics;
using spirv::StorageClass;
namespace convention = ::jtg::vulkan;

namespace {

/// The operands that tell a load or a store how to reach memory.
struct Access {
  Value pointer;
  spirv::MemoryAccessAttr flags;
  IntegerAttr alignment;
};

/// Everything written before is seen after, in global and local memory.
MemorySemantics fullFence() {
  return MemorySemantics::AcquireRelease | MemorySemantics::UniformMemory |
         MemorySemantics::WorkgroupMemory | MemorySemantics::MakeAvailable |
         MemorySemantics::MakeVisible;
}

class FunctionTranslator {
public:
  FunctionTranslator(FunctionOpInterface source, SpirVModule &target)
      : source(source), target(target),
        builder(source.getLoc(), target.atEnd()), i32(builder.getI32Type()),
        i64(builder.getI64Type()) {
    source.walk([&](Operation *op) {
      synchronizes |= isa<gpu::BarrierOp, FenceOp>(op);
    });
  }

  LogicalResult run() {
    bool isKernel = isa<gpu::GPUFuncOp>(source);
    auto function = spirv::FuncOp::create(
        builder, source.getName(),
        isKernel ? builder.getFunctionType({}, {})
                 : cast<FunctionType>(source.getFunctionType()));
    builder.setInsertionPointToStart(function.addEntryBlock());
    if (isKernel)
      bindKernelArguments();
    else
      values.map(source.getArguments(), function.getArguments());

    SmallVector<Value> results = *translateBlock(source.front());
    if (results.empty())
      spirv::ReturnOp::create(builder);
    else
      spirv::ReturnValueOp::create(builder, results.front());

    if (isKernel) {
      builder.setInsertionPointAfter(function);
      spirv::EntryPointOp::create(builder, spirv::ExecutionModel::GLCompute,
                                  function, interface.getArrayRef());
    }
    return success(complete);
  }

private:
  // Arguments

  void bindKernelArguments() {
    convention::ArgumentBlock block;
    SmallVector<Value> passed;
    SmallVector<Type> members;
    SmallVector<uint32_t> offsets;
    unsigned lengthId = convention::FirstLocalLength;
    for (Value argument : source.getArguments()) {
      Type type = argument.getType();
      if (isa<ImageType>(type))
        continue;
      if (isa<PointerType>(type) && spaceOf(type) == Space::Local) {
        target.specConstant(lengthId, builder.getI32IntegerAttr(1));
        values.map(argument, localArray(type, specializedLength + lengthId++));
        continue;
      }
      type = spirVTypeOf(type);
      passed.push_back(argument);
      members.push_back(byteSizeOf(type) < 4 ? i32 : type);
      offsets.push_back(block.add(byteSizeOf(type)));
    }

    bool direct = block.fitsPushConstants();
    Value pushed = direct ? pushConstants(members, offsets)
                          : pushConstants(i64, uint32_t{0});
    Value address = direct ? Value() : load(element(pushed, constant(i32, 0)));
    for (auto [position, argument] : llvm::enumerate(passed)) {
      if (argument.use_empty())
        continue;
      Value value =
          direct ? load(element(pushed, constant(i32, position)))
                 : load(accessAt(address, constant(i64, offsets[position]),
                                 members[position], /*shared=*/false));
      Type type = spirVTypeOf(argument.getType());
      if (type != value.getType())
        value = spirv::UConvertOp::create(builder, type, value);
      values.map(argument, value);
    }
  }

  Value pushConstants(ArrayRef<Type> members, ArrayRef<uint32_t> offsets) {
    return addressOf(target.variable("jtg.arguments." + source.getName(),
                                     spirv::StructType::get(members, offsets),
                                     StorageClass::PushConstant));
  }

  /// Entry points share these where they can, for tools that add up a module.
  Value localArray(Type pointer, unsigned length) {
    Type element = elementTypeOf(pointer);
    return addressOf(target.variable(
        llvm::formatv("jtg.local{0}.{1}x{2}", localCount++, element, length),
        spirv::ArrayType::get(element, length), StorageClass::Workgroup));
  }

  Value addressOf(spirv::GlobalVariableOp variable) {
    interface.insert(FlatSymbolRefAttr::get(variable));
    return spirv::AddressOfOp::create(builder, variable);
  }

  Value specConstant(unsigned id, TypedAttr byDefault) {
    return spirv::ReferenceOfOp::create(
        builder, byDefault.getType(),
        target.specConstant(id, byDefault).getSymName());
  }

  Value constant(Type type, int64_t value) {
    return spirVConstant(builder, builder.getIntegerAttr(type, value));
  }

  // Control flow

  /// Gives the terminator's operands, or nothing if the thread has ended.
  std::optional<SmallVector<Value>> translateBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      builder.setLoc(op.getLoc());
      if (isa<ExitOp>(op)) {
        spirv::ReturnOp::create(builder);
        return std::nullopt;
      }
      TypeSwitch<Operation *>(&op)
          .Case<scf::IfOp, scf::ForOp, scf::WhileOp, func::CallOp, AllocOp,
                GetTableOp, LoadOp, StoreOp, AtomicOp, CompareExchangeOp,
                FenceOp, gpu::BarrierOp, gpu::ThreadIdOp, gpu::BlockIdOp,
                gpu::BlockDimOp, FetchTexelOp, StoreTexelOp>(
              [&](auto typed) { translate(typed); })
          .Default([&](Operation *other) { translateOther(other); });
      if (!complete)
        return SmallVector<Value>();
    }
    return mapped(block.getTerminator()->getOperands());
  }

  void translateOther(Operation *op) {
    if (Value result =
            translateArithmetic(builder, op, mapped(op->getOperands())))
      return values.map(op->getResult(0), result);
    op->emitOpError("has no translation to Vulkan's SPIR-V");
    complete = false;
  }

  SmallVector<Value> mapped(ValueRange range) {
    return llvm::map_to_vector(
        range, [&](Value value) { return values.lookup(value); });
  }

  Value variable(Type type, Value initializer = {}) {
    return spirv::VariableOp::create(
        builder, spirv::PointerType::get(type, StorageClass::Function),
        StorageClass::Function, initializer);
  }

  SmallVector<Value> variablesFor(ValueRange range) {
    return llvm::map_to_vector(range, [&](Value value) {
      return variable(spirVTypeOf(value.getType()));
    });
  }

  void write(ValueRange variables, ValueRange contents) {
    for (auto [variable, content] : llvm::zip(variables, contents))
      spirv::StoreOp::create(builder, variable, content);
  }

  void read(ValueRange variables, ValueRange into) {
    for (auto [variable, value] : llvm::zip_equal(variables, into))
      values.map(value, load(variable));
  }

  void translate(scf::IfOp op) {
    SmallVector<Value> results = variablesFor(op.getResults());
    auto selection =
        spirv::SelectionOp::create(builder, spirv::SelectionControl::None);
    Block *header = builder.createBlock(&selection.getBody());
    selection.addMergeBlock(builder);
    Block *merge = selection.getMergeBlock();
    auto translateArm = [&](Region &region) {
      if (region.empty() || !complete)
        return merge;
      Block *arm = builder.createBlock(merge);
      if (auto yielded = translateBlock(region.front())) {
        write(results, *yielded);
        spirv::BranchOp::create(builder, merge);
      }
      return arm;
    };
    Block *thenArm = translateArm(op.getThenRegion());
    Block *elseArm = translateArm(op.getElseRegion());
    builder.setInsertionPointToEnd(header);
    spirv::BranchConditionalOp::create(
        builder, values.lookup(op.getCondition()), thenArm, ValueRange(),
        elseArm, ValueRange());
    builder.setInsertionPointAfter(selection);
    read(results, op.getResults());
  }

  /// `while (test()) body();`
  void loop(function_ref<Value()> test, function_ref<void()> body) {
    auto op = spirv::LoopOp::create(builder, spirv::LoopControl::None);
    op.addEntryAndMergeBlock(builder);
    Block *merge = op.getMergeBlock();
    Block *header = builder.createBlock(merge);
    Block *testBlock = builder.createBlock(merge);
    Block *bodyBlock = builder.createBlock(merge);
    Block *latch = builder.createBlock(merge);
    for (auto [from, to] :
         {std::pair(op.getEntryBlock(), header), std::pair(header, testBlock),
          std::pair(latch, header)}) {
      builder.setInsertionPointToEnd(from);
      spirv::BranchOp::create(builder, to);
    }
    builder.setInsertionPointToEnd(testBlock);
    if (Value again = test()) {
      spirv::BranchConditionalOp::create(builder, again, bodyBlock,
                                         ValueRange(), merge, ValueRange());
      builder.setInsertionPointToEnd(bodyBlock);
      body();
      spirv::BranchOp::create(builder, latch);
    }
    builder.setInsertionPointAfter(op);
  }

  void translate(scf::ForOp op) {
    Value counter = variable(op.getLowerBound().getType());
    SmallVector<Value> carried = variablesFor(op.getResults());
    write(counter, values.lookup(op.getLowerBound()));
    write(carried, mapped(op.getInitArgs()));
    Value current;
    auto test = [&]() -> Value {
      current = load(counter);
      return spirv::SLessThanOp::create(builder, current,
                                        values.lookup(op.getUpperBound()));
    };
    loop(test, [&] {
      values.map(op.getInductionVar(), current);
      read(carried, op.getRegionIterArgs());
      write(carried, *translateBlock(*op.getBody()));
      Value next =
          spirv::IAddOp::create(builder, current, values.lookup(op.getStep()));
      write(counter, next);
    });
    read(carried, op.getResults());
  }

  void translate(scf::WhileOp op) {
    SmallVector<Value> carried = variablesFor(op.getInits());
    SmallVector<Value> results = variablesFor(op.getResults());
    write(carried, mapped(op.getInits()));
    auto test = [&]() -> Value {
      read(carried, op.getBeforeArguments());
      SmallVector<Value> yielded = *translateBlock(*op.getBeforeBody());
      if (!complete)
        return {};
      write(results, ArrayRef(yielded).drop_front());
      values.map(op.getAfterArguments(), ArrayRef(yielded).drop_front());
      return yielded.front();
    };
    loop(test, [&] { write(carried, *translateBlock(*op.getAfterBody())); });
    read(results, op.getResults());
  }

  void translate(func::CallOp op) {
    if (Value answer = answerQuery(op.getCallee()))
      return values.map(op.getResult(0), answer);
    auto call = spirv::FunctionCallOp::create(
        builder, op.getNumResults() ? op.getType(0) : Type(),
        op.getCalleeAttr(), mapped(op.getOperands()));
    values.map(op.getResults(), call.getResults());
  }

  Value answerQuery(StringRef name) {
    if (name == device_query::fusesFloat)
      return specConstant(convention::FusesFloat, builder.getBoolAttr(false));
    if (name == device_query::fusesDouble)
      return specConstant(convention::FusesDouble, builder.getBoolAttr(false));
    if (name != device_query::loopWatch && name != device_query::watchesLoops)
      return {};
    Value address = specConstant(convention::LoopWatchAddress,
                                 builder.getI64IntegerAttr(0));
    if (name == device_query::loopWatch)
      return address;
    return spirv::INotEqualOp::create(builder, address, constant(i64, 0));
  }

  // The grid

  template <typename Op>
  void readBuiltIn(Op op, spirv::BuiltIn which) {
    Value component = spirv::CompositeExtractOp::create(
        builder, load(addressOf(target.builtIn(which))),
        static_cast<int32_t>(op.getDimension()));
    values.map(op.getResult(), component);
  }

  void translate(gpu::ThreadIdOp op) {
    readBuiltIn(op, spirv::BuiltIn::LocalInvocationId);
  }

  void translate(gpu::BlockIdOp op) {
    readBuiltIn(op, spirv::BuiltIn::WorkgroupId);
  }

  void translate(gpu::BlockDimOp op) {
    unsigned id =
        convention::GroupSizeX + static_cast<unsigned>(op.getDimension());
    values.map(op.getResult(), specConstant(id, builder.getI32IntegerAttr(1)));
  }

  void translate(gpu::BarrierOp) {
    spirv::ControlBarrierOp::create(builder, spirv::Scope::Workgroup,
                                    spirv::Scope::Workgroup, fullFence());
  }

  void translate(FenceOp) {
    spirv::MemoryBarrierOp::create(builder, spirv::Scope::QueueFamily,
                                   fullFence());
  }

  // Memory

  void translate(AllocOp op) {
    Type type = op.getType();
    values.map(op.getResult(), spaceOf(type) == Space::Local
                                   ? localArray(type, op.getLength())
                                   : variable(spirv::ArrayType::get(
                                         elementTypeOf(type), op.getLength())));
  }

  // Drivers keep a variable that has an initializer and no store in constant
  // memory.
  void translate(GetTableOp op) {
    Value &table = tables[op.getTable()];
    if (!table) {
      OpBuilder::InsertionGuard guard(builder);
      auto function =
          builder.getBlock()->getParent()->getParentOfType<spirv::FuncOp>();
      builder.setInsertionPointToStart(&function.front());
      ElementsAttr contents =
          SymbolTable::lookupNearestSymbolFrom<TableOp>(op, op.getTableAttr())
              .getValues();
      Type type = spirv::ArrayType::get(contents.getElementType(),
                                        contents.getNumElements());
      table =
          variable(type, spirv::ConstantOp::create(builder, type, contents));
    }
    values.map(op.getResult(), table);
  }

  Value element(Value aggregate, Value index) {
    return spirv::AccessChainOp::create(builder, aggregate, index);
  }

  /// Barriers and fences order only the accesses that are marked `shared`.
  Access accessAt(Value address, Value offset, Type type, bool shared) {
    Value pointer = spirv::ConvertUToPtrOp::create(
        builder,
        spirv::PointerType::get(type, StorageClass::PhysicalStorageBuffer),
        spirv::IAddOp::create(builder, address, offset));
    spirv::MemoryAccess flags = spirv::MemoryAccess::Aligned;
    if (shared)
      flags = flags | spirv::MemoryAccess::NonPrivatePointer;
    return {pointer, builder.getAttr<spirv::MemoryAccessAttr>(flags),
            builder.getI32IntegerAttr(byteSizeOf(type))};
  }

  Access accessOf(AccessOpInterface op) {
    Type pointer = op.getMemory().getType();
    Value base = values.lookup(op.getMemory());
    Value index = values.lookup(op.getIndex());
    if (spaceOf(pointer) == Space::Local)
      return {element(base, index),
              builder.getAttr<spirv::MemoryAccessAttr>(
                  spirv::MemoryAccess::NonPrivatePointer)};
    if (spaceOf(pointer) != Space::Global)
      return {element(base, index)};
    // An access chain would let the driver work out the offset in 32 bits.
    Value wide = spirv::UConvertOp::create(builder, i64, index);
    Value offset = spirv::IMulOp::create(
        builder, wide, constant(i64, byteSizeOf(elementTypeOf(pointer))));
    return accessAt(base, offset, spirVTypeOf(op.getValueType()), synchronizes);
  }

  Value load(Value pointer) { return spirv::LoadOp::create(builder, pointer); }

  Value load(const Access &access) {
    return spirv::LoadOp::create(builder, access.pointer, access.flags,
                                 access.alignment);
  }

  void translate(LoadOp op) { values.map(op.getResult(), load(accessOf(op))); }

  void translate(StoreOp op) {
    Access access = accessOf(op);
    spirv::StoreOp::create(builder, access.pointer,
                           values.lookup(op.getValue()), access.flags,
                           access.alignment);
  }

  static spirv::Scope scopeOf(AccessOpInterface op) {
    return spaceOf(op.getMemory().getType()) == Space::Local
               ? spirv::Scope::Workgroup
               : spirv::Scope::QueueFamily;
  }

  template <typename Instruction>
  void update(AtomicOp op) {
    Value old = Instruction::create(builder, op.getType(), accessOf(op).pointer,
                                    scopeOf(op), MemorySemantics::None,
                                    values.lookup(op.getValue()));
    values.map(op.getResult(), old);
  }

  void translate(AtomicOp op) {
    switch (op.getKind()) {
    case AtomicKind::Add:
      return update<spirv::AtomicIAddOp>(op);
    case AtomicKind::Sub:
      return update<spirv::AtomicISubOp>(op);
    case AtomicKind::Exchange:
      return update<spirv::AtomicExchangeOp>(op);
    case AtomicKind::Min:
      return update<spirv::AtomicSMinOp>(op);
    case AtomicKind::Max:
      return update<spirv::AtomicSMaxOp>(op);
    case AtomicKind::And:
      return update<spirv::AtomicAndOp>(op);
    case AtomicKind::Or:
      return update<spirv::AtomicOrOp>(op);
    case AtomicKind::Xor:
      return update<spirv::AtomicXorOp>(op);
    case AtomicKind::FloatAdd:
      return translateOther(op);
    }
  }

  void translate(CompareExchangeOp op) {
    Value old = spirv::AtomicCompareExchangeOp::create(
        builder, op.getType(), accessOf(op).pointer, scopeOf(op),
        MemorySemantics::None, MemorySemantics::None,
        values.lookup(op.getValue()), values.lookup(op.getExpected()));
    values.map(op.getResult(), old);
  }

  // Images

  /// Its binding is the position of its parameter.
  Value loadImage(TypedValue<ImageType> image) {
    ImageType type = image.getType();
    unsigned binding =
        source
            .getArgAttrOfType<SlotAttr>(
                cast<BlockArgument>(image).getArgNumber(), parameter::slot)
            .getIndex();
    spirv::GlobalVariableOp global = target.variable(
        "jtg.image" + Twine(binding),
        spirv::ImageType::get(
            i32,
            type.getTextureRank() == 3 ? spirv::Dim::Dim3D : spirv::Dim::Dim2D,
            spirv::ImageDepthInfo::NoDepth, spirv::ImageArrayedInfo::NonArrayed,
            spirv::ImageSamplingInfo::SingleSampled,
            type.getAccess() == ImageAccess::Read
                ? spirv::ImageSamplerUseInfo::NeedSampler
                : spirv::ImageSamplerUseInfo::NoSampler),
        StorageClass::UniformConstant);
    global.setDescriptorSet(0);
    global.setBinding(binding);
    if (type.getAccess() == ImageAccess::Write)
      global->setAttr("non_readable", builder.getUnitAttr());
    return load(addressOf(global));
  }

  Value vectorOf(ValueRange elements) {
    return spirv::CompositeConstructOp::create(
        builder, VectorType::get(elements.size(), i32), mapped(elements));
  }

  void translate(FetchTexelOp op) {
    Value image = loadImage(op.getImage());
    Value place = vectorOf(op.getPlace());
    Value bits =
        spirv::ImageFetchOp::create(builder, op.getType(), image, place,
                                    spirv::ImageOperandsAttr(), ValueRange());
    values.map(op.getResult(), bits);
  }

  void translate(StoreTexelOp op) {
    Value image = loadImage(op.getImage());
    Value place = vectorOf(op.getPlace());
    Value bits = vectorOf(op.getChannels());
    spirv::ImageWriteOp::create(builder, image, place, bits,
                                spirv::ImageOperandsAttr(), ValueRange());
  }

  FunctionOpInterface source;
  SpirVModule &target;
  ImplicitLocOpBuilder builder;
  Type i32;
  Type i64;
  IRMapping values;
  llvm::StringMap<Value> tables;
  /// The globals that an entry point must list.
  llvm::SetVector<Attribute> interface;
  unsigned localCount = 0;
  bool synchronizes = false;
  bool complete = true;
};

} // namespace

LogicalResult mlir::jtg::translateFunction(FunctionOpInterface function,
                                           SpirVModule &target) {
  return FunctionTranslator(function, target).run();
}
