package jtg.internal.engine.device;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.LongSupplier;
import jtg.internal.Devices;
import jtg.internal.Services;
import jtg.internal.bridge.Background;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.Orphans;
import jtg.internal.engine.DeviceMemory;
import jtg.internal.engine.Engine;
import jtg.internal.engine.ImageInScope;
import jtg.internal.engine.Tape;
import jtg.internal.kernel.Compiled;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.internal.values.Element;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuEvent;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeException;

/** A context of the native runtime. */
public final class DeviceEngine extends Engine implements DeviceMemory {
    final Handle.Pool handles = new Handle.Pool(lock);
    /** Buffers are written and read through this. */
    private final Block staging = new Block(this);
    public final Handle context;
    /** Whether kernels use Java arrays where they are. */
    public final boolean sharesHostMemory;
    public final GraphLaunches graphs;
    public final GpuRuntimeCompileOptions options;
    /** Where the streams go that this device cannot run, once there have been some. */
    public Engine successor;
    private final Map<KernelMethod, Handle> kernels = new WeakHashMap<>();
    /** By their addresses. */
    private final NavigableMap<Long, Reference<ByteBuffer>> pinnedViews = new TreeMap<>();
    private final GpuDevice device;
    /** The context refers to them only weakly. */
    private Services services;

    /** With a kernel, devices that cannot run it are passed over. */
    public DeviceEngine(GpuRuntimeCompileOptions options, KernelMethod kernel) {
        this.options = options;
        context = handles.adopt("scope", Selections.ask(options, kernel, (request, callbacks, bundle, name) -> {
            services = callbacks;
            return Native.open(request, services, bundle, name);
        }));
        sharesHostMemory = Native.sharesHostMemory(context.address());
        device = Devices.read(new Message.Reader(Native.device(context.address())));
        String backend = device.backend();
        boolean isMixed = options.otherDevices().stream().anyMatch(id -> !id.startsWith(backend + ":"));
        graphs = new GraphLaunches(this, isMixed ? "" : backend);
    }

    @Override
    public Optional<GpuDevice> device() {
        return Optional.of(device);
    }

    @Override
    public void letGoOfBuffers() {
        super.letGoOfBuffers();
        graphs.letGoOfBuffers();
    }

    @Override
    public void freeIdleCalls() {
        super.freeIdleCalls();
        graphs.freeIdleLaunches();
    }

    @Override
    protected Call newCall(KernelMethod kernel) {
        if (kernel.isLate()) {
            return new LateCall(this, kernel);
        }
        Handle loaded = kernels.computeIfAbsent(kernel, absent -> handles.adopt(
                "scope", Compiled.use(kernel, (bundle, name) -> Native.loadKernel(context.address(), bundle, name))));
        return new DeviceCall(this, kernel, loaded);
    }

    @Override
    public Handle allocate(Element element, int length) {
        return handles.adopt("buffer",
                withRoom(() -> Native.allocate(context.address(), element.scalarType, element.size, length)),
                (long) length * element.size);
    }

    @Override
    public Handle createImage(ImageInScope image, long[] sizes, long bytes) {
        return handles.adopt("image",
                withRoom(() -> Native.createImage(
                        context.address(), image.kind.ordinal(), image.format.ordinal(), sizes)),
                bytes);
    }

    @Override
    public long reserveStaging(long bytes) {
        return staging.reserve(bytes);
    }

    @Override
    public void transferImage(Handle image, int level, Object array, boolean toImage) {
        Element element = Element.of(array.getClass().getComponentType());
        int length = Array.getLength(array);
        Block block = new Block(this);
        try {
            long address = block.reserve((long) length * element.size);
            if (toImage) {
                element.toNative(array, 0, length, address);
            }
            Native.transferImage(Background.caller(), image.address(), level, address, toImage);
            if (!toImage) {
                element.fromNative(array, 0, length, address);
            }
        } finally {
            block.free();
        }
    }

    /** Where the device is full, this frees what nobody uses and tries once more. */
    long withRoom(LongSupplier allocation) {
        handles.collectIfDue();
        try {
            return allocation.getAsLong();
        } catch (GpuRuntimeException failure) {
            if (!failure.blocker().equals("out-of-device-memory")) {
                throw failure;
            }
        } catch (OutOfMemoryError hostIsFull) {
            // Garbage on a CPU's device takes the same memory.
        }
        makeRoom();
        return allocation.getAsLong();
    }

    void makeRoom() {
        scratch.clear();
        freeIdleCalls();
        handles.collect();
        Native.trim(context.address());
    }

    @Override
    public ByteBuffer allocatePinned(int bytes) {
        long pinned = withRoom(() -> Native.allocatePinned(context.address(), bytes));
        long address = Native.addressOfPinned(pinned);
        ByteBuffer view = Native.viewOf(address, bytes).order(ByteOrder.nativeOrder());
        // Nothing stops the use of a ByteBuffer, so its memory lasts as long as it and its slices do.
        Orphans.releaseAfter(view, pinned, bytes);
        pinnedViews.values().removeIf(known -> known.refersTo(null));
        pinnedViews.put(address, new WeakReference<>(view));
        return view;
    }

    @Override
    public boolean isPinned(long address, long bytes) {
        Map.Entry<Long, Reference<ByteBuffer>> before = pinnedViews.floorEntry(address);
        ByteBuffer view = before == null ? null : before.getValue().get();
        return view != null && address + bytes <= before.getKey() + view.capacity();
    }

    @Override
    protected Duration timeOnDevice(Runnable work) {
        return Duration.ofNanos(Native.time(Background.caller(), context.address(), work));
    }

    @Override
    public void finish() {
        Native.finish(Background.caller(), context.address());
    }

    @Override
    public List<GpuRuntimeException> drain() {
        long errors = Native.drain(context.address());
        try {
            List<GpuRuntimeException> faults = new ArrayList<>();
            while (Native.errorAt(errors, faults.size()) instanceof GpuRuntimeException fault) {
                faults.add(fault);
            }
            return faults;
        } finally {
            Native.release(errors);
        }
    }

    @Override
    public GpuEvent mark() {
        Handle event = handles.adopt("scope", Native.mark(Background.caller(), context.address()));
        return new GpuEvent() {
            @Override
            public boolean isDone() {
                return compute(() -> Native.isDone(event.address()));
            }

            /** It waits on a copy, so that other threads can go on with the scope, or close it. */
            @Override
            public void await() {
                long copy = compute(() -> Native.share(event.address()));
                try {
                    Native.await(Background.caller(), copy);
                } finally {
                    Native.release(copy);
                }
            }
        };
    }

    @Override
    protected Tape newTape() {
        return new DeviceTape(this);
    }

    @Override
    protected void free() {
        handles.releaseAll();
        Orphans.releaseUnused();
    }
}
