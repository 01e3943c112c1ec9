#include "lib/import/memory/Images.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::jtg::importer {

Type imageTypeOf(MLIRContext *context, StringRef descriptor) {
  if (!descriptor.consume_front("Ljtg/api/images/"))
    return nullptr;
  if (descriptor == "Sampler;")
    return SamplerType::get(context);
  constexpr std::array<StringRef, 8> kinds{
      "Image1D",      "Image1DArray",     "Image1DBuffer", "Image2D",
      "Image2DArray", "Image2DMipmapped", "Image2DMsaa",   "Image3D"};
  bool isRead = descriptor.consume_back("ReadOnly;");
  descriptor.consume_back("WriteOnly;");
  const auto *kind = llvm::find(kinds, descriptor);
  if (kind == kinds.end())
    return nullptr;
  return ImageType::get(context, static_cast<ImageKind>(kind - kinds.begin()),
                        isRead ? ImageAccess::Read : ImageAccess::Write);
}

Slot Images::receiveImage(StringRef descriptor, BlockArgument argument) {
  Found<Class> type = program.instantiate(classfile::classNameOf(descriptor));
  if (!type) {
    path.complain(type.why());
    return Slot::refused();
  }
  Object object{.type = type->file->name, .instanceOf = &*type};
  for (const Field *field : type->fields) {
    // A sampler's fields have the names of its properties.
    if (isa<ImageType>(argument.getType()))
      object.cells.emplace_back(Scalar::of(argument.getArgNumber()));
    else if (std::optional<Property> property = symbolizeProperty(field->name))
      object.cells.emplace_back(Scalar(
          QueryOp::create(emitter, emitter.getI32Type(), *property, argument)));
    else
      object.cells.push_back(Slot::initial(kindOf(field->descriptor)));
  }
  object.cells.emplace_back(newTag);
  return path.add(std::move(object));
}

/// `query(image, property)`, `read(image, type, x, y, z, clamped)` or
/// `write(image, type, x, y, z, r, g, b, a)`. Channels cross as their bits.
static Scalars emitTexelOp(Emitter &emitter, StringRef name, Value image,
                           ArrayRef<Slot> arguments) {
  auto type = cast<ImageType>(image.getType());
  Type i32 = emitter.getI32Type();
  int32_t choice = arguments[1].scalar.asInt();
  if (name == "query") {
    auto property = static_cast<Property>(choice);
    if (!type.has(property))
      return {Scalar::of(1)};
    return {Scalar(QueryOp::create(emitter, i32, property, image))};
  }

  enum { Float, Int, UInt };
  Type channel = choice == Float ? emitter.getF32Type() : i32;
  SmallVector<Value> at;
  for (const Slot &coordinate : arguments.slice(2, type.getAxes().size()))
    at.push_back(emitter.valueOf(coordinate.scalar));
  auto as = [&](Type to, Value value) {
    return emitter.createOrFold<arith::BitcastOp>(to, value);
  };
  if (name == "write") {
    auto value = [&](const Slot &slot) {
      return as(channel, emitter.valueOf(slot.scalar));
    };
    auto texel = llvm::map_to_vector(arguments.take_back(4), value);
    WriteImageOp::create(emitter, texel[0], texel[1], texel[2], texel[3], image,
                         at, choice == UInt);
    return {};
  }
  auto read =
      ReadImageOp::create(emitter, SmallVector<Type>(4, channel), image, at,
                          arguments.back().scalar.asInt() != 0, choice == UInt);
  return llvm::map_to_vector<4>(
      read->getResults(), [&](Value value) { return Scalar(as(i32, value)); });
}

bool Images::invokeImage(const Method &method, Operands arguments) {
  StringRef owner = method.owner->name;
  auto fail = [&](const Twine &message, StringRef remedy) {
    path.refuse({"image", message.str(), remedy.str()});
    return true;
  };
  if (owner == "jtg/api/images/Image")
    return fail("a kernel cannot make, copy or close an image",
                "do that on the host, and pass the image as a parameter");
  if (owner != "jtg/lib/Texels" ||
      !llvm::is_contained({"query", "read", "write"}, method.name))
    return false;
  bool reads = method.name == "read";
  if (!arguments[1].scalar.isConstant() ||
      (reads && !arguments.back().scalar.isConstant()))
    return fail("jtg.lib.Texels is not part of the API",
                "use the image builtins of GPU");
  Slot &reference = arguments[0];
  if (!path.requireNonNull(reference))
    return true;
  if (!llvm::all_of(reference.targets, std::mem_fn(&Target::id)))
    return fail("a kernel cannot use an image from a static field",
                "pass it as a parameter");

  auto cell = [&](Target target) { return storage.cellOf(target, 0); };
  Scalar position = emitter
                        .choose(reference.scalar,
                                llvm::map_to_vector(reference.targets, cell))
                        .scalar;
  auto mayBe = [&](Value parameter) {
    return llvm::any_of(reference.targets, [&](Target target) {
      std::string descriptor = ("L" + state.typeOf(target) + ";").str();
      Scalar own = cell(target).scalar;
      return own.isConstant()
                 ? path.function.getArgument(own.asInt()) == parameter
                 : imageTypeOf(emitter.getContext(), descriptor) ==
                       parameter.getType();
    });
  };
  Scalars results(reads ? 4 : method.name == "query", Scalar::of(0));
  for (BlockArgument image : path.function.getArguments())
    if (mayBe(image))
      results = emitter.when(
          emitter.equal(position, Scalar::of(image.getArgNumber())), results,
          [&] { return emitTexelOp(emitter, method.name, image, arguments); });
  if (reads)
    path.push(layout.assembleLanes(
        *path.session.shapes.of(method.signature.result), results));
  else if (!results.empty())
    path.push(results.front());
  return true;
}

} // namespace mlir::jtg::importer
