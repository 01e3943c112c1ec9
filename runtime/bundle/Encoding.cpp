// The bytes of a bundle: a fixed header, then the manifest in CBOR. One list of
// fields for each struct serves both directions.

#include "jtg/Bundle.h"
#include "runtime/bundle/Validate.h"
#include "runtime/support/Names.h"
#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>
#include <zlib.h>

#include <bit>
#include <cstring>
#include <utility>

namespace jtg {
namespace {

using Json = nlohmann::json;
using Bytes = std::vector<std::uint8_t>;

static_assert(std::endian::native == std::endian::little);

struct Header {
  std::array<char, 4> magic{'J', 'T', 'G', 'B'};
  std::uint32_t version = 2;
  std::uint32_t payloadBytes = 0;
  std::uint32_t payloadCrc = 0;
};

[[noreturn]] void damaged(std::string_view how) {
  throw Error({.kind = ErrorKind::Bundle,
               .blocker = "bundle-damaged",
               .summary = concat("the bundle is damaged: ", how),
               .help = "copy or compile the bundle again"});
}

/// Calls `field(key, member, required)` for each stored member of a struct.
template <typename Struct, typename Visitor>
void forEachField(Struct &s, Visitor field) {
  using T = std::remove_const_t<Struct>;
#define FIELD(member) field(#member, s.member, /*required=*/true)
// A member that the first bundles lack. It then keeps its default.
#define ADDED(member) field(#member, s.member, /*required=*/false)
  if constexpr (std::is_same_v<T, Parameter>) {
    FIELD(name), FIELD(kind), FIELD(type), FIELD(read), FIELD(written);
    FIELD(layout), FIELD(single), ADDED(image);
  } else if constexpr (std::is_same_v<T, HiddenParameter>) {
    FIELD(parameter), FIELD(role), FIELD(places), FIELD(subject);
    FIELD(initial), FIELD(unknownReason), FIELD(pinned);
  } else if constexpr (std::is_same_v<T, StaticPlace>) {
    FIELD(holder), FIELD(owner), FIELD(field), FIELD(type), FIELD(index);
    FIELD(requiredClass), FIELD(requiredLength);
  } else if constexpr (std::is_same_v<T, ImageUse>) {
    FIELD(kind), FIELD(channelTypes);
  } else if constexpr (std::is_same_v<T, Layout>) {
    FIELD(kind), FIELD(typeName), FIELD(type), FIELD(count), FIELD(size);
    FIELD(alignment), FIELD(name), FIELD(offset), FIELD(members);
  } else if constexpr (std::is_same_v<T, PrintSite>) {
    FIELD(format), FIELD(types);
  } else if constexpr (std::is_same_v<T, LaunchExpr>) {
    FIELD(op), FIELD(a), FIELD(b);
  } else if constexpr (std::is_same_v<T, Guard::Overwrite>) {
    FIELD(parameter), FIELD(step);
  } else if constexpr (std::is_same_v<T, Guard>) {
    FIELD(steps), FIELD(conditions), FIELD(overwrites);
  } else if constexpr (std::is_same_v<T, Window>) {
    FIELD(parameter), FIELD(lows), FIELD(highs), FIELD(conditions);
    FIELD(place);
  } else if constexpr (std::is_same_v<T, Footprint>) {
    FIELD(bounds), FIELD(windows);
  } else if constexpr (std::is_same_v<T, Hazard>) {
    FIELD(when), FIELD(sameArrays), FIELD(summary), FIELD(help);
  } else if constexpr (std::is_same_v<T, Fusion>) {
    FIELD(launches), FIELD(when), FIELD(grid);
  } else if constexpr (std::is_same_v<T, Slot>) {
    FIELD(kind), FIELD(index);
  } else if constexpr (std::is_same_v<T, Axis>) {
    FIELD(dimension), FIELD(items), FIELD(padded), ADDED(groupSize);
    ADDED(threads);
  } else if constexpr (std::is_same_v<T, SourceFrame>) {
    FIELD(file), FIELD(line), FIELD(method);
  } else if constexpr (std::is_same_v<T, FaultSite>) {
    FIELD(kind), FIELD(detail), FIELD(frames);
  } else if constexpr (std::is_same_v<T, Entry>) {
    FIELD(name), FIELD(symbol), FIELD(guard), FIELD(slots), FIELD(axes);
    FIELD(faultSites), FIELD(printSites), ADDED(advice), ADDED(target);
    ADDED(localBytes), ADDED(scratch), ADDED(followers), ADDED(footprint);
  } else if constexpr (std::is_same_v<T, Module>) {
    FIELD(format), FIELD(code), FIELD(unsupportedReason), FIELD(fields);
    ADDED(target);
  } else if constexpr (std::is_same_v<T, Variant>) {
    FIELD(group), FIELD(id), FIELD(priority), FIELD(note);
  } else if constexpr (std::is_same_v<T, MethodTest>) {
    FIELD(id), FIELD(tolerance), FIELD(inputs), FIELD(expectedOutputs);
    FIELD(tags), FIELD(selectionProbe);
  } else if constexpr (std::is_same_v<T, KernelInfo>) {
    FIELD(name), FIELD(qualifiedName), FIELD(parameters), FIELD(observesGroup);
    FIELD(requiredLocalSize), FIELD(requiredFeatures), FIELD(tables);
    FIELD(maxGroupSize), FIELD(entries), FIELD(modules);
    ADDED(variant), ADDED(analysis), ADDED(hazards), ADDED(unshared);
    ADDED(tests), ADDED(proposal), ADDED(proposedBy);
    ADDED(hidden), ADDED(staticPlaces), ADDED(dimensions);
    ADDED(journaled), ADDED(dumped), ADDED(fusibleForm), ADDED(fusion);
  } else {
    static_assert(std::is_same_v<T, Manifest>);
    FIELD(compiler), FIELD(kernels), FIELD(lowerFields);
    FIELD(lowerDiagnostics);
  }
#undef ADDED
#undef FIELD
}

/// The types that CBOR holds as they are.
template <typename T>
concept Plain = std::is_same_v<T, bool> || std::is_same_v<T, std::string> ||
                std::is_same_v<T, Fields>;
template <typename T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <typename T>
Json encode(const T &value) {
  if constexpr (Plain<T> || std::is_integral_v<T>) {
    return value;
  } else if constexpr (std::is_enum_v<T>) {
    return enumName(value);
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return Json::binary(value);
  } else if constexpr (Optional<T>) {
    return value ? encode(*value) : Json();
  } else if constexpr (std::ranges::range<T>) {
    Json list = Json::array();
    for (const auto &item : value)
      list.push_back(encode(item));
    return list;
  } else {
    Json object;
    forEachField(value, [&](const char *key, const auto &member, bool) {
      object[key] = encode(member);
    });
    return object;
  }
}

template <typename T>
void decode(const Json &json, T &value) {
  if constexpr (Plain<T>) {
    json.get_to(value);
  } else if constexpr (std::is_integral_v<T>) {
    bool fits = json.is_number_unsigned()
                    ? std::in_range<T>(json.get<std::uint64_t>())
                    : json.is_number_integer() &&
                          std::in_range<T>(json.get<std::int64_t>());
    if (!fits)
      damaged("a number is out of range");
    json.get_to(value);
  } else if constexpr (std::is_enum_v<T>) {
    const auto &name = json.get_ref<const std::string &>();
    std::optional<T> parsed = parseEnum<T>(name);
    if (!parsed)
      damaged(concat("'", name, "' is not a known name"));
    value = *parsed;
  } else if constexpr (std::is_same_v<T, Bytes>) {
    value = json.get_binary();
  } else if constexpr (Optional<T>) {
    if (!json.is_null())
      decode(json, value.emplace());
  } else if constexpr (std::ranges::range<T>) {
    const auto &list = json.get_ref<const Json::array_t &>();
    if constexpr (requires { value.resize(0); })
      value.resize(list.size());
    if (value.size() != list.size())
      damaged("a list has the wrong length");
    for (std::size_t i = 0; i < list.size(); ++i)
      decode(list[i], value[i]);
  } else {
    forEachField(value, [&](const char *key, auto &member, bool required) {
      if (required || json.contains(key))
        decode(json.at(key), member);
    });
  }
}

std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
  return crc32_z(0, bytes.data(), bytes.size());
}

/// Checks the header, and gives what follows it.
std::span<const std::uint8_t> payloadOf(std::span<const std::uint8_t> bytes) {
  const Header current;
  if (bytes.size() < current.magic.size() ||
      !std::equal(current.magic.begin(), current.magic.end(), bytes.begin()))
    throw Error({.kind = ErrorKind::Bundle,
                 .blocker = "bundle-not-recognized",
                 .summary = "this is not a jtg bundle",
                 .help = "make one with 'jtg compile INPUT -o OUT.jtgb'"});
  Header header;
  if (bytes.size() < sizeof header)
    damaged("its header is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version > current.version)
    throw Error({.kind = ErrorKind::Bundle,
                 .blocker = "bundle-version-unsupported",
                 .summary = concat("the bundle has format version ",
                                   header.version, ", but this runtime reads ",
                                   "up to version ", current.version),
                 .help = "use a newer runtime, or compile the bundle again"});
  if (header.version == 0)
    damaged("its format version is 0");
  auto payload = bytes.subspan(sizeof header);
  if (payload.size() != header.payloadBytes)
    damaged(concat("it should have ", sizeof header + header.payloadBytes,
                   " bytes, but has ", bytes.size()));
  if (checksum(payload) != header.payloadCrc)
    damaged("its checksum does not match");
  return payload;
}

/// The CBOR library recurses without a bound, also into a string in pieces.
/// Every other flaw is left for it to find.
void checkNesting(std::span<const std::uint8_t> cbor) {
  constexpr std::size_t deepest = 256;
  // RFC 8949, section 3.
  enum Major { ByteString = 2, TextString, List, Map };
  constexpr unsigned firstWide = 24;
  constexpr unsigned firstUnsized = 28;
  auto take = [&](std::uint64_t size) {
    auto taken = cbor.first(std::min<std::uint64_t>(size, cbor.size()));
    cbor = cbor.subspan(taken.size());
    return taken;
  };
  for (std::vector<std::uint64_t> itemsLeft{1};
       !itemsLeft.empty() && !cbor.empty();) {
    if (itemsLeft.back()-- == 0) {
      itemsLeft.pop_back();
      continue;
    }
    unsigned head = take(1)[0];
    unsigned major = head >> 5;
    std::uint64_t count = head & 31;
    if (count >= firstUnsized)
      damaged("an item has no stated length");
    if (count >= firstWide)
      for (std::uint8_t byte : take(1 << (std::exchange(count, 0) - firstWide)))
        count = count << 8 | byte;
    if (major == ByteString || major == TextString)
      take(count);
    else if (major == List || major == Map)
      itemsLeft.push_back(std::min<std::uint64_t>(count, cbor.size()) *
                          (major == Map ? 2 : 1));
    if (itemsLeft.size() > deepest + 1)
      damaged(concat("it nests more than ", deepest, " deep"));
  }
}

} // namespace

std::vector<std::uint8_t> encodeBundle(const Manifest &manifest) {
  Bytes bytes(sizeof(Header));
  Json::to_cbor(encode(manifest), bytes);
  checkBundleSize(bytes.size());
  auto payload = std::span(bytes).subspan(sizeof(Header));
  Header header{.payloadBytes = static_cast<std::uint32_t>(payload.size()),
                .payloadCrc = checksum(payload)};
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Manifest decodeBundle(std::span<const std::uint8_t> bytes) {
  checkBundleSize(bytes.size());
  auto payload = payloadOf(bytes);
  checkNesting(payload);
  Manifest manifest;
  try {
    decode(Json::from_cbor(payload.begin(), payload.end()), manifest);
  } catch (const Json::exception &error) {
    damaged(error.what());
  }
  validate(manifest);
  return manifest;
}

} // namespace jtg
