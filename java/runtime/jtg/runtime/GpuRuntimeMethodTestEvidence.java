package jtg.runtime;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * Says where the results of method tests are kept, and for how long they count.
 *
 * @param folder a cache folder like that of {@code JTG_CACHE}, or null to keep the results in this process's memory
 * @param maxAge the age after which a result is ignored
 */
public record GpuRuntimeMethodTestEvidence(Path folder, Duration maxAge) {
    /** This evidence stores no results, and finds none. */
    public static final GpuRuntimeMethodTestEvidence NONE = new GpuRuntimeMethodTestEvidence(null, Duration.ZERO);

    private static final Duration DEFAULT_MAX_AGE = Duration.ofDays(30);

    public GpuRuntimeMethodTestEvidence {
        if (maxAge.isNegative()) {
            throw new IllegalArgumentException("maxAge must not be negative, but is " + maxAge);
        }
    }

    /** Returns evidence that the whole process shares in memory. A result counts for 30 days. */
    public static GpuRuntimeMethodTestEvidence cached() {
        return new GpuRuntimeMethodTestEvidence(null, DEFAULT_MAX_AGE);
    }

    /** Returns evidence that is stored in a folder. A result counts for 30 days. */
    public static GpuRuntimeMethodTestEvidence persistentCached(Path folder) {
        return persistentCached(folder, DEFAULT_MAX_AGE);
    }

    /** Returns evidence that is stored in a folder. A result counts until it is older than {@code maxAge}. */
    public static GpuRuntimeMethodTestEvidence persistentCached(Path folder, Duration maxAge) {
        return new GpuRuntimeMethodTestEvidence(Objects.requireNonNull(folder, "folder"), maxAge);
    }
}
