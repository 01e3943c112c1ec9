package jtg.internal;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jtg.api.JvmGrid;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeException.Details;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeStage;

/** Calls a kernel's method for each work-item. It must work where the native library does not. */
final class JvmCall implements Engine.Call {
    private final JvmEngine engine;
    private final KernelMethod kernel;
    private final MethodHandle body;
    private GridSizes sizes;

    JvmCall(JvmEngine engine, KernelMethod kernel) {
        this.engine = engine;
        this.kernel = kernel;
        body = kernel.body();
    }

    Engine.Step freeze(Object[] arguments) {
        JvmCall copy = new JvmCall(engine, kernel);
        copy.sizes = sizes;
        return new Engine.Step(copy, withOwnValues(arguments));
    }

    @Override
    public void bind(GpuExecutionConfig config, Object[] arguments) {
        int[] lengths = IntStream.range(0, arguments.length).filter(kernel::isShared)
                .map(i -> lengthOf(i, arguments[i])).distinct().toArray();
        sizes = GridSizes.of(kernel, config, lengths, arguments);
    }

    private int lengthOf(int position, Object argument) {
        if (argument instanceof ByteBuffer bytes) {
            if (!elementOf(position).isPrimitive()) {
                throw kernel.refuse(position, "argument-type-mismatch", "holds objects, which have no bytes on the JVM",
                        "pass an array or a GpuBuffer");
            }
            return kernel.lengthOf(position, bytes.remaining(), Layout.of(elementOf(position)).size());
        }
        return argument instanceof ArrayOnDevice<?> buffer ? buffer.length() : Array.getLength(argument);
    }

    private Class<?> elementOf(int position) {
        return kernel.parameterType(position).getComponentType();
    }

    @Override
    public void run(Object[] arguments) {
        submit(arguments);
        engine.finish();
    }

    @Override
    public void submit(Object[] arguments) {
        long workItems = IntStream.of(sizes.global()).asLongStream().reduce(1, (a, b) -> a * b);
        if (workItems != 0) {
            engine.faults.launch(kernel, arguments, workItems, () -> runGrid(arguments));
        }
    }

    /** Gives the fault, or null. */
    private GpuRuntimeException runGrid(Object[] arguments) {
        Object[] actual = arguments.clone();
        Map<Object, Object> arrays = new IdentityHashMap<>();
        List<Runnable> writeBacks = new ArrayList<>();
        IntStream.range(0, actual.length).filter(kernel::isShared).forEach(i -> {
            actual[i] = arrays.computeIfAbsent(arguments[i], argument -> arrayOf(i, argument));
            if (actual[i] != arguments[i] && kernel.access(i) == GpuKernelParameterAccess.READ_WRITE) {
                writeBacks.add(() -> writeBack(i, actual[i], arguments[i]));
            }
        });
        try {
            JvmGrid.run(sizes.global(), sizes.local(), () -> runItem(actual), () -> renewLocalArrays(actual));
            writeBacks.forEach(Runnable::run);
            return null;
        } catch (GpuRuntimeKernelExecutionException fault) {
            return fault;
        } catch (IllegalStateException divergence) {
            return fault(divergence);
        }
    }

    /** The argument as an array without nulls: itself, where it is one. */
    private Object arrayOf(int position, Object argument) {
        Class<?> element = elementOf(position);
        Object array = argument instanceof ArrayOnDevice<?> buffer ? buffer.wholeArray() : argument;
        if (array != null && array.getClass().isArray()
                && !(array instanceof Object[] all && Arrays.asList(all).contains(null))) {
            return array;
        }
        int length = lengthOf(position, argument);
        Object copy = Array.newInstance(element, length);
        if (argument instanceof ArrayOnDevice<?> buffer) {
            buffer.transfer(copy, false);
        } else if (argument instanceof ByteBuffer bytes) {
            Layout layout = Layout.of(element);
            Codec codec = Codec.of(element, layout);
            for (int i = 0; i < length; i++) {
                Array.set(copy, i, codec.get(bytes, bytes.position() + i * layout.size()));
            }
        } else {
            ValueClass.copyElements(argument, 0, copy, 0, length);
        }
        return copy;
    }

    private void writeBack(int position, Object array, Object argument) {
        if (argument instanceof ArrayOnDevice<?> buffer) {
            buffer.transfer(array, true);
        } else if (argument instanceof ByteBuffer bytes) {
            Layout layout = Layout.of(elementOf(position));
            Codec codec = Codec.of(elementOf(position), layout);
            ByteBuffer result = ByteBuffer.allocate(bytes.remaining()).order(ByteOrder.nativeOrder());
            for (int i = 0; i < Array.getLength(array); i++) {
                codec.put(result, i * layout.size(), Array.get(array, i));
            }
            if (!bytes.isReadOnly()) {
                bytes.put(bytes.position(), result.array());
            } else if (!bytes.equals(result)) {
                throw kernel.refuse(position, "argument-not-writable",
                        "is written, but was given a read-only buffer", "");
            }
        } else {
            System.arraycopy(array, 0, argument, 0, Array.getLength(array));
        }
    }

    private void renewLocalArrays(Object[] actual) {
        for (int i = 0; i < actual.length; i++) {
            if (kernel.access(i) == GpuKernelParameterAccess.LOCAL) {
                int length = Array.getLength(actual[i]);
                actual[i] = Array.newInstance(elementOf(i), length);
                ValueClass.copyElements(actual[i], 0, actual[i], 0, length);
            }
        }
    }

    private Object[] withOwnValues(Object[] arguments) {
        Object[] own = arguments.clone();
        for (int i = 0; i < own.length; i++) {
            if (kernel.access(i) == GpuKernelParameterAccess.VALUE) {
                own[i] = ValueClass.copy(kernel.parameterType(i), own[i]);
            }
        }
        return own;
    }

    private void runItem(Object[] actual) {
        Object[] own = withOwnValues(actual);
        try {
            body.invokeExact(own);
        } catch (Throwable thrown) {
            throw fault(thrown);
        }
    }

    private GpuRuntimeException fault(Throwable cause) {
        String blocker = cause instanceof IndexOutOfBoundsException ? "index-out-of-bounds"
                : cause instanceof ArithmeticException ? "division-by-zero"
                : cause instanceof NullPointerException ? "null-reference"
                : cause instanceof AssertionError ? "assertion-failed"
                : "thrown";
        GpuRuntimeException fault = new GpuRuntimeKernelExecutionException(new Details(GpuRuntimeStage.INVOKE, blocker,
                "the kernel threw " + cause, "", "", Map.of("kernel", kernel.kernelName(), "device", "the JVM")), null);
        fault.initCause(cause);
        fault.setStackTrace(cause.getStackTrace());
        return fault;
    }

    @Override
    public void unbind() {}
}
