// What the compiler tells the runtime about its kernels. docs/bundle.md has the
// file format and the calling convention of each module format.

#ifndef JTG_MANIFEST_H
#define JTG_MANIFEST_H

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jtg {

/// Flat facts, as receipts and modules carry them.
using Fields = std::map<std::string, std::string>;

enum class ScalarType : std::uint8_t {
  Boolean,
  Byte,
  Short,
  Char,
  Int,
  Long,
  Float,
  Double,
  /// Only parameters have these two. Java passes their bits as `short`s.
  Float16,
  Bfloat16,
};

enum class ParameterKind : std::uint8_t {
  Value,
  Global,
  Constant,
  Local,
  Image,
  Sampler,
};

enum class ImageKind : std::uint8_t {
  D1,
  D1Array,
  D1Buffer,
  D2,
  D2Array,
  D2Mipmapped,
  D2Multisampled,
  D3,
};

/// `UNorm8` is a byte that stands for 0 to 1. The others have 32 bits.
enum class ChannelType : std::uint8_t { Float, Int, UInt, UNorm8 };
/// OpenCL's number for each, which is what kernels see.
constexpr std::array<std::int32_t, 4> channelTypeCodes{0x10DE, 0x10D9, 0x10DC,
                                                       0x10D2};

/// What a kernel asks of an image.
struct ImageUse {
  ImageKind kind = ImageKind::D2;
  /// Those that its reads or writes suit. Without any, it takes every image.
  std::vector<ChannelType> channelTypes;
};

/// The bytes of a vector or struct, or of a part of one. They are the same on
/// every back end.
struct Layout {
  enum class Kind : std::uint8_t { Scalar, Vector, Array, Struct };
  Kind kind = Kind::Scalar;
  /// A struct's class, such as `Particle`.
  std::string typeName;
  /// A scalar's type.
  ScalarType type = ScalarType::Int;
  /// The lanes of a vector, or the elements of an array.
  std::uint32_t count = 0;
  /// In bytes, with padding: a vector of 3 takes as much as one of 4.
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
  /// Where this is a field: its name, and its first byte within the struct.
  std::string name;
  std::uint32_t offset = 0;
  /// A struct's fields; or, for a vector or array, just its element.
  std::vector<Layout> members;
};

/// A parameter of the kernel as its author wrote it.
struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::Value;
  /// The value's type, or an array's element type. With a `layout`, the unit
  /// that the device addresses the array in.
  ScalarType type = ScalarType::Int;
  /// Inferred from the body; both false for a value.
  bool read = false;
  bool written = false;
  /// The element, if it is a vector or struct. Lengths count elements.
  std::optional<Layout> layout;
  /// A vector or struct that the caller passes by value. The device gets it as
  /// a constant array of one element.
  bool single = false;
  /// Set for an image, which is either read or written.
  std::optional<ImageUse> image;
};

/// A place that static state is read from: a static field, or a field or an
/// element of what an earlier place holds.
struct StaticPlace {
  /// The earlier place; none for a static field.
  std::optional<std::uint32_t> holder;
  /// The class that declares the field, such as `a.B$C`, and the field. Both
  /// are empty for an element. A class alone is one to initialise.
  std::string owner;
  std::string field;
  /// The field's type, as a descriptor.
  std::string type;
  std::uint32_t index = 0;
  /// The only class, or `null` for none, that the code suits an object here to
  /// be of. Empty where that cannot change or does not matter.
  std::string requiredClass;
  /// The same for an array's length.
  std::optional<std::uint32_t> requiredLength;
};

/// A parameter that the compiler added. A JVM gives it what only a JVM has; for
/// any other host, the runtime fills it in.
struct HiddenParameter {
  enum class Role : std::uint8_t {
    // Static state: one value for each of `places`, or as it says.
    Values,     ///< the primitive
    Elements,   ///< all elements of the arrays, end to end
    Lengths,    ///< the array's length, or 0 for null
    Starts,     ///< the sum of the earlier arrays' lengths
    Presence,   ///< 0 for null, else 1
    Ordinals,   ///< 0 for null, else 1 + the enum constant's ordinal
    Identities, ///< the object's tag
    // The identities of objects. A host that has none leaves these empty.
    Tags,    ///< a tag for each object in each element of parameter `subject`
    Evicted, ///< the objects that were replaced in parameter `subject`
    Counter, ///< one int that counts the new objects that were stored
  };

  Parameter parameter;
  Role role = Role::Values;
  std::vector<std::uint32_t> places;
  std::uint32_t subject = 0;
  /// The table with the values that the static initialisers give.
  std::optional<std::uint32_t> initial;
  /// What static state without such a table depends on.
  std::string unknownReason;
  /// Whether the code was compiled for those values, and suits no others.
  bool pinned = false;

  bool isStatic() const { return role < Role::Tags; }
};

/// One step of an integer expression over the facts of a launch. Truth is 1.
struct LaunchExpr {
  enum class Op : std::uint8_t {
    Constant,   ///< `a`
    Scalar,     ///< the integer or boolean parameter `a`, as Java widens it
    Length,     ///< the length of array parameter `a`
    GlobalSize, ///< the caller's global size in dimension `a`
    LocalSize,  ///< the local size in dimension `a`
    Aligned,    ///< does array parameter `a` start at a multiple of `b` bytes?
    Disjoint,   ///< do array parameters `a` and `b` share no byte?
    // From here to `LessEqual`, `a` and `b` are the positions of earlier steps.
    Add,
    Sub,
    Mul,
    FloorDiv,
    FloorMod,
    Min,
    Max,
    Equal,
    LessEqual,
    Device, ///< its compute units if `a` is 0; whether it is a GPU if `a` is 1
    Piece,  ///< a piece's first id in dimension `a`; its last if `b` is 1
  };
  Op op = Op::Constant;
  std::int64_t a = 0;
  std::int64_t b = 0;
};

/// When an entry point may run. A step that overflows 64 bits or divides by
/// zero has no value, nor has any step that uses it, and so is not true.
struct Guard {
  /// A step that lets the runtime skip the upload of an array.
  struct Overwrite {
    std::uint32_t parameter = 0;
    std::uint32_t step = 0;
  };

  std::vector<LaunchExpr> steps;
  /// The steps that must all be true.
  std::vector<std::uint32_t> conditions;
  /// Where the step is true, the entry writes every element of the parameter,
  /// reads none, and no other parameter overlaps it.
  std::vector<Overwrite> overwrites;
};

/// The elements of an array that one piece of a split launch may touch.
struct Window {
  std::uint32_t parameter = 0;
  /// They lie between the least of some steps and the greatest of others, if
  /// all `conditions` are true. Otherwise, or with no steps, they may be any.
  std::vector<std::uint32_t> lows;
  std::vector<std::uint32_t> highs;
  std::vector<std::uint32_t> conditions;
  /// With no steps: the line of an access that nothing bounds, if it is known.
  std::string place;
};

/// What lets an entry point run in pieces.
struct Footprint {
  /// Only its steps count.
  Guard bounds;
  /// It touches no array that has none.
  std::vector<Window> windows;
};

/// Launches that are refused, because their work-items would race.
struct Hazard {
  Guard when;
  /// Two array parameters that such a launch gives the same array, or none.
  std::vector<std::uint32_t> sameArrays;
  /// Names the lines of both accesses.
  std::string summary;
  std::string help;
};

/// One argument of an entry point's function.
struct Slot {
  enum class Kind : std::uint8_t {
    Value,        ///< parameter `index`, at its own width; a boolean is a byte
    Array,        ///< the memory of parameter `index`
    Image,        ///< the texture of parameter `index`
    Width,        ///< int: the first of that image's sizes
    Height,       ///< int: the second
    Depth,        ///< int: the third
    ChannelOrder, ///< int: OpenCL's number for its channels
    ChannelType,  ///< int: the same for their type
    Length,       ///< int: the length of parameter `index`
    Table,        ///< global memory that holds `Kernel::tables[index]`
    GlobalSize,   ///< int: the caller's global size in dimension `index`
    GroupOffset,  ///< int: the groups that precede this part of a split grid,
                  ///< along axis `index`
    WorkDim,      ///< int: how many dimensions the caller gave
    FaultRecord,  ///< global memory that holds a zeroed `FaultRecord`
    PrintBuffer,  ///< global memory for `GPU.printf`: see `PrintSite`
    Computed,     ///< int: the low 32 bits of the guard's step `index`, or 0
    Scratch,      ///< global memory of the size `Entry::scratch[index]`
  };
  Kind kind = Kind::Value;
  std::uint32_t index = 0;
};

/// How one axis (x, y, z) of the device's grid covers the caller's grid.
struct Axis {
  /// The caller's dimension that this axis runs.
  std::uint32_t dimension = 0;
  /// Work-items a thread. Without `threads`, the axis needs
  /// ceil(global size / items) threads.
  std::uint32_t items = 1;
  /// Whether the entry ignores surplus threads. If not, the group size along
  /// this axis must divide the thread count.
  bool padded = false;
  /// The only group size along this axis that the entry runs with; 0 for any.
  std::uint32_t groupSize = 0;
  /// The guard's step that counts the threads along this axis. A scheduled
  /// entry has one on every axis, and any other has none.
  std::optional<std::uint32_t> threads;
};

enum class FaultKind : std::uint8_t {
  IndexOutOfBounds,
  DivisionByZero,
  NullReference,
  AssertionFailed,
  Thrown,
  Trap,
};

/// A place in the user's source.
struct SourceFrame {
  /// `Saxpy.java`, or the method where the class file has no line table.
  std::string file;
  /// 0 where there is no line table.
  std::uint32_t line = 0;
  /// `pkg.Class.method`; may be empty.
  std::string method;
};

/// A check that is still in an entry point's code.
struct FaultSite {
  FaultKind kind = FaultKind::IndexOutOfBounds;
  /// The array's name, the exception's class or the assertion's message.
  std::string detail;
  /// The failing line first, then its callers.
  std::vector<SourceFrame> frames;
};

/// What the first failed check of a launch leaves in device memory.
struct FaultRecord {
  /// 0 for no fault, else 1 + the position in `Entry::faultSites`.
  std::int32_t site = 0;
  /// The global id, in the caller's grid.
  std::array<std::int32_t, 3> workItem{};
  std::int32_t index = 0;
  std::int32_t length = 0;
};

/// A call of `GPU.printf`. The print buffer is 32-bit words: the count of words
/// asked for, a flag that a record was dropped, then `printCapacity` words of
/// records. A record is its position in `Entry::printSites`, then each value as
/// one word, or two, low first, for long and double.
struct PrintSite {
  std::string format;
  std::vector<ScalarType> types;
};
constexpr std::uint32_t printCapacity = 262144;

/// One compiled form of a kernel.
struct Entry {
  /// Such as `general`, `fast` or `wide`; the receipt names it.
  std::string name;
  /// The function's name in every module that holds it.
  std::string symbol;
  Guard guard;
  std::vector<Slot> slots;
  std::array<Axis, 3> axes{{{0}, {1}, {2}}};
  std::vector<FaultSite> faultSites;
  std::vector<PrintSite> printSites;
  /// The guard's steps that must be true for it to be the default choice.
  std::vector<std::uint32_t> advice;
  /// Only the modules of this target hold it. If it is empty all do, but those
  /// for `cpu` hold only the last.
  std::string target;
  /// The most local memory that one of its dispatches declares, if it is
  /// scheduled. It is not built for a device that has less.
  std::uint32_t localBytes = 0;
  /// The guard's steps that give the bytes of each block of memory that its
  /// dispatches share.
  std::vector<std::uint32_t> scratch;
  /// The dispatches after the first, in order. Each has only a name, a symbol,
  /// slots and axes, which refer to the steps, sites and scratch of this entry.
  std::vector<Entry> followers;
  /// A scheduled one has none.
  std::optional<Footprint> footprint;

  /// Whether its threads and groups are the compiler's, and not the caller's.
  bool isScheduled() const { return axes[0].threads.has_value(); }
  std::size_t countDispatches() const { return 1 + followers.size(); }
  const Entry &dispatchAt(std::size_t index) const {
    return index == 0 ? *this : followers[index - 1];
  }
};

enum class ModuleFormat : std::uint8_t {
  OpenClC,
  CudaC,
  Ptx,
  Cubin,
  Fatbin,
  SpirV,
  MetalShadingLanguage,
  NativeBinary,
  Unknown,
  Cpu,
};

/// The entry points of one kernel in one format, or the reason there are none.
struct Module {
  ModuleFormat format = ModuleFormat::Unknown;
  std::vector<std::uint8_t> code;
  /// Set, with no code, where the format cannot express the kernel.
  std::string unsupportedReason;
  /// Such as `ptx.version` and `ptx.target`.
  Fields fields;
  /// What its entry points were scheduled for: `cuda`, `portable` or `cpu`.
  std::string target;

  bool holds(const Entry &entry) const {
    if (!entry.target.empty())
      return entry.target == target;
    return target != "cpu" ||
           (entry.guard.conditions.empty() && !entry.isScheduled());
  }
};

/// The field of a module that holds what its assembler said of it.
constexpr const char *assemblerLogField = "assembler.log";
/// The one that holds how deep its branches and loops nest.
constexpr const char *nestingField = "nesting";

/// A kernel's place among those that can stand in for it.
struct Variant {
  std::string group;
  /// Unique in the group.
  std::string id;
  /// Of those that a device can run, the highest wins, then the least id.
  std::int32_t priority = 0;
  /// Its author's word on where it is meant to run.
  std::string note;
};

/// A `@GPUTest`. Its fixtures are files, which the bundle only names.
struct MethodTest {
  std::string id;
  /// Such as `abs=1e-6, rel=1e-5`; empty for none.
  std::string tolerance;
  std::vector<std::string> inputs;
  std::vector<std::string> expectedOutputs;
  std::vector<std::string> tags;
  bool selectionProbe = true;
};

/// What a kernel stands for that was compiled from a recording's launches.
struct Fusion {
  /// How many of them, from the first.
  std::uint32_t launches = 0;
  /// When it gives their results, and is expected to be faster.
  Guard when;
  /// The steps of that guard which give its global size.
  std::array<std::uint32_t, 3> grid{};
};

struct KernelInfo {
  /// The method's name, and the same with its package and class.
  std::string name;
  std::string qualifiedName;
  std::vector<Parameter> parameters;
  /// Slots and guards number these on from `parameters`.
  std::vector<HiddenParameter> hidden;
  std::vector<StaticPlace> staticPlaces;
  /// The dimensions that it reads ids in, at least 1; or 0 if it reads no id
  /// and has no atomics, so that without a size it runs once.
  std::uint32_t dimensions = 1;
  /// Whether it uses barriers, local arrays, or local or group ids and sizes.
  /// If not, the runtime is free to choose the group size.
  bool observesGroup = false;
  /// From `@GPUWorkGroupSize`.
  std::optional<std::array<std::uint32_t, 3>> requiredLocalSize;
  /// The most work-items that its groups may have; 0 leaves it to the device.
  std::uint32_t maxGroupSize = 0;
  /// What a device must have: `fp64`, `int64-atomics`, `subgroups`, `images`.
  /// Of those that start with `backend:`, `vendor:` or `class:`, it must match
  /// one of each kind.
  std::vector<std::string> requiredFeatures;
  /// Static tables too large to sit in the modules, little-endian.
  std::vector<std::vector<std::uint8_t>> tables;
  /// Best first. The last has no conditions, and is not scheduled.
  std::vector<Entry> entries;
  std::vector<Module> modules;
  /// From `@GPUFallbackVariant`.
  std::optional<Variant> variant;
  /// The compiler's estimates, such as `registerPressure`. They are advice.
  Fields analysis;
  std::vector<MethodTest> tests;
  /// The kernel as plug-ins rewrote it, if they did; so at most one. It runs
  /// only once it is promoted.
  std::vector<KernelInfo> proposal;
  /// In a proposal: the `ID@VERSION` of each extension that changed it.
  std::vector<std::string> proposedBy;
  std::vector<Hazard> hazards;
  /// Holds of a launch in which no update had to be made atomic, so that a JVM
  /// may run its work-items in parallel. None where that is not known.
  std::optional<Guard> unshared;
  /// From `@GPUOptimize`: whether it is journaled, and dumped, even in a
  /// context that has no journal or no dump folder.
  bool journaled = false;
  bool dumped = false;
  /// Its MLIR, if a recording may fuse it with its neighbours.
  std::string fusibleForm;
  std::optional<Fusion> fusion;

  /// These count the hidden parameters too.
  std::size_t countAll() const { return parameters.size() + hidden.size(); }
  const Parameter &parameterAt(std::size_t index) const {
    return index < parameters.size()
               ? parameters[index]
               : hidden[index - parameters.size()].parameter;
  }
};

struct Manifest {
  /// The version of jtg that compiled it.
  std::string compiler;
  std::vector<KernelInfo> kernels;
  /// The fields and diagnostics of the LOWER receipt. It holds no times, so
  /// that a bundle is reproducible.
  Fields lowerFields;
  std::vector<std::string> lowerDiagnostics;
};

} // namespace jtg

#endif // JTG_MANIFEST_H
