package jtg.internal.engine.device;

import java.util.Arrays;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.values.Element;
import jtg.runtime.GpuExecutionConfig;

/** A launch's grid and arguments, as java/native/Launches.cpp reads them. Hidden parameters come last. */
final class LaunchWords {
    private static final int GRID_WORDS = 7;
    private static final int ARGUMENT_WORDS = 4;
    private static final int SCALAR = 0;
    private static final int HOST_ARRAY = 1;
    private static final int BUFFER = 2;
    private static final int LOCAL_ARRAY = 3;
    private static final int IMAGE = 4;
    private static final int SAMPLER = 6;

    final long[] words;

    LaunchWords(int arguments) {
        words = new long[GRID_WORDS + ARGUMENT_WORDS * arguments];
    }

    /** Null leaves the size to the runtime. */
    void grid(GpuExecutionConfig config) {
        Arrays.fill(words, 0, GRID_WORDS, 0);
        if (config != null) {
            words[0] = config.dimensions();
            words[1] = config.globalX();
            words[2] = config.globalY();
            words[3] = config.globalZ();
            words[4] = config.localX();
            words[5] = config.localY();
            words[6] = config.localZ();
        }
    }

    void scalar(int position, long bits) {
        put(position, SCALAR, bits, 0, 0);
    }

    void hostArray(int position, long address, int length, boolean writable) {
        put(position, HOST_ARRAY, address, length, writable ? 1 : 0);
    }

    /** The made-up address of the Java array that is lent at this position. See java/native/JavaArrays.cpp. */
    static long addressOfLent(int position) {
        return 1L << 62 | (long) position << 36;
    }

    void buffer(int position, ArrayOnDevice<?> buffer, Element element) {
        put(position, BUFFER, buffer.memoryFor(element).address(), buffer.length(), buffer.first);
    }

    void localArray(int position, long length) {
        put(position, LOCAL_ARRAY, 0, length, 0);
    }

    void image(int position, long address, long handle) {
        put(position, IMAGE, address, 0, handle);
    }

    void sampler(int position, long handle) {
        put(position, SAMPLER, handle, 0, 0);
    }

    private void put(int position, int kind, long value, long length, long extra) {
        int at = GRID_WORDS + ARGUMENT_WORDS * position;
        words[at] = kind;
        words[at + 1] = value;
        words[at + 2] = length;
        words[at + 3] = extra;
    }
}
