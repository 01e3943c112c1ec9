package jtg.internal;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtg.api.GpuBackendTarget;
import jtg.runtime.GpuDevice;

/**
 * What a policy asks of the devices of one back end, or of all if that is {@code UNKNOWN}. It is a record, so that two
 * policies that were built alike are equal, and share a device.
 */
public record DeviceRequirement(GpuBackendTarget backend, Kind kind, String feature, long least)
        implements Predicate<GpuDevice> {
    private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)");

    public enum Kind {
        FEATURE,
        API_VERSION,
        LOCAL_MEMORY,
        GROUP_SIZE,
    }

    public static long versionOf(int major, int minor) {
        return 1000L * major + minor;
    }

    @Override
    public boolean test(GpuDevice device) {
        if (backend != GpuBackendTarget.UNKNOWN && !backend.name().equalsIgnoreCase(device.backend())) {
            return true;
        }
        return switch (kind) {
            case FEATURE -> device.has(feature);
            case API_VERSION -> apiVersionOf(device) >= least;
            case LOCAL_MEMORY -> device.localMemoryBytes() >= least;
            case GROUP_SIZE -> device.maxGroupSize() >= least;
        };
    }

    /** CUDA's is that of its driver. */
    private static long apiVersionOf(GpuDevice device) {
        Matcher number = VERSION.matcher(device.version() + " " + device.driverVersion());
        return number.find() ? versionOf(Integer.parseInt(number.group(1)), Integer.parseInt(number.group(2))) : 0;
    }
}
