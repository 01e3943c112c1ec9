package jtg.internal.engine.jvm;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.NativeLibrary;
import jtg.internal.engine.ArrayOnDevice;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.Codec;
import jtg.internal.values.Layout;
import jtg.internal.values.Values;
import jtg.runtime.GpuKernelParameterAccess;

/** The Java arrays that a kernel's method is given in the JVM scope, for one launch. */
final class JvmArrays {
    /** Where an argument that is no Java array lies: in which memory, and from where to where. */
    private record Extent(Object memory, long first, long end) {
        boolean overlaps(Extent other) {
            return memory == other.memory && first < other.end && other.first < end;
        }
    }

    final Object[] actual;
    private final KernelMethod kernel;
    private final Object[] arguments;
    private final List<Integer> written = new ArrayList<>();
    private final List<Object> changedInPlace = new ArrayList<>();
    private final Snapshot before = new Snapshot();

    JvmArrays(KernelMethod kernel, Object[] arguments) {
        this.kernel = kernel;
        this.arguments = arguments;
        actual = arguments.clone();
        for (int i = 0; i < actual.length; i++) {
            if (!kernel.isShared(i)) {
                continue;
            }
            actual[i] = arguments[i].getClass().isArray() ? arguments[i] : arrayFor(i);
            if (kernel.uses().writes(i) && actual[i] == arguments[i]) {
                changedInPlace.add(actual[i]);
            } else if (kernel.uses().writes(i)) {
                written.add(i);
            }
        }
    }

    private Extent extentOf(int position) {
        if (arguments[position] instanceof ArrayOnDevice<?> buffer) {
            return new Extent(buffer.range().memory(), buffer.range().first(), buffer.range().end());
        }
        if (!(arguments[position] instanceof ByteBuffer bytes)) {
            return new Extent(null, 0, 0);
        }
        boolean hasAddress = NativeLibrary.isAvailable();
        long address = hasAddress ? Native.addressOf(bytes) : 0;
        return new Extent(hasAddress ? ByteBuffer.class : bytes, address + bytes.position(), address + bytes.limit());
    }

    /** Arguments that are the same memory get the same array. No two Java arrays overlap in any other way. */
    private Object arrayFor(int position) {
        Extent extent = extentOf(position);
        for (int other = 0; other < position; other++) {
            Extent theirs = extentOf(other);
            if (!extent.overlaps(theirs)) {
                continue;
            }
            if (extent.first() == theirs.first() && extent.end() == theirs.end()
                    && kernel.parameterType(other) == kernel.parameterType(position)) {
                return actual[other];
            }
            if (kernel.uses().writes(other) || kernel.uses().writes(position)) {
                throw kernel.refuse(position, "argument-overlaps",
                        "shares part of its memory with another argument, which the JVM scope cannot give a kernel",
                        "pass the whole buffer for both, with the offsets as parameters");
            }
        }
        if (arguments[position] instanceof ArrayOnDevice<?> buffer) {
            Object whole = buffer.wholeArray();
            return whole == null || whole instanceof Object[] ? buffer.peek() : whole;
        }
        ByteBuffer bytes = (ByteBuffer) arguments[position];
        Layout layout = Layout.of(elementOf(position));
        Codec codec = Codec.of(elementOf(position), layout);
        Object array = Array.newInstance(elementOf(position), kernel.lengthOf(position, bytes));
        for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(array, i, codec.get(bytes, bytes.position() + i * layout.size()));
        }
        return array;
    }

    private Class<?> elementOf(int position) {
        return kernel.parameterType(position).getComponentType();
    }

    /** {@code own} is {@link #actual}, or a copy of it. */
    void renewLocalArrays(Object[] own) {
        for (int i = 0; i < own.length; i++) {
            if (kernel.access(i) == GpuKernelParameterAccess.LOCAL) {
                int length = Array.getLength(own[i]);
                own[i] = Array.newInstance(elementOf(i), length);
                Values.copyElements(own[i], 0, own[i], 0, length);
            }
        }
    }

    boolean hasLocalArrays() {
        return IntStream.range(0, actual.length).anyMatch(i -> kernel.access(i) == GpuKernelParameterAccess.LOCAL);
    }

    /** Two elements may then be one object, which no guard would show. */
    boolean writesObjects() {
        return changedInPlace.stream().anyMatch(array -> array instanceof Object[]);
    }

    void rememberForUndo() {
        changedInPlace.forEach(before::add);
    }

    /** The same for primitive arrays. {@code spares} keeps the copies for the next launch, to save clearing them. */
    void rememberInParallel(Map<Integer, SoftReference<Object>> spares) {
        for (int i = 0; i < changedInPlace.size(); i++) {
            Object array = changedInPlace.get(i);
            Object spare = spares.containsKey(i) ? spares.get(i).get() : null;
            if (!array.getClass().isInstance(spare) || Array.getLength(spare) != Array.getLength(array)) {
                spare = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
                spares.put(i, new SoftReference<>(spare));
            }
            before.addInParallel(array, spare);
        }
    }

    void writeBack() {
        for (int position : written) {
            if (actual[position] instanceof Object[] objects && Values.firstWithNull(objects) >= 0) {
                throw new NullPointerException("only a Java array can hold null, or an object with a null field");
            }
            if (arguments[position] instanceof ByteBuffer bytes) {
                writeBack(position, bytes);
            } else if (arguments[position] instanceof ArrayOnDevice<?> buffer
                    && buffer.wholeArray() != actual[position]) {
                buffer.transfer(actual[position], true);
            }
        }
    }

    private void writeBack(int position, ByteBuffer bytes) {
        Layout layout = Layout.of(elementOf(position));
        Codec codec = Codec.of(elementOf(position), layout);
        ByteBuffer result = ByteBuffer.allocate(bytes.remaining()).order(ByteOrder.nativeOrder());
        for (int i = 0; i < Array.getLength(actual[position]); i++) {
            codec.put(result, i * layout.size(), Array.get(actual[position], i));
        }
        if (!bytes.isReadOnly()) {
            bytes.put(bytes.position(), result.array());
        } else if (!bytes.equals(result)) {
            throw kernel.refuse(position, "argument-not-writable", "is written, but was given a read-only buffer", "");
        }
    }

    /** Leaves the caller's Java arrays as they were before the launch. */
    void undo() {
        before.restore();
    }
}
