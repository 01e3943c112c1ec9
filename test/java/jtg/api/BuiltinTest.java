package jtg.api;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import jtg.api.pointers.global.GlobalBytePtr;
import jtg.api.types.doubles.Double2;
import jtg.api.types.doubles.Double4;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float3;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;
import jtg.api.types.integers.UInt;
import jtg.api.types.longs.ULong;

/**
 * Devices run the same bodies as the JVM, so comparing the two cannot find a wrong body. This checks
 * them against OpenCL's definitions in unbounded arithmetic, and against known values.
 */
public final class BuiltinTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;
    private static final Random RANDOM = new Random(1);
    private static final List<String> FAILURES = new ArrayList<>();
    private static int checks;

    private BuiltinTest() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        for (Method method : GPU.class.getDeclaredMethods()) {
            overload(method);
            Class<?> result = method.getReturnType();
            if (method.getName().equals("min") && Numbers.width(result) > 1) {
                for (Method operator : result.getDeclaredMethods()) {
                    overload(operator);
                }
            }
        }
        knownValues();
        halves();
        views();
        collectives();
        printing();
        FAILURES.stream().limit(20).forEach(System.out::println);
        System.out.println(FAILURES.size() + " of " + checks + " checks failed");
        System.exit(FAILURES.isEmpty() ? 0 : 1);
    }

    private static void expect(String expected, Object actual) {
        expect(expected, actual, "line " + new Throwable().getStackTrace()[1].getLineNumber());
    }

    private static void expect(Object expected, Object actual, Object what) {
        checks++;
        if (!expected.toString().equals(actual.toString())) {
            FAILURES.add(what + ": expected " + expected + ", found " + actual);
        }
    }

    /** Checks each lane of an overload: against its definition, or else its scalar overload. */
    private static void overload(Method method) throws ReflectiveOperationException {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        if (!isStatic) {
            types.add(0, method.getDeclaringClass());
        }
        Class<?> result = method.getReturnType();
        if (types.isEmpty() || !Numbers.holdsNumbers(result)
                || !types.stream().allMatch(Numbers::holdsNumbers)
                || method.getName().matches("get_.*|.*_group_.*|dot|length|distance|normalize|cross")) {
            return;
        }
        int width = Numbers.width(result);
        Class<?>[] scalars = types.stream().map(Numbers::scalar).toArray(Class<?>[]::new);
        for (int round = 0; round < (width == 1 ? 300 : 6); round++) {
            Object[] operands = types.stream().map(type -> Numbers.any(type, RANDOM)).toArray();
            Object[][] lanes = new Object[width][operands.length];
            for (int i = 0; i < width * operands.length; i++) {
                lanes[i % width][i / width] = Numbers.lane(operands[i / width], i % width);
            }
            if (method.getName().equals("div")
                    && Arrays.stream(lanes).anyMatch(lane -> lane[1].toString().equals("0"))) {
                continue;
            }
            Object actual = isStatic
                    ? method.invoke(null, operands)
                    : method.invoke(operands[0], operands[1]);
            for (int i = 0; i < width; i++) {
                Object expected = Definitions.of(method.getName(), result, lanes[i]);
                if (expected == null && width > 1) {
                    expected = GPU.class.getMethod(method.getName(), scalars).invoke(null, lanes[i]);
                }
                if (expected != null) {
                    expect(expected, Numbers.lane(actual, i), List.of(method, List.of(lanes[i])));
                }
            }
        }
    }

    private static void knownValues() {
        expect("(-3.0, 3.0, 0.0, -0.0)", GPU.round(new Float4(-2.5f, 2.5f, 0.49999997f, -0.25f)));
        expect("(0.25, 0.75)", GPU.fract(new Float2(1.25f, -1.25f)));
        expect("(0.0, 0.15625, 1.0)", GPU.smoothstep(1, 5, new Float3(0, 2, 9)));
        expect("(0.0, 1.0)", GPU.step(2, new Float2(1, 2)));
        expect("(1.5, 7.0)", GPU.mix(new Float2(1, 8), new Float2(3, 4), 0.25f));
        expect("(1.0, 2.0)", GPU.fmin(new Float2(1, Float.NaN), 2));
        expect("(-3.0, 2.0)", GPU.maxmag(new Float2(-3, -2), new Float2(2, 2)));
        expect("(-3.0, NaN, 0.5)", new Float3(GPU.rootn(-27f, 3), GPU.rootn(-4f, 2), GPU.rootn(4f, -2)));
        expect("(-8.0, 0.25)", GPU.pown(new Float2(-2), new Int2(3, -2)));
        expect("(NaN, NaN, 8.0)", GPU.powr(new Float3(-2, 0, 2), new Float3(2, 0, 3)));
        expect("(-1.0, 2.0)", new Float2(GPU.remainder(5f, 3f), GPU.fmod(5f, -3f)));
        expect("0.0", GPU.sign(-0f));
        expect("-1082130432", GPU.as_int(-1f));
        expect("3212836864", GPU.as_uint(-1f));
        expect("-1.0", GPU.as_float(new UInt(0xbf800000)));
        expect("-2.0", GPU.as_double(new ULong(3L << 62)));
        // Just above a tie, by a bit that halving the number would lose.
        expect("9.223373E18", GPU.convert_float(new ULong(1L << 63 | 1L << 39 | 1)));

        expect("12.0", GPU.dot(new Float3(1, 2, 3), new Float3(4, -5, 6)));
        expect("(-3.0, 6.0, -3.0)", GPU.cross(new Float3(1, 2, 3), new Float3(4, 5, 6)));
        expect("(-3.0, 6.0, -3.0, 0.0)", GPU.cross(new Double4(1, 2, 3, 9), new Double4(4, 5, 6, 9)));
        expect("13.0", GPU.distance(new Float3(4, 5, 13), new Float3(1)));
        for (int exponent = -149; exponent <= 125; exponent++) {
            Float2 x = GPU.ldexp(new Float2(3, -4), exponent);
            expect(Math.scalb(5f, exponent), GPU.length(x), x);
            expect("(0.6, -0.8)", GPU.normalize(x), x);
        }
        for (int exponent = -1074; exponent <= 1021; exponent++) {
            Double2 x = GPU.ldexp(new Double2(3, -4), exponent);
            expect(Math.scalb(5.0, exponent), GPU.length(x), x);
            expect("(0.6, -0.8)", GPU.normalize(x), x);
        }
        expect("(0.0, -0.0)", GPU.normalize(new Float2(0, -0f)));
        expect("(-1.0, 0.0)", GPU.normalize(new Float2(-INFINITY, 3e38f)));
        expect("(NaN, NaN)", GPU.normalize(new Float2(INFINITY, Float.NaN)));
    }

    private static String half(float x) {
        short[] stored = new short[1];
        GPU.vstore_half(x, 0, stored);
        return Integer.toHexString(stored[0] & 0xffff);
    }

    private static void halves() {
        short[] known = {0x3c00, (short) 0xc000, 0x7bff, 0x0001, (short) 0x8000, 0x7c00, 0x3555, 0x7e00};
        expect("(1.0, -2.0, 65504.0, 5.9604645E-8, -0.0, Infinity, 0.33325195, NaN)",
                GPU.vload_half8(0, known));
        expect("(5.9604645E-8, -0.0, Infinity)", GPU.vload_half3(1, known));
        expect("[7bff, 7c00, fc00, 7e00]",
                List.of(half(65519.996f), half(65520), half(-1e30f), half(Float.NaN)));
        for (short bits = 0; bits < 0x7bff; bits++) {
            Float2 pair = GPU.vload_half2(0, new short[] {bits, (short) (bits + 1)});
            float tie = (pair.x + pair.y) / 2;
            expect("%x %x %x".formatted(bits, bits + (bits & 1), bits + 1),
                    half(Math.nextDown(tie)) + " " + half(tie) + " " + half(Math.nextUp(tie)), pair);
        }
    }

    private static void views() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        ByteBuffer buffer = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
        GlobalBytePtr view = GPU.global(bytes).add(3);
        expect(List.of(buffer.get(4), buffer.getChar(5), buffer.getShort(7), buffer.getInt(11),
                        buffer.getLong(1), buffer.getFloat(9), buffer.getDouble(24)),
                List.of(view.readByteAt(1), view.asCharPtr().add(1).value, view.readShortAt(4),
                        view.asIntPtr().add(3).sub(1).value, view.readLongAt(-2), view.readFloatAt(6),
                        view.doublePtrAt(21).value),
                "reading");
        view.asDoublePtr().set(Math.PI);
        view.floatPtrAt(8).set(-0.1f);
        view.asCharPtr().add(7).set('\ufedc');
        buffer.putDouble(3, Math.PI).putFloat(11, -0.1f).putChar(17, '\ufedc');
        expect(Arrays.toString(buffer.array()), Arrays.toString(bytes), "writing");
    }

    private static void collectives() {
        int size = 100;
        JvmGrid.run(new int[] {10, 10}, new int[] {10, 10}, () -> {
            int rank = GPU.get_local_id(0) + 10 * GPU.get_local_id(1);
            int first = rank / 32 * 32;
            int end = Math.min(first + 32, size);
            long x = valueAt(rank);
            expect(List.of(4, rank / 32, rank - first, end - first),
                    List.of(GPU.get_num_sub_groups(), GPU.get_sub_group_id(),
                            GPU.get_sub_group_local_id(), GPU.get_sub_group_size()), rank);
            expect(prefixes(first, rank, end),
                    List.of(GPU.sub_group_scan_exclusive_add(x), GPU.sub_group_scan_exclusive_min(x),
                            GPU.sub_group_scan_inclusive_max(x), GPU.sub_group_reduce_add(x)), rank);
            expect(prefixes(0, rank, size),
                    List.of(GPU.work_group_scan_exclusive_add(x), GPU.work_group_scan_exclusive_min(x),
                            GPU.work_group_scan_inclusive_max(x), GPU.work_group_reduce_add(x)), rank);
            expect(List.of(rank ^ 1, rank - 2 >= first ? rank - 2 : rank, rank + 5 < end ? rank + 5 : rank, 77),
                    List.of(GPU.sub_group_shuffle_xor(rank, 1), GPU.sub_group_shuffle_up(rank, 2),
                            GPU.sub_group_shuffle_down(rank, 5), GPU.work_group_broadcast(rank, 77)), rank);
            expect(List.of(first == 96 ? 0xa : 0xaaaaaaaa, first == 32, first != 32, true, false),
                    List.of(GPU.sub_group_ballot(rank % 2 == 1), GPU.sub_group_any(rank == 40),
                            GPU.sub_group_all(rank != 40), GPU.work_group_any(rank == 40),
                            GPU.work_group_all(rank != 40)), rank);
        }, () -> {});
    }

    private static long valueAt(int rank) {
        return rank * 0x9e3779b97f4a7c15L;
    }

    private static List<Long> prefixes(int first, int rank, int end) {
        long[] all = IntStream.range(0, end).mapToLong(BuiltinTest::valueAt).toArray();
        return List.of(Arrays.stream(all, first, rank).sum(),
                Arrays.stream(all, first, rank).min().orElse(Long.MAX_VALUE),
                Arrays.stream(all, first, rank + 1).max().orElseThrow(),
                Arrays.stream(all, first, end).sum());
    }

    private static void printing() {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Locale.setDefault(Locale.GERMANY);
        System.setOut(new PrintStream(printed, true));
        GPU.printf("%03d %.2f", 7, 1.5f);
        System.setOut(console);
        expect("007 1.50", printed);
    }
}
