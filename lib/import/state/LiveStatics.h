// The static state that a kernel takes from the JVM at each launch.
//
// A *place* is a static field, or a field or an element of what another place
// holds. One whose value is not constant is read through a hidden parameter. If
// it holds a reference, the object may be another by then, or null: the kernel
// gets a *proxy* for whichever is there, all of whose places are live too.
// Only the object's class, and the length of an array of references, are fixed
// when compiling; the launch checks those.

#ifndef JTG_LIB_IMPORT_STATE_LIVESTATICS_H
#define JTG_LIB_IMPORT_STATE_LIVESTATICS_H

#include "lib/import/state/Emitter.h"
#include "lib/import/state/HiddenParameters.h"

namespace mlir::jtg::importer {

class LiveStatics {
public:
  using Complain = std::function<void(Refusal)>;
  using Arrays = ArrayRef<const StaticObject *>;

  /// With `pinned`, integers keep their initial values, for code that needs to
  /// know them; a launch then refuses any others.
  LiveStatics(Program &program, Statics &statics, Emitter &emitter,
              HiddenParameters &hidden, bool pinned, Complain complain)
      : program(program), statics(statics), emitter(emitter), hidden(hidden),
        pinned(pinned), complain(std::move(complain)) {}

  Slot read(const Field &field);
  /// A field, or an element of an array of references.
  Slot read(const StaticObject &object, size_t cell);
  /// `Emitter::choose`, which reads an array where there are many live options.
  Slot choose(Scalar position, ArrayRef<Slot> options);

  /// These take arrays of primitives.
  bool hasLiveElements(const StaticObject &array) const;
  std::optional<Scalar> knownElement(const StaticObject &array, size_t index);
  /// Their elements end to end, and where the one at `position` starts.
  Value elementsOf(Arrays arrays);
  Scalar startOf(Arrays arrays, Scalar position);
  /// Takes any array. `alone` says that it is the only one a reference can be.
  Scalar lengthOf(const StaticObject &array, bool alone);

  bool isStandIn(const StaticObject &object) const;
  /// The object's tag; see Tags.h.
  Scalar tagOf(const StaticObject &object);
  /// The JVM would initialise this class before the kernel goes on.
  void noteUse(const Class &type);

  bool isUsed() const { return !inputs.empty(); }
  /// Adds the parameters that the finished kernel reads.
  void declare(KernelOp kernel);

private:
  struct Place {
    std::optional<unsigned> holder;
    /// Null for an element.
    const Field *field = nullptr;
    unsigned index = 0;
    /// The value that the initialisers give, as far as they have run.
    StaticValue initial;
    StringRef requiredClass;
    std::optional<unsigned> requiredLength;
    std::optional<Slot> value;
  };
  /// What one hidden parameter would hold.
  struct Input {
    Role role;
    SmallVector<unsigned, 1> places;
    /// Of a scalar, or of the elements of an array.
    Type type;
    bool isArray = false;
    bool holdsChars = false;
    bool pinned = false;
    Value placeholder;
  };

  // LiveStatics.cpp
  Slot read(const Place &wanted, StringRef descriptor);
  Slot follow(unsigned place, StringRef type);
  Slot chooseConstant(unsigned place, const Class &type);
  Slot refuse(unsigned place, const Twine &why, StringRef remedy);
  /// Complains unless a JVM can be asked what the place holds.
  bool checkReachable(unsigned place);
  Input &input(Role role, ArrayRef<unsigned> at, Type type, bool isArray);
  Input &elements(Arrays arrays);
  Scalar scalar(Role role, unsigned place, Kind kind = Kind::Int);
  Scalar gather(Scalar position, ArrayRef<Scalar> options);
  SmallVector<unsigned> placesOf(Arrays arrays) const;
  std::string nameOf(unsigned place) const;

  // StaticParameters.cpp
  void packScalars();
  std::vector<StaticValue> evaluatePlaces();
  ArrayAttr describePlaces(std::vector<int32_t> &numbers);

  Program &program;
  Statics &statics;
  Emitter &emitter;
  HiddenParameters &hidden;
  bool pinned;
  Complain complain;

  std::deque<Place> places;
  std::map<std::tuple<std::optional<unsigned>, const Field *, unsigned>,
           unsigned>
      placeNumbers;
  /// The first place that each object was read from.
  DenseMap<const StaticObject *, unsigned> homes;
  std::deque<StaticObject> standIns;
  std::deque<Input> inputs;
  std::map<std::tuple<Role, SmallVector<unsigned, 1>, bool>, Input *> known;
  DenseMap<Value, Input *> scalars;
  llvm::SetVector<const Class *> usedClasses;
};

} // namespace mlir::jtg::importer

#endif // JTG_LIB_IMPORT_STATE_LIVESTATICS_H
