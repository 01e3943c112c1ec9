package jtg.internal.engine;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteOrder;
import jtg.api.JvmGrid;
import jtg.internal.Errors;
import jtg.internal.bridge.Background;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.values.Element;
import jtg.internal.values.HostNumbers;
import jtg.internal.values.Layout;
import jtg.internal.values.ManagedBuffer;
import jtg.internal.values.SegmentNumbers;
import jtg.internal.values.ValueClass;
import jtg.internal.values.Values;
import jtg.runtime.GpuBuffer;

/**
 * A buffer or a slice of one. Only a compiled kernel knows the layout of objects, so those wait in a
 * Java array until a kernel takes them. In the JVM scope, all elements stay there.
 */
public final class ArrayOnDevice<A> implements ManagedBuffer<A> {
    private static final int STAGING_BYTES = 1 << 24;

    /** What a buffer and its slices share. It has either a Java array, or an element and memory. */
    private static final class Storage {
        Object array;
        Element element;
        Handle memory;
        boolean closed;
    }

    public final Engine engine;
    public final int first;
    private final Class<A> arrayType;
    private final Storage storage;
    private final int length;
    private final boolean isSlice;
    private boolean closed;

    public ArrayOnDevice(Engine engine, Class<A> arrayType, int length) {
        this(engine, arrayType, new Storage(), 0, length, false);
        if (arrayType == null || !arrayType.isArray()) {
            throw Errors.invocation("argument-type-mismatch", "a buffer holds an array, not " + arrayType,
                    "pass an array, or a type such as float[].class");
        }
        if (length < 0) {
            throw Errors.invocation("array-too-short", "a buffer cannot have " + length + " elements", "");
        }
        Class<?> type = arrayType.getComponentType();
        if (type.isPrimitive() && engine instanceof DeviceMemory device) {
            allocate(device, Element.of(type), length);
        } else {
            storage.array = Array.newInstance(type.isPrimitive() ? type : ValueClass.of(type).type, length);
        }
    }

    private ArrayOnDevice(Engine engine, Class<A> arrayType, Storage storage, int first, int length, boolean isSlice) {
        this.engine = engine;
        this.arrayType = arrayType;
        this.storage = storage;
        this.first = first;
        this.length = length;
        this.isSlice = isSlice;
    }

    @SuppressWarnings("unchecked") // An object's class is that of its type.
    public static <A> ArrayOnDevice<A> upload(Engine engine, A array) {
        if (array == null) {
            throw Errors.invocation("argument-null", "cannot upload null", "");
        }
        Class<A> type = (Class<A>) array.getClass();
        if (!type.isArray() && SegmentNumbers.interfaceOf(array) != null) {
            throw Errors.invocation("argument-type-mismatch", "a segment does not say what its numbers are",
                    "call scope.uploadSegment(float[].class, segment)");
        }
        return filled(engine, type, type.isArray() ? Array.getLength(array) : 0, array);
    }

    public static <A> ArrayOnDevice<A> upload(Engine engine, Class<A> arrayType, HostNumbers numbers) {
        return filled(engine, arrayType, numbers.length(), numbers);
    }

    private static <A> ArrayOnDevice<A> filled(Engine engine, Class<A> arrayType, int length, Object values) {
        ArrayOnDevice<A> buffer = new ArrayOnDevice<>(engine, arrayType, length);
        try {
            buffer.transfer(values, true);
            return buffer;
        } catch (RuntimeException failure) {
            buffer.close();
            throw failure;
        }
    }

    private void allocate(DeviceMemory device, Element element, int count) {
        storage.memory = device.allocate(element, count);
        storage.element = element;
        engine.epoch++;
    }

    public void checkUsableIn(Engine user) {
        if (user != engine) {
            throw Errors.invocation("buffer-of-other-context",
                    "the buffer belongs to another scope, or to other options",
                    "make it in the scope that uses it, and launch with that scope's options");
        }
        if (closed || storage.closed) {
            throw Errors.closed("buffer");
        }
    }

    /** The whole buffer's memory, for a kernel with this element. */
    public Handle memoryFor(Element element) {
        if (storage.memory == null) {
            int count = Array.getLength(storage.array);
            allocate((DeviceMemory) engine, element, count);
            stage(storage.array, 0, 0, count, true);
            storage.array = null;
        } else if (!element.isScalar() && !storage.element.layout.equals(element.layout)) {
            throw Layout.mismatch("the class " + arrayType.getComponentType().getName());
        }
        return storage.memory;
    }

    /** The JVM scope's array, if this is all of it. */
    public Object wholeArray() {
        return Array.getLength(storage.array) == length ? storage.array : null;
    }

    /** Zero for objects that no kernel has taken yet. */
    long bytes() {
        return storage.element == null ? 0 : (long) length * storage.element.size;
    }

    /** The caller holds the lock. */
    public void transfer(Object array, boolean toBuffer) {
        checkUsableIn(engine);
        if (array instanceof HostNumbers numbers) {
            transferNumbers(numbers, toBuffer);
            return;
        }
        if (array == null || array.getClass() != arrayType || Array.getLength(array) != length) {
            throw shapeMismatch(array == null || !array.getClass().isArray()
                    ? array : spell(array.getClass(), Array.getLength(array)));
        }
        int withNull = toBuffer && array instanceof Object[] objects ? Values.firstWithNull(objects) : -1;
        if (withNull >= 0) {
            throw Errors.invocation("argument-null", "element " + withNull + " is null or has a null field, which only "
                    + "a Java array can hold", "fill it in, or get a buffer of zeros from scope.allocate");
        }
        Object values = toBuffer || !(array instanceof Object[]) ? array : newArray();
        if (storage.memory != null) {
            stage(values, 0, first, length, toBuffer);
        } else if (toBuffer) {
            Values.copyElements(values, 0, storage.array, first, length);
        } else {
            Values.copyElements(storage.array, first, values, 0, length);
        }
        if (values != array) {
            Values.updateElements((Object[]) array, (Object[]) values);
        }
    }

    private void transferNumbers(HostNumbers numbers, boolean toBuffer) {
        if (numbers.length() != length) {
            throw shapeMismatch(spell(arrayType, numbers.length()));
        }
        if (!toBuffer && numbers.isReadOnly()) {
            throw Errors.invocation("argument-not-writable", "cannot read into memory that is read-only", "");
        }
        if (engine instanceof DeviceMemory device) {
            stageNumbers(device, numbers, toBuffer);
        } else {
            numbers.copy(0, HostNumbers.wrap(storage.array).slice(first, length), toBuffer);
        }
    }

    private void stageNumbers(DeviceMemory device, HostNumbers numbers, boolean toBuffer) {
        int size = storage.element.size;
        long direct = numbers.directBytes() == null ? 0 : Native.addressOf(numbers.directBytes());
        if (device.isPinned(direct, bytes())) {
            Native.transfer(Background.caller(), storage.memory.address(), first, length, direct, toBuffer);
            Reference.reachabilityFence(numbers);
            return;
        }
        inPieces(first, length, toBuffer, (done, count, address) -> numbers.copy(done, HostNumbers.viewOf(
                Native.viewOf(address, count * size).order(ByteOrder.nativeOrder()), arrayType.getComponentType()),
                toBuffer));
    }

    /** Copies primitives that lie within both. The caller holds the lock. */
    public void transferPart(int own, Object array, int arrayFirst, int count, boolean toBuffer) {
        checkUsableIn(engine);
        if (storage.memory != null) {
            stage(array, arrayFirst, first + own, count, toBuffer);
        } else if (toBuffer) {
            System.arraycopy(array, arrayFirst, storage.array, first + own, count);
        } else {
            System.arraycopy(storage.array, first + own, array, arrayFirst, count);
        }
    }

    @SuppressWarnings("unchecked") // copyFrom checks the type.
    public void copyPart(ArrayOnDevice<?> from, int fromFirst, int own, int count) {
        slice(own, count).copyFrom((GpuBuffer<A>) from.slice(fromFirst, count));
    }

    /** Null while the elements of both are still on the host. */
    public Element elementWith(ArrayOnDevice<A> other) {
        return storage.element != null ? storage.element : other.storage.element;
    }

    public boolean sharesStorageWith(ArrayOnDevice<?> other) {
        return storage == other.storage;
    }

    /** For one that no caller has seen. A native launch keeps the memory for as long as it needs it. */
    public void freeMemory() {
        storage.memory.release();
    }

    public MemoryRange range() {
        return new MemoryRange(storage, first, first + length);
    }

    /** {@link #write}, for a caller that holds the lock. */
    public void store(Object array) {
        transfer(array, true);
        engine.noteWrite(range(), true);
    }

    /** {@link #read}, for a caller that holds the lock. */
    void load(Object array) {
        engine.noteRead(range());
        if (storage.memory == null || length == 0) {
            engine.finish();
        }
        transfer(array, false);
    }

    /** The values in the JVM scope, whatever has faulted. */
    public A peek() {
        A array = newArray();
        transfer(array, false);
        return array;
    }

    /** A new buffer with the values that this one has once the queue gets here. */
    ArrayOnDevice<A> duplicate() {
        engine.requireLive("freeze an array that is on the device");
        ArrayOnDevice<A> copy = new ArrayOnDevice<>(engine, arrayType, length);
        copy.copyFrom(this);
        return copy;
    }

    private void stage(Object array, int arrayFirst, int start, int count, boolean toBuffer) {
        inPieces(start, count, toBuffer, (done, more, address) -> {
            if (toBuffer) {
                storage.element.toNative(array, arrayFirst + done, more, address);
            } else {
                storage.element.fromNative(array, arrayFirst + done, more, address);
            }
        });
    }

    /** The host's half of a copy, between its own memory and the engine's staging block. */
    private interface Piece {
        void copy(int done, int count, long address);
    }

    private void inPieces(int start, int count, boolean toBuffer, Piece onHost) {
        int piece = Math.min(count, Math.max(1, STAGING_BYTES / storage.element.size));
        long address = ((DeviceMemory) engine).reserveStaging((long) piece * storage.element.size);
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(piece, count - done);
            if (toBuffer) {
                onHost.copy(done, more, address);
            }
            Native.transfer(Background.caller(), storage.memory.address(), start + done, more, address, toBuffer);
            if (!toBuffer) {
                onHost.copy(done, more, address);
            }
        }
    }

    @Override
    public Class<A> arrayType() {
        return arrayType;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public A array() {
        if (engine instanceof DeviceMemory || !JvmGrid.inWorkItem()) {
            throw Errors.invocation("array-on-device", "only code that runs on the device can use a buffer's array",
                    "on the host, call toArray, read or write");
        }
        checkUsableIn(engine);
        if (wholeArray() == null) {
            throw Errors.invocation("array-on-device", "on the JVM, a slice has no array of its own",
                    "use the whole buffer, with an offset");
        }
        return arrayType.cast(storage.array);
    }

    @Override
    public GpuBuffer<A> slice(int from, int count) {
        engine.perform(() -> checkUsableIn(engine));
        if (from < 0 || count < 0 || count > length - from) {
            throw Errors.invocation("buffer-slice-out-of-bounds",
                    "a slice of " + count + " elements from " + from + " is out of bounds for length " + length, "");
        }
        return new ArrayOnDevice<>(engine, arrayType, storage, first + from, count, true);
    }

    @Override
    public void write(A from) {
        engine.performLive("write a buffer from the host", () -> store(from));
    }

    @Override
    public void read(A to) {
        engine.performLive("read a buffer", () -> load(to));
    }

    @Override
    public void write(Buffer from) {
        engine.performLive("write a buffer from the host", () -> store(HostNumbers.of(from, arrayType)));
    }

    @Override
    public void read(Buffer to) {
        engine.performLive("read a buffer", () -> load(HostNumbers.of(to, arrayType)));
    }

    @Override
    public void writeSegment(Object from) {
        engine.performLive("write a buffer from the host", () -> store(HostNumbers.ofSegment(from, arrayType)));
    }

    @Override
    public void readSegment(Object to) {
        engine.performLive("read a buffer", () -> load(HostNumbers.ofSegment(to, arrayType)));
    }

    A newArray() {
        return arrayType.cast(Array.newInstance(arrayType.getComponentType(), length));
    }

    @Override
    public A toArray() {
        A array = newArray();
        read(array);
        return array;
    }

    @Override
    public void copyFrom(GpuBuffer<A> other) {
        if (!(other instanceof ArrayOnDevice<A> from) || from.arrayType != arrayType || from.length != length) {
            throw shapeMismatch(other);
        }
        engine.perform(() -> {
            checkUsableIn(engine);
            from.checkUsableIn(engine);
            if (from.storage == storage && Math.abs(from.first - first) < length) {
                throw Errors.invocation("buffer-copy-overlaps", "cannot copy between slices that overlap", "");
            }
            if (engine.tape != null) {
                engine.tape.addCopy(this, from);
                return;
            }
            engine.noteCopy(from.range(), range());
            Element element = elementWith(from);
            if (element == null) {
                Values.copyElements(from.storage.array, from.first, storage.array, first, length);
            } else {
                Handle target = memoryFor(element);
                Handle source = from.memoryFor(element);
                Native.copy(Background.caller(), target.address(), first, source.address(), from.first, length);
            }
        });
    }

    @Override
    public void close() {
        engine.performUnlessClosed(() -> {
            closed = true;
            engine.epoch++;
            if (!isSlice) {
                storage.closed = true;
                storage.array = null;
                engine.letGoOfBuffers();
                if (storage.memory != null) {
                    storage.memory.release();
                }
            }
        });
    }

    private RuntimeException shapeMismatch(Object other) {
        return Errors.invocation("buffer-shape-mismatch", "this is " + this + ", but the other is " + other, "");
    }

    private static String spell(Class<?> arrayType, int length) {
        return arrayType.getComponentType().getTypeName() + "[" + length + "]";
    }

    @Override
    public String toString() {
        return "a buffer of " + spell(arrayType, length);
    }
}
