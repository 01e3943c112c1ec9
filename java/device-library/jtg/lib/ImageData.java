package jtg.lib;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jtg.api.images.Image;
import jtg.api.images.ImageFormat;

/** An image, which any number of handles refer to. Here its texels are on the JVM. Not part of the API. */
public class ImageData {
    /** In the order of {@code jtg::ImageKind}. Each size is a property of {@link Texels}. */
    public enum Kind {
        D1("1D", Texels.WIDTH),
        D1_ARRAY("1DArray", Texels.WIDTH, Texels.LAYERS),
        D1_BUFFER("1DBuffer", Texels.WIDTH),
        D2("2D", Texels.WIDTH, Texels.HEIGHT),
        D2_ARRAY("2DArray", Texels.WIDTH, Texels.HEIGHT, Texels.LAYERS),
        D2_MIPMAPPED("2DMipmapped", Texels.WIDTH, Texels.HEIGHT, Texels.LEVELS),
        D2_MULTISAMPLED("2DMsaa", Texels.WIDTH, Texels.HEIGHT, Texels.SAMPLES),
        D3("3D", Texels.WIDTH, Texels.HEIGHT, Texels.DEPTH);

        private final String spelling;
        final List<Integer> axes;

        Kind(String spelling, Integer... axes) {
            this.spelling = spelling;
            this.axes = List.of(axes);
        }

        public static Kind of(Class<? extends Image> type) {
            return Stream.of(values())
                    .filter(kind -> type.getSimpleName().matches("Image" + kind.spelling + "(Read|Write)Only"))
                    .findAny().orElseThrow(() -> new IllegalArgumentException(type + " is no kind of image"));
        }
    }

    private static final AtomicLong HANDLES = new AtomicLong();
    private static final Set<ImageData> OPEN =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    public final Kind kind;
    public final ImageFormat format;
    public final long handle = HANDLES.incrementAndGet();
    final int[] sizes;
    /** All the levels, one after another. Null where they are on a device. */
    Object texels;
    private volatile boolean closed;

    public ImageData(Kind kind, ImageFormat format, int... sizes) {
        this.kind = kind;
        this.format = format;
        this.sizes = sizes.clone();
    }

    /** From now on, this array is the image. */
    public final void keepIn(Object array) {
        requireFit(array, null);
        texels = array;
    }

    public final <I extends Image> I newHandle(Class<I> type) {
        OPEN.add(this);
        try {
            return type.getConstructor(ImageData.class, boolean.class).newInstance(this, true);
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    public static ImageData find(long handle, Class<? extends Image> type, int... sizes) {
        ImageData found = Stream.of(OPEN.toArray(new ImageData[0])).filter(data -> data.handle == handle).findAny()
                .orElseThrow(() -> new IllegalArgumentException("no open image has the handle " + handle));
        if (found.kind != Kind.of(type) || !Arrays.equals(found.sizes, sizes)) {
            throw new IllegalArgumentException("the handle " + handle + " is a " + found);
        }
        return found;
    }

    public final int[] sizes() {
        return sizes.clone();
    }

    public final int levels() {
        return kind == Kind.D2_MIPMAPPED ? sizes[2] : 1;
    }

    /** The size along an axis at a mip level; 1 for an axis that it lacks, or that counts levels. */
    public final int size(int axis, int level) {
        return axis >= sizes.length || kind.axes.get(axis) == Texels.LEVELS ? 1 : Math.max(sizes[axis] >> level, 1);
    }

    /** Where a level starts in the array of them all. A double is exact as far as matters. */
    final double start(int level) {
        double start = 0;
        for (int each = 0; each < level; each++) {
            start += (double) size(0, each) * size(1, each) * size(2, each) * format.channels();
        }
        return start;
    }

    /** The length of an array with one level, or with all for null. It throws if the image cannot be. */
    public final int length(Integer level) {
        require(sizes.length == kind.axes.size(), "image-size-invalid", "needs " + kind.axes.size() + " sizes");
        require(Arrays.stream(sizes).allMatch(size -> size > 0), "image-size-invalid",
                "cannot be: each size must be positive");
        int most = Integer.SIZE - Integer.numberOfLeadingZeros(size(0, 0) | size(1, 0));
        require(levels() <= most, "image-size-invalid", "can have at most " + most + " levels");
        require(start(levels()) <= Integer.MAX_VALUE, "image-too-large",
                "has more than " + Integer.MAX_VALUE + " channels in all");
        require(level == null || level >= 0 && level < levels(), "image-level-missing", "has no level " + level);
        return (int) (level == null ? start(levels()) : start(level + 1) - start(level));
    }

    protected final void requireFit(Object array, Integer level) {
        boolean isArray = array != null && array.getClass().isArray();
        require(format.arrayType().isInstance(array) && Array.getLength(array) == length(level), "image-data-mismatch",
                "is " + format.arrayType().getComponentType() + "[" + length(level) + "]"
                        + (level == null ? "" : " at level " + level) + ", but was given "
                        + (isArray ? array.getClass().getComponentType() + "[" + Array.getLength(array) + "]" : array));
    }

    private void require(boolean holds, String blocker, String problem) {
        if (!holds) {
            throw refusal(blocker, "a " + this + " " + problem);
        }
    }

    public RuntimeException refusal(String blocker, String summary) {
        return new IllegalArgumentException(summary);
    }

    public void transfer(Object array, Integer level, boolean toImage) {
        requireFit(array, level);
        int start = level == null ? 0 : (int) start(level);
        if (toImage) {
            System.arraycopy(array, 0, texels, start, length(level));
        } else {
            System.arraycopy(texels, start, array, 0, length(level));
        }
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        texels = null;
        OPEN.remove(this);
    }

    @Override
    public final String toString() {
        return Arrays.stream(sizes).mapToObj(Integer::toString).collect(Collectors.joining("x")) + " "
                + format.name().toLowerCase(Locale.ROOT).replace('_', '-') + " " + kind.spelling + " image";
    }
}
