package jtg.internal.engine;

import java.util.ArrayList;
import java.util.List;
import jtg.internal.values.Layout;
import jtg.runtime.GpuDevice;

/** Buffers that streams keep between their kernels, and reuse. Its engine's lock guards it. */
public final class Scratch {
    private static final int SHARE_OF_MEMORY = 16;

    private final Engine engine;
    private final List<ArrayOnDevice<?>> idle = new ArrayList<>();

    Scratch(Engine engine) {
        this.engine = engine;
    }

    /** It may be longer, and holds anything. */
    public ArrayOnDevice<?> take(Class<?> arrayType, int length) {
        ArrayOnDevice<?> best = null;
        for (ArrayOnDevice<?> buffer : idle) {
            if (buffer.arrayType() == arrayType && buffer.length() >= length
                    && (best == null || buffer.length() < best.length())) {
                best = buffer;
            }
        }
        return idle.remove(best) ? best : new ArrayOnDevice<>(engine, arrayType, Math.max(length, 1));
    }

    public void clear() {
        idle.forEach(ArrayOnDevice::close);
        idle.clear();
    }

    /** Frees those that were used longest ago, until the rest take a small part of the device's memory. */
    public void giveBack(List<ArrayOnDevice<?>> buffers) {
        int mostBuffers = 32;
        idle.addAll(buffers);
        long room = engine.device().map(GpuDevice::globalMemoryBytes).orElse(0L) / SHARE_OF_MEMORY;
        for (int i = idle.size() - 1; i >= 0; i--) {
            ArrayOnDevice<?> buffer = idle.get(i);
            long bytes = (long) buffer.length() * Layout.of(buffer.arrayType().getComponentType()).size();
            if (bytes > room || idle.size() - i > mostBuffers) {
                idle.remove(i).close();
            } else {
                room -= bytes;
            }
        }
    }
}
