package jtg.internal.engine.device;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.Map;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.internal.Errors;
import jtg.internal.bridge.Background;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.ImageInScope;
import jtg.internal.engine.Tape;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.Specialization;
import jtg.internal.support.Message;
import jtg.internal.values.Element;
import jtg.internal.values.Layout;
import jtg.runtime.GpuExecutionConfig;

/** A specialization on one device, and its native launch. It refers to none of the user's classes or objects. */
final class GraphLaunch {
    final Handle kernel;
    private final DeviceEngine engine;
    /** Null for an image or a sampler. */
    private final Element[] elements;
    private final boolean[] isUsed;
    private final boolean[] isWritten;
    private final LaunchWords words;
    private final NativeLaunch launch;
    /** The device memory that the launch keeps for host arrays. */
    long stagedBytes;
    boolean holdsBuffers;

    GraphLaunch(DeviceEngine engine, Specialization compiled) {
        this.engine = engine;
        long bundle = Native.decode(compiled.bundle);
        try {
            kernel = engine.handles.adopt("scope", Native.loadKernel(engine.context.address(), bundle, new byte[0]));
        } finally {
            Native.release(bundle);
        }
        Message.Reader in = new Message.Reader(Native.parameters(kernel.address()));
        elements = new Element[in.integer()];
        isUsed = new boolean[elements.length];
        isWritten = new boolean[elements.length];
        for (int i = 0; i < elements.length; i++) {
            isUsed[i] = in.flag();
            isWritten[i] = in.flag();
            isUsed[i] |= isWritten[i];
            Layout layout = Layout.read(in);
            elements[i] = compiled.isPassedOn(i) ? null : new Element(layout.scalar(), layout);
        }
        launch = new NativeLaunch(engine, kernel, elements.length);
        words = launch.words;
    }

    private GraphLaunch(GraphLaunch like) {
        engine = like.engine;
        kernel = like.kernel;
        elements = like.elements;
        isUsed = like.isUsed;
        isWritten = like.isWritten;
        launch = new NativeLaunch(engine, kernel, elements.length);
        words = launch.words;
    }

    /** One of the same kernel, with arguments of its own. */
    GraphLaunch another() {
        return new GraphLaunch(this);
    }

    /** For a recording. Gives the native launch. */
    long prepareOnBuffers(BoundGraph graph, GpuExecutionConfig config) {
        Object[] arguments = new Object[elements.length];
        words.grid(config);
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = graph.argument(i, elements[i] == null ? null : elements[i].layout.scalar());
            if (isHostArray(arguments, i)) {
                throw Tape.refusal("a recorded launch cannot use a Java array, write a field, or read more than 32 "
                        + "numbers from objects", "keep the data in a GpuBuffer");
            }
            encode(i, arguments, 0);
        }
        launch.prepare();
        Reference.reachabilityFence(arguments);
        return launch.address();
    }

    /**
     * It waits if it is asked to, or if anything has to be copied. It tells whether it wrote to the host's objects.
     *
     * @param copies buffers to use in place of some of the host's arrays
     */
    boolean run(BoundGraph graph, GpuExecutionConfig config, boolean waits, Map<Object, ArrayOnDevice<?>> copies) {
        Object[] arguments = new Object[elements.length];
        long[] offsets = new long[elements.length];
        long bytes = 0;
        boolean hasHostArrays = false;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = graph.argument(i, elements[i] == null ? null : elements[i].layout.scalar());
            if (isHostArray(arguments, i) && copies.containsKey(arguments[i])) {
                arguments[i] = copies.get(arguments[i]);
            } else if (isHostArray(arguments, i)) {
                hasHostArrays = true;
                offsets[i] = bytes;
                bytes += engine.sharesHostMemory ? 0 : alignedBytes(Array.getLength(arguments[i]), elements[i]);
            }
        }
        long address = hasHostArrays && !engine.sharesHostMemory ? engine.graphs.stage(this, bytes) : 0;
        words.grid(config);
        holdsBuffers = false;
        for (int i = 0; i < arguments.length; i++) {
            encode(i, arguments, address + offsets[i]);
        }
        launch.prepare();
        Reference.reachabilityFence(arguments);
        if (!hasHostArrays && !waits) {
            Native.submit(Background.caller(), launch.address());
        } else if (!hasHostArrays) {
            Native.run(Background.caller(), launch.address());
        } else {
            if (engine.sharesHostMemory) {
                runInPlace(arguments);
            } else {
                runStaged(arguments, address, offsets);
            }
            graph.update(arguments, isWritten);
            return writesAny(arguments);
        }
        return false;
    }

    private boolean writesAny(Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (isWritten[i] && isHostArray(arguments, i)) {
                return true;
            }
        }
        return false;
    }

    private static long alignedBytes(int length, Element element) {
        int alignment = 64;
        return ((long) length * element.size + alignment) / alignment * alignment;
    }

    private boolean isHostArray(Object[] arguments, int position) {
        return elements[position] != null && arguments[position].getClass().isArray();
    }

    private void encode(int position, Object[] arguments, long address) {
        Object argument = arguments[position];
        if (isHostArray(arguments, position)) {
            if (isWritten[position] && engine.isResident(argument)) {
                throw Errors.invocation("array-newer-on-device", "the code writes an array that a prepared launcher "
                        + "keeps on the device", "use a GpuBuffer for both");
            }
            words.hostArray(position, engine.sharesHostMemory ? LaunchWords.addressOfLent(position) : address,
                    Array.getLength(argument), true);
        } else if (argument instanceof ArrayOnDevice<?> buffer) {
            buffer.checkUsableIn(engine);
            words.buffer(position, buffer, elements[position]);
            holdsBuffers = true;
        } else if (elements[position] != null) {
            words.scalar(position, elements[position].bitsOf(argument));
        } else if (argument instanceof Image image) {
            words.image(position, ImageInScope.usableIn(engine, image).address(), image.handle());
            holdsBuffers = true;
        } else if (argument instanceof Sampler sampler) {
            words.sampler(position, sampler.handle());
        } else {
            words.localArray(position, argument instanceof Integer length ? length : Array.getLength(argument));
        }
    }

    private void runInPlace(Object[] arguments) {
        Object[] lent = new Object[arguments.length];
        long[] written = new long[arguments.length];
        for (int i = 0; i < lent.length; i++) {
            lent[i] = isHostArray(arguments, i) ? arguments[i] : null;
            written[i] = isWritten[i] ? 1 : 0;
        }
        Native.runInPlace(Background.caller(), launch.address(), lent, written);
    }

    private void runStaged(Object[] arguments, long address, long[] offsets) {
        for (int i = 0; i < arguments.length; i++) {
            if (isUsed[i] && isHostArray(arguments, i)) {
                elements[i].toNative(arguments[i], 0, Array.getLength(arguments[i]), address + offsets[i]);
            }
        }
        Native.run(Background.caller(), launch.address());
        for (int i = 0; i < arguments.length; i++) {
            if (isWritten[i] && isHostArray(arguments, i)) {
                elements[i].fromNative(arguments[i], 0, Array.getLength(arguments[i]), address + offsets[i]);
            }
        }
    }

    /** Frees the launch's memory. It can run again. */
    void unbind() {
        launch.release();
        stagedBytes = 0;
        holdsBuffers = false;
    }
}
