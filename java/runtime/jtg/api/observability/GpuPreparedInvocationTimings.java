package jtg.api.observability;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Breaks down the time of one launch, as the host's clock measured it. {@code GpuScope.time} uses the device's clock
 * instead. For a kernel that uses live objects, or that runs on the JVM, {@code queueFinishNanos} includes the copies.
 *
 * @param bufferAllocateCount the number of blocks of device memory that were allocated for the arguments
 * @param bufferReuseNanos always zero, because a launcher keeps its memory and does not search for it
 * @param bufferReuseCount the number of Java arrays and {@code ByteBuffer}s that needed no new block
 * @param uploadCount the number of copies to the device. The {@code cpu} back end copies an array only if a fault could
 *     spoil it.
 * @param skippedUploadCount the number of arrays that stayed on the device and were not uploaded
 * @param bindNanos the time spent checking the arguments and choosing the entry point
 * @param bindCount the number of arguments that were bound, or zero if the previous binding was still valid
 * @param enqueueSubmitNanos the time spent queueing the kernel
 * @param enqueueWaitNanos always zero, because a launch waits only once, for the whole queue
 * @param queueFinishNanos the time spent waiting for the kernel, and for readbacks of less than 64 KiB
 */
public record GpuPreparedInvocationTimings(
        long totalNanos,
        long bufferAllocateNanos,
        int bufferAllocateCount,
        long bufferReuseNanos,
        int bufferReuseCount,
        long uploadNanos,
        int uploadCount,
        long uploadBytes,
        int skippedUploadCount,
        long skippedUploadBytes,
        long bindNanos,
        int bindCount,
        long enqueueSubmitNanos,
        long enqueueWaitNanos,
        long queueFinishNanos,
        long readbackNanos,
        int readbackCount,
        long readbackBytes) {
    /** Returns timings in which every value is zero. */
    public static GpuPreparedInvocationTimings empty() {
        return new GpuPreparedInvocationTimings(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /**
     * Returns the timings as properties, with keys such as {@code PREFIX.upload.nanos}. A null or blank prefix selects
     * {@code runtime.preparedInvoke.timing}.
     */
    public Map<String, String> artifactFields(String prefix) {
        String start = prefix == null || prefix.isBlank() ? "runtime.preparedInvoke.timing" : prefix.strip();
        String[] keys = {
            "total.nanos", "buffer.allocate.nanos", "buffer.allocate.count", "buffer.reuse.nanos", "buffer.reuse.count",
            "upload.nanos", "upload.count", "upload.bytes", "upload.skipped.count", "upload.skipped.bytes",
            "bind.nanos", "bind.count", "enqueue.submit.nanos", "enqueue.wait.nanos", "queue.finish.nanos",
            "readback.nanos", "readback.count", "readback.bytes",
        };
        long[] values = {
            totalNanos, bufferAllocateNanos, bufferAllocateCount, bufferReuseNanos, bufferReuseCount,
            uploadNanos, uploadCount, uploadBytes, skippedUploadCount, skippedUploadBytes,
            bindNanos, bindCount, enqueueSubmitNanos, enqueueWaitNanos, queueFinishNanos,
            readbackNanos, readbackCount, readbackBytes,
        };
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < keys.length; i++) {
            fields.put(start + "." + keys[i], Long.toString(values[i]));
        }
        return Collections.unmodifiableMap(fields);
    }
}
