package jtg.runtime;

import java.util.List;
import jtg.api.GpuBackendTarget;

/**
 * Which back ends may be chosen, and how their devices are ranked.
 *
 * @param order those to try, and no others; if it is empty, all are tried, discrete GPUs first
 * @param formats a back end must load one of these, such as {@code ptx}
 * @param capabilities the back end or the device must have each of these, such as {@code fp64}
 * @param rankByScore whether scores, and not the order, rank the devices that pass
 */
public record GpuRuntimeBackendPolicy(
        List<GpuBackendTarget> order, List<String> formats, List<String> capabilities, boolean rankByScore) {
    public static final GpuRuntimeBackendPolicy STANDARD = inOrder();

    public GpuRuntimeBackendPolicy {
        order = List.copyOf(order);
        formats = List.copyOf(formats);
        capabilities = List.copyOf(capabilities);
    }

    public static GpuRuntimeBackendPolicy inOrder(GpuBackendTarget... order) {
        return new GpuRuntimeBackendPolicy(List.of(order), List.of(), List.of(), false);
    }

    public GpuRuntimeBackendPolicy requiringFormats(String... formats) {
        return new GpuRuntimeBackendPolicy(order, List.of(formats), capabilities, rankByScore);
    }

    public GpuRuntimeBackendPolicy requiringCapabilities(String... capabilities) {
        return new GpuRuntimeBackendPolicy(order, formats, List.of(capabilities), rankByScore);
    }

    public GpuRuntimeBackendPolicy rankedByScore() {
        return new GpuRuntimeBackendPolicy(order, formats, capabilities, true);
    }
}
