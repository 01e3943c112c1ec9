#include "lib/driver/Describe.h"

#include "dialects/jtg/Layout.h"
#include "dialects/jtg/Source.h"
#include "dialects/jtg/Tests.h"
#include "dialects/jtg/Variant.h"
#include "dialects/utils/DeviceForm.h"
#include "dialects/utils/PrivateMemory.h"
#include "dialects/utils/Target.h"
#include "dialects/utils/ValueFlow.h"
#include "lib/driver/DescribeHidden.h"
#include "lib/driver/Estimates.h"
#include "lib/driver/Features.h"
#include "lib/driver/Finding.h"
#include "passes/Passes.h"
#include "passes/analysis/accesses/Footprint.h"
#include "passes/utils/Hazards.h"
#include "runtime/bundle/Tolerance.h"

namespace mlir::jtg {

/// The dialect's enums list their cases in the manifest's order.
template <auto lastHere, auto lastThere>
static auto toManifest(decltype(lastHere) value) {
  static_assert(static_cast<int>(lastHere) == static_cast<int>(lastThere));
  return static_cast<decltype(lastThere)>(value);
}

static ::jtg::ScalarType scalarTypeOf(Type type, bool isUnsigned) {
  using enum ::jtg::ScalarType;
  if (halfFormatOf(type))
    return type.isF16() ? Float16 : Bfloat16;
  if (isa<FloatType>(type))
    return type.isF32() ? Float : Double;
  switch (type.getIntOrFloatBitWidth()) {
  case 1:
    return Boolean;
  case 8:
    return Byte;
  case 16:
    return isUnsigned ? Char : Short;
  case 32:
    return Int;
  default:
    return Long;
  }
}

static ::jtg::Layout describeLayout(Type type) {
  using Kind = ::jtg::Layout::Kind;
  Layout layout = layoutOf(type);
  ::jtg::Layout described{.size = static_cast<uint32_t>(layout.size),
                          .alignment = static_cast<uint32_t>(layout.alignment)};
  if (auto record = dyn_cast<StructType>(type)) {
    described.kind = Kind::Struct;
    described.typeName = record.getName().str();
    for (auto [position, field] : llvm::enumerate(record.getFields())) {
      described.members.push_back(describeLayout(field.getType()));
      described.members.back().name = field.getName().str();
      described.members.back().offset = memberOf(type, position).offset;
    }
  } else if (auto shaped = dyn_cast<ShapedType>(type)) {
    described.kind = isa<VectorType>(type) ? Kind::Vector : Kind::Array;
    described.count = shaped.getNumElements();
    described.members.push_back(describeLayout(shaped.getElementType()));
  } else {
    described.type = scalarTypeOf(type, type.isUnsignedInteger());
  }
  return described;
}

static ::jtg::Parameter describeImage(KernelOp kernel, unsigned position) {
  auto type = cast<ImageType>(kernel.getArgumentTypes()[position]);
  ::jtg::ImageUse use{
      toManifest<ImageKind::D3, ::jtg::ImageKind::D3>(type.getKind())};
  auto codes = kernel.getArgAttrOfType<DenseI32ArrayAttr>(
      position, parameter::channelTypes);
  for (auto [each, code] : llvm::enumerate(::jtg::channelTypeCodes))
    if (codes && llvm::is_contained(codes.asArrayRef(), code))
      use.channelTypes.push_back(static_cast<::jtg::ChannelType>(each));
  return {.name = kernel.getParameterName(position),
          .kind = ::jtg::ParameterKind::Image,
          .read = type.getAccess() == ImageAccess::Read,
          .written = type.getAccess() == ImageAccess::Write,
          .image = std::move(use)};
}

static ::jtg::Parameter describeParameter(KernelOp kernel, unsigned position) {
  auto has = [&](StringRef attribute) {
    return kernel.getArgAttr(position, attribute) != nullptr;
  };
  ::jtg::Parameter described{.name = kernel.getParameterName(position)};
  Type type = kernel.getArgumentTypes()[position];
  if (isa<ImageType>(type))
    return describeImage(kernel, position);
  if (isa<SamplerType>(type))
    return {.name = described.name, .kind = ::jtg::ParameterKind::Sampler};
  if (auto array = dyn_cast<ArrayType>(type)) {
    using Kind = ::jtg::ParameterKind;
    described.kind = array.getSpace() == Space::Global  ? Kind::Global
                     : array.getSpace() == Space::Local ? Kind::Local
                                                        : Kind::Constant;
    described.read = !has(parameter::writeOnly);
    described.written = !has(parameter::readOnly);
    described.single = has(parameter::single);
    type = array.getElementType();
  }
  if (!isPrimitive(type)) {
    described.layout = describeLayout(type);
    type = unitOf(type);
  }
  if (auto half = kernel.getArgAttrOfType<TypeAttr>(position, parameter::half))
    type = half.getValue();
  described.type = scalarTypeOf(type, has(parameter::isUnsigned));
  return described;
}

static ::jtg::LaunchExpr::Op opOf(ExprKind kind) {
  // The manifest has `Device` last, since evidence digests the others' numbers.
  using Op = ::jtg::LaunchExpr::Op;
  static_assert(static_cast<int>(ExprKind::LessEqual) ==
                static_cast<int>(Op::Device));
  return kind == ExprKind::Device ? Op::Device
                                  : static_cast<Op>(static_cast<int>(kind) -
                                                    (kind > ExprKind::Device));
}

/// Where each expression is among a guard's steps.
using Positions = DenseMap<ExprAttr, uint32_t>;

/// Adds the steps that `expr` needs, and gives the position of its own.
static uint32_t flatten(ExprAttr expr, ::jtg::Guard &guard,
                        Positions &positions) {
  if (auto known = positions.find(expr); known != positions.end())
    return known->second;
  ::jtg::LaunchExpr step{opOf(expr.getKind()), expr.getFirst(),
                         expr.getSecond()};
  if (!expr.isLeaf()) {
    step.a = flatten(expr.getLhs(), guard, positions);
    step.b = flatten(expr.getRhs(), guard, positions);
  }
  // A launch evaluates every step, and lowering adds some that are there.
  auto same = llvm::find_if(guard.steps, [&](const ::jtg::LaunchExpr &other) {
    return other.op == step.op && other.a == step.a && other.b == step.b;
  });
  uint32_t position = same - guard.steps.begin();
  if (same == guard.steps.end())
    guard.steps.push_back(step);
  return positions[expr] = position;
}

static std::vector<uint32_t>
flattenAll(ArrayAttr expressions, ::jtg::Guard &guard, Positions &positions) {
  std::vector<uint32_t> steps;
  if (expressions)
    for (auto expr : expressions.getAsRange<ExprAttr>())
      steps.push_back(flatten(expr, guard, positions));
  return steps;
}

/// `dispatch` is `entry` or one of its followers.
static void describeDispatch(KernelOp kernel, ::jtg::Entry &dispatch,
                             ::jtg::Entry &entry, Positions &positions) {
  std::vector<uint32_t> threads =
      flattenAll(kernel.getThreadsAttr(), entry.guard, positions);
  for (auto [position, axis] : llvm::enumerate(dispatch.axes)) {
    axis.dimension = kernel.getDimensionOnAxis(position);
    if (threads.empty())
      continue;
    axis.threads = threads[position];
    // The shape that a user requires belongs to the whole kernel.
    if (auto shape = kernel.getLocalSize())
      axis.groupSize = (*shape)[position];
  }
  kernel.walk([&](PrintfOp print) {
    ::jtg::PrintSite site{print.getFormat().str()};
    for (Type type : print.getValues().getTypes())
      site.types.push_back(scalarTypeOf(type, /*isUnsigned=*/false));
    entry.printSites.push_back(std::move(site));
  });
}

static std::string lineOf(Operation *access) {
  SmallVector<Frame> frames = framesOf(access->getLoc());
  if (frames.empty())
    return "";
  const Frame &top = frames.front();
  return Finding::Place{top.method.str(), top.file.str(), top.line}.spell();
}

static std::optional<::jtg::Footprint> describeFootprint(KernelOp entry) {
  std::optional<Footprint> found = footprintOf(entry);
  if (!found)
    return std::nullopt;
  ::jtg::Footprint footprint;
  Positions positions;
  auto stepsOf = [&](ArrayRef<ExprAttr> expressions) {
    std::vector<uint32_t> steps;
    for (ExprAttr expr : expressions)
      steps.push_back(flatten(expr, footprint.bounds, positions));
    return steps;
  };
  for (const auto &[parameter, window] : *found)
    footprint.windows.push_back(
        {parameter, stepsOf(window.lows), stepsOf(window.highs),
         stepsOf(window.assumptions),
         window.anywhere ? lineOf(window.anywhere) : ""});
  using Op = ::jtg::LaunchExpr::Op;
  for (::jtg::LaunchExpr &step : footprint.bounds.steps)
    if (int64_t end = step.a - entry.getNumArguments();
        step.op == Op::Scalar && end >= 0)
      step = {Op::Piece, end / 2, end % 2};
  return footprint;
}

static ::jtg::Entry describeEntry(KernelOp kernel) {
  ::jtg::Entry entry{.name = kernel.getEntry().value_or("general").str(),
                     .target = kernel.getTarget().value_or("").str(),
                     .footprint = describeFootprint(kernel)};
  ::jtg::Guard &guard = entry.guard;
  Positions positions;
  guard.conditions = flattenAll(kernel.getGuardAttr(), guard, positions);
  entry.advice = flattenAll(kernel.getAdviceAttr(), guard, positions);
  entry.scratch = flattenAll(kernel.getScratchAttr(), guard, positions);
  for (uint32_t position = 0; position < kernel.getNumArguments(); ++position)
    if (auto whole =
            kernel.getArgAttrOfType<ExprAttr>(position, parameter::overwritten))
      guard.overwrites.push_back({position, flatten(whole, guard, positions)});
  describeDispatch(kernel, entry, entry, positions);
  for (auto next = dyn_cast_if_present<KernelOp>(kernel->getNextNode());
       next && next.getFollows();
       next = dyn_cast_if_present<KernelOp>(next->getNextNode())) {
    ::jtg::Entry follower{.name = entry.name + "." +
                                  std::to_string(entry.countDispatches() + 1)};
    describeDispatch(next, follower, entry, positions);
    entry.followers.push_back(std::move(follower));
  }
  return entry;
}

static ::jtg::Hazard describeHazard(DictionaryAttr entries) {
  ::jtg::Hazard described{
      .summary = entries.getAs<StringAttr>(hazard::summary).str(),
      .help = entries.getAs<StringAttr>(hazard::help).str()};
  llvm::append_range(
      described.sameArrays,
      entries.getAs<DenseI32ArrayAttr>(hazard::sameArrays).asArrayRef());
  Positions positions;
  described.when.conditions = flattenAll(entries.getAs<ArrayAttr>(hazard::when),
                                         described.when, positions);
  return described;
}

::jtg::Fusion describeFusion(const FusedLaunches &fused) {
  ::jtg::Fusion fusion{.launches = fused.count};
  Positions positions;
  for (ExprAttr condition : fused.conditions)
    fusion.when.conditions.push_back(
        flatten(condition, fusion.when, positions));
  for (auto [step, size] : llvm::zip_equal(fusion.grid, fused.grid))
    step = flatten(size, fusion.when, positions);
  return fusion;
}

/// 0 where the kernel sets no limit.
static uint32_t maxGroupSizeOf(KernelOp kernel) {
  int64_t bytes = privateBytesOf(kernel);
  int64_t most = bytes > 0 ? maxPrivateBytesOfGroup / bytes : INT32_MAX;
  if (contains<ShuffleOp, BallotOp>(kernel))
    most = std::min<int64_t>(most, maxShuffleGroupSize);
  constexpr int64_t beyondAnyDevice = 1 << 16;
  return most < beyondAnyDevice ? most : 0;
}

static std::optional<::jtg::Variant> describeVariant(KernelOp kernel) {
  auto entries = kernel->getAttrOfType<DictionaryAttr>(variant::attribute);
  if (!entries)
    return std::nullopt;
  auto text = [&](StringRef key, StringRef absent = "") {
    auto found = entries.getAs<StringAttr>(key);
    return (found && !found.empty() ? found.getValue() : absent).str();
  };
  auto priority = entries.getAs<IntegerAttr>(variant::priority);
  return ::jtg::Variant{text(variant::group),
                        text(variant::id, kernel.getSymName()),
                        priority ? static_cast<int32_t>(priority.getInt()) : 0,
                        text(variant::note)};
}

static std::vector<::jtg::MethodTest> describeTests(KernelOp kernel) {
  std::vector<::jtg::MethodTest> tests;
  auto all = kernel->getAttrOfType<ArrayAttr>(test::attribute);
  for (Attribute one : all ? all.getValue() : ArrayRef<Attribute>()) {
    auto entries = cast<DictionaryAttr>(one);
    auto text = [&](StringRef key, const std::string &absent = "") {
      auto found = entries.getAs<StringAttr>(key);
      return found ? found.str() : absent;
    };
    auto texts = [&](StringRef key) {
      std::vector<std::string> items;
      if (auto list = entries.getAs<ArrayAttr>(key))
        for (StringRef item : list.getAsValueRange<StringAttr>())
          items.push_back(item.str());
      return items;
    };
    auto isProbe = entries.getAs<BoolAttr>(test::selectionProbe);
    ::jtg::MethodTest described{
        text(test::id, std::to_string(tests.size() + 1)),
        text(test::tolerance),
        texts(test::inputs),
        texts(test::expectedOutputs),
        texts(test::tags),
        !isProbe || isProbe.getValue()};
    if (!::jtg::Tolerance::parse(described.tolerance))
      refuse(kernel.getLoc(), "method-test",
             "'" + described.tolerance + "' is not a tolerance",
             "write it like 'abs=1e-6, rel=1e-5', or leave it out for exact "
             "results");
    if (std::ranges::count(tests, described.id, &::jtg::MethodTest::id))
      refuse(kernel.getLoc(), "method-test",
             "two tests have the id '" + described.id + "'", "rename one");
    tests.push_back(std::move(described));
  }
  return tests;
}

::jtg::KernelInfo describeKernel(ModuleOp module) {
  auto entries = llvm::to_vector(module.getOps<KernelOp>());
  KernelOp general = entries.back();
  StringRef method = general.getSymName().split('(').first;
  ::jtg::KernelInfo info{.name = method.substr(method.rfind('.') + 1).str(),
                         .qualifiedName = general.getSymName().str(),
                         .observesGroup = general.observesGroup(),
                         .variant = describeVariant(general),
                         .analysis = estimate(entries),
                         .tests = describeTests(general),
                         .journaled = general.getJournaled(),
                         .dumped = general.getDumped()};
  for (unsigned position = 0; position < general.getNumArguments(); ++position)
    info.parameters.push_back(describeParameter(general, position));
  describeHidden(general, info);
  if (auto shape = general.getLocalSize())
    llvm::copy(*shape, info.requiredLocalSize.emplace().begin());
  else
    info.maxGroupSize = maxGroupSizeOf(general);
  if (ArrayAttr features = general.getRequiredFeaturesAttr())
    for (StringRef feature : features.getAsValueRange<StringAttr>())
      info.requiredFeatures.push_back(feature.str());
  if (auto hazards = general->getAttrOfType<ArrayAttr>(hazard::attribute))
    for (auto each : hazards.getAsRange<DictionaryAttr>())
      info.hazards.push_back(describeHazard(each));
  Positions positions;
  ::jtg::Guard &unshared = info.unshared.emplace();
  unshared.conditions =
      flattenAll(general->getAttrOfType<ArrayAttr>(unsharedAttribute), unshared,
                 positions);
  for (KernelOp entry : entries)
    if (!entry.getFollows())
      info.entries.push_back(describeEntry(entry));
  return info;
}

static ::jtg::FaultSite describeSite(RecordOp record) {
  ::jtg::FaultSite site{
      toManifest<FaultKind::Trap, ::jtg::FaultKind::Trap>(record.getKind()),
      record.getDetail().value_or("").str()};
  for (const Frame &frame : framesOf(record.getLoc()))
    site.frames.push_back({frame.file.str(), frame.line, frame.method.str()});
  return site;
}

/// Each array is aligned, and a shuffle passes through one on some targets.
static uint32_t localBytesOf(gpu::GPUFuncOp function, StringRef target) {
  uint32_t bytes = 0;
  for (AllocOp alloc : function.getOps<AllocOp>())
    if (spaceOf(alloc.getType()) == Space::Local)
      bytes += llvm::alignTo(
          alloc.getLength() * byteSizeOf(elementTypeOf(alloc.getType())), 16);
  if (target != cudaTarget.name && contains<ShuffleOp, BallotOp>(function)) {
    auto shape = function.getKnownBlockSize();
    bytes += sizeof(int32_t) *
             (shape ? llvm::product_of(*shape) : maxShuffleGroupSize);
  }
  return bytes;
}

/// `dispatch` is `entry` or one of its followers.
static void describeFunction(gpu::GPUFuncOp function, ::jtg::Entry &dispatch,
                             ::jtg::Entry &entry) {
  dispatch.symbol = function.getName();
  Positions steps;
  for (unsigned position = 0; position < function.getNumArguments();
       ++position) {
    auto slot = function.getArgAttrOfType<SlotAttr>(position, parameter::slot);
    uint32_t index = slot.getIndex();
    if (slot.getKind() == SlotKind::Computed) {
      auto expressions = function->getAttrOfType<ArrayAttr>(computedAttribute);
      index = flatten(cast<ExprAttr>(expressions[index]), entry.guard, steps);
    }
    dispatch.slots.push_back(
        {toManifest<SlotKind::Scratch, ::jtg::Slot::Kind::Scratch>(
             slot.getKind()),
         index});
  }
  auto padded =
      function->getAttrOfType<DenseBoolArrayAttr>(paddedAxesAttribute);
  for (auto [axis, isPadded] : llvm::zip(dispatch.axes, padded.asArrayRef()))
    axis.padded = isPadded;
  if (entry.isScheduled())
    entry.localBytes =
        std::max(entry.localBytes, localBytesOf(function, entry.target));
  function.walk([&](RecordOp record) {
    entry.faultSites.push_back(describeSite(record));
  });
}

std::vector<uint8_t> bytesOf(DenseElementsAttr values) {
  std::vector<uint8_t> bytes;
  // MLIR holds a table of equal values as one element.
  for (int64_t n = values.isSplat() ? values.size() : 1; n > 0; --n)
    llvm::append_range(bytes, values.getRawData());
  return bytes;
}

void describeLowering(ModuleOp module, ::jtg::KernelInfo &info) {
  gpu::GPUModuleOp device = *module.getOps<gpu::GPUModuleOp>().begin();
  auto next = device.getOps<gpu::GPUFuncOp>().begin();
  for (::jtg::Entry &entry : info.entries) {
    auto describeNext = [&](::jtg::Entry &dispatch) {
      gpu::GPUFuncOp function = *next++;
      describeFunction(function, dispatch, entry);
      if (entry.target != cudaTarget.name)
        addFeaturesOf(function, info.requiredFeatures);
    };
    describeNext(entry);
    llvm::for_each(entry.followers, describeNext);
  }
  // Slots number the module's tables from 0, so those come first.
  auto initial = std::exchange(info.tables, {});
  for (TableOp table : module.getOps<TableOp>())
    info.tables.push_back(bytesOf(cast<DenseElementsAttr>(table.getValues())));
  for (::jtg::HiddenParameter &hidden : info.hidden)
    if (hidden.initial)
      *hidden.initial += info.tables.size();
  llvm::append_range(info.tables, initial);
}

} // namespace mlir::jtg
