"""The class of each kind of image, and the interface that makes them."""

from collections.abc import Iterator

from java_types import IMAGE_KINDS, JavaClass, javadoc, method

PACKAGE = "jtg.api.images"
PROPERTIES = {"mipLevels": "LEVELS", "sampleCount": "SAMPLES"}
ARRAYS = {"FLOAT": "float[]", "INT": "int[]", "UINT": "int[]", "UNORM8": "byte[]"}
TYPES = {"Float": "FLOAT", "Int": "INT", "UInt": "UINT"}
RGBA = {f"Rgba{name}": f"RGBA_{constant}" for name, constant in TYPES.items()}
RGBA8 = {"Rgba8": "RGBA_UNORM8"}
NARROW = {
    f"{order}{name}": f"{order.upper()}_{constant}"
    for order in ("R", "Rg")
    for name, constant in TYPES.items()
}
# The named factories: for each kind, its suffix and its formats.
FACTORIES = {
    "2D": ("", NARROW | RGBA | RGBA8 | {"Depth": "DEPTH_FLOAT"}),
    "2DMipmapped": ("Mipmapped", RGBA | RGBA8),
    **{kind: (kind, RGBA) for kind in ("1D", "1DArray", "1DBuffer", "2DArray", "3D")},
}


def declared(sizes: tuple[str, ...]) -> str:
    return ", ".join(f"int {size}" for size in sizes)


def image_members(kind: str, access: str, other: str) -> Iterator[str]:
    name, sizes = f"Image{kind}{access}", IMAGE_KINDS[kind]
    yield method(
        "Only jtg itself calls this constructor.",
        f"public {name}(ImageData data, boolean owned)",
        "super(data, owned);",
    )
    for factory, owned in (("borrowed", "false"), ("owned", "true")):
        yield method(
            "Returns another handle of the open image with this `handle()`.",
            f"public static {name} {factory}(long handle, {declared(sizes)})",
            f"ImageData data = ImageData.find(handle, {name}.class, {', '.join(sizes)});",
            f"return new {name}(data, {owned});",
        )
    yield method(
        "Returns a borrowed handle of the same image, for another launch.",
        f"public Image{kind}{other} as{other}()",
        f"return new Image{kind}{other}(data(), false);",
    )
    for size in sizes:
        query = f"return Texels.query(this, Texels.{PROPERTIES.get(size, size.upper())});"
        yield method("", f"public int {size}()", query)


def named_factories(kind: str, name: str, image_format: str) -> Iterator[str]:
    sizes, array = IMAGE_KINDS[kind], ARRAYS[image_format.partition("_")[2]]
    read, write = f"Image{kind}ReadOnly", f"Image{kind}WriteOnly"
    rest = f"ImageFormat.{image_format}"
    yield method(
        "",
        f"default {read} createReadOnly{name}({declared(sizes)}, {array} data)",
        f"return uploadImage({read}.class, {rest}, data, {', '.join(sizes)});",
    )
    yield method(
        "",
        f"default {write} createWriteOnly{name}({declared(sizes)})",
        f"return createImage({write}.class, {rest}, {', '.join(sizes)});",
    )
    by_level = "mipLevels" in sizes
    for image in (read, write):
        yield method(
            "",
            f"default {array} read{name}({image} image{', int level' * by_level})",
            f"return image.toArray({array}.class{', level' * by_level});",
        )


def factory_members() -> Iterator[str]:
    yield (
        javadoc(
            "Creates an image of zeros. "
            "The sizes are those that its class has methods for, in order."
        )
        + "\n<I extends Image> I createImage(Class<I> type, ImageFormat format, int... sizes);"
    )
    yield (
        javadoc("Creates an image that holds a copy of the array.")
        + "\n<I extends Image> I uploadImage("
        + "Class<I> type, ImageFormat format, Object array, int... sizes);"
    )
    yield method(
        "",
        "default Sampler createSampler(boolean normalized, int addressing, int filter)",
        "return Sampler.ofOpenCl(normalized, addressing, filter);",
    )
    for parameter, normalized in (("", "false"), ("boolean normalized", "normalized")):
        yield method(
            "",
            f"default Sampler createNearestClampToEdgeSampler({parameter})",
            "return new Sampler("
            f"Sampler.Filter.NEAREST, Sampler.Addressing.CLAMP_TO_EDGE, {normalized});",
        )
    for kind, (suffix, formats) in FACTORIES.items():
        for name, image_format in formats.items():
            yield from named_factories(kind, f"{name}Image{suffix}", image_format)


def image_classes() -> Iterator[JavaClass]:
    for kind in IMAGE_KINDS:
        for access, other, verb in (
            ("ReadOnly", "WriteOnly", "reads"),
            ("WriteOnly", "ReadOnly", "writes"),
        ):
            yield JavaClass(
                f"{PACKAGE}.Image{kind}{access}",
                f"Refers to an image that a kernel only {verb}.",
                image_members(kind, access, other),
                ["jtg.lib.ImageData", "jtg.lib.Texels"],
                head="final class {} extends Image",
            )
    yield JavaClass(
        f"{PACKAGE}.ImageFactory",
        "Makes images and samplers. The methods that name a format are shorthands.",
        factory_members(),
        head="interface {}",
    )
