#include "lib/driver/DescribeHidden.h"

#include "dialects/jtg/Hidden.h"
#include "dialects/jtg/Source.h"
#include "lib/driver/Describe.h"
#include "runtime/support/Names.h"

namespace mlir::jtg {

void inferDimensions(ModuleOp module) {
  for (KernelOp kernel : module.getOps<KernelOp>()) {
    if (kernel->hasAttr(hidden::dimensions))
      continue;
    unsigned dimensions = 0;
    kernel.walk([&](Operation *op) {
      // Local ids in further dimensions also serve to rank a group of any
      // shape.
      unsigned needed =
          TypeSwitch<Operation *, unsigned>(op)
              .Case<GlobalIdOp, GroupIdOp>(
                  [](auto id) { return id.getDimension() + 1; })
              .Case<LocalIdOp, AtomicOp, CompareExchangeOp, ShuffleOp, BallotOp,
                    RawOp>([](auto) { return 1; })
              .Default(0U);
      dimensions = std::max(dimensions, needed);
    });
    kernel->setDiscardableAttr(hidden::dimensions,
                               Builder(kernel).getI32IntegerAttr(dimensions));
  }
}

static std::string textOf(DictionaryAttr entries, StringRef key) {
  auto text = entries.getAs<StringAttr>(key);
  return text ? text.str() : "";
}

static std::optional<uint32_t> numberOf(Attribute attribute) {
  if (auto number = dyn_cast_if_present<IntegerAttr>(attribute))
    return number.getValue().getLimitedValue(UINT32_MAX);
  return std::nullopt;
}

static ::jtg::StaticPlace describePlace(Attribute attribute) {
  auto entries = dyn_cast<DictionaryAttr>(attribute);
  if (!entries)
    return {};
  return {numberOf(entries.get(hidden::holder)),
          textOf(entries, hidden::owner),
          textOf(entries, hidden::field),
          textOf(entries, hidden::type),
          numberOf(entries.get(hidden::index)).value_or(0),
          textOf(entries, hidden::requiredClass),
          numberOf(entries.get(hidden::requiredLength))};
}

void describeHidden(KernelOp kernel, ::jtg::KernelInfo &info) {
  info.dimensions = numberOf(kernel->getAttr(hidden::dimensions)).value_or(1);
  if (auto places = kernel->getAttrOfType<ArrayAttr>(hidden::staticPlaces))
    for (Attribute place : places)
      info.staticPlaces.push_back(describePlace(place));

  for (auto [position, parameter] : llvm::enumerate(info.parameters)) {
    auto entries =
        kernel.getArgAttrOfType<DictionaryAttr>(position, hidden::staticState);
    if (!entries)
      entries =
          kernel.getArgAttrOfType<DictionaryAttr>(position, hidden::identity);
    if (!entries && info.hidden.empty())
      continue;
    auto role = ::jtg::parseEnum<::jtg::HiddenParameter::Role>(
        entries ? textOf(entries, hidden::role) : "");
    if (!role)
      return refuse(kernel.getLoc(), "unsupported-operation",
                    "parameter '" + parameter.name +
                        "' stands among the hidden ones, but has no role",
                    "put your own parameters first");
    ::jtg::HiddenParameter described{
        .parameter = parameter,
        .role = *role,
        .subject = numberOf(entries.get(hidden::subject)).value_or(0),
        .unknownReason = textOf(entries, hidden::unknownReason),
        .pinned = entries.contains(hidden::pinned)};
    if (auto places = entries.getAs<DenseI32ArrayAttr>(hidden::places))
      llvm::append_range(described.places, places.asArrayRef());
    if (auto initial = entries.getAs<DenseIntElementsAttr>(hidden::initial)) {
      described.initial = info.tables.size();
      info.tables.push_back(bytesOf(initial));
    }
    info.hidden.push_back(std::move(described));
  }
  info.parameters.resize(info.parameters.size() - info.hidden.size());
}

} // namespace mlir::jtg
