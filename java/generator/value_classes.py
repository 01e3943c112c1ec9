"""The classes of vectors, unsigned aliases, private pointers and pointer views."""

from collections.abc import Iterator

from java_types import ALIASES, BITS, SPACES, VECTORS, JavaClass, Type, javadoc, method

ANNOTATIONS = "jtg.api.annotations.*"
OPERATORS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}


def zero_extended(number: str, primitive: str) -> str:
    return f"({number} & {(1 << BITS[primitive]) - 1:#x}L)"


def text_of(number: str, of: Type) -> str:
    return f"Long.toUnsignedString{zero_extended(number, of.primitive)}" if of.unsigned else number


def lane_operation(vector: Type, operator: str, lane: str) -> str:
    x, y, primitive = lane, f"other.{lane}", vector.primitive
    if operator != "/" or not vector.unsigned:
        return f"({primitive}) ({x} {operator} {y})"
    if BITS[primitive] >= 32:
        return f"{'Long' if primitive == 'long' else 'Integer'}.divideUnsigned({x}, {y})"
    mask = (1 << BITS[primitive]) - 1
    return f"({primitive}) (({x} & {mask:#x}) / ({y} & {mask:#x}))"


def vector_members(vector: Type) -> Iterator[str]:
    lanes, primitive = vector.lanes, vector.primitive
    yield f"public {primitive} {', '.join(lanes)};"
    yield method("Creates a vector of zeros.", f"public {vector}()")
    yield method(
        "Creates a vector with the same value in each lane.",
        f"public {vector}({primitive} value)",
        f"this({', '.join(['value'] * vector.width)});",
    )
    yield method(
        "Creates a vector from a value for each lane.",
        f"public {vector}({', '.join(f'{primitive} {lane}' for lane in lanes)})",
        *(f"this.{lane} = {lane};" for lane in lanes),
    )
    for name, operator in OPERATORS.items():
        results = ", ".join(lane_operation(vector, operator, lane) for lane in lanes)
        yield method(
            f"Returns a new vector that holds `this {operator} other`, computed lane by lane.",
            f"public {vector} {name}({vector} other)",
            f"return new {vector}({results});",
        )
    text = ' + ", " + '.join(text_of(lane, vector) for lane in lanes)
    yield method("", "@Override public String toString()", f'return "(" + {text} + ")";')


def vector_class(vector: Type) -> JavaClass:
    fields = ", ".join(f'"{lane}"' for lane in vector.lanes)
    return JavaClass(
        f"{vector.package}.{vector}",
        f"Holds a vector of {vector.width} {'unsigned ' * vector.unsigned}`{vector.primitive}` "
        "values, which are called its lanes.",
        vector_members(vector),
        [ANNOTATIONS],
        f'@GPUVectorType(openClType = "{vector.opencl}", componentType = "{vector.primitive}", '
        f"fields = {{{fields}}})",
    )


def holder_members(name: str, primitive: str) -> Iterator[str]:
    yield f"public {primitive} value;"
    yield method("Creates an instance that holds zero.", f"public {name}()")
    yield method(
        "Creates an instance that holds the value.",
        f"public {name}({primitive} value)",
        "this.value = value;",
    )


def alias_class(alias: Type) -> JavaClass:
    return JavaClass(
        f"{alias.package}.{alias}",
        f"Holds an unsigned `{alias.primitive}`, whose bits are in `value`.",
        [
            *holder_members(str(alias), alias.primitive),
            method(
                "Returns the bits of `value`, extended with zeros.",
                "public long longValue()",
                f"return {zero_extended('value', alias.primitive)};",
            ),
            method("", "@Override public String toString()", f"return {text_of('value', alias)};"),
        ],
        [ANNOTATIONS],
        f'@GPUScalarAliasType(backendType = "{alias.opencl}", valueType = "{alias.primitive}")',
    )


def pointer_class(element: str) -> JavaClass:
    name = f"{element.title()}Ptr"
    return JavaClass(
        f"jtg.api.pointers.{name}",
        f"Holds one `{element}` that is private to a work-item, and that a helper can change.",
        holder_members(name, element),
        [ANNOTATIONS],
        f'@GPUPointerType(valueType = "{element}")',
    )


def byte_view_members(space: str) -> Iterator[str]:
    for element in BITS:
        title = element.title()
        view = f"{space.title()}{title}Ptr"
        yield method(
            f"Returns a view of little-endian `{element}` values at an offset in bytes, which need "
            "not be aligned.",
            f"public {view} {element}PtrAt(int byteOffset)",
            "return add(byteOffset);"
            if element == "byte"
            else f"return new {view}(null, array, offset + byteOffset);",
        )
        yield method(
            f"Returns `{element}PtrAt(byteOffset).get()`.",
            f"public {element} read{title}At(int byteOffset)",
            f"return {element}PtrAt(byteOffset).get();",
        )
        if element != "byte":
            yield method(
                f"Returns `{element}PtrAt(0)`.",
                f"public {view} as{title}Ptr()",
                f"return {element}PtrAt(0);",
            )


def view_members(name: str, space: str, element: str) -> Iterator[str]:
    """A view lies over its own kind of array or over bytes; compiling finds out which."""
    size, title = BITS[element] // 8, element.title()
    yield (
        javadoc(
            "Holds the element as it was when this view was made or last set. A kernel cannot "
            "assign to this field; `set` stores the element."
        )
        + f"\npublic {element} value;"
    )
    yield f"private final {element}[] array;\nprivate final byte[] bytes;"
    yield "private final int offset;"
    yield method(
        "Creates a view of one new element, which is zero.",
        f"public {name}()",
        f"this(({element}) 0);",
    )
    yield method(
        "Creates a view of one new element.",
        f"public {name}({element} value)",
        f"this(new {element}[] {{value}}, null, 0);",
    )
    yield method(
        "",
        f"{name}({element}[] array, byte[] bytes, int offset)",
        "this.array = array;\nthis.bytes = bytes;\nthis.offset = offset;",
        "if (offset >= 0",
        f"        && offset <= (bytes == null ? array.length - 1 : bytes.length - {size})) {{",
        "    value = get();\n}",
    )
    yield method(
        "Returns a view of an array's first element.",
        f"public static {name} of({element}[] array)",
        f"return new {name}(array, null, 0);",
    )
    yield method(
        "Reads the element.",
        f"public {element} get()",
        f"return bytes == null ? array[offset] : Bytes.get{title}(bytes, offset);",
    )
    if space != "constant":
        yield method(
            "Writes the element.",
            f"public void set({element} element)",
            "if (bytes == null) {\n    array[offset] = element;",
            f"}} else {{\n    Bytes.put{title}(bytes, offset, element);\n}}",
            "value = element;",
        )
    for move, sign, way in (("add", "+", "on"), ("sub", "-", "back")):
        moved = f"offset {sign} (bytes == null ? elements : {size} * elements)"
        yield method(
            f"Returns a view that many elements further {way}. Bounds are checked when it is used.",
            f"public {name} {move}(int elements)",
            f"return new {name}(array, bytes, {moved});",
        )
    if element == "byte":
        yield from byte_view_members(space)


def view_class(space: str, element: str) -> JavaClass:
    name = f"{space.title()}{element.title()}Ptr"
    return JavaClass(
        f"jtg.api.pointers.{space}.{name}",
        f"Points to one `{element}` in a {space} array.",
        view_members(name, space, element),
        [ANNOTATIONS, "jtg.lib.Bytes"],
        f'@GPUPointerType(valueType = "{element}", '
        f"addressSpace = GPUPointerAddressSpace.{space.upper()})",
    )


def value_classes() -> Iterator[JavaClass]:
    yield from map(vector_class, VECTORS)
    yield from (alias_class(Type(alias)) for alias in ALIASES)
    yield from map(pointer_class, BITS)
    yield from (view_class(space, element) for space in SPACES for element in BITS)
