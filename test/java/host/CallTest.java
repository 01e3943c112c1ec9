package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import host.generated.Kernels_Nested_fill_int_intArray_GpuLauncher;
import host.generated.Kernels_addTwice_GpuLauncher;
import host.generated.Kernels_gather_GpuLauncher;
import host.generated.Kernels_saxpy_GpuLauncher;
import host.generated.Kernels_shape_GpuLauncher;
import host.generated.Kernels_sumGroups_GpuLauncher;
import host.generated.Kernels_swap_GpuLauncher;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import jtg.api.JavaToGpu;
import jtg.api.types.floats.Float3;
import jtg.api.types.integers.UInt;
import jtg.runtime.GpuGeneratedLauncher;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuKernelParameterDescriptor;
import jtg.runtime.GpuRuntimeCapabilityException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeKernelExecutionException.Fault;
import org.junit.Test;

/** Plain calls, and generated and reflective launchers. */
public final class CallTest extends OnEachBackend {
    private final GpuGeneratedLauncher saxpy = GpuGeneratedLauncherInvoker.launcher(Kernels.class, "saxpy");

    @Test
    public void aPlainCallLaunches() {
        float[] y = {10, 20, 30};
        Kernels.saxpy(2, new float[] {1, 2, 3}, y);
        assertArrayEquals(new float[] {12, 24, 36}, y, 0);
        Kernels.saxpy(2, new float[0], new float[0]);
    }

    @Test
    public void arraysLargerThanOneCopyArriveWhole() {
        assumeFalse(onJvm());
        int[] from = IntStream.range(0, 3_000_001).toArray();
        int[] to = new int[from.length];
        Kernels.addTwice(from, to);
        assertArrayEquals(IntStream.of(from).map(i -> 2 * i).toArray(), to);
    }

    @Test
    public void anArrayGivenTwiceIsOneArray() {
        int[] both = {1, 2};
        Kernels.addTwice(both, both);
        assertArrayEquals(new int[] {4, 8}, both);
        int[] other = {0, 0};
        Kernels.addTwice(both, other);
        assertArrayEquals(new int[] {8, 16}, other);
    }

    @Test
    public void scalarsKeepTheirBits() {
        long[] out = new long[9];
        Kernels.widen(true, (byte) -2, (short) -3, '\ufffe', -5, Long.MIN_VALUE + 6, -0f, Math.PI, new UInt(-1), out);
        assertArrayEquals(new long[] {1, -2, -3, 0xfffe, -5, Long.MIN_VALUE + 6, Integer.MIN_VALUE,
            Double.doubleToRawLongBits(Math.PI), 0xffffffffL}, out);
    }

    @Test
    public void arraysOfEveryTypeComeBack() {
        boolean[] z = {true, false};
        byte[] b = {127, 1};
        short[] s = {-1, 2};
        char[] c = {'a', '\uffff'};
        long[] l = {1L << 40, 3};
        double[] d = {0.5, 4};
        UInt[] u = {new UInt(-1), new UInt()};
        Kernels.bump(z, b, s, c, l, d, u);
        assertArrayEquals(new boolean[] {false, true}, z);
        assertArrayEquals(new byte[] {-128, 2}, b);
        assertArrayEquals(new short[] {0, 3}, s);
        assertArrayEquals(new char[] {'b', 0}, c);
        assertArrayEquals(new long[] {(1L << 40) + 1, 4}, l);
        assertArrayEquals(new double[] {1.5, 5}, d, 0);
        assertEquals(List.of(0, 1), List.of(u[0].value, u[1].value));
    }

    @Test
    public void structsCrossFieldByField() {
        Kernels.Particle first = new Kernels.Particle(5);
        first.tag = new Kernels.Tag((byte) 3, 1L << 33);
        first.span = new Kernels.Span();
        first.span.low = 2;
        first.span.high = 40;
        first.hits = new short[] {1, 2, 3};
        Kernels.Particle[] all = {first};
        Float3 step = new Float3(2, 2, 3);
        Kernels.move(step, all);
        assertArrayEquals(new float[] {7, 2, 3}, new float[] {first.position.x, first.position.y, first.position.z}, 0);
        assertEquals(new Kernels.Tag((byte) 4, 1L << 34), first.tag);
        assertEquals(List.of(2, 42), List.of(all[0].span.low, all[0].span.high));
        assertArrayEquals(new short[] {1, 2, 4}, all[0].hits);
        assertTrue(all[0].alive);

        step.x = 11;
        Kernels.move(step, all);
        assertEquals(18, all[0].position.x, 0);
        all[0].hits = new short[2];
        assertEquals("field 'hits' must have 3 elements, but has 2",
                assertRefused("argument-type-mismatch", () -> Kernels.move(step, all)));
    }

    @Test
    public void aPrivateKernelHasALauncher() {
        Kernels.Pair[] pairs = {new Kernels.Pair(1, 2)};
        Kernels_swap_GpuLauncher.invoke(pairs);
        assertEquals(new Kernels.Pair(2, 1), pairs[0]);
        GpuGeneratedLauncherInvoker.launcher(Kernels.class, "swap").invoke((Object[]) pairs);
        assertEquals(new Kernels.Pair(1, 2), pairs[0]);
        assertRefused("argument-type-mismatch", () -> Kernels_swap_GpuLauncher.invoke(new String[] {"no"}));
    }

    @Test
    public void theRewrittenBodyKeepsItsBranches() {
        int[] out = new int[5];
        Kernels.branches(11, out);
        assertArrayEquals(new int[] {7, -60, 9, -800, 10}, out);
    }

    @Test
    public void overloadsAreKernelsOfTheirOwnAndPrintToSystemOut() {
        int[] out = new int[1];
        Kernels_Nested_fill_int_intArray_GpuLauncher.invoke(3, out);
        assertEquals(3, out[0]);
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            Kernels.Nested.fill(out);
        } finally {
            System.setOut(original);
        }
        assertEquals("filled 7 é" + System.lineSeparator(), printed.toString(StandardCharsets.UTF_8));
        assertRefused("kernel-ambiguous", () -> GpuGeneratedLauncherInvoker.launcher(Kernels.Nested.class, "fill"));
        GpuGeneratedLauncherInvoker.launcher(Kernels.Nested.class, "fill(int,int[])").invoke(4, out);
        assertEquals(4, out[0]);
        JavaToGpu.prepare(Kernels.Nested.class, "fill", 5, out).run();
        assertEquals(5, out[0]);
    }

    @Test
    public void sizesReachTheKernel() {
        int[] out = new int[25];
        Kernels_shape_GpuLauncher.invokeWithConfig(JavaToGpu.launch3D(4, 3, 2, 2, 1, 1), out);
        assertEquals(List.of(3232, 0), List.of(out[23], out[24]));
        Kernels_shape_GpuLauncher.invokeWithConfig(JavaToGpu.launch2D(4, 5, 4, 1), out);
        assertEquals(List.of(2154, 3232), List.of(out[19], out[20]));
        Kernels_shape_GpuLauncher.invokeWith3DWorkSize(1, 2, 3, out);
        assertEquals(List.of(3321, 2154), List.of(out[5], out[6]));
        Kernels_shape_GpuLauncher.invokeWithGlobalWorkSize(1, out);
        assertEquals(List.of(1111, 3321), List.of(out[0], out[1]));

        assertRefused("global-size-unknown", () -> Kernels.saxpy(1, new float[2], new float[3]));
        assertRefused("global-size-out-of-range",
                () -> Kernels_shape_GpuLauncher.invokeWithGlobalWorkSize(1L << 32, out));
        assertRefused("local-size-does-not-divide",
                () -> Kernels_shape_GpuLauncher.invokeWithConfig(JavaToGpu.launch1D(5, 2), out));
        assertThrows(IllegalArgumentException.class, () -> JavaToGpu.launch1D(-1));
        assertThrows(IllegalArgumentException.class, () -> JavaToGpu.launch2D(4, 4, 2, 0));
        if (!onJvm()) {
            assertThrows(GpuRuntimeCapabilityException.class,
                    () -> Kernels_shape_GpuLauncher.invokeWithConfig(JavaToGpu.launch1D(1 << 20, 1 << 20), out));
        }
    }

    @Test
    public void groupsHaveBarriersAndFreshLocalArrays() {
        int[] tile = {9, 9, 9, 9};
        int[] sums = new int[2];
        Kernels_sumGroups_GpuLauncher.invokeWithGlobalWorkSize(8, new int[] {1, 2, 3, 4, 5, 6, 7, 8}, tile, sums);
        assertArrayEquals(new int[] {10, 26}, sums);
        assertArrayEquals(new int[] {9, 9, 9, 9}, tile);
        assertRefused("local-size-mismatch",
                () -> Kernels_sumGroups_GpuLauncher.invokeWithConfig(JavaToGpu.launch1D(8, 2), new int[8], tile, sums));
    }

    @Test
    public void returnsTheFirstResult() {
        assertEquals(6, Kernels_saxpy_GpuLauncher.invokeReturningFirst(2, new float[] {3, 4}), 0);
        assertEquals(3321, Kernels_shape_GpuLauncher.invokeReturningFirstWith3DWorkSize(1, 2, 3));
        assertEquals(Float.valueOf(8),
                saxpy.invokeReturningFirstWithGlobalWorkSizeAs(float.class, 2, 2f, new float[] {4, 5}));
        assertRefused("return-type-mismatch", () -> saxpy.invokeReturningFirstAs(Integer.class, 2f, new float[1]));
        assertEquals("y", Kernels_saxpy_GpuLauncher.RETURN_VALUE_CONVENIENCE_OUTPUT_PARAMETER);
        assertFalse(Kernels_addTwice_GpuLauncher.RETURN_VALUE_CONVENIENCE_AVAILABLE);
        assertRefused(Kernels_addTwice_GpuLauncher.RETURN_VALUE_CONVENIENCE_STATUS,
                () -> GpuGeneratedLauncherInvoker.launcher(Kernels.class, "addTwice").invokeReturningFirst(new int[1]));
    }

    @Test
    public void describesTheKernel() {
        assertEquals("host.Kernels.saxpy", Kernels_saxpy_GpuLauncher.KERNEL_NAME);
        assertEquals("META-INF/jtg/host.Kernels.jtgb", Kernels_saxpy_GpuLauncher.KERNEL_RESOURCE);
        assertTrue(Kernels_saxpy_GpuLauncher.KERNEL_SOURCE.contains("kernel "));
        assertEquals(List.of(
                new GpuKernelParameterDescriptor("a", "float", GpuKernelParameterAccess.VALUE),
                new GpuKernelParameterDescriptor("x", "float[]", GpuKernelParameterAccess.READ_ONLY),
                new GpuKernelParameterDescriptor("y", "float[]", GpuKernelParameterAccess.READ_WRITE)),
                Kernels_saxpy_GpuLauncher.KERNEL_DESCRIPTOR.parameterDescriptors());
    }

    @Test
    public void wrongArgumentsNameTheirParameter() {
        float[] y = {1};
        assertEquals("parameter 'x' was given null", assertRefused("argument-null", () -> Kernels.saxpy(1, null, y)));
        assertEquals("parameter 'a' is float, but was given java.lang.Double",
                assertRefused("argument-type-mismatch", () -> saxpy.invoke(1.0, y, y)));
        assertEquals("parameter 'y' is float[], but was given int[]",
                assertRefused("argument-type-mismatch", () -> saxpy.invoke(1f, y, new int[1])));
        assertRefused("argument-count-mismatch", () -> saxpy.invoke(1f, y));
        assertRefused("argument-count-mismatch", () -> saxpy.invoke((Object[]) null));
        assertRefused("kernel-not-found", () -> JavaToGpu.prepare(Kernels.class, "element"));
        assertEquals(1, y[0], 0);
    }

    @Test
    public void aFaultStartsAtTheKernelsLine() {
        int[] out = {-1, -1};
        GpuRuntimeKernelExecutionException fault = assertThrows(GpuRuntimeKernelExecutionException.class,
                () -> Kernels.gather(new int[] {7, 8}, new int[] {1, 5}, out));
        assertEquals("index-out-of-bounds", fault.blocker());
        StackTraceElement[] trace = fault.getStackTrace();
        assertEquals("host.Kernels.element(Kernels.java:" + Kernels.ELEMENT_LINE + ")", trace[0].toString());
        assertEquals("host.Kernels.gather(Kernels.java:" + Kernels.GATHER_LINE + ")", trace[1].toString());
        if (!onJvm()) {
            assertEquals(CallTest.class.getName(), trace[2].getClassName());
            assertEquals(new Fault(1, 0, 0, 5, 2), fault.fault().orElseThrow());
            assertTrue(fault.summary(), fault.summary().contains("'table'"));
            assertEquals("host.Kernels.gather", fault.context().get("kernel"));
            assertArrayEquals(new int[] {-1, -1}, out);
        }
        Kernels_gather_GpuLauncher.invoke(new int[] {7, 8}, new int[] {1, 0}, out);
        assertArrayEquals(new int[] {8, 7}, out);
    }

    /** PoCL takes over SIGFPE, by which the JVM learns of this. */
    @Test
    public void theJvmStillCatchesItsOwnDivisionByZero() {
        int[] zero = {1};
        Kernels.Nested.fill(0, zero);
        assertThrows(ArithmeticException.class, () -> zero[0] = 1 / zero[0]);
    }
}
