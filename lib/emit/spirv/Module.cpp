// The parts of a `spirv.module` outside its functions, and the way from the
// device form to a validated binary.

#include "lib/emit/spirv/Binary.h"
#include "lib/emit/spirv/EmitSpirV.h"
#include "lib/emit/spirv/Prepare.h"
#include "lib/emit/spirv/Translate.h"
#include "lib/emit/workarounds/Shields.h"
#include "protocol/VulkanConvention.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::jtg;
using spirv::Capability;
namespace convention = ::jtg::vulkan;

SpirVModule::SpirVModule(Location location) {
  ImplicitLocOpBuilder builder(location, location.getContext());
  module = spirv::ModuleOp::create(
      builder, spirv::AddressingModel::PhysicalStorageBuffer64,
      spirv::MemoryModel::Vulkan);
  SmallVector<Attribute> sizes;
  for (unsigned id = convention::GroupSizeX; id <= convention::GroupSizeZ; ++id)
    sizes.push_back(
        FlatSymbolRefAttr::get(specConstant(id, builder.getI32IntegerAttr(1))));
  builder.setInsertionPointAfter(lastGlobal);
  lastGlobal = spirv::SpecConstantCompositeOp::create(
      builder, VectorType::get(3, builder.getI32Type()), "jtg.group_size",
      builder.getArrayAttr(sizes));
}

OpBuilder SpirVModule::afterGlobals() const {
  OpBuilder builder = atEnd();
  if (lastGlobal)
    builder.setInsertionPointAfter(lastGlobal);
  return builder;
}

spirv::SpecConstantOp SpirVModule::specConstant(unsigned id,
                                                TypedAttr byDefault) {
  std::string name = "jtg.constant" + std::to_string(id);
  Operation *&global = globals[name];
  if (!global) {
    OpBuilder builder = afterGlobals();
    global = lastGlobal =
        spirv::SpecConstantOp::create(builder, get().getLoc(), name, byDefault);
    global->setAttr("spec_id", builder.getI32IntegerAttr(id));
  }
  return cast<spirv::SpecConstantOp>(global);
}

spirv::GlobalVariableOp SpirVModule::variable(const Twine &name, Type pointee,
                                              spirv::StorageClass storage) {
  Operation *&global = globals[name.str()];
  if (!global) {
    OpBuilder builder = afterGlobals();
    global = lastGlobal = spirv::GlobalVariableOp::create(
        builder, get().getLoc(), spirv::PointerType::get(pointee, storage),
        name.str());
  }
  return cast<spirv::GlobalVariableOp>(global);
}

spirv::GlobalVariableOp SpirVModule::builtIn(spirv::BuiltIn which) {
  StringRef name = spirv::stringifyBuiltIn(which);
  Type type = VectorType::get(3, IntegerType::get(get().getContext(), 32));
  spirv::GlobalVariableOp global =
      variable("jtg." + name, type, spirv::StorageClass::Input);
  global.setBuiltIn(name);
  return global;
}

void SpirVModule::declareCapabilities() {
  llvm::SetVector<Capability> used;

  used.insert_range(ArrayRef{Capability::Shader, Capability::Int64,
                             Capability::VulkanMemoryModel,
                             Capability::PhysicalStorageBufferAddresses});
  llvm::SetVector<int32_t> floatWidths;
  auto note = [&](Type type) {
    bool inBuffer = false;
    if (auto pointer = dyn_cast<spirv::PointerType>(type)) {
      inBuffer = pointer.getStorageClass() ==
                 spirv::StorageClass::PhysicalStorageBuffer;
      type = pointer.getPointeeType();
    }
    if (auto array = dyn_cast<spirv::ArrayType>(type))
      type = array.getElementType();
    SmallVector<Type> scalars{getElementTypeOrSelf(type)};
    if (auto block = dyn_cast<spirv::StructType>(type))
      scalars = llvm::to_vector(block.getElementTypes());
    for (Type scalar : scalars) {
      if (isa<FloatType>(scalar))
        floatWidths.insert(scalar.getIntOrFloatBitWidth());
      if (scalar.isF64())
        used.insert(Capability::Float64);
      if (scalar.isInteger(8))
        used.insert(Capability::Int8);
      if (scalar.isInteger(16))
        used.insert(Capability::Int16);
      if (inBuffer && scalar.isInteger(8))
        used.insert(Capability::StorageBuffer8BitAccess);
      if (inBuffer && scalar.isInteger(16))
        used.insert(Capability::StorageBuffer16BitAccess);
    }
  };
  get().walk([&](Operation *op) {
    if (op->getName().stripDialect().starts_with("Atomic") &&
        op->getResult(0).getType().isInteger(64))
      used.insert(Capability::Int64Atomics);
    if (isa<spirv::ImageWriteOp>(op))
      used.insert(Capability::StorageImageWriteWithoutFormat);
  });
  get().walk(
      [&](Operation *op) { llvm::for_each(op->getResultTypes(), note); });

  // Java's float rules. A host drops DenormPreserve where the device lacks it.
  ImplicitLocOpBuilder builder(get().getLoc(), atEnd());
  for (auto entry : llvm::to_vector(get().getOps<spirv::EntryPointOp>()))
    for (int32_t width : floatWidths)
      for (spirv::ExecutionMode mode :
           {spirv::ExecutionMode::SignedZeroInfNanPreserve,
            spirv::ExecutionMode::RoundingModeRTE,
            spirv::ExecutionMode::DenormPreserve}) {
        spirv::ExecutionModeOp::create(builder, entry.getFn(), mode,
                                       builder.getI32ArrayAttr(width));
        used.insert(spirv::getCapabilities(mode)->front());
      }
  get().setVceTripleAttr(spirv::VerCapExtAttr::get(
      spirv::Version::V_1_5, used.getArrayRef(), {}, builder.getContext()));
}

namespace {

uint64_t staticLocalBytesOf(gpu::GPUFuncOp kernel) {
  uint64_t bytes = 0;
  for (AllocOp alloc : kernel.getOps<AllocOp>())
    if (spaceOf(alloc.getType()) == Space::Local)
      bytes += uint64_t{alloc.getLength()} *
               byteSizeOf(elementTypeOf(alloc.getType()));
  return bytes;
}

llvm::Expected<std::vector<uint32_t>> assemble(gpu::GPUModuleOp source,
                                               ::jtg::Fields &fields) {
  OwningOpRef<gpu::GPUModuleOp> module = source.clone();
  if (llvm::Error error = linkSupport(*module))
    return error;
  expandOps(*module);
  flattenExits(*module);
  leaveLoopsAtTop(*module);
  fields[::jtg::nestingField] = std::to_string(nestingOf(*module));
  shieldFromDrivers(*module, Frontend::Vulkan);

  SpirVModule target(source.getLoc());
  for (auto function : module->getOps<FunctionOpInterface>())
    if (!function.isExternal() && failed(translateFunction(function, target)))
      return llvm::createStringError("an op has no translation to SPIR-V");
  target.declareCapabilities();

  SmallVector<uint32_t> serialized;
  if (failed(spirv::serialize(target.get(), serialized)))
    return llvm::createStringError("the module does not serialize as SPIR-V");
  std::vector<uint32_t> words = applySpecialization(serialized);
  if (llvm::Error error = validateForVulkan(words))
    return error;
  return words;
}

} // namespace

::jtg::Module mlir::jtg::emitVulkanSpirV(gpu::GPUModuleOp module) {
  module.getContext()->loadDialect<spirv::SPIRVDialect>();
  ::jtg::Module result;
  result.fields["spirv.environment"] = "vulkan";
  llvm::Expected<std::vector<uint32_t>> words = assemble(module, result.fields);
  if (!words) {
    result.unsupportedReason = llvm::toString(words.takeError());
    return result;
  }
  result.code.resize(words->size() * sizeof(uint32_t));
  std::memcpy(result.code.data(), words->data(), result.code.size());
  result.fields[convention::conventionField] = convention::conventionVersion;
  for (auto kernel : module.getOps<gpu::GPUFuncOp>())
    if (uint64_t bytes = staticLocalBytesOf(kernel))
      result.fields[convention::localBytesField + kernel.getName().str()] =
          std::to_string(bytes);
  return result;
}
