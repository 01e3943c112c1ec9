package jtg.internal;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelParameterAccess;

/** A native launch. Its grid and arguments cross as words, which java/native/Launches.cpp reads. */
final class DeviceCall implements Engine.Call {
    private static final int GRID_WORDS = 7;
    private static final int ARGUMENT_WORDS = 4;
    private static final int SCALAR = 0;
    private static final int HOST_ARRAY = 1;
    private static final int BUFFER = 2;
    private static final int LOCAL_ARRAY = 3;
    private static final int IMAGE = 4;
    private static final int SAMPLER = 6;

    private final class Parameter {
        /** Null for an image or a sampler. */
        final Element element;
        final boolean read;
        final boolean written;
        final Block block = new Block(engine.handles);
        /** Whether a Java array is copied to the block before a run, and from it after. */
        boolean copiesIn;
        boolean copiesOut;
        long address;

        Parameter(Class<?> type, Message.Reader in) {
            read = in.flag();
            written = in.flag();
            Layout layout = Layout.read(in);
            element = ValueClass.isHandle(type) ? null
                    : new Element(type.isArray() ? type.getComponentType() : type, layout);
        }
    }

    private final DeviceEngine engine;
    private final KernelMethod kernel;
    private final Handle loaded;
    private final Parameter[] parameters;
    private final long[] words;
    private final long[] boundWords;
    /** The engine's epoch when they were bound, or -1. A new buffer may have the handle of an old one. */
    private long boundEpoch = -1;
    private Handle launch;

    DeviceCall(DeviceEngine engine, KernelMethod kernel, Handle loaded) {
        this.engine = engine;
        this.kernel = kernel;
        this.loaded = loaded;
        Message.Reader in = new Message.Reader(Native.parameters(loaded.address()));
        if (in.integer() != kernel.parameterCount()) {
            throw Layout.mismatch(kernel.kernelName());
        }
        parameters = new Parameter[kernel.parameterCount()];
        Arrays.setAll(parameters, i -> new Parameter(kernel.parameterType(i), in));
        words = new long[GRID_WORDS + ARGUMENT_WORDS * parameters.length];
        boundWords = words.clone();
    }

    @Override
    public void bind(GpuExecutionConfig config, Object[] arguments) {
        Arrays.fill(words, 0);
        if (config != null) {
            words[0] = config.dimensions();
            words[1] = config.globalX();
            words[2] = config.globalY();
            words[3] = config.globalZ();
            words[4] = config.localX();
            words[5] = config.localY();
            words[6] = config.localZ();
        }
        long epoch = boundEpoch;
        boundEpoch = -1;
        for (int i = 0; i < parameters.length; i++) {
            if (encode(i, arguments)) {
                epoch = -1;
            }
        }
        if (launch == null) {
            launch = engine.handles.adopt("scope", Native.prepare(loaded.address(), words));
        } else if (epoch != engine.epoch || !Arrays.equals(words, boundWords)) {
            Native.rebind(launch.address(), loaded.address(), words);
        }
        System.arraycopy(words, 0, boundWords, 0, words.length);
        boundEpoch = engine.epoch;
    }

    /** Gives whether it is a vector or struct, which can change while the words do not. */
    private boolean encode(int position, Object[] arguments) {
        Object argument = arguments[position];
        Parameter parameter = parameters[position];
        Element element = parameter.element;
        parameter.copiesIn = parameter.copiesOut = false;
        if (argument instanceof ArrayOnDevice<?> buffer) {
            put(position, BUFFER, buffer.memoryFor(element).address(), buffer.length(), buffer.first);
        } else if (argument instanceof Image image) {
            put(position, IMAGE, ImageInScope.usableIn(engine, image).address(), 0, image.handle());
        } else if (argument instanceof Sampler sampler) {
            put(position, SAMPLER, sampler.handle(), 0, 0);
        } else if (argument instanceof ByteBuffer bytes) {
            int start = bytes.position(); // Read once, the range is within the buffer whatever other threads do.
            int length = kernel.lengthOf(position, bytes.limit() - start, element.size);
            put(position, HOST_ARRAY, Native.addressOf(bytes) + start, length, bytes.isReadOnly() ? 0 : 1);
        } else if (kernel.access(position) == GpuKernelParameterAccess.LOCAL) {
            put(position, LOCAL_ARRAY, 0, Array.getLength(argument), 0);
        } else if (kernel.isShared(position)) {
            stage(position, arguments);
        } else if (element.isScalar()) {
            put(position, SCALAR, element.bitsOf(argument), 0, 0);
        } else {
            long address = parameter.block.reserve(element.size);
            element.toNative(new Object[] {argument}, 0, 1, address);
            put(position, HOST_ARRAY, address, 1, 0);
            return true;
        }
        return false;
    }

    /** An array that is given twice has one block, so that it is one array on the device too. */
    private void stage(int position, Object[] arguments) {
        int first = 0;
        while (arguments[first] != arguments[position] || !kernel.isShared(first)) {
            first++;
        }
        Parameter parameter = parameters[position];
        Parameter holder = parameters[first];
        int length = Array.getLength(arguments[position]);
        holder.address = holder.block.reserve((long) length * holder.element.size);
        holder.copiesIn |= parameter.read || parameter.written;
        holder.copiesOut |= parameter.written;
        put(position, HOST_ARRAY, holder.address, length, 1);
    }

    private void put(int position, int kind, long value, long length, long extra) {
        int at = GRID_WORDS + ARGUMENT_WORDS * position;
        words[at] = kind;
        words[at + 1] = value;
        words[at + 2] = length;
        words[at + 3] = extra;
    }

    @Override
    public void run(Object[] arguments) {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].copiesIn) {
                parameters[i].element.toNative(arguments[i], 0, Array.getLength(arguments[i]), parameters[i].address);
            } else if (arguments[i] instanceof ByteBuffer bytes && bytes.hasRemaining()) {
                bytes.get(bytes.position()); // This throws if its memory is of an arena that has been closed.
            }
        }
        Native.run(Background.caller(), address());
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].copiesOut) {
                parameters[i].element.fromNative(arguments[i], 0, Array.getLength(arguments[i]), parameters[i].address);
            }
        }
    }

    @Override
    public void submit(Object[] arguments) {
        Native.submit(Background.caller(), address());
    }

    long address() {
        return launch.address();
    }

    @Override
    public void unbind() {
        if (launch != null) {
            launch.release();
            launch = null;
        }
        for (Parameter parameter : parameters) {
            parameter.block.free();
        }
    }
}
