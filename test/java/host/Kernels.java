package host;

import jtg.api.GPU;
import jtg.api.annotations.GPUAligned;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUVectorType;
import jtg.api.annotations.GPUWorkGroupSize;
import jtg.api.types.floats.Float3;
import jtg.api.types.integers.UInt;

/** The kernels of the host API's tests. */
public final class Kernels {
    /** The lines of the access in {@code element}, and of its call. */
    static final int ELEMENT_LINE = 21;
    static final int GATHER_LINE = 27;

    private static int element(int[] table, int index) {
        return table[index];
    }

    @jtg.api.annotations.GPU
    public static void gather(@GPUConstant int[] table, @GPUConstant int[] indices, int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = element(table, indices[i]);
    }

    @jtg.api.annotations.GPU
    public static void saxpy(float a, @GPUConstant float[] x, float[] y) {
        int i = GPU.get_global_id(0);
        y[i] = a * x[i] + y[i];
    }

    /** Its result differs if the two are one array. */
    @jtg.api.annotations.GPU
    public static void addTwice(int[] from, int[] to) {
        int i = GPU.get_global_id(0);
        to[i] += from[i];
        to[i] += from[i];
    }

    @jtg.api.annotations.GPU
    public static void widen(boolean z, byte b, short s, char c, int i, long l, float f, double d, UInt u, long[] out) {
        long[] all =
                {z ? 1 : 0, b, s, c, i, l, Float.floatToRawIntBits(f), Double.doubleToRawLongBits(d), u.longValue()};
        out[GPU.get_global_id(0)] = all[GPU.get_global_id(0)];
    }

    @jtg.api.annotations.GPU
    public static void bump(boolean[] z, byte[] b, short[] s, char[] c, long[] l, double[] d, UInt[] u) {
        int i = GPU.get_global_id(0);
        z[i] = !z[i];
        b[i]++;
        s[i]++;
        c[i]++;
        l[i]++;
        d[i]++;
        u[i] = new UInt(u[i].value + 1);
    }

    @jtg.api.annotations.GPU
    public static void shape(int[] out) {
        int i = GPU.get_global_id(0)
                + GPU.get_global_size(0) * (GPU.get_global_id(1) + GPU.get_global_size(1) * GPU.get_global_id(2));
        out[i] = 1000 * GPU.get_work_dim() + 100 * GPU.get_global_size(2) + 10 * GPU.get_global_size(1)
                + GPU.get_local_size(0);
    }

    @jtg.api.annotations.GPU
    @GPUWorkGroupSize(x = 4)
    public static void sumGroups(@GPUConstant int[] values, @GPULocal int[] tile, int[] sums) {
        tile[GPU.get_local_id(0)] += values[GPU.get_global_id(0)];
        GPU.local_barrier();
        if (GPU.get_local_id(0) == 0) {
            sums[GPU.get_group_id(0)] = tile[0] + tile[1] + tile[2] + tile[3];
        }
    }

    public record Tag(byte kind, long id) {}

    /** Its lanes are not in the order of its fields. */
    @GPUVectorType(openClType = "int2", componentType = "int", fields = {"low", "high"})
    public static final class Span {
        public int high;
        public int low;
    }

    /** It has no constructor without parameters. */
    @GPUStruct
    public static final class Particle {
        boolean alive;
        Float3 position;
        Tag tag;
        Span span;
        @GPUAligned(32) @GPUArrayLength(3) short[] hits;

        Particle(float x) {
            position = new Float3(x, 0, 0);
        }
    }

    @jtg.api.annotations.GPU
    public static void move(Float3 step, Particle[] all) {
        Particle p = all[GPU.get_global_id(0)];
        p.position = p.position.add(step);
        p.alive = !p.alive;
        p.tag = new Tag((byte) (p.tag.kind() + 1), p.tag.id() * 2);
        p.span.high += p.span.low;
        p.hits[2] += p.hits[0];
    }

    record Pair(int a, int b) {}

    /** Its launcher can name neither it nor its parameter's type. */
    @jtg.api.annotations.GPU
    private static void swap(Pair[] pairs) {
        Pair pair = pairs[GPU.get_global_id(0)];
        pairs[GPU.get_global_id(0)] = new Pair(pair.b(), pair.a());
    }

    static final class Nested {
        @jtg.api.annotations.GPU
        static void fill(int value, int[] out) {
            out[GPU.get_global_id(0)] = value;
        }

        /** It calls a kernel as a helper. */
        @jtg.api.annotations.GPU
        static void fill(int[] out) {
            fill(7, out);
            GPU.printf("filled %d é%n", out[GPU.get_global_id(0)]);
        }
    }

    /** The launch goes before a loop at the first instruction, two switches, a handler, and a pending {@code new}. */
    @jtg.api.annotations.GPU
    public static void branches(long left, int[] out) {
        while (left > 3) {
            left -= 3;
        }
        int i = GPU.get_global_id(0);
        try {
            int dense = switch (i) {
                case 0 -> 5;
                case 1 -> 6;
                case 2 -> 7;
                default -> 8;
            };
            out[i] = new Pair(i % 2 == 0 ? dense : -dense, 0).a();
        } finally {
            switch (i * 1000) {
                case 1000 -> out[i] *= 10;
                case 3000 -> out[i] *= 100;
                default -> out[i] += (int) left;
            }
        }
    }
}
