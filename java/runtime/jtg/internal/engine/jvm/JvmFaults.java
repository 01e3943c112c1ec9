package jtg.internal.engine.jvm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jtg.internal.Errors;
import jtg.internal.bridge.Background;
import jtg.internal.engine.MemoryRange;
import jtg.internal.kernel.KernelMethod;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeStage;

/** Which thread gets each fault in the JVM scope. For a device, the native runtime has the same rules. */
final class JvmFaults {
    /** It has only the exception's text, since a stack trace keeps classes alive. */
    private record Failure(String summary, Set<Long> told) {}

    private record Spoiled(int first, int end, Failure failure) {
        boolean overlaps(MemoryRange range) {
            return Math.max(first, range.first()) < Math.min(end, range.end());
        }
    }

    /** What a caller has yet to get: its first fault, if it has any, and the failures that this covers. */
    private record Pending(GpuRuntimeException fault, Set<Failure> failures) {}

    private final Map<Object, List<Spoiled>> spoiled = new WeakHashMap<>();
    private final Map<Long, Pending> byCaller = new LinkedHashMap<>();

    /** Runs a launch, which gives its fault or null, unless its input is spoiled. */
    void launch(KernelMethod kernel, Object[] arguments, long workItems, Supplier<GpuRuntimeException> run) {
        int[] onDevice = IntStream.range(0, arguments.length)
                .filter(i -> MemoryRange.of(arguments[i]) != null).toArray();
        Failure failure = null;
        for (int i : onDevice) {
            if (failure == null && !spoiled.isEmpty() && kernel.uses().reads(i)) {
                failure = read(MemoryRange.of(arguments[i]));
            }
        }
        GpuRuntimeException fault = failure == null ? run.get() : null;
        if (fault != null) {
            failure = new Failure(fault.summary(), new HashSet<>());
            raise(fault, failure);
        }
        for (int i : onDevice) {
            if ((failure != null || !spoiled.isEmpty()) && kernel.uses().writes(i)) {
                MemoryRange range = MemoryRange.of(arguments[i]);
                write(range, !kernel.uses().reads(i) && workItems >= range.end() - range.first(), failure);
            }
        }
    }

    /** For a launch whose buffers are not known, and so are not marked as spoiled. */
    void raise(GpuRuntimeException fault) {
        raise(fault, new Failure(fault.summary(), new HashSet<>()));
    }

    private void raise(GpuRuntimeException fault, Failure failure) {
        Pending pending = byCaller.get(Background.caller());
        if (pending == null || pending.fault == null) {
            pending = new Pending(fault, identitySet());
            byCaller.put(Background.caller(), pending);
        }
        pending.failures.add(failure);
    }

    private static Set<Failure> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    void noteRead(MemoryRange range) {
        read(range);
    }

    void noteWrite(MemoryRange range, boolean replaces) {
        write(range, replaces, null);
    }

    void noteCopy(MemoryRange from, MemoryRange to) {
        write(to, true, read(from));
    }

    private Failure read(MemoryRange range) {
        long caller = Background.caller();
        Failure found = null;
        for (Spoiled part : spoiled.getOrDefault(range.memory(), List.of())) {
            if (part.overlaps(range) && !part.failure.told.contains(caller)) {
                found = part.failure;
                Pending pending = byCaller.computeIfAbsent(caller, absent -> new Pending(null, identitySet()));
                if (pending.fault == null) {
                    pending.failures.add(found);
                }
            }
        }
        return found;
    }

    /** Whoever knows of a fault and writes its memory has taken care of it. The failure may be null. */
    private void write(MemoryRange range, boolean replaces, Failure failure) {
        Predicate<Failure> isMended = old -> replaces || old == failure || old.told.contains(Background.caller());
        List<Spoiled> parts = new ArrayList<>();
        for (Spoiled part : spoiled.getOrDefault(range.memory(), List.of())) {
            if (part.overlaps(range) && isMended.test(part.failure)) {
                parts.add(new Spoiled(part.first, range.first(), part.failure));
                parts.add(new Spoiled(range.end(), part.end, part.failure));
            } else {
                parts.add(part);
            }
        }
        if (failure != null) {
            parts.add(new Spoiled(range.first(), range.end(), failure));
        }
        parts.removeIf(part -> part.first >= part.end);
        spoiled.compute(range.memory(), (memory, old) -> parts.isEmpty() ? null : parts);
    }

    /** Throws the first fault that the caller has not had. */
    void deliver() {
        long caller = Background.caller();
        Pending pending = byCaller.remove(caller);
        if (pending == null) {
            return;
        }
        pending.failures.forEach(failure -> failure.told.add(caller));
        if (pending.fault != null) {
            throw pending.fault;
        }
        throw new GpuRuntimeKernelExecutionException(Errors.details(GpuRuntimeStage.READBACK, "input-spoiled",
                "this call used values that another thread's launch left unspecified when it faulted: "
                + pending.failures.iterator().next().summary,
                "write the buffer or image again before it is used"), null);
    }

    /** Takes the faults that their own threads have not had. */
    List<GpuRuntimeException> takeUndelivered() {
        List<GpuRuntimeException> faults = new ArrayList<>();
        byCaller.forEach((caller, pending) -> {
            if (pending.fault != null) {
                pending.failures.forEach(failure -> failure.told.add(caller));
                faults.add(pending.fault);
            }
        });
        byCaller.clear();
        return faults;
    }
}
