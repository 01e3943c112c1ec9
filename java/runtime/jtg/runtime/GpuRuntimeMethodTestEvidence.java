package jtg.runtime;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * Says where the results of method tests are kept, and for how long they count.
 *
 * @param folder a cache folder, as {@code JTG_CACHE} names one; null for this process's memory
 * @param maxAge an older result is a miss
 */
public record GpuRuntimeMethodTestEvidence(Path folder, Duration maxAge) {
    /** Nothing is kept, and nothing is found. */
    public static final GpuRuntimeMethodTestEvidence NONE = new GpuRuntimeMethodTestEvidence(null, Duration.ZERO);

    private static final Duration DEFAULT_MAX_AGE = Duration.ofDays(30);

    public GpuRuntimeMethodTestEvidence {
        if (maxAge.isNegative()) {
            throw new IllegalArgumentException("maxAge must not be negative, but is " + maxAge);
        }
    }

    /** In memory, for the whole process. */
    public static GpuRuntimeMethodTestEvidence cached() {
        return new GpuRuntimeMethodTestEvidence(null, DEFAULT_MAX_AGE);
    }

    /** On disk, for 30 days. */
    public static GpuRuntimeMethodTestEvidence persistentCached(Path folder) {
        return persistentCached(folder, DEFAULT_MAX_AGE);
    }

    public static GpuRuntimeMethodTestEvidence persistentCached(Path folder, Duration maxAge) {
        return new GpuRuntimeMethodTestEvidence(Objects.requireNonNull(folder, "folder"), maxAge);
    }
}
