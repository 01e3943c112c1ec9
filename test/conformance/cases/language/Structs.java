import jtg.api.GPU;
import jtg.api.GpuVector;
import jtg.api.annotations.GPUAligned;
import jtg.api.annotations.GPUArrayLength;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUPacked;
import jtg.api.annotations.GPUStruct;
import jtg.api.pointers.IntPtr;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float3;
import jtg.api.types.integers.UInt;
import oracle.Launch;

/** Vectors and structs as parameters and in buffers: their layouts, and what references to them mean. */
public final class Structs {
    private Structs() {}

    @GPUStruct
    @GPUPacked
    public static final class Header {
        public byte tag;
        public long stamp;
        public char letter;
        public boolean valid;
    }

    @GPUStruct
    @GPUAligned(64)
    public static final class Mixed {
        public short small;
        public Float3 direction = new Float3();
        public Header header = new Header();
        @GPUAligned(16)
        public UInt count = new UInt();
        @GPUArrayLength(3)
        public double[] weights = new double[3];
    }

    @GPUStruct
    public static final class Particle {
        public Float2 position = new Float2();
        public Float2 velocity = new Float2();
        public int age;
    }

    public static final class Complex implements GpuVector {
        public float re;
        public float im;

        @Override
        public String componentType() {
            return "float";
        }

        @Override
        public int width() {
            return 2;
        }
    }

    static void addTo(IntPtr total, int amount) {
        total.value += amount;
    }

    @Launch(global = 7, args = "in = random 7 0 99; extra = random 1 0 99; bias = [5]; out = zeros 7")
    @Launch(global = 8, faults = true, args = "in = random 7 0 99; extra = zeros 1; bias = [5]; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void roundTrip(@GPUConstant Mixed[] in, Mixed extra, UInt bias, @GPUGlobal Mixed[] out) {
        int i = GPU.get_global_id(0);
        Mixed from = in[i];
        Mixed to = new Mixed();
        to.small = (short) (from.small - extra.small);
        to.direction = from.direction.add(extra.direction);
        to.header.tag = (byte) -from.header.tag;
        to.header.stamp = from.header.stamp << 40 | extra.header.stamp;
        to.header.letter = (char) ~from.header.letter;
        to.header.valid = from.header.valid ^ i % 2 == 0;
        to.count = new UInt(from.count.value + bias.value);
        for (int k = 0; k < to.weights.length; k++) {
            to.weights[k] = from.weights[(k + i) % 3] / 3 + extra.weights[k];
        }
        out[i] = to;
        out[i].weights[i % 3] += 0.5;
        out[i].header.stamp += out[i].header.letter;
    }

    @Launch(global = 16, args = "all = random 48 -9 9; turn = [0.5, -2]; out = zeros 16")
    @jtg.api.annotations.GPU
    public static void references(@GPUGlobal Particle[] all, Complex turn, @GPUGlobal float[] out) {
        int first = 3 * GPU.get_global_id(0);
        Particle p = all[first];
        Particle maybeSame = all[first + (p.age & 1)];
        p.age += 10;
        Float2 before = p.position;
        p.position = p.position.add(p.velocity);
        p.velocity.x *= turn.re;
        float sum = maybeSame.age + 100 * before.x + maybeSame.position.y;

        Particle oldest = null;
        for (int k = 0; k < 3; k++) {
            Particle next = all[first + k];
            if (next.age > 3 && (oldest == null || next.age > oldest.age)) {
                oldest = next;
            }
        }
        if (oldest != null) {
            oldest.velocity.y += turn.im;
        }

        // Where this replaces the element of `p`, later writes to `p` stay out of the buffer.
        all[first + Math.floorMod(p.age, 3)] = new Particle();
        p.age += 1000;
        sum += p.age + p.position.x;

        Particle held = all[first + 1];
        all[first + 1] = all[first + 2];
        all[first + 2] = held;
        out[first / 3] = sum + held.age;
    }

    @Launch(global = 16, local = 8, args = "in = random 16 -9 9; tile = zeros 8; out = zeros 16; counts = iota 16")
    @Launch(global = 16, local = 8, args = "in = random 16 -9 9; tile = zeros 8; out = same in; counts = iota 16")
    @jtg.api.annotations.GPU
    public static void scan(@GPUGlobal Float2[] in, @GPULocal Float2[] tile, @GPUGlobal Float2[] out,
            @GPUGlobal UInt[] counts) {
        int i = GPU.get_global_id(0);
        int lane = GPU.get_local_id(0);
        Float2 own = in[i];
        IntPtr added = new IntPtr();
        tile[lane] = own;
        for (int distance = 1; distance < tile.length; distance *= 2) {
            GPU.local_barrier();
            Float2 left = lane >= distance ? tile[lane - distance] : null;
            GPU.local_barrier();
            if (left != null) {
                tile[lane] = tile[lane].add(left);
                addTo(added, distance);
            }
        }
        out[i] = tile[lane];
        counts[i].value += added.value + (int) own.x;
    }

    @Launch(global = 4, args = "bytes = random 64 -128 127; ints = iota 12")
    @jtg.api.annotations.GPU
    public static void viewsAndPrinting(@GPUGlobal byte[] bytes, @GPUGlobal int[] ints) {
        int i = GPU.get_global_id(0);
        int word = GPU.global(bytes).intPtrAt(5 * i + 1).value;
        ints[i] = word + GPU.global(ints).add(8 + i).value;
        GPU.printf("%d: %08x %x %c %b %.3f %d%n", i, word, bytes[i], (char) ('a' + i), word < 0, word / 7f,
                (long) word << 20);
    }
}
