import jtg.api.GPU;
import jtg.api.images.Image2DReadOnly;
import jtg.api.images.Image2DWriteOnly;
import jtg.api.types.integers.Int2;
import jtg.api.types.integers.Int4;

public class ImageKernels {
    @jtg.api.annotations.GPU
    public static void brighten(Image2DReadOnly from, Image2DWriteOnly to, int k) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        GPU.write_imagei(to, at, GPU.read_imagei(from, at).add(new Int4(k)));
    }
}
