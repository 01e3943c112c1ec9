package jtg.internal.engine.device;

import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtg.internal.bridge.Background;
import jtg.internal.bridge.Handle;
import jtg.internal.bridge.Native;
import jtg.internal.engine.RecordedParameters;
import jtg.internal.graph.LiveFields;
import jtg.internal.values.Element;
import jtg.runtime.GpuRecording;

/** A recording of the native runtime, with the host's state that each replay reads again. */
final class DeviceRecording implements GpuRecording {
    private final DeviceEngine engine;
    private final Handle handle;
    private final StaticArguments[] statics;
    private final LiveFields fields;
    private final RecordedParameters parameters;
    private final LiveFields.Change change = this::change;
    private final Runnable[] afterReplay;
    private final Map<Class<?>, Element> elementsByBox = new HashMap<>();

    DeviceRecording(DeviceEngine engine, Handle handle, List<StaticArguments> statics, LiveFields fields,
            RecordedParameters parameters, List<Runnable> afterReplay) {
        this.engine = engine;
        this.handle = handle;
        this.statics = statics.toArray(StaticArguments[]::new);
        this.fields = fields;
        this.parameters = parameters;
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

    /** The value is a primitive's box. */
    void change(long[] places, Object value) {
        Element element = elementsByBox.computeIfAbsent(value.getClass(),
                box -> Element.of(MethodType.methodType(box).unwrap().returnType()));
        Native.setPlaces(handle.address(), places, element.scalarType, element.bitsOf(value));
    }

    @Override
    public void set(String parameter, Object value) {
        engine.performLive("change a recording", () -> {
            handle.address(); // which refuses a closed one
            parameters.set(parameter, value);
        });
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
