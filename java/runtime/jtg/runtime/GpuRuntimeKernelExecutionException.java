package jtg.runtime;

import java.io.Serializable;
import java.util.Optional;

/**
 * Signals that a kernel faulted, or that the driver failed. After a fault, the stack trace starts at the kernel's line,
 * and the cause is the exception that Java would have thrown.
 */
public final class GpuRuntimeKernelExecutionException extends GpuRuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Identifies the work-item that faulted by its global id. The index and the length are those of a bad array access,
     * or zero.
     */
    public record Fault(int x, int y, int z, int index, int length) implements Serializable {}

    private final Fault fault;

    public GpuRuntimeKernelExecutionException(Details details, Fault fault) {
        super("EXECUTE", details);
        this.fault = fault;
    }

    /**
     * Returns the work-item that faulted. The result is empty if the driver failed. It is also empty in a JVM scope,
     * where the cause is the JVM's own exception.
     */
    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }
}
