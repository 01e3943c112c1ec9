package jtg.internal.engine.device;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import jtg.api.images.Image;
import jtg.api.images.Sampler;
import jtg.internal.bridge.Background;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.engine.Costs;
import jtg.internal.engine.Engine;
import jtg.internal.engine.ImageInScope;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.internal.values.Element;
import jtg.internal.values.Layout;
import jtg.internal.values.Values;
import jtg.runtime.GpuExecutionConfig;

/** A native launch. What can change while its arguments stay the same is read again before each run. */
final class DeviceCall implements Engine.Call {
    private final DeviceEngine engine;
    private final KernelMethod kernel;
    private final StagedParameter[] parameters;
    private final boolean hasHidden;
    private final boolean hasObjectValues;
    private final StaticState state;
    private final ObjectArguments objects;
    private StaticArguments statics;
    private final LaunchWords words;
    private final NativeLaunch launch;
    private Costs costs = new Costs();
    /** During a run, the arrays that it uses in place, and whether it writes each. */
    private final Object[] lent;
    private final long[] isWritten;

    DeviceCall(DeviceEngine engine, KernelMethod kernel, Handle loaded) {
        this.engine = engine;
        this.kernel = kernel;
        Message.Reader in = new Message.Reader(Native.parameters(loaded.address()));
        if (in.integer() != kernel.parameterCount()) {
            throw Layout.mismatch(kernel.kernelName());
        }
        parameters = new StagedParameter[kernel.parameterCount()];
        Arrays.setAll(parameters, i -> new StagedParameter(kernel, i, in, engine));
        hasObjectValues = Arrays.stream(parameters).anyMatch(parameter -> parameter.isObject);
        List<HiddenParameter> hidden = in.list(HiddenParameter::read);
        state = new StaticState(kernel, in);
        hasHidden = !hidden.isEmpty() || state.values().length > 0;
        statics = new StaticArguments(engine, kernel, state, hidden);
        objects = new ObjectArguments(engine, kernel, parameters, hidden);
        launch = new NativeLaunch(engine, loaded, parameters.length + hidden.size());
        words = launch.words;
        lent = new Object[parameters.length];
        isWritten = new long[parameters.length];
    }

    @Override
    public void bind(GpuExecutionConfig config, Object[] arguments) {
        words.grid(config);
        for (int i = 0; i < parameters.length; i++) {
            encode(i, arguments);
        }
        // Hidden arguments are bound at each run. Before the first, that shows what is wrong with the others.
        if (!hasHidden) {
            launch.prepare();
        } else if (!launch.isPrepared()) {
            refreshAndForget(arguments);
        }
    }

    private void encode(int position, Object[] arguments) {
        Object argument = arguments[position];
        StagedParameter parameter = parameters[position];
        Element element = parameter.element;
        parameter.copiesIn = parameter.copiesOut = false;
        if (argument instanceof ArrayOnDevice<?> buffer) {
            words.buffer(position, buffer, element);
        } else if (argument instanceof Image image) {
            words.image(position, ImageInScope.usableIn(engine, image).address(), image.handle());
        } else if (argument instanceof Sampler sampler) {
            words.sampler(position, sampler.handle());
        } else if (argument instanceof ByteBuffer bytes) {
            int start = bytes.position(); // Read once, the range is within the buffer whatever other threads do.
            int length = kernel.lengthOf(position, bytes.limit() - start, element.size);
            words.hostArray(position, Native.addressOf(bytes) + start, length, !bytes.isReadOnly());
        } else if (parameter.isLocal) {
            words.localArray(position, Array.getLength(argument));
        } else if (kernel.isShared(position)) {
            stage(position, arguments);
        } else if (element.isScalar()) {
            words.scalar(position, element.bitsOf(argument));
        } else {
            encodeValue(position, element.bytesOf(argument));
        }
    }

    /** The runtime copies a vector or a struct when it binds, and the words do not show that one has changed. */
    private void encodeValue(int position, byte[] value) {
        StagedParameter parameter = parameters[position];
        long address = parameter.block.reserve(value.length);
        Native.copyArray(value, 0, address, value.length, false);
        words.hostArray(position, address, 1, false);
        if (!Arrays.equals(value, parameter.value)) {
            launch.invalidate();
        }
        parameter.value = value;
    }

    /** An array that is given twice has one block, so that it is one array on the device too. */
    private void stage(int position, Object[] arguments) {
        int first = 0;
        while (arguments[first] != arguments[position] || !kernel.isShared(first)) {
            first++;
        }
        StagedParameter parameter = parameters[position];
        StagedParameter holder = parameters[first];
        int length = Array.getLength(arguments[position]);
        holder.address = isLent(holder) ? LaunchWords.addressOfLent(first)
                : holder.block.reserve((long) length * holder.element.size);
        holder.copiesIn |= parameter.read || parameter.written;
        holder.copiesOut |= parameter.written;
        words.hostArray(position, holder.address, length, true);
    }

    private boolean isLent(StagedParameter parameter) {
        return engine.sharesHostMemory && parameter.element.isPrimitive;
    }

    private void refresh(Object[] arguments) {
        if (!hasHidden && !hasObjectValues) {
            return;
        }
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].isObject) {
                encode(i, arguments);
            }
        }
        if (hasHidden) {
            state.read();
            objects.bind(words, arguments, state.values());
            statics.bind(words, parameters, arguments, objects::tagOf);
        }
        launch.prepare();
    }

    private void refreshAndForget(Object[] arguments) {
        try {
            refresh(arguments);
        } finally {
            forgetHostObjects();
        }
    }

    private void forgetHostObjects() {
        objects.forget();
        state.forget();
    }

    @Override
    public void run(Object[] arguments) {
        try {
            refresh(arguments);
            if (copyIn(arguments)) {
                Native.runInPlace(Background.caller(), address(), lent, isWritten);
            } else {
                Native.run(Background.caller(), address());
            }
            objects.readBack();
            copyOut(arguments);
        } finally {
            Arrays.fill(lent, null);
            forgetHostObjects();
        }
    }

    /** Tells whether any array is lent instead. */
    private boolean copyIn(Object[] arguments) {
        boolean lends = false;
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].copiesIn && isLent(parameters[i])) {
                lent[i] = arguments[i];
                isWritten[i] = parameters[i].copiesOut ? 1 : 0;
                lends = true;
            } else if (parameters[i].copiesIn) {
                long start = System.nanoTime();
                parameters[i].element.toNative(arguments[i], 0, Array.getLength(arguments[i]), parameters[i].address);
                costs.uploadNanos += System.nanoTime() - start;
            } else if (arguments[i] instanceof ByteBuffer bytes && bytes.hasRemaining()) {
                bytes.get(bytes.position()); // This throws if its memory is of an arena that has been closed.
            }
        }
        return lends;
    }

    private void copyOut(Object[] arguments) {
        for (int i = 0; i < parameters.length; i++) {
            StagedParameter parameter = parameters[i];
            if (!parameter.copiesOut || isLent(parameter)) {
                continue;
            }
            long start = System.nanoTime();
            if (!(arguments[i] instanceof Object[] array)) {
                parameter.element.fromNative(arguments[i], 0, Array.getLength(arguments[i]), parameter.address);
            } else if (!objects.tracks(array)) {
                Object[] values = array.clone();
                parameter.element.fromNative(values, 0, values.length, parameter.address);
                Values.updateElements(array, values);
            }
            costs.readbackNanos += System.nanoTime() - start;
        }
    }

    @Override
    public void submit(Object[] arguments) {
        refreshAndForget(arguments);
        Native.submit(Background.caller(), address());
    }

    /** Readies the launch for a recording, and gives the static state on the device, which is then the recording's. */
    StaticArguments handOver(Object[] arguments) {
        refreshAndForget(arguments);
        StaticArguments recorded = statics;
        statics = statics.fresh();
        objects.disown();
        return recorded;
    }

    @Override
    public void keepCosts(Costs tally) {
        costs = tally;
        launch.keepCosts();
    }

    @Override
    public Costs.Native nativeCosts() {
        return launch.isPrepared() ? Costs.Native.read(new Message.Reader(Native.lastCosts(address()))) : null;
    }

    long address() {
        return launch.address();
    }

    @Override
    public void unbind() {
        launch.release();
        for (StagedParameter parameter : parameters) {
            parameter.block.free();
        }
        statics.free();
        objects.free();
    }
}
