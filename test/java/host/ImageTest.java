package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import host.generated.ImageTest_slide_GpuLauncher;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.api.images.Image2DMipmappedReadOnly;
import jtg.api.images.Image2DReadOnly;
import jtg.api.images.Image2DWriteOnly;
import jtg.api.images.ImageFormat;
import jtg.api.images.Sampler;
import jtg.api.images.Sampler.Addressing;
import jtg.api.images.Sampler.Filter;
import jtg.api.types.floats.Float2;
import jtg.api.types.floats.Float4;
import jtg.api.types.integers.Int2;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;

/** Images and samplers. Devices share the JVM's sampling code, so the values here come from its definition. */
public final class ImageTest extends OnEachBackend {
    private static final Sampler NEAREST = new Sampler(Filter.NEAREST, Addressing.CLAMP_TO_EDGE, false);

    @jtg.api.annotations.GPU
    public static void slide(Image2DReadOnly from, Image2DWriteOnly to, Sampler sampler, float start, float step) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        GPU.write_imagef(to, at, GPU.read_imagef(from, sampler, new Float2(start + step * at.x, 0.5f)));
    }

    @jtg.api.annotations.GPU
    public static void descend(Image2DMipmappedReadOnly from, Sampler sampler, float[] levels) {
        int i = GPU.get_global_id(0);
        levels[i] = GPU.read_imagef(from, sampler, new Float2(3, 1), levels[i]).x;
    }

    @jtg.api.annotations.GPU
    public static void paint(float[] shades, Image2DWriteOnly to) {
        Int2 at = new Int2(GPU.get_global_id(0), GPU.get_global_id(1));
        GPU.write_imagef(to, at, new Float4(shades[at.x % shades.length]));
    }

    @jtg.api.annotations.GPU
    public static void paintRow(float[] shades, Image2DWriteOnly to) {
        int x = GPU.get_global_id(0);
        GPU.write_imagef(to, new Int2(x, 0), new Float4(shades[x]));
    }

    private Image2DReadOnly ramp() {
        return scope.createReadOnlyRFloatImage(3, 1, new float[] {10, 20, 40});
    }

    private void assertSlides(Sampler sampler, float start, float step, float... expected) {
        try (Image2DReadOnly from = ramp(); var to = scope.createWriteOnlyRFloatImage(expected.length, 1)) {
            slide(from, to, sampler, start, step);
            assertArrayEquals(expected, scope.readRFloatImage(to), 0);
        }
    }

    @Test
    public void eachAddressingModeHasItsOwnOutside() {
        assertSlides(NEAREST, -3.5f, 1, 10, 10, 10, 10, 10, 20, 40, 40, 40);
        assertSlides(new Sampler(Filter.NEAREST, Addressing.NONE, false), -0.5f, 4, 10, 40);
        assertSlides(new Sampler(Filter.NEAREST, Addressing.CLAMP, false), -3.5f, 1, 0, 0, 0, 0, 10, 20, 40, 0, 0);
        assertSlides(new Sampler(Filter.NEAREST, Addressing.REPEAT, false), -3.5f, 1, 40, 10, 20, 40, 10, 20, 40, 10);
        assertSlides(scope.createSampler(false, 0x1134, 0x1140), -3.5f, 1, 40, 40, 20, 10, 10, 20, 40, 40, 20, 10, 10);
    }

    @Test
    public void aLinearFilterBlendsBetweenCentres() {
        assertSlides(new Sampler(Filter.LINEAR, Addressing.CLAMP_TO_EDGE, false), 0, 0.75f, 10, 12.5f, 20, 35, 40);
        assertSlides(new Sampler(Filter.LINEAR, Addressing.CLAMP, true), 0, 0.5f, 5, 20, 20, 0);
        assertSlides(new Sampler(Filter.LINEAR, Addressing.REPEAT, true), 0, 0.5f, 25, 20, 25);
    }

    @Test
    public void levelsAreChosenOrBlended() {
        try (var image = scope.createImage(Image2DMipmappedReadOnly.class, ImageFormat.R_FLOAT, 4, 2, 3)) {
            image.write(0, new float[] {0, 0, 2, 4, 0, 0, 6, 8});
            image.write(1, new float[] {1, 15});
            image.write(2, new float[] {35});
            assertArrayEquals(new float[] {1, 15}, image.toArray(float[].class, 1), 0);
            float[] blended = {-1, 0.5f, 1, 1.25f, 9};
            descend(image, new Sampler(Filter.LINEAR, Addressing.CLAMP_TO_EDGE, false), blended);
            assertArrayEquals(new float[] {5, 10, 15, 20, 35}, blended, 0);
            float[] chosen = {0.4f, 0.6f, 9};
            descend(image, NEAREST, chosen);
            assertArrayEquals(new float[] {8, 15, 35}, chosen, 0);
            assertRefused("image-level-missing", () -> image.write(3, new float[1]));
        }
    }

    @Test
    public void whatOneLaunchWritesTheNextCanRead() {
        Image2DReadOnly from = scope.createReadOnlyRgFloatImage(2, 1, new float[] {0.2f, 7, Float.NaN, 0.5f});
        Image2DWriteOnly middle = scope.createWriteOnlyRgba8Image(2, 1);
        Image2DWriteOnly to = scope.createWriteOnlyRgbaFloatImage(1, 1);
        slide(from, middle, NEAREST, 0, 1);
        assertArrayEquals(new byte[] {51, -1, 0, -1, 0, -128, 0, -1}, scope.readRgba8Image(middle));
        try (Image2DReadOnly borrowed = Image2DReadOnly.borrowed(middle.handle(), 2, 1)) {
            slide(borrowed, to, NEAREST, 0, 1);
        }
        assertArrayEquals(new float[] {0.2f, 1, 0, 1}, to.toArray(float[].class), 0);
        assertTrue(middle.isValid());
        assertRefused("argument-overlaps", () -> slide(middle.asReadOnly(), middle, NEAREST, 0, 1));
        assertThrows(IllegalArgumentException.class, () -> Image2DReadOnly.borrowed(middle.handle(), 1, 2));
    }

    @Test
    public void aWriteOutsideIsAFault() {
        Image2DWriteOnly to = scope.createWriteOnlyRFloatImage(1, 1);
        var fault = assertThrows(GpuRuntimeKernelExecutionException.class,
                () -> ImageTest_slide_GpuLauncher.invokeWithGlobalWorkSize(2, ramp(), to, NEAREST, 0, 1));
        assertEquals("index-out-of-bounds", fault.blocker());
    }

    @Test
    public void arraysSizeACallUnlessItReadsASecondId() {
        float[] shades = {1, 2};
        Image2DWriteOnly square = scope.createWriteOnlyRFloatImage(2, 2);
        paintRow(shades, square);
        assertArrayEquals(new float[] {1, 2, 0, 0}, square.toArray(float[].class), 0);
        paint(shades, square);
        assertArrayEquals(new float[] {1, 2, 1, 2}, square.toArray(float[].class), 0);
    }

    @Test
    public void aPreparedLaunchNoticesAHandleThatIsClosedLater() {
        Image2DWriteOnly to = scope.createWriteOnlyRFloatImage(3, 1);
        Image2DReadOnly borrowed = scope.createWriteOnlyRFloatImage(3, 1).asReadOnly();
        GpuPreparedLauncher launcher = ImageTest_slide_GpuLauncher.prepare(borrowed, to, NEAREST, 0, 1);
        borrowed.close();
        assertRefused("image-closed", launcher::run);

        Sampler sampler = scope.createNearestClampToEdgeSampler();
        launcher.invoke(ramp(), to, sampler, 0f, 1f);
        sampler.close();
        assertRefused("sampler-closed", launcher::submit);
    }

    @Test
    public void misuseIsRefused() {
        Image2DReadOnly from = ramp();
        Image2DWriteOnly to = scope.createWriteOnlyRFloatImage(3, 1);
        assertEquals("a 3x1 r-float 2D image is float[3], but was given int[3]",
                assertRefused("image-data-mismatch", () -> to.write(new int[3])));
        assertRefused("image-data-mismatch", () -> scope.createReadOnlyRgbaFloatImage(2, 2, new float[4]));
        assertRefused("image-size-invalid", () -> scope.createWriteOnlyRFloatImage(0, 1));
        assertRefused("image-too-large", () -> scope.createWriteOnlyRFloatImage(1 << 16, 1 << 16));

        Image2DWriteOnly foreign;
        try (GpuScope other = ownScope()) {
            foreign = other.createWriteOnlyRFloatImage(3, 1);
            assertRefused("image-of-other-context", () -> slide(from, foreign, NEAREST, 0, 1));
        }
        assertFalse(foreign.isValid());

        Sampler closed = scope.createNearestClampToEdgeSampler();
        closed.close();
        assertRefused("sampler-closed", () -> slide(from, to, closed, 0, 1));
        try (GpuPreparedLauncher launcher = JavaToGpu.prepare(ImageTest.class, "slide", from, to, NEAREST, 0f, 1f)) {
            from.close();
            assertRefused("image-closed", launcher::run);
        }
        assertRefused("image-closed", () -> from.toArray(float[].class));
    }
}
