package streams;

import java.util.Random;
import jtg.api.GPU;
import jtg.api.GpuArrays;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuBuffer;

/** A tree of noise functions that is built at run time, beside a kernel that interprets the same tree. */
final class Trees {
    private static final int NODES = 501;
    private static final int TABLE = 256;
    private static final int DEEPEST_STACK = 16;
    private static final int CONSTANT = 0;
    private static final int NOISE = 1;
    private static final int SLOPE = 2;
    private static final int SUM = 3;
    private static final int PRODUCT = 4;
    private static final int MAXIMUM = 5;

    /** The tree in postfix order: an opcode and a number for each node, and a table for each noise. */
    private static final class Program {
        final int[] opcodes = new int[NODES];
        final float[] numbers = new float[NODES];
        final byte[] tables = new byte[NODES * TABLE];
        int length;

        void add(int opcode, float number) {
            opcodes[length] = opcode;
            numbers[length++] = number;
        }
    }

    private interface Density {
        float at(float x, float y);
    }

    private record Constant(float value) implements Density {
        @Override
        public float at(float x, float y) {
            return value;
        }
    }

    private record Noise(byte[] table, float scale) implements Density {
        @Override
        public float at(float x, float y) {
            return noise(table, 0, x * scale, y);
        }
    }

    private record Slope(float scale) implements Density {
        @Override
        public float at(float x, float y) {
            return (x - y) / 1024 * scale;
        }
    }

    private record Sum(Density left, Density right) implements Density {
        @Override
        public float at(float x, float y) {
            return left.at(x, y) + right.at(x, y);
        }
    }

    private record Product(Density left, Density right) implements Density {
        @Override
        public float at(float x, float y) {
            return left.at(x, y) * right.at(x, y);
        }
    }

    private record Maximum(Density left, Density right) implements Density {
        @Override
        public float at(float x, float y) {
            return Math.max(left.at(x, y), right.at(x, y));
        }
    }

    private Trees() {}

    private static float noise(byte[] tables, int start, float x, float y) {
        int cell = (int) Math.floor(x);
        int row = tables[start + ((int) y & 255)];
        float t = x - cell;
        return ((1 - t) * tables[start + (cell + row & 255)] + t * tables[start + (cell + row + 1 & 255)]) / 128;
    }

    private static Density grow(Random random, int nodes, int noisePercent, Program program) {
        if (nodes == 1) {
            float number = random.nextFloat();
            byte[] table = new byte[TABLE];
            random.nextBytes(table);
            System.arraycopy(table, 0, program.tables, program.length * TABLE, TABLE);
            int kind = random.nextInt(100) < noisePercent ? NOISE : random.nextBoolean() ? CONSTANT : SLOPE;
            program.add(kind, number);
            return kind == NOISE ? new Noise(table, number) : kind == SLOPE ? new Slope(number) : new Constant(number);
        }
        int onLeft = nodes / 2 - 1 | 1;
        Density left = grow(random, onLeft, noisePercent, program);
        Density right = grow(random, nodes - 1 - onLeft, noisePercent, program);
        int opcode = SUM + random.nextInt(3);
        program.add(opcode, 0);
        return opcode == SUM ? new Sum(left, right) : opcode == PRODUCT ? new Product(left, right)
                : new Maximum(left, right);
    }

    @jtg.api.annotations.GPU
    static void interpret(int[] opcodes, float[] numbers, byte[] tables, float[] out) {
        int i = GPU.get_global_id(0);
        float x = i & 1023;
        float y = i >> 10;
        float[] stack = new float[DEEPEST_STACK];
        int top = 0;
        for (int node = 0; node < opcodes.length; node++) {
            switch (opcodes[node]) {
                case CONSTANT -> stack[top++] = numbers[node];
                case NOISE -> stack[top++] = noise(tables, node * TABLE, x * numbers[node], y);
                case SLOPE -> stack[top++] = (x - y) / 1024 * numbers[node];
                case SUM -> stack[--top - 1] += stack[top];
                case PRODUCT -> stack[--top - 1] *= stack[top];
                default -> stack[--top - 1] = Math.max(stack[top - 1], stack[top]);
            }
        }
        out[i] = stack[0];
    }

    static void measure(GpuScope scope, int points) {
        System.out.printf("| %d nodes, %d points | First result, s | Tree, ms | Interpreter, ms | Speed-up |%n",
                NODES, points);
        System.out.println("|-|-:|-:|-:|-:|");
        for (int noisePercent : new int[] {10, 75}) {
            measure(scope, points, noisePercent);
        }
        System.out.println();
    }

    private static void measure(GpuScope scope, int points, int noisePercent) {
        Program program = new Program();
        Density world = grow(new Random(1), NODES, noisePercent, program);
        GpuBuffer<float[]> out = scope.allocate(float[].class, points);
        Runnable specialized = () -> GpuArrays.setAll(out, i -> world.at(i & 1023, i >> 10));
        double compiled = Timing.once(specialized) / 1e6;
        float[] expected = new float[Math.min(points, 1 << 14)];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = world.at(i & 1023, i >> 10);
        }
        Timing.check("the tree", expected, out.slice(0, expected.length).toArray());
        double fast = Timing.micros(specialized);

        GpuPreparedLauncher interpreter = JavaToGpu.prepareWithConfig(Trees.class, "interpret",
                JavaToGpu.launch1D(points),
                scope.upload(program.opcodes), scope.upload(program.numbers), scope.upload(program.tables), out);
        double slow = Timing.micros(interpreter::run);
        Timing.check("the interpreter", expected, out.slice(0, expected.length).toArray());
        System.out.printf("| %d%% of the leaves are noise | %.1f | %.2f | %.2f | %.1f |%n",
                noisePercent, compiled, fast / 1e3, slow / 1e3, slow / fast);
    }
}
