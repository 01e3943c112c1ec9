package jtg.internal.engine;

import jtg.api.observability.GpuPreparedInvocationTimings;
import jtg.internal.support.Message;

/** What Java spends on one run. It is changed in place, so that a run makes no garbage. */
public final class Costs {
    /** What the runtime spends: {@code jtg::RunCosts}. */
    public record Native(Part allocations, Part uploads, Part readbacks, long submitNanos, long waitNanos) {
        public static Native read(Message.Reader in) {
            return new Native(Part.read(in), Part.read(in), Part.read(in), in.number(), in.number());
        }
    }

    record Part(long nanos, int count, long bytes) {
        static final Part NONE = new Part(0, 0, 0);

        static Part read(Message.Reader in) {
            return new Part(in.number(), in.integer(), in.number());
        }
    }

    long totalNanos;
    long bindNanos;
    int boundArguments;
    int hostArrays;
    public long uploadNanos;
    int uploads;
    long uploadBytes;
    int skippedUploads;
    long skippedBytes;
    public long readbackNanos;
    int readbacks;
    long readbackBytes;

    void clear() {
        totalNanos = bindNanos = uploadNanos = uploadBytes = skippedBytes = readbackNanos = readbackBytes = 0;
        boundArguments = hostArrays = uploads = skippedUploads = readbacks = 0;
    }

    /** @param known null where there is no native launch of its own */
    GpuPreparedInvocationTimings with(Native known) {
        if (totalNanos == 0) {
            return GpuPreparedInvocationTimings.empty();
        }
        Native rest = known != null ? known
                : new Native(Part.NONE, Part.NONE, Part.NONE, 0, totalNanos - bindNanos - uploadNanos - readbackNanos);
        return new GpuPreparedInvocationTimings(totalNanos, rest.allocations.nanos, rest.allocations.count,
                0, Math.max(hostArrays - rest.allocations.count, 0),
                uploadNanos + rest.uploads.nanos, uploads + rest.uploads.count, uploadBytes + rest.uploads.bytes,
                skippedUploads, skippedBytes, bindNanos, boundArguments, rest.submitNanos, 0, rest.waitNanos,
                readbackNanos + rest.readbacks.nanos, readbacks + rest.readbacks.count,
                readbackBytes + rest.readbacks.bytes);
    }
}
