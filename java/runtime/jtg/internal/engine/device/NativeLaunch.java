package jtg.internal.engine.device;

import java.util.Arrays;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;

/** A launch of the runtime, which is prepared again only when its words change. Its engine's lock guards it. */
final class NativeLaunch {
    final LaunchWords words;
    private final DeviceEngine engine;
    private final Handle kernel;
    private final long[] boundWords;
    /** The engine's epoch when they were bound, or -1. A new buffer may have the handle of an old one. */
    private long boundEpoch = -1;
    private Handle launch;
    private boolean keepsCosts;
    /** Whether it ran in pieces for lack of memory when it was last prepared. */
    private boolean isSplit;

    NativeLaunch(DeviceEngine engine, Handle kernel, int parameters) {
        this.engine = engine;
        this.kernel = kernel;
        words = new LaunchWords(parameters);
        boundWords = words.words.clone();
    }

    boolean isPrepared() {
        return launch != null;
    }

    /** For a change that the words do not show. */
    void invalidate() {
        boundEpoch = -1;
    }

    /** The caller keeps the buffers that the words name from becoming garbage meanwhile. */
    void prepare() {
        if (launch != null && boundEpoch == engine.epoch && Arrays.equals(words.words, boundWords)) {
            return;
        }
        boundEpoch = -1;
        if (launch == null) {
            long prepared = engine.withRoom(() -> Native.prepare(kernel.address(), words.words));
            launch = engine.handles.adopt("scope", prepared);
            if (keepsCosts) {
                Native.keepCosts(address());
            }
        } else {
            engine.withRoom(() -> {
                Native.rebind(address(), kernel.address(), words.words);
                return 0;
            });
        }
        boolean wasSplit = isSplit;
        isSplit = !engine.sharesHostMemory && engine.options.otherDevices().isEmpty()
                && Native.countPieces(address()) > 1;
        if (isSplit && !wasSplit) {
            // It may fit whole once the memory that nobody uses is free.
            engine.makeRoom();
            prepare();
            return;
        }
        System.arraycopy(words.words, 0, boundWords, 0, boundWords.length);
        boundEpoch = engine.epoch;
    }

    long address() {
        return launch.address();
    }

    void keepCosts() {
        keepsCosts = true;
        if (launch != null) {
            Native.keepCosts(address());
        }
    }

    /** Frees its memory. It can be prepared again. */
    void release() {
        if (launch != null) {
            launch.release();
            launch = null;
        }
    }
}
