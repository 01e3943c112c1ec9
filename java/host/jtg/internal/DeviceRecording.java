package jtg.internal;

import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import jtg.internal.graph.LiveFields;
import jtg.runtime.GpuRecording;

/** A recording of the native runtime, with the host's state that each replay reads again. */
final class DeviceRecording implements GpuRecording {
    private final DeviceEngine engine;
    private final Handle handle;
    private final StaticArguments[] statics;
    private final LiveFields fields;
    private final LiveFields.Change change = this::change;
    private final Runnable[] afterReplay;

    DeviceRecording(DeviceEngine engine, Handle handle, List<StaticArguments> statics, LiveFields fields,
            List<Runnable> afterReplay) {
        this.engine = engine;
        this.handle = handle;
        this.statics = statics.toArray(StaticArguments[]::new);
        this.fields = fields;
        this.afterReplay = afterReplay.toArray(Runnable[]::new);
    }

    @Override
    public void submit() {
        replay(false);
    }

    @Override
    public void run() {
        replay(true);
    }

    private void replay(boolean wait) {
        engine.requireLive("replay a recording");
        engine.enter();
        try {
            long address = handle.address();
            fields.refresh(change);
            for (StaticArguments each : statics) {
                each.refresh();
            }
            Native.replay(Background.caller(), address, wait && afterReplay.length == 0);
            for (Runnable step : afterReplay) {
                step.run();
            }
            if (wait && afterReplay.length > 0) {
                engine.finish();
            }
        } finally {
            engine.leave();
        }
    }

    /** Null unless the value is a primitive's box. */
    private static Element elementOf(Object value) {
        Class<?> type = value == null ? Object.class : MethodType.methodType(value.getClass()).unwrap().returnType();
        return Layout.SCALARS.contains(type) ? new Element(type, Layout.of(type)) : null;
    }

    private void change(long[] places, Object value) {
        Element element = elementOf(value);
        Native.setPlaces(handle.address(), places, element.scalarType, element.bitsOf(value));
    }

    @Override
    public void set(String parameter, Object value) {
        Element element = elementOf(value);
        if (element == null) {
            throw Errors.invocation("argument-type-mismatch", "parameter '" + parameter + "' was given " + value,
                    "only numbers and booleans can change between replays");
        }
        engine.perform(() -> Native.setNamed(handle.address(), parameter.getBytes(StandardCharsets.UTF_8),
                element.scalarType, element.bitsOf(value)));
    }

    @Override
    public int kernelCount() {
        return engine.compute(() -> Native.countKernels(handle.address()));
    }

    @Override
    public void close() {
        engine.performUnlessClosed(() -> {
            handle.release();
            for (StaticArguments each : statics) {
                each.free();
            }
        });
    }
}
