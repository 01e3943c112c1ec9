package jtg.runtime;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells whether a launcher can return a kernel's first result. The kernel must have exactly one read-write primitive
 * array.
 *
 * @param status {@code available}, {@code no-read-write-output} or {@code multiple-read-write-outputs}
 * @param outputIndex the position of that array among the parameters, or -1 if the status is not {@code available}
 */
public record GpuReturnValueConvenience(
        String status, String reason, int outputIndex, String outputParameter, String outputType) {
    private static final Set<String> PRIMITIVE_ARRAYS =
            Set.of("boolean[]", "byte[]", "short[]", "char[]", "int[]", "long[]", "float[]", "double[]");

    /** Examines a kernel's parameters, and returns whether a launcher can return its first result. */
    public static GpuReturnValueConvenience of(List<GpuKernelParameterDescriptor> parameters) {
        int[] outputs = IntStream.range(0, parameters.size())
                .filter(i -> parameters.get(i).access() == GpuKernelParameterAccess.READ_WRITE)
                .filter(i -> PRIMITIVE_ARRAYS.contains(parameters.get(i).javaType()))
                .toArray();
        if (outputs.length != 1) {
            return new GpuReturnValueConvenience(
                    outputs.length == 0 ? "no-read-write-output" : "multiple-read-write-outputs",
                    "the kernel has " + outputs.length + " read-write primitive arrays, and needs one", -1, "", "");
        }
        GpuKernelParameterDescriptor output = parameters.get(outputs[0]);
        return new GpuReturnValueConvenience("available",
                "'" + output.name() + "' is the one read-write primitive array",
                outputs[0], output.name(), output.javaType().replace("[]", ""));
    }

    /** Returns whether the kernel has exactly one read-write primitive array. */
    public boolean available() {
        return outputIndex >= 0;
    }

    /** Returns the status and its reason on one line. */
    public String summary() {
        return status + ": " + reason;
    }
}
