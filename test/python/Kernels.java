import jtg.api.GPU;
import jtg.api.GpuBackendTarget;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUBfloat16;
import jtg.api.annotations.GPUDeviceConstraint;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.api.annotations.GPUFloat16;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;
import jtg.api.images.Image2DReadOnly;
import jtg.api.images.Image2DWriteOnly;
import jtg.api.images.Sampler;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float3;
import jtg.api.types.integers.Int2;

/** The kernels of the Python tests. */
public final class Kernels {
    private Kernels() {}

    public record Charge(byte sign, long amount) {}

    @GPUStruct
    public static final class Particle {
        public short id;
        public Float3 position = new Float3();
        public Charge charge;
        @GPUArrayLength(2)
        public double[] weights = new double[2];
    }

    @jtg.api.annotations.GPU
    public static void saxpy(float a, @GPUGlobal float[] x, @GPUGlobal float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }

    @jtg.api.annotations.GPU
    public static void widen(boolean z, byte b, short s, char c, int i, long l, float f, double d,
            @GPUGlobal long[] out) {
        out[0] = z ? 1 : 0;
        out[1] = b;
        out[2] = s;
        out[3] = c;
        out[4] = i;
        out[5] = l;
        out[6] = Float.floatToRawIntBits(f);
        out[7] = Double.doubleToRawLongBits(d);
    }

    @jtg.api.annotations.GPU
    public static void sum(@GPUGlobal boolean[] z, @GPUGlobal byte[] b, @GPUGlobal short[] s,
            @GPUGlobal char[] c, @GPUGlobal int[] in, @GPUGlobal long[] l, @GPUGlobal double[] out) {
        int i = GPU.get_global_id(0);
        out[i] = (z[i] ? 1 : 0) + b[i] + s[i] + c[i] + in[i] + l[i];
    }

    @jtg.api.annotations.GPU
    public static void halfBits(@GPUFloat16 short a, @GPUBfloat16 short b, @GPUGlobal short[] out) {
        out[0] = a;
        out[1] = b;
    }

    /** Each array takes the other's values. */
    @jtg.api.annotations.GPU
    public static void swapHalves(@GPUFloat16 short[] half, @GPUBfloat16 short[] brain) {
        int i = GPU.get_global_id(0);
        float old = GPU.float16ToFloat(half[i]);
        half[i] = GPU.floatToFloat16(GPU.bfloat16ToFloat(brain[i]));
        brain[i] = GPU.floatToBfloat16(old);
    }

    @jtg.api.annotations.GPU
    public static void number(@GPUGlobal int[] out) {
        int x = GPU.get_global_id(0);
        int y = GPU.get_global_id(1);
        out[y * GPU.get_global_size(0) + x] = 100 * y + x;
    }

    @jtg.api.annotations.GPU
    public static void reverseGroups(@GPUGlobal int[] data, @GPULocal int[] scratch) {
        int l = GPU.get_local_id(0);
        scratch[l] = data[GPU.get_global_id(0)];
        GPU.local_barrier();
        data[GPU.get_global_id(0)] = scratch[scratch.length - 1 - l];
    }

    @jtg.api.annotations.GPU
    public static void push(Particle by, @GPUGlobal Particle[] all) {
        Particle p = all[GPU.get_global_id(0)];
        p.id += by.id;
        p.position = p.position.add(by.position);
        p.charge = new Charge(by.charge.sign(), p.charge.amount() + by.charge.amount());
        p.weights[1] += by.weights[0];
    }

    @jtg.api.annotations.GPU
    public static void shift(Float3 by, @GPUGlobal Float3[] from, @GPUGlobal Float3[] to) {
        int i = GPU.get_global_id(0);
        to[i] = from[i].add(by);
    }

    private static int quotient(int a, int b) {
        return a / b;
    }

    @jtg.api.annotations.GPU
    public static void divide(int by, @GPUGlobal int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = quotient(data[i], by);
    }

    @jtg.api.annotations.GPU
    public static void greet(int n) {
        GPU.printf("héllo %d%n", n);
    }

    /** Takes as long as the caller likes, then adds 1. */
    @jtg.api.annotations.GPU
    public static void dawdle(int iterations, @GPUGlobal int[] data) {
        int i = GPU.get_global_id(0);
        int state = 1;
        for (int iteration = 0; iteration < iterations; iteration++) {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
        }
        data[i] += state == 0 ? 2 : 1;
    }

    @jtg.api.annotations.GPU
    @GPUFallbackVariant(group = "rank", priority = 2)
    @GPUDeviceConstraint(backends = GpuBackendTarget.OPENCL)
    public static void first(@GPUGlobal int[] out) {
        out[0] = 1;
    }

    @jtg.api.annotations.GPU
    @GPUFallbackVariant(group = "rank", priority = 1)
    public static void second(@GPUGlobal int[] out) {
        out[0] = 2;
    }

    @jtg.api.annotations.GPU
    public static void slide(Image2DReadOnly source, Image2DWriteOnly target, Sampler sampler, float by) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        GPU.write_imagef(target, at, GPU.read_imagef(source, sampler, new Float2(at.x + 0.5f - by, at.y + 0.5f)));
    }
}
