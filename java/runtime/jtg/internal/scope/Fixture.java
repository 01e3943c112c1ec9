package jtg.internal.scope;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jtg.internal.engine.jvm.JvmEngine;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.internal.values.Codec;
import jtg.internal.values.Layout;
import jtg.runtime.GpuExecutionConfig;
import jtg.runtime.GpuRuntimeMethodTestProbes.Invocation;
import jtg.runtime.GpuRuntimeMethodTestProbes.ValueBinding;

/** A test's launch, as Java objects. protocol/Fixtures.h is the other side. */
public final class Fixture {
    private record Form(Class<?> element, Codec codec, int size) {
        Object decode(byte[] bytes) {
            ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
            Object array = Array.newInstance(element, bytes.length / size);
            for (int i = 0; i < bytes.length / size; i++) {
                Array.set(array, i, codec.get(in, i * size));
            }
            return array;
        }

        byte[] encode(Object array) {
            ByteBuffer out = ByteBuffer.allocate(Array.getLength(array) * size).order(ByteOrder.nativeOrder());
            for (int i = 0; i < Array.getLength(array); i++) {
                codec.put(out, i * size, Array.get(array, i));
            }
            return out.array();
        }
    }

    final List<ValueBinding> bindings = new ArrayList<>();
    private final List<Form> forms = new ArrayList<>();
    private final KernelMethod kernel;
    private final GpuExecutionConfig config;

    public Fixture(KernelMethod kernel, Message.Reader in) {
        this.kernel = kernel;
        config = new GpuExecutionConfig(
                in.integer(), in.number(), in.number(), in.number(), in.number(), in.number(), in.number());
        if (in.integer() != kernel.parameterCount()) {
            throw Layout.mismatch(kernel.kernelName());
        }
        for (int i = 0; i < kernel.parameterCount(); i++) {
            String name = in.text();
            Layout layout = Layout.read(in);
            Class<?> type = kernel.parameterType(i);
            Class<?> element = type.isArray() ? type.getComponentType() : type;
            Form form = new Form(element, Codec.of(element, layout), layout.size());
            Object array = form.decode(in.bytes());
            forms.add(form);
            bindings.add(new ValueBinding(name, type.isArray() ? array : Array.get(array, 0),
                    in.flag() ? Optional.of(form.decode(in.bytes())) : Optional.empty()));
        }
    }

    Invocation invocation() {
        return new Invocation(config, bindings.stream().map(ValueBinding::value).toArray());
    }

    public void runOnJvm() {
        Scope.invoke(new JvmEngine(null), kernel, config, invocation().arguments());
    }

    /** Writes what its global arrays hold now, and nothing for the other parameters. */
    public void writeValues(Message.Writer out) {
        for (int i = 0; i < forms.size(); i++) {
            out.bytes(kernel.isShared(i) ? forms.get(i).encode(bindings.get(i).value()) : new byte[0]);
        }
    }
}
