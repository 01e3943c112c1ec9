package jtg.runtime;

/**
 * Gives the number of work-items in a launch, and the shape of their work-groups. A global size may be zero. The local
 * sizes are all positive, or all zero to leave them to the runtime. Unused dimensions have size one.
 */
public record GpuExecutionConfig(
        int dimensions, long globalX, long globalY, long globalZ, long localX, long localY, long localZ) {
    /**
     * Creates a grid.
     *
     * @throws IllegalArgumentException if a global size is negative, if the local sizes are neither all positive nor
     *     all zero, or if {@code dimensions} is above three or too small for the sizes
     */
    public GpuExecutionConfig {
        if (globalX < 0 || globalY < 0 || globalZ < 0) {
            throw new IllegalArgumentException(
                    "global sizes must not be negative, but are " + globalX + "x" + globalY + "x" + globalZ);
        }
        if ((localX < 1 || localY < 1 || localZ < 1) && (localX | localY | localZ) != 0) {
            throw new IllegalArgumentException(
                    "local sizes must be all positive or all zero, but are " + localX + "x" + localY + "x" + localZ);
        }
        int used = globalZ != 1 || localZ > 1 ? 3 : globalY != 1 || localY > 1 ? 2 : 1;
        if (dimensions < used || dimensions > 3) {
            throw new IllegalArgumentException("these sizes cannot have " + dimensions + " dimensions");
        }
    }

    /** Returns a one-dimensional grid of {@code global} work-items, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig oneDimensional(long global) {
        return oneDimensional(global, 0);
    }

    /** Returns a one-dimensional grid of {@code global} work-items in work-groups of {@code local}. */
    public static GpuExecutionConfig oneDimensional(long global, long local) {
        long unused = local == 0 ? 0 : 1;
        return new GpuExecutionConfig(1, global, 1, 1, local, unused, unused);
    }

    /** Returns a two-dimensional grid, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig twoDimensional(long globalX, long globalY) {
        return twoDimensional(globalX, globalY, 0, 0);
    }

    /** Returns a two-dimensional grid with the given work-group size. All sizes count work-items. */
    public static GpuExecutionConfig twoDimensional(long globalX, long globalY, long localX, long localY) {
        return new GpuExecutionConfig(2, globalX, globalY, 1, localX, localY, localX == 0 ? 0 : 1);
    }

    /** Returns a three-dimensional grid, whose work-group size the runtime chooses. */
    public static GpuExecutionConfig threeDimensional(long globalX, long globalY, long globalZ) {
        return threeDimensional(globalX, globalY, globalZ, 0, 0, 0);
    }

    /** Returns a three-dimensional grid with the given work-group size. All sizes count work-items. */
    public static GpuExecutionConfig threeDimensional(
            long globalX, long globalY, long globalZ, long localX, long localY, long localZ) {
        return new GpuExecutionConfig(3, globalX, globalY, globalZ, localX, localY, localZ);
    }

    /** Returns the global size of the first dimension only. {@link #globalItemCount} counts all dimensions. */
    public long globalWorkSize() {
        return globalX;
    }

    /** Returns the number of work-items in the whole grid. */
    public long globalItemCount() {
        return Math.multiplyExact(Math.multiplyExact(globalX, globalY), globalZ);
    }

    /** Returns the number of work-items in a work-group, or zero if the runtime chooses it. */
    public long localItemCount() {
        return Math.multiplyExact(Math.multiplyExact(localX, localY), localZ);
    }

    public boolean hasExplicitLocalSize() {
        return localX != 0;
    }

    /** Returns the global sizes as text, such as {@code 64x32}. */
    public String globalShape() {
        return shapeOf(globalX, globalY, globalZ);
    }

    /** Returns the local sizes as text, such as {@code 8x8}, or {@code auto} if the runtime chooses them. */
    public String localShape() {
        return hasExplicitLocalSize() ? shapeOf(localX, localY, localZ) : "auto";
    }

    /** Returns the grid as one line of text, such as {@code 2D global=64x32 local=auto}. */
    public String summary() {
        return dimensions + "D global=" + globalShape() + " local=" + localShape();
    }

    private String shapeOf(long x, long y, long z) {
        return x + (dimensions > 1 ? "x" + y : "") + (dimensions > 2 ? "x" + z : "");
    }
}
