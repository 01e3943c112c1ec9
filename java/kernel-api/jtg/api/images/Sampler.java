package jtg.api.images;

/** Describes how a kernel reads an image. A sampler may be a parameter or a constant, or the kernel may create it. */
public final class Sampler implements AutoCloseable {
    /** Chooses whether a read takes the nearest texel or interpolates between texels. */
    public enum Filter { NEAREST, LINEAR }

    /**
     * Chooses what a read outside the image returns. {@code NONE} acts as {@code CLAMP_TO_EDGE}, and {@code CLAMP}
     * returns zeros.
     */
    public enum Addressing { NONE, CLAMP_TO_EDGE, CLAMP, REPEAT, MIRRORED_REPEAT }

    private static final int CL_ADDRESS_NONE = 0x1130;
    private static final int CL_FILTER_NEAREST = 0x1140;
    private static final int VALID = 1 << 24;

    // The compiler knows these three by their names.
    private final int filter;
    private final int addressing;
    private final int normalized;
    private final boolean owned;
    private volatile boolean closed;

    /** With {@code normalized}, float coordinates run from 0 to 1, rather than count texels. */
    public Sampler(Filter filter, Addressing addressing, boolean normalized) {
        this(filter.ordinal(), addressing.ordinal(), normalized ? 1 : 0, true);
    }

    private Sampler(int filter, int addressing, int normalized, boolean owned) {
        if (filter >>> 1 != 0 || normalized >>> 1 != 0 || addressing < 0
                || addressing > Addressing.MIRRORED_REPEAT.ordinal()) {
            throw new IllegalArgumentException("there is no such sampler");
        }
        this.filter = filter;
        this.addressing = addressing;
        this.normalized = normalized;
        this.owned = owned;
    }

    /** From OpenCL's {@code CL_ADDRESS_} and {@code CL_FILTER_} numbers. */
    public static Sampler ofOpenCl(boolean normalized, int addressing, int filter) {
        return new Sampler(filter - CL_FILTER_NEAREST, addressing - CL_ADDRESS_NONE, normalized ? 1 : 0, true);
    }

    public static Sampler borrowed(long handle) {
        return of(handle, false);
    }

    public static Sampler owned(long handle) {
        return of(handle, true);
    }

    private static Sampler of(long handle, boolean owned) {
        if ((handle & ~0xFFFFFFL) != VALID) {
            throw new IllegalArgumentException("no sampler has this handle");
        }
        return new Sampler((byte) (handle >> 16), (byte) (handle >> 8), (byte) handle, owned);
    }

    public boolean isLinear() {
        return filter == Filter.LINEAR.ordinal();
    }

    public boolean uses(Addressing mode) {
        return addressing == mode.ordinal();
    }

    public boolean isNormalized() {
        return normalized != 0;
    }

    /** A sampler holds nothing on a device, so this is just its settings, one to a byte. */
    public long handle() {
        return VALID | filter << 16 | addressing << 8 | normalized;
    }

    public boolean owned() {
        return owned;
    }

    public boolean closed() {
        return closed;
    }

    public boolean isValid() {
        return !closed;
    }

    @Override
    public void close() {
        closed = true;
    }
}
