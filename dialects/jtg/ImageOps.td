// Images and samplers.

include "dialects/jtg/Types.td"

def JTG_QueryOp : JTG_Op<"query", [Pure]> {
  let summary = "A property of an image or a sampler";
  let description = [{
    | Property | Of | Value |
    |-|-|-|
    | `width`, `height`, `depth`, `layers` | an image that has it | its size, at level 0 |
    | `levels`, `samples` | any image | their number |
    | `channel_order`, `channel_type` | any image | OpenCL's constant, such as `CL_RGBA` |
    | `normalized` | a sampler | 0 or 1 |
    | `addressing` | a sampler | 0 to 4: none, clamp to edge, clamp, repeat, mirrored repeat |
    | `filter` | a sampler | 0 for nearest, 1 for linear |

    ```mlir
    %width = jtg.query width %picture : !jtg.image<"2d", read>
    ```
  }];
  let arguments = (ins JTG_Property:$property,
                       AnyTypeOf<[JTG_ImageType, JTG_SamplerType]>:$source);
  let results = (outs I32:$result);
  let assemblyFormat = "$property $source attr-dict `:` type($source)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def JTG_Channel : AnyTypeOf<[F32, I32]>;
def JTG_MayFault : MemWrite<Resource<"::mlir::jtg::FaultResource">>;
defvar JTG_SameChannels = AllTypesMatch<["red", "green", "blue", "alpha"]>;

def JTG_ReadImageOp : JTG_Op<"read_image", [
    JTG_SameChannels, MemoryEffects<[MemRead, JTG_MayFault]>]> {
  let summary = "Reads a texel; faults outside the image";
  let description = [{
    A layer, a level or a sample is the last coordinate. With `clamped`, each
    coordinate is moved to the nearest one inside the image, and nothing faults.

    `f32` reads an image of floats or of 8-bit normalised channels, `i32` one of
    signed integers, and `i32` with `unsigned` one of unsigned integers. A channel
    that the image lacks is 0, but alpha is 1.

    ```mlir
    %texel:4 = jtg.read_image %picture[%x, %y] clamped : !jtg.image<"2d", read>, f32
    ```
  }];
  let arguments = (ins JTG_ImageType:$image, Variadic<I32>:$coordinates,
                       UnitAttr:$clamped, UnitAttr:$is_unsigned);
  let results = (outs JTG_Channel:$red, JTG_Channel:$green, JTG_Channel:$blue,
                      JTG_Channel:$alpha);
  let assemblyFormat = [{
    $image `[` $coordinates `]` (`clamped` $clamped^)? (`unsigned` $is_unsigned^)?
    attr-dict `:` qualified(type($image)) `,` type($red)
  }];
  let hasVerifier = 1;
}

def JTG_WriteImageOp : JTG_Op<"write_image", [
    JTG_SameChannels, MemoryEffects<[MemWrite, JTG_MayFault]>]> {
  let summary = "Writes a texel; faults outside the image";
  let description = [{
    Coordinates and types are as for `jtg.read_image`. An 8-bit normalised channel
    gets the nearest of its values, and 0 for a NaN.

    ```mlir
    jtg.write_image %r, %g, %b, %a, %picture[%x, %y] : !jtg.image<"2d", write>, f32
    ```
  }];
  let arguments = (ins JTG_Channel:$red, JTG_Channel:$green, JTG_Channel:$blue,
                       JTG_Channel:$alpha, JTG_ImageType:$image,
                       Variadic<I32>:$coordinates, UnitAttr:$is_unsigned);
  let assemblyFormat = [{
    $red `,` $green `,` $blue `,` $alpha `,` $image `[` $coordinates `]`
    (`unsigned` $is_unsigned^)? attr-dict `:` qualified(type($image)) `,` type($red)
  }];
  let hasVerifier = 1;
}

def JTG_TexelBits : Type<VectorOfLengthAndType<[4], [I32]>.predicate, "four i32",
                         "::mlir::VectorType">,
                    BuildableType<"::mlir::VectorType::get(4, $_builder.getI32Type())">;

def JTG_FetchTexelOp : JTG_Op<"fetch_texel", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads the bits at a place inside an image's texture";
  let description = [{
    A texture has two or three dimensions, and channels of unsigned integers. What
    it gives for a channel that it lacks is unspecified. Only the compiler's passes
    create this op.
  }];
  let arguments = (ins JTG_ImageType:$image, Variadic<I32>:$place);
  let results = (outs JTG_TexelBits:$result);
  let assemblyFormat = "$image `[` $place `]` attr-dict `:` qualified(type($image))";
  let hasVerifier = 1;
}

def JTG_StoreTexelOp : JTG_Op<"store_texel", [MemoryEffects<[MemWrite]>]> {
  let summary = "The counterpart of `jtg.fetch_texel`";
  let arguments = (ins I32:$red, I32:$green, I32:$blue, I32:$alpha,
                       JTG_ImageType:$image, Variadic<I32>:$place);
  let assemblyFormat = [{
    $red `,` $green `,` $blue `,` $alpha `,` $image `[` $place `]` attr-dict `:`
    qualified(type($image))
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    OperandRange getChannels() { return getOperands().take_front(4); }
  }];
}
