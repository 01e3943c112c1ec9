// The part of the builtin table that is about images. jtg.lib.Texels has the
// three methods that are ops, and jtg.lib.Sampling builds on them.

// Images that take the same coordinates. `axes` of those are places, and the rest a layer.
class Coordinates<list<string> imageKinds, string integers, string floats, string lanes,
                  int places, bit takesSampler = true> {
  list<string> kinds = imageKinds;
  string whole = integers;
  string real = floats;
  string xyz = lanes;
  int axes = places;
  bit sampled = takesSampler;
}

defvar AllCoordinates = [
  Coordinates<["1D"], "int at", "float at", "at, 0, 0", 1>,
  Coordinates<["1DBuffer"], "int at", "", "at, 0, 0", 1, false>,
  Coordinates<["1DArray"], "Int2 at", "Float2 at", "at.x, at.y, 0", 1>,
  Coordinates<["2D", "2DMipmapped"], "Int2 at", "Float2 at", "at.x, at.y, 0", 2>,
  Coordinates<["2DArray"], "Int4 at", "Float4 at", "at.x, at.y, at.z", 2>,
  Coordinates<["3D"], "Int4 at", "Float4 at", "at.x, at.y, at.z", 3>,
  Coordinates<["2DMipmapped", "2DMsaa"], "Int2 at, int slice", "", "at.x, at.y, slice", 2, false>];

class ImageBuiltin<string declaration, list<string> kinds, list<string> accesses, string java,
                   string what>
    : Builtin<declaration, !listflatten(!foreach(kind, kinds,
          !foreach(access, accesses, "Image" # kind # access # "Only"))), java, what>;

// A suffix, a vector, its name in Texels, and the conversions from and to its bits.
foreach c = [["f", "Float4", "FLOAT", "as_float", "as_int"], ["i", "Int4", "INT", "", ""],
             ["ui", "UInt4", "UINT", "convert_uint", "convert_int"]] in {
  defvar read = c[1] # " read_image" # c[0] # "(T image, ";
  defvar type = "Texels." # c[2];
  defvar reads = "Reads a texel. Without a sampler, it faults outside the image. " #
                 "A `slice` is a mip level or a sample.";
  let section = "Images" in {
    foreach at = AllCoordinates in {
      def : ImageBuiltin<read # at.whole # ")", at.kinds, ["Read"],
                         c[3] # "(Texels.read(image, " # type # ", " # at.xyz # ", false))", reads>;
      foreach place = !if(at.sampled, [at.whole, at.real], []<string>) in
        def : ImageBuiltin<read # "Sampler sampler, " # place # ")", at.kinds, ["Read"],
                           c[3] # "(new Sampling(image, sampler, " # type # ", " # at.axes #
                           ", 0).at(" # at.xyz # "))", reads>;
      def : ImageBuiltin<"void write_image" # c[0] # "(T image, " # at.whole # ", " # c[1] # " value)",
                         at.kinds, ["Write"],
                         "Int4 bits = " # c[4] # "(value);\nTexels.write(image, " # type # ", " #
                         at.xyz # ", bits.x, bits.y, bits.z, bits.w);",
                         "Writes a texel. It faults outside the image.">;
    }
    def : ImageBuiltin<read # "Sampler sampler, Float2 at, float level)", ["2DMipmapped"], ["Read"],
                       c[3] # "(Sampling.betweenLevels(image, sampler, " # type #
                       ", at.x, at.y, level))", reads>;
  }
}

class ImageQuery<string name, string property, list<string> kinds, string what>
    : ImageBuiltin<"int get_image_" # name # "(T image)", kinds, ["Read", "Write"],
                   "Texels.query(image, Texels." # property # ")", what>;

defvar Planes = ["2D", "2DArray", "2DMipmapped", "2DMsaa", "3D"];
defvar AllImages = ["1D", "1DArray", "1DBuffer"] # Planes;

let section = "Images" in {
  def : ImageQuery<"width", "WIDTH", AllImages, "The width, at mip level 0.">;
  def : ImageQuery<"height", "HEIGHT", Planes, "The height, at mip level 0.">;
  def : ImageQuery<"depth", "DEPTH", ["3D"], "The depth.">;
  def : ImageQuery<"array_size", "LAYERS", ["1DArray", "2DArray"], "The number of layers.">;
  def : ImageQuery<"num_mip_levels", "LEVELS", AllImages, "The number of mip levels, or 1.">;
  def : ImageQuery<"num_samples", "SAMPLES", AllImages, "The number of samples a texel, or 1.">;
  def : ImageQuery<"channel_order", "CHANNEL_ORDER", AllImages,
                   "`CL_R`, `CL_RG`, `CL_RGBA` or `CL_DEPTH`.">;
  def : ImageQuery<"channel_data_type", "CHANNEL_TYPE", AllImages,
                   "`CL_FLOAT`, `CL_SIGNED_INT32`, `CL_UNSIGNED_INT32` or `CL_UNORM_INT8`.">;
}
