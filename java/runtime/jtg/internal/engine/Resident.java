package jtg.internal.engine;

import java.util.Objects;
import jtg.internal.kernel.KernelMethod;

/**
 * The device's copy of an array that stays there. A call that only reads the array leaves the host's copy alone, and
 * the device's too if that has results which were not read back. Its engine's lock guards it.
 */
final class Resident {
    private enum State {
        /** It has nothing but what the host has, or once had. */
        COPIED,
        /** It has the result of one launch on the host's values. */
        AHEAD,
        /** It has the results of launches on its own values, which the host cannot make again. */
        CARRIED_ON,
    }

    final ArrayOnDevice<?> buffer;
    /** Takes the host's values for a call that only reads them, while the buffer has newer ones. */
    private ArrayOnDevice<?> spare;
    private State state = State.COPIED;

    Resident(Engine engine, Object array) {
        buffer = ArrayOnDevice.upload(engine, array);
    }

    /** What one call does with an array, through all the parameters that it is given for. */
    static final class Use {
        private final KernelMethod kernel;
        private final int position;
        /** Null unless this is the first parameter that is given a resident array. */
        private Resident resident;
        private ArrayOnDevice<?> bound;
        private boolean uploads;
        private boolean readsBack;
        private boolean reads;
        private boolean mayWrite;
        /** Without a bundle, only the values show whether the kernel writes them. */
        private Object valuesBefore;

        Use(KernelMethod kernel, int position) {
            this.kernel = kernel;
            this.position = position;
        }

        void clear() {
            resident = null;
            bound = null;
            valuesBefore = null;
        }

        boolean isActive() {
            return resident != null;
        }

        void start(Resident of) {
            resident = of;
            uploads = true;
            readsBack = reads = mayWrite = false;
        }

        void add(int parameter, boolean noUpload, boolean noReadback) {
            uploads &= !noUpload;
            readsBack |= !noReadback && kernel.uses().writes(parameter);
            reads |= kernel.uses().reads(parameter);
            mayWrite |= kernel.uses().writes(parameter);
        }

        boolean readsBack() {
            return readsBack;
        }

        private boolean surelyWrites() {
            return mayWrite && kernel.uses().isExact();
        }

        private boolean needsSpare() {
            return uploads && !surelyWrites() && resident.state != State.COPIED;
        }

        /** Gives what the kernel is to take in the array's place. */
        ArrayOnDevice<?> bind(Object array) {
            if (needsSpare() && resident.spare == null) {
                resident.spare = ArrayOnDevice.upload(resident.buffer.engine, array);
            }
            bound = needsSpare() ? resident.spare : resident.buffer;
            return bound;
        }

        boolean mustBindAgain() {
            return needsSpare() == (bound == resident.buffer);
        }

        void beforeLaunch(Object array, Costs costs) {
            if (uploads && readsBack && reads && surelyWrites() && resident.state == State.CARRIED_ON) {
                throw kernel.refuse(position, "array-newer-on-device",
                        "would be updated from the host's values, and lose results that are only on the device",
                        "go on from the device's values with withoutHostUploadArguments, or start again from the"
                        + " host's with withoutHostReadbackArguments");
            }
            if (uploads) {
                long start = System.nanoTime();
                bound.store(array);
                costs.uploadNanos += System.nanoTime() - start;
                costs.uploads++;
                costs.uploadBytes += bound.bytes();
            } else {
                costs.skippedUploads++;
                costs.skippedBytes += bound.bytes();
            }
            valuesBefore = mayWrite && !surelyWrites() ? bound.peek() : null;
        }

        void afterLaunch(Object array, Costs costs) {
            boolean wrote = valuesBefore != null ? !Objects.deepEquals(valuesBefore, bound.peek()) : mayWrite;
            valuesBefore = null;
            if (!wrote) {
                return;
            }
            if (bound != resident.buffer) {
                resident.buffer.store(bound.peek());
            }
            resident.state = stateAfterWrite();
            if (readsBack) {
                long start = System.nanoTime();
                bound.load(array);
                costs.readbackNanos += System.nanoTime() - start;
                costs.readbacks++;
                costs.readbackBytes += bound.bytes();
                resident.state = State.COPIED;
            }
        }

        private State stateAfterWrite() {
            return uploads ? State.AHEAD : State.CARRIED_ON;
        }

        /** What each replay of a recording must do. It holds neither the array nor this use, which may change. */
        Runnable afterReplay() {
            Resident written = resident;
            State state = stateAfterWrite();
            return mayWrite && bound == written.buffer ? () -> written.state = state : () -> {};
        }
    }
}
